//! Starting, serving and stopping.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;

use tempfile::tempdir;
use tugpond_shared::input::Input;
use tugpond_shared::link::Password;
use tugpond_shared::state::{PlayerId, ThingState};
use tugpond_shared::text::{ChatLine, Sentence};
use tugpond_shared::units::Direction;

use super::*;

fn frog_x(player: &Player, of: PlayerId) -> Option<f32> {
    let things = &player.session.scene()?.props;
    let frog = things
        .iter()
        .find(|thing| matches!(thing.state, ThingState::Frog(frog) if frog.player == of));
    Some(frog?.position.x)
}

#[test]
fn two_clients_see_each_other_play() {
    let folder = tempdir().unwrap();
    let server = ServerProcess::start(folder.path(), &["--motd", "Mind the lorries"]);
    let mut ada = Player::join(&server, "Ada");
    let mut bob = Player::join(&server, "Bob");
    let start = wait_for("Bob to see Ada", || {
        ada.update();
        bob.update();
        frog_x(&bob, PlayerId(0))
    });
    bob.play_until("Ada's hop to reach Bob", |bob| {
        let left = Input {
            hop: Some(Direction::Left),
            ..Input::default()
        };
        ada.session.press(Seat::ALL[0], left);
        ada.update();
        frog_x(bob, PlayerId(0)).is_some_and(|x| x < start - 30.0)
    });
    assert!(
        bob.heard
            .contains(&Announcement::Notice(Sentence::new("Mind the lorries")))
    );
    ada.session.leave();
    bob.play_until("Ada's seat to be freed", |_| server.status().players == 1);
}

#[test]
fn an_empty_server_stands_still_and_wakes_for_a_player() {
    let folder = tempdir().unwrap();
    let mut server = ServerProcess::start(folder.path(), &[]);
    // Closed standard input is no reason to stop.
    server.child.stdin.take();
    let start = server.status().tick;
    for _ in 0..3 {
        success(server.admin(&["players"]));
    }
    assert_eq!(server.status().tick, start);
    Player::join(&server, "Ada").play_until("ticks", |_| server.status().tick > start);
}

#[test]
fn a_full_server_says_so() {
    let folder = tempdir().unwrap();
    let server = ServerProcess::start(folder.path(), &["--max-players", "1"]);
    let mut seated = Player::join(&server, "Ada");
    let mut late = Player::dial(Dial::host(&server.address), "Bob");
    seated.play_until("Bob to be refused", |_| {
        late.update();
        matches!(late.session.state(), SessionState::Ended(_))
    });
    assert_eq!(late.ending(), "The server is full.");
}

#[test]
fn a_password_file_guards_the_game() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("secret"), "green newt\r\n").unwrap();
    let server = ServerProcess::start(folder.path(), &["--password-file", "secret"]);
    let with = |password: Option<&str>| Dial {
        password: password.map(Password::new),
        ..Dial::host(&server.address)
    };
    for (password, sentence) in [
        (None, "This server needs a password."),
        (Some("toad"), "That is not the server's password."),
    ] {
        let mut stranger = Player::dial(with(password), "Eve");
        assert_eq!(stranger.ending(), sentence);
        assert_eq!(stranger.heard, []);
    }
    Player::dial(with(Some("green newt")), "Ada")
        .play_until("a seat", |ada| ada.session.is_seated());
    assert!(!server.log().contains("newt"));
}

#[cfg(unix)]
#[test]
fn a_signal_tells_the_players_saves_and_exits_cleanly() {
    let folder = tempdir().unwrap();
    for signal in ["-INT", "-TERM"] {
        let mut server = ServerProcess::start(
            folder.path(),
            &["--wilds", "world", "--autosave-seconds", "3600"],
        );
        let saved = || {
            let files = fs::read_dir(folder.path().join("world")).unwrap();
            std::collections::BTreeSet::from_iter(
                files.map(|file| fs::read(file.unwrap().path()).unwrap()),
            )
        };
        let before = saved();
        let mut player = Player::join(&server, signal);
        success(run(
            Command::new("kill"),
            &[signal, &server.child.id().to_string()],
        ));
        assert_eq!(player.ending(), "The server has shut down.");
        assert!(server.exit_status().success(), "{}", server.log());
        assert!(saved() != before);
    }
}

#[test]
fn what_stops_a_start_is_said_plainly() {
    let folder = tempdir().unwrap();
    let server = ServerProcess::start(folder.path(), &[]);
    fs::write(folder.path().join("typo.toml"), "\nnmae = 'Pond'").unwrap();
    for (arguments, cause) in [
        (["--bind", &server.address], "already in use"),
        (["--level", "nowhere"], "no level or file named \"nowhere\""),
        (
            ["--config", "typo.toml"],
            "typo.toml:2: unknown key \"nmae\"; did you mean \"name\"?",
        ),
        (["--config", "missing.toml"], "cannot read missing.toml"),
        (
            ["--password-file", "missing"],
            "cannot read the password file",
        ),
        (["--mode", "wilds"], "--wilds DIR"),
        (
            ["--max-players", "-3"],
            "--max-players: expected a number from 1 to 1024",
        ),
    ] {
        let said = complaint(run(ServerProcess::command(folder.path()), &arguments));
        assert!(said.contains(cause) && said.lines().count() == 1, "{said}");
    }
}

#[test]
fn json_logs_stay_json_whatever_players_type() {
    let folder = tempdir().unwrap();
    let server = ServerProcess::start(folder.path(), &["--log-format", "json"]);
    let mut player = Player::join(&server, "\"}\x1b[2J\n");
    player.session.request(Request::Chat {
        seat: Seat::ALL[0],
        text: ChatLine::new("\\\"\u{9b}\nribbit"),
    });
    player.play_until("the chat to be logged", |_| server.log().contains("ribbit"));
    for line in server.log().lines() {
        let entry: serde_json::Value = serde_json::from_str(line).unwrap();
        assert!(
            !entry["message"]
                .as_str()
                .unwrap()
                .contains(char::is_control)
        );
    }
}

#[test]
fn metrics_are_served_when_asked_for() {
    let folder = tempdir().unwrap();
    let mut server = ServerProcess::start(
        folder.path(),
        &["--metrics", "127.0.0.1:0", "--wilds", "world"],
    );
    let address = server.word_after("http://").replace("/metrics", "");
    let mut page = String::new();
    Player::join(&server, "Ada").play_until("the player to be counted", |_| {
        let mut stream = TcpStream::connect(&address).unwrap();
        stream.write_all(b"GET /metrics HTTP/1.0\r\n\r\n").unwrap();
        page.clear();
        stream.read_to_string(&mut page).unwrap();
        page.contains("\ntugpond_players 1")
    });
    for name in [
        "tick_p99_seconds",
        "sent_bytes_total",
        "rejected_packets_total",
        "last_save_age_seconds",
    ] {
        assert!(page.contains(&format!("\ntugpond_{name} ")), "{page}");
    }
}
