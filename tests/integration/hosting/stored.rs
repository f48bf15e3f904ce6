//! The files that a host keeps: shared, deleted, broken, or saved by Notepad.

use std::fs;
use std::path::Path;

use tempfile::tempdir;
use tugpond_shared::level;
use tugpond_shared::link::Password;

use super::*;

fn sample(name: &str) -> String {
    format!("{}/samples/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn admin_at(server: &ServerProcess, state_dir: &Path, words: &[&str]) -> Output {
    let port = server.address.rsplit(':').next().unwrap();
    let options = ["--port", port, "--state-dir", state_dir.to_str().unwrap()];
    server.admin(&[&options, words].concat())
}

#[test]
fn a_ban_takes_effect_on_every_server_that_shares_the_folder() {
    let folders = [(); 3].map(|()| tempdir().unwrap());
    let state = folders[2].path();
    let [one, other] = [0, 1].map(|index| {
        let arguments = ["--state-dir", state.to_str().unwrap()];
        ServerProcess::start(folders[index].path(), &arguments)
    });
    let mut toad = Player::join(&other, "Toad");
    success(admin_at(&one, state, &["ban", "127.0.0.1", "road hog"]));
    assert_eq!(toad.ending(), "You are banned from this server: road hog");
    success(admin_at(&other, state, &["unban", "127.0.0.1"]));
    wait_for("the ban to be lifted on both", || {
        let list = success(admin_at(&one, state, &["bans"]));
        list.starts_with("Nobody").then_some(())
    });
}

#[test]
fn a_ban_that_cannot_be_written_holds_and_the_warnings_name_the_flag() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    let mut server = ServerProcess::start(folder.path(), &["--state-dir", "file/state"]);
    let mut toad = Player::join(&server, "Toad");
    server.type_line("ban Toad");
    assert!(toad.ending().starts_with("You are banned"));
    server.word_after("only until this server stops");
    server.word_after("held in memory only");
    let again = Player::dial(Dial::host(&server.address), "Toad").ending();
    assert!(again.starts_with("You are banned"));
    let log = server.log();
    let complaints = log.lines().filter(|line| line.contains("file/state"));
    let named: Vec<_> = complaints
        .map(|line| line.contains("--state-dir"))
        .collect();
    assert_eq!(named, [true; 4], "{log}");
}

#[test]
fn deleted_folders_are_written_again() {
    let folder = tempdir().unwrap();
    let [state, world] = ["state", "world"].map(|name| folder.path().join(name));
    fs::create_dir(&world).unwrap();
    crate::saves::plant_sample(&world);
    let arguments = ["--state-dir", "state", "--wilds", "world"];
    let server = ServerProcess::start(folder.path(), &arguments);
    success(admin_at(&server, &state, &["ban", "192.0.2.1"]));
    for gone in [&state, &world] {
        fs::rename(gone, gone.with_extension("gone")).unwrap();
    }
    wait_for("the save, the bans and the admin socket", || {
        let answers = admin_at(&server, &state, &["players"]).status.success();
        let files = [state.join("bans.toml"), world.join("00000002.save")];
        (answers && files.iter().all(|file| file.exists())).then_some(())
    });
    let second = run(ServerProcess::command(folder.path()), &arguments);
    assert!(complaint(second).contains("already open"));
    drop(server);
    let server = ServerProcess::start(folder.path(), &arguments);
    assert!(success(admin_at(&server, &state, &["bans"])).contains("192.0.2.1"));
}

#[test]
fn temporary_files_left_by_a_kill_are_removed_at_the_start() {
    let folder = tempdir().unwrap();
    crate::saves::plant_sample(folder.path());
    let files = [
        (".tugpond-Ab3dEf.tmp", "version"),
        (".tmpAb3dEf", "version = 1\n\n[[ban]]\naddr"),
        ("unfinished.tmp", "TUGWILDS"),
        (".tmpOthers", "somebody else's"),
    ]
    .map(|(name, text)| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name)
    });
    let _server = ServerProcess::start(folder.path(), &["--wilds", "."]);
    assert_eq!(files.map(|file| file.exists()), [false, false, false, true]);
}

