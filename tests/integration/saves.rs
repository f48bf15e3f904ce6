//! A world's folder, through damage, newer releases, full disks and second processes.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::Duration;

use tugpond_server::game::{Game, GameSetup, Program};
use tugpond_server::save::{Lasting, Ledger, SaveError, SavedWorld, WorldSettings, WorldStore};
use tugpond_shared::state::Density;
use tugpond_shared::text::PlayerName;
use tugpond_shared::wilds::{START, Seed};
use tugpond_tests::process::{ServerProcess, wait_for};

use crate::wilds::world_with;

const FORMAT_1: &[u8] = include_bytes!("../samples/wilds-1.save");

/// Spares a test the making of a new world.
pub(crate) fn plant_sample(dir: &Path) {
    fs::write(dir.join("00000001.save"), FORMAT_1).unwrap();
}

fn open(dir: &Path) -> Result<(WorldStore, SavedWorld), SaveError> {
    let (store, Program::Wilds(world)) = WorldStore::open(&WorldSettings::new(dir))? else {
        panic!("a folder holds an open world");
    };
    Ok((store, (*world).clone()))
}

fn game_with_stock(stock: u64) -> Game {
    Game::new(GameSetup::new(Program::Wilds(world_with(stock, []).into())))
}

/// A folder with the sample, and then a save for each of `stocks`.
fn folder(stocks: impl IntoIterator<Item = u64>) -> tempfile::TempDir {
    let dir = tempfile::tempdir().unwrap();
    plant_sample(dir.path());
    let (mut store, _) = open(dir.path()).unwrap();
    stocks
        .into_iter()
        .for_each(|stock| store.save(&game_with_stock(stock)).unwrap());
    dir
}

fn files(dir: &Path) -> BTreeMap<String, Vec<u8>> {
    (fs::read_dir(dir).unwrap().map(Result::unwrap))
        .map(|entry| {
            (
                entry.file_name().into_string().unwrap(),
                fs::read(entry.path()).unwrap(),
            )
        })
        .collect()
}

#[test]
fn a_save_of_format_1_opens_whole() {
    let (_, world) = open(folder([]).path()).unwrap();
    assert_eq!((world.seed, world.lode_banked), (Seed(1), 2));
    assert_eq!(
        world.ledger,
        Ledger {
            mined: 700,
            banked: 400,
            spent: 200,
            lost: 70
        }
    );
    use Lasting::*;
    let (seams, kinds): (Vec<_>, Vec<_>) =
        (world.objects.iter().map(|(_, kind)| *kind)).partition(|kind| matches!(kind, Seam(_)));
    assert!(seams.len() > 300, "it has gained {} seams", seams.len());
    assert_eq!(
        kinds,
        [
            HomePond,
            Deposit(Density(200)),
            Nugget(Density(30)),
            Post,
            Bridge,
            StoneBox,
            SteppingStone,
            Raft,
            Pad
        ]
    );
    assert_eq!(world.objects[0].0.vector(), START.centre());
    assert!(world.explored.contains_tile(START));
    assert_eq!(world.residents[&PlayerName::new("Жабка")].haul.0, 600);
    let game = Game::new(GameSetup::new(Program::Wilds(world.clone().into())));
    let mut again = game.saved_world().unwrap();
    // It had pulled two nuggets from the lode, which stays open to it.
    let record = again.objects.pop().unwrap().1;
    assert!(matches!(record, Lode { number: 0, quota, banked: 2 } if quota.is_met()));
    again
        .objects
        .sort_by_key(|object| world.objects.iter().position(|first| first == object));
    assert_eq!(again, world);
}

#[test]
fn a_new_world_is_on_the_disk_at_once_and_keeps_its_seed() {
    let parent = tempfile::tempdir().unwrap();
    let with_seed = |seed| WorldSettings {
        seed: Some(Seed(seed)),
        ..WorldSettings::new(parent.path().join("new/world"))
    };
    drop(WorldStore::open(&with_seed(5)).unwrap());
    let (mut store, _) = WorldStore::open(&with_seed(6)).unwrap();
    assert!(store.take_warnings()[0].contains("already holds a world with seed 5"));
}

