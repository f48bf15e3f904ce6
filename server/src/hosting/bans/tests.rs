use std::fs;

use super::*;

const FORMAT_1: &str = include_str!("../../../../tests/samples/bans-v1.toml");
const FORMAT_2: &str = include_str!("../../../../tests/samples/bans-v2.toml");

fn folder_with(contents: impl AsRef<[u8]>) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bans.toml"), contents).unwrap();
    folder
}

fn ban_of(host: u8) -> Ban {
    Ban {
        address: format!("192.0.2.{host}").parse().ok(),
        ..Ban::default()
    }
}

fn ban(bans: &Bans, host: u8) -> Result<()> {
    bans.change(Change::Add(ban_of(host)));
    bans.sync()
}

fn on_disk(folder: &Path) -> Vec<Ban> {
    Bans::open(folder).unwrap().list()
}

#[test]
fn the_first_format_opens_is_written_back_whole_and_expires() {
    let folder = folder_with(FORMAT_1);
    let bans = Bans::open(folder.path()).unwrap();
    let original = bans.take_if_changed(SystemTime::now()).unwrap();
    assert_eq!(
        original[0].notice().as_str(),
        "drowned everyone (until 2999-01-01T00:00:00Z)"
    );
    bans.change(Change::Lift(ban_of(1).subject().unwrap()));
    bans.sync().unwrap();
    assert_eq!(on_disk(folder.path()), original);
    assert_eq!(bans.take_if_changed(SystemTime::now()), None);
    let later = original[0].until.unwrap().0;
    assert_eq!(bans.take_if_changed(later).unwrap(), original[1..]);
}

#[test]
fn keys_and_ranges_take_the_second_format_only_while_there_are_any() {
    let folder = folder_with(FORMAT_2);
    let text = || fs::read_to_string(folder.path().join("bans.toml")).unwrap();
    let bans = Bans::open(folder.path()).unwrap();
    let original = bans.list();
    let has = |ban: &Ban| (ban.address.map(String::from), ban.key.is_some());
    let expected = [
        (Some("192.0.2.7"), true),
        (Some("2001:db8::/32"), false),
        (None, true),
    ];
    let expected = expected.map(|(address, has_key)| (address.map(String::from), has_key));
    assert_eq!(Vec::from_iter(original.iter().map(has)), expected);
    ban(&bans, 1).unwrap();
    assert!(text().starts_with("version = 2\n"));
    assert_eq!(on_disk(folder.path())[..3], original);
    for old in original {
        bans.change(Change::Lift(old.subject().unwrap()));
    }
    bans.sync().unwrap();
    assert!(text().starts_with("version = 1\n\n[[ban]]\naddress = \"192.0.2.1\"\n"));
}

#[test]
fn files_as_people_save_them_give_the_same_bans() {
    let expected = on_disk(folder_with(FORMAT_1).path());
    let notepad = format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n"));
    for contents in [
        include_bytes!("../../../../tests/samples/bans-with-offset.toml").to_vec(),
        notepad.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        notepad.into(),
        FORMAT_1.replace("version = 1", "").into(),
    ] {
        assert_eq!(on_disk(folder_with(contents).path()), expected);
    }
    assert_eq!(on_disk(folder_with("").path()), []);
}

#[test]
fn a_damaged_or_newer_file_is_reported() {
    for (text, complaint) in [
        ("version = 1\n[[ban]]\naddress = 'pond'", "bans.toml:3: "),
        ("[[ban]]\nkey = 'abc'", "bans.toml:2: a key has 56"),
        ("\n[[ban]]\nname = 'Toad'", "bans.toml:2: a ban needs an"),
        ("version = '1'", "take the quotes away"),
        ("version = 3\nbanned = []", "a newer Tugpond"),
    ] {
        let error = Bans::open(folder_with(text).path()).err().unwrap();
        assert!(error.to_string().contains(complaint), "{error}");
    }
}

#[test]
fn servers_that_ban_at_once_lose_nothing_and_see_each_other() {
    let folder = tempfile::tempdir().unwrap();
    let servers = [0, 40].map(|first| (first, Bans::open(folder.path()).unwrap()));
    thread::scope(|scope| {
        for (first, bans) in &servers {
            scope.spawn(move || (*first..first + 40).for_each(|host| ban(bans, host).unwrap()));
        }
    });
    let [(_, one), (_, other)] = &servers;
    one.change(Change::Lift(ban_of(79).subject().unwrap()));
    one.sync().unwrap();
    other.sync().unwrap();
    assert_eq!([one.list().len(), other.list().len()], [79, 79]);
    assert_eq!(on_disk(folder.path()), other.list());
}

#[test]
fn a_deleted_folder_gets_back_the_bans_that_any_server_knew() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("state");
    let [one, other] = [(); 2].map(|()| Bans::open(&folder).unwrap());
    ban(&one, 1).unwrap();
    ban(&other, 2).unwrap();
    fs::remove_dir_all(&folder).unwrap();
    // The server that has not yet seen the second ban is the first to notice.
    ban(&one, 3).unwrap();
    other.sync().unwrap();
    one.sync().unwrap();
    assert_eq!(on_disk(&folder), [1, 3, 2].map(ban_of));
    assert_eq!(one.list(), on_disk(&folder));

    one.change(Change::Lift(ban_of(2).subject().unwrap()));
    one.sync().unwrap();
    other.sync().unwrap();
    assert_eq!(other.list(), [1, 3].map(ban_of));
}

#[test]
fn a_ban_holds_while_the_file_is_broken_and_is_written_once_it_is_mended() {
    let folder = folder_with("");
    let (bans, path) = (
        Bans::open(folder.path()).unwrap(),
        folder.path().join("bans.toml"),
    );
    ban(&bans, 1).unwrap();
    let sound = fs::read(&path).unwrap();
    fs::write(&path, "[[ban").unwrap();
    assert!(ban(&bans, 2).is_err());
    assert_eq!(bans.list(), [1, 2].map(ban_of));
    assert_eq!(fs::read(&path).unwrap(), b"[[ban");
    fs::write(&path, sound).unwrap();
    bans.sync().unwrap();
    assert_eq!(on_disk(folder.path()), [1, 2].map(ban_of));
}
