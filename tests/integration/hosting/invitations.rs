//! Joining by invitation, through a real relay. `.ci/invite` adds the routers.

use std::fs;
use std::path::Path;

use tugpond_shared::key::SecretKey;
use tugpond_shared::link::{ClientLink, Dial, Password, Routing, query_status};
use tugpond_tests::process::{PATIENCE, ServerProcess, wait_for};
use tugpond_tests::relay::LocalRelay;

use super::{Player, complaint, run, success};

fn inviting(folder: &Path, relay: &LocalRelay, flags: &[&str]) -> (ServerProcess, String) {
    let flags = [&["--invite", "--relay", &relay.url], flags].concat();
    let mut server = ServerProcess::start(folder, &flags);
    let invitation = server.word_after("paste this: ");
    (server, invitation)
}

fn with_key(invitation: &str, key: &SecretKey) -> Player {
    let mut link = ClientLink::dial(Dial::host(invitation));
    link.identify(key.clone());
    Player::over(link, "Bo")
}

#[test]
fn a_guest_plays_beside_a_player_on_udp_and_is_told_when_the_host_stops() {
    let (folder, relay) = (tempfile::tempdir().unwrap(), LocalRelay::start());
    // This level takes several full datagrams.
    let (server, invitation) = inviting(folder.path(), &relay, &["--level", "12"]);
    assert_eq!(success(server.admin(&["invitation"])).trim(), invitation);
    let mut guest = Player::dial(Dial::host(&invitation), "Bo").seated();
    guest.play_until("a direct path", |guest| {
        guest.session.link().routing() == Some(Routing::Direct)
    });
    let mut neighbour = Player::join(&server, "Ada");
    assert_eq!(neighbour.session.link().routing(), None);
    wait_for("both in the status", || {
        guest.update();
        neighbour.update();
        (query_status(&invitation, PATIENCE).unwrap().players == 2).then_some(())
    });
    guest.assert_never_dropped(&server);

    success(server.admin(&["quit"]));
    assert_eq!(guest.ending(), "The server has shut down.");
}

#[test]
fn a_guest_meets_the_password_the_bans_and_the_limit() {
    let (folder, relay) = (tempfile::tempdir().unwrap(), LocalRelay::start());
    fs::write(folder.path().join("password"), "newts").unwrap();
    let flags = ["--password-file", "password", "--max-per-address", "1"];
    let (server, invitation) = inviting(folder.path(), &relay, &flags);
    let with_password = |password| {
        let password = Some(Password::new(password));
        Player::dial(
            Dial {
                password,
                ..Dial::host(&invitation)
            },
            "Bo",
        )
    };
    assert!(
        Player::dial(Dial::host(&invitation), "Bo")
            .ending()
            .contains("needs a password")
    );
    let mut first = with_password("newts").seated();
    assert!(
        with_password("newts")
            .ending()
            .contains("too many connections")
    );

    // The guest's address shows only once its path is direct.
    success(server.admin(&["ban", "127.0.0.1"]));
    assert!(first.ending().contains("banned"));
}

#[test]
fn an_invitation_and_a_ban_by_key_outlast_a_restart() {
    let (folder, relay) = (tempfile::tempdir().unwrap(), LocalRelay::start());
    let (mut server, invitation) = inviting(folder.path(), &relay, &[]);
    let key = SecretKey::from_bytes([1; _]);
    success(server.admin(&["ban", &key.public().to_string()]));
    success(server.admin(&["quit"]));
    server.exit_status();

    let (_server, again) = inviting(folder.path(), &relay, &["--bind", &server.address]);
    assert_eq!(again, invitation);
    assert!(with_key(&invitation, &key).ending().contains("banned"));
    with_key(&invitation, &SecretKey::from_bytes([2; _])).seated();
}

#[test]
fn each_way_to_fail_has_its_own_sentence() {
    let (folder, relay, gone) = (
        tempfile::tempdir().unwrap(),
        LocalRelay::start(),
        LocalRelay::start(),
    );
    let (_, abandoned) = inviting(folder.path(), &relay, &[]);
    let (mut server, cut_off) = inviting(folder.path(), &gone, &[]);
    drop(gone);
    let mistyped = &abandoned[..abandoned.len() - 3];
    let mut guests =
        [mistyped, &abandoned, &cut_off].map(|text| Player::dial(Dial::host(text), "Bo"));
    for (guest, cause) in guests
        .iter_mut()
        .zip(["mistyped", "host has left", "The relay at"])
    {
        let sentence = guest.ending();
        assert!(sentence.contains(cause), "{sentence}");
    }
    server.word_after("can join only by address. The relay at ");
    Player::join(&server, "Ada");
}

#[test]
fn nobody_is_invited_unless_the_host_asks() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("server.toml"),
        "invite = true\nrelay = 'http://127.0.0.1:9'",
    )
    .unwrap();
    let server = ServerProcess::start(folder.path(), &["--config", "server.toml", "--invite=no"]);
    assert!(complaint(server.admin(&["invitation"])).contains("without --invite"));
    let refused = run(
        ServerProcess::command(folder.path()),
        &["--relay", "ftp://pond"],
    );
    assert!(complaint(refused).contains("--relay: expected a relay's URL"));
}