#[test]
fn a_few_older_saves_are_kept_and_the_newest_is_resumed() {
    let dir = folder(1..=8);
    assert_eq!(
        files(dir.path())
            .keys()
            .filter(|name| name.ends_with(".save"))
            .count(),
        5
    );
    // What a kill in the middle of a save leaves behind.
    fs::write(dir.path().join("unfinished.tmp"), &FORMAT_1[..30]).unwrap();
    assert_eq!(open(dir.path()).unwrap().1.ledger.banked, 8);
}

#[test]
fn a_damaged_save_is_kept_aside_and_the_one_before_is_resumed() {
    let dir = folder([1, 2]);
    for damage in [&b"first"[..], b""] {
        fs::write(dir.path().join("00000003.save"), damage).unwrap();
        let (mut store, world) = open(dir.path()).unwrap();
        assert_eq!(world.ledger.banked, 1);
        assert!(store.take_warnings()[0].contains("00000003.save\" is damaged"));
    }
    let files = files(dir.path());
    assert_eq!(files["00000003.save.damaged"], b"first");
    assert_eq!(files["00000003.save.damaged.again"], b"");
}

#[test]
fn a_newer_save_and_a_folder_of_only_damaged_ones_are_refused_untouched() {
    // The magic, version 255 and their checksum.
    let newer = b"TUGWILDS\xff\0\0\0\x47\xdb\x12\xa7whatever comes next";
    for (name, contents, reason) in [
        ("00000002.save", &newer[..], "newer Tugpond"),
        ("00000001.save", b"TUG", "no sound save"),
    ] {
        let dir = folder([]);
        fs::write(dir.path().join(name), contents).unwrap();
        let before = files(dir.path());
        let refusal = open(dir.path()).err().unwrap().to_string();
        assert!(
            refusal.contains(reason) && refusal.contains(name),
            "{refusal}"
        );
        assert_eq!(files(dir.path()), before);
    }
}

#[test]
fn a_folder_is_open_in_one_place_at_a_time() {
    let dir = folder([]);
    let _first = open(dir.path()).unwrap();
    assert!(matches!(open(dir.path()), Err(SaveError::InUse { .. })));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported_and_harms_no_older_save() {
    let dir = folder(1..=5);
    let before = files(dir.path());
    let (mut store, _) = open(dir.path()).unwrap();
    std::os::unix::fs::symlink("/dev/full", dir.path().join("unfinished.tmp")).unwrap();
    let failure = store.save(&game_with_stock(6)).unwrap_err();
    assert!(
        matches!(failure, SaveError::Io { cause, .. } if cause.kind() == std::io::ErrorKind::StorageFull)
    );
    assert_eq!(files(dir.path()), before);
    store.save(&game_with_stock(7)).unwrap();
}

#[test]
fn an_autosave_waits_for_its_interval() {
    for (autosave, stock) in [(Duration::MAX, 1), (Duration::ZERO, 2)] {
        let dir = folder([1]);
        let (mut store, _) = WorldStore::open(&WorldSettings {
            autosave,
            ..WorldSettings::new(dir.path())
        })
        .unwrap();
        assert!(store.poll_autosave(&game_with_stock(2)).is_none());
        drop(store);
        assert_eq!(open(dir.path()).unwrap().1.ledger.banked, stock);
    }
}

#[test]
fn a_server_that_is_killed_frees_the_folder_and_leaves_its_last_autosave() {
    let dir = folder([9]);
    let arguments = ["--wilds", ".", "--autosave-seconds", "1"];
    let mut server = ServerProcess::start(dir.path(), &arguments);
    assert!(matches!(open(dir.path()), Err(SaveError::InUse { .. })));
    wait_for("an autosave", || {
        dir.path().join("00000003.save").exists().then_some(())
    });
    server.child.kill().unwrap();
    server.exit_status();
    let (mut store, world) = open(dir.path()).unwrap();
    assert_eq!((world.ledger.banked, store.take_warnings()), (9, vec![]));
}
