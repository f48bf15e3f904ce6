//! Commands, typed at the console and sent through the admin socket.

use tempfile::tempdir;
use tugpond_shared::status::Mode;
use tugpond_shared::text::Sentence;

use super::*;

#[test]
fn the_console_survives_nonsense_and_changes_the_game() {
    let folder = tempdir().unwrap();
    let mut server = ServerProcess::start(folder.path(), &[]);
    let mut player = Player::join(&server, "Ada");
    player.heard.clear();
    server.type_line(b"\xff\x1b[2J");
    server.type_line("say ".repeat(5000));
    for line in [
        "level nowhere",
        "restart",
        "level arcade",
        "zoom 9",
        "say Tea time\r",
    ] {
        server.type_line(line);
    }
    let notice = Announcement::Notice(Sentence::new("Tea time"));
    let zoom = Announcement::ChangeZoomLevel(9.try_into().unwrap());
    player.play_until("the news", |player| {
        player.heard.contains(&notice) && player.heard.contains(&zoom)
    });
    let is_arcade = |heard: &Announcement| matches!(heard, Announcement::LoadedNewLevel(level) if level.mode == Mode::Arcade);
    assert!(player.heard.iter().any(is_arcade));

    server.type_line("quit");
    assert_eq!(player.ending(), "The server has shut down.");
    assert!(server.exit_status().success());
    let log = server.log();
    assert_eq!(log.matches("error: ").count(), 3, "{log}");
    assert!(!log.contains('\x1b'));
}

#[test]
fn a_kicked_player_is_told_why_and_may_return() {
    let folder = tempdir().unwrap();
    let server = ServerProcess::start(folder.path(), &[]);
    let mut toad = Player::join(&server, "Mr Toad");
    assert!(success(server.admin(&["players"])).contains("1  Mr Toad"));
    assert!(complaint(server.admin(&["kick", "Ratty"])).contains("no player \"Ratty\""));
    success(server.admin(&["kick", "mr toad", "too", "fast"]));
    assert_eq!(
        toad.ending(),
        "The host removed you from the game: too fast"
    );
    Player::join(&server, "Mr Toad");
}

#[test]
fn a_ban_outlasts_a_crash_until_it_is_lifted_or_runs_out() {
    let folder = tempdir().unwrap();
    let server = ServerProcess::start(folder.path(), &[]);
    let mut toad = Player::join(&server, "Toad");
    success(server.admin(&["ban", "1", "7d", "road hog"]));
    let sentence = toad.ending();
    assert!(
        sentence.starts_with("You are banned from this server: road hog (until 2"),
        "{sentence}"
    );

    drop(server);
    let server = ServerProcess::start(folder.path(), &[]);
    assert_eq!(
        Player::dial(Dial::host(&server.address), "Not Toad").ending(),
        sentence
    );
    assert!(success(server.admin(&["bans"])).starts_with("127.0.0.1  Toad"));
    success(server.admin(&["unban", "Toad"]));
    Player::join(&server, "Toad");

    success(server.admin(&["ban", "127.0.0.1", "1s"]));
    wait_for("the ban to run out", || {
        success(server.admin(&["bans"]))
            .starts_with("Nobody")
            .then_some(())
    });
    Player::join(&server, "Toad");
}

#[test]
fn the_wilds_are_saved_on_command_and_never_swapped_for_a_level() {
    let folder = tempdir().unwrap();
    let server = ServerProcess::start(folder.path(), &["--wilds", "world", "--seed", "7"]);
    assert_eq!(success(server.admin(&["save"])), "Saved.\n");
    for words in [&["level", "1"][..], &["level", "next"], &["restart"]] {
        assert!(complaint(server.admin(words)).contains("Wilds"));
    }
    assert_eq!(server.status().mode, Mode::Wilds);
}

#[test]
fn a_host_undoes_a_players_building_and_rolls_that_back() {
    let folder = tempdir().unwrap();
    let save = include_bytes!("../../samples/wilds-2.save");
    std::fs::write(folder.path().join("00000001.save"), save).unwrap();
    let server = ServerProcess::start(folder.path(), &["--wilds", "."]);
    let builders = || success(server.admin(&["builders"]));
    let before = builders();
    let rows = |list: &str| Vec::from_iter(list.lines().map(|row| row[..28].trim().to_owned()));
    assert_eq!(rows(&before), ["2  Ada", "1  Bo"]);
    assert!(complaint(server.admin(&["undo", "Cy"])).contains("`builders` lists"));

    let reply = success(server.admin(&["undo", "ada"]));
    assert!(reply.contains("15 metal"), "{reply}");
    assert_eq!(rows(&builders()), ["1  Bo"]);
    let backups = success(server.admin(&["backups"]));
    assert!(
        backups.contains("hourly-") && backups.contains("daily-"),
        "{backups}"
    );

    let way_back: Vec<_> = reply.split('`').nth(1).unwrap().split(' ').collect();
    success(server.admin(&way_back));
    assert_eq!(builders(), before);
}

#[test]
fn a_rotation_takes_lessons_and_whole_worlds_of_together() {
    let folder = tempdir().unwrap();
    let server = ServerProcess::start(folder.path(), &["--levels", "1,marsh"]);
    let next = || success(server.admin(&["level", "next"]));
    assert!(next().starts_with("Playing marsh-1-"));
    assert!(next().starts_with("Playing marsh-2-"));
    assert_eq!(
        success(server.admin(&["level", "1"])),
        "Playing 01-traffic.\n"
    );
}

#[cfg(unix)]
#[test]
fn the_admin_socket_is_private_and_goes_with_the_server() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempdir().unwrap();
    let mut server = ServerProcess::start(folder.path(), &[]);
    let port = server.address.rsplit(':').next().unwrap();
    let socket = folder.path().join(format!("admin/{port}.sock"));
    for path in [&socket, socket.parent().unwrap()] {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0);
    }
    success(server.admin(&["quit"]));
    assert!(server.exit_status().success());
    assert!(!socket.exists());
    assert!(complaint(server.admin(&["players"])).contains("no server answers"));
}
