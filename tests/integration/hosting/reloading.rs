//! Changing a running server's settings, and starting it again.

use std::fs;
use std::net::UdpSocket;
use std::path::Path;

use tempfile::tempdir;
use tugpond_shared::link::Password;

use super::*;

fn configure(folder: &Path, text: &str) {
    fs::write(folder.join("server.toml"), text).unwrap();
}

fn start(folder: &Path, config: &str) -> ServerProcess {
    configure(folder, config);
    ServerProcess::start(folder, &["--config", "server.toml"])
}

fn knowing(server: &ServerProcess, password: &str) -> Player {
    let dial = Dial {
        password: Some(Password::new(password)),
        ..Dial::host(&server.address)
    };
    Player::dial(dial, password)
}

#[test]
fn a_reload_applies_what_it_can_drops_nobody_and_names_the_rest() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("secret"), "newt").unwrap();
    let server = start(folder.path(), "password_file = 'secret'\nlevels = [1, 2]");
    let mut early = knowing(&server, "newt").seated();
    let unchanged = "Reloaded. No setting has changed.\n";
    assert_eq!(success(server.admin(&["reload"])), unchanged);

    fs::write(folder.path().join("secret"), "heron").unwrap();
    let config = "password_file = 'secret'\nlevels = [3, 4]\nname = 'Marsh'\nmotd = 'Hello'\n\
                  max_players = 2\nlog_format = 'json'";
    configure(folder.path(), config);
    assert_eq!(
        success(server.admin(&["reload"])),
        "Reloaded. Now in force: name, motd, levels, max_players, password. \
         Not until a `reboot`: log_format.\n"
    );
    assert_eq!(
        knowing(&server, "newt").ending(),
        "That is not the server's password."
    );
    knowing(&server, "heron").seated().hears("Hello");
    let status = server.status();
    assert_eq!((status.name.as_str(), status.max_players), ("Marsh", 2));
    assert_eq!(success(server.admin(&["restart"])), "Playing 01-traffic.\n");
    assert_eq!(
        success(server.admin(&["level", "next"])),
        "Playing 03-tongue.\n"
    );
    early.assert_never_dropped(&server);
    assert!(success(server.admin(&["reload"])).ends_with("`reboot`: log_format.\n"));
}

#[test]
fn a_mistake_in_any_file_changes_nothing() {
    let folder = tempdir().unwrap();
    let server = start(folder.path(), "name = 'Old'");
    let mut ada = Player::join(&server, "Ada");
    fs::write(folder.path().join("broken.toml"), "version = 1\nzoom = 99").unwrap();
    for (line, cause) in [
        ("max_players = 0", "server.toml:2"),
        ("moderators = ['Ada']", "\"Ada\" is not a key"),
        ("allow = ['192.0.2']", "a range like"),
        ("password_file = 'missing'", "cannot read the password file"),
        ("levels = [1, 'broken.toml']", "broken.toml:2"),
        ("", "bans.toml:1"),
    ] {
        configure(folder.path(), &format!("name = 'New'\n{line}"));
        if line.is_empty() {
            fs::write(folder.path().join("bans.toml"), "[[ban").unwrap();
        }
        for (command, outcome) in [("reload", "nothing was"), ("reboot", "would not start")] {
            let said = complaint(server.admin(&[command]));
            assert!(said.contains(cause) && said.contains(outcome), "{said}");
        }
        ada.update();
    }
    ada.assert_never_dropped(&server);
    assert_eq!(server.status().name.as_str(), "Old");
}

#[cfg(unix)]
#[test]
fn sighup_reloads_and_a_new_allow_list_stops_only_newcomers() {
    let folder = tempdir().unwrap();
    let mut server = start(folder.path(), "");
    let mut early = Player::join(&server, "Early");
    let [friend, stranger] = [(); 2].map(|()| SecretKey::generate());
    configure(folder.path(), &format!("allow = ['{}']", friend.public()));
    success(run(
        Command::new("kill"),
        &["-HUP", &server.child.id().to_string()],
    ));
    assert_eq!(server.word_after("Now in force: "), "allow.");
    Player::with_key(&server, &friend, "Friend").seated();
    let told = Player::with_key(&server, &stranger, "Stranger").ending();
    assert!(told.contains("not on this server's list"), "{told}");
    early.assert_never_dropped(&server);
}

#[cfg(unix)]
#[test]
fn a_reboot_counts_down_takes_up_new_settings_and_gets_its_players_back() {
    let folder = tempdir().unwrap();
    let free = UdpSocket::bind("127.0.0.1:0").and_then(|socket| socket.local_addr());
    configure(folder.path(), "");
    let arguments = [
        "--config",
        "server.toml",
        "--bind",
        &free.unwrap().to_string(),
    ];
    let mut server = ServerProcess::start(folder.path(), &arguments);
    let mut ada = Player::join(&server, "Ada");
    success(server.admin(&["reboot", "1h", "spring", "cleaning"]));
    ada.hears("restarts in 60 minutes: spring cleaning");
    success(server.admin(&["reboot", "cancel"]));
    ada.hears("will not restart");
    assert!(complaint(server.admin(&["reboot", "cancel"])).contains("no restart"));

    configure(folder.path(), "mode = 'arcade'\nmotd = 'Back again'");
    success(server.admin(&["reboot", "1s"]));
    ada.hears("You will be back");
    ada.hears("Back again");
    ada.seated();
    assert_eq!(server.status().mode.name(), "arcade");
    success(server.admin(&["quit"]));
    assert!(server.exit_status().success());
}