#[test]
fn admin_works_however_long_the_path_is() {
    let folder = tempdir().unwrap();
    let state = folder.path().join("a very long home/".repeat(15));
    let server = ServerProcess::start(folder.path(), &["--state-dir", state.to_str().unwrap()]);
    let reply = server.admin(&["--state-dir", state.to_str().unwrap(), "players"]);
    assert_eq!(success(reply), "Nobody is playing.\n");
}

#[test]
fn a_broken_file_in_the_rotation_blocks_only_itself() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("mine.toml");
    fs::write(&file, level::campaign()[0].level.to_toml()).unwrap();
    let server = ServerProcess::start(folder.path(), &["--levels", "2,mine.toml,3"]);
    fs::write(&file, "version = 1\nzoom = 99").unwrap();
    let reply = success(server.admin(&["level", "2"]));
    assert!(
        reply.contains("left out of the rotation: mine.toml:2"),
        "{reply}"
    );
    assert_eq!(
        success(server.admin(&["level", "next"])),
        "Playing 03-tongue.\n"
    );
    assert!(complaint(server.admin(&["level", "mine.toml"])).contains("mine.toml:2"));
}

fn join_with(server: &ServerProcess, password: &str) {
    let dial = Dial {
        password: Some(Password::new(password)),
        ..Dial::host(&server.address)
    };
    assert!(server.status().needs_password);
    Player::dial(dial, "Ada").play_until("a seat", |ada| ada.session.is_seated());
}

#[test]
fn passwords_are_read_as_people_save_them() {
    for (file, password) in [
        ("password-utf16.txt", "green newts"),
        ("password-blank-line.txt", "green newts"),
        ("password-trailing-space.txt", "green newts "),
    ] {
        let folder = tempdir().unwrap();
        let mut server = ServerProcess::start(folder.path(), &["--password-file", &sample(file)]);
        join_with(&server, password);
        server.word_after("is listening on ");
        let is_warned = server.log().contains("ends in a space");
        assert_eq!(is_warned, password.ends_with(' '));
    }
}

#[test]
fn quotes_round_a_variables_password_get_a_warning() {
    let folder = tempdir().unwrap();
    let mut command = ServerProcess::command(folder.path());
    command.env("TUGPOND_PASSWORD", "\"green newts\"");
    let mut server = ServerProcess::spawn(command, folder.path());
    server.word_after("the password has quotes round it");
    join_with(&server, "\"green newts\"");
    assert!(!server.log().contains("newts"));
}

#[test]
fn a_configuration_redirected_by_powershell_is_read() {
    let folder = tempdir().unwrap();
    let printed = success(run(ServerProcess::command(folder.path()), &["config"]));
    let text = format!("\u{feff}{printed}name = 'Étang'\n").replace('\n', "\r\n");
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.path().join("server.toml"), bytes).unwrap();
    let server = ServerProcess::start(folder.path(), &["--config", "server.toml"]);
    assert_eq!(server.status().name.as_str(), "Étang");
}

#[test]
fn the_systemd_password_recipe_fails_closed() {
    let unit = include_str!("../../../server/packaging/tugpond-server.service");
    assert!(
        !unit.contains('%'),
        "an old systemd skips a line with an unknown specifier"
    );
    let (_, recipe) = unit.split_once("server.toml --password-file ").unwrap();
    let folder = tempdir().unwrap();
    // Before version 247 there are no credentials, and the variable is empty.
    let file = recipe
        .lines()
        .next()
        .unwrap()
        .replace("${CREDENTIALS_DIRECTORY}", "");
    let refusal = run(
        ServerProcess::command(folder.path()),
        &["--password-file", &file],
    );
    assert!(complaint(refusal).contains("cannot read the password file"));

    // The released unit on versions 247 to 250: the credential is there, and nothing names it.
    fs::write(folder.path().join("password"), "green newts\n").unwrap();
    let mut command = ServerProcess::command(folder.path());
    command.env("CREDENTIALS_DIRECTORY", folder.path());
    join_with(&ServerProcess::spawn(command, folder.path()), "green newts");
}
