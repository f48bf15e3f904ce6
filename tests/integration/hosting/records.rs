//! What a real server keeps of its games.

use std::fs;

use tempfile::tempdir;
use tugpond_shared::input::Input;
use tugpond_shared::message::{Announcement, Seat};
use tugpond_shared::replay::{Replay, ReplayFolder};
use tugpond_shared::status::Mode;
use tugpond_shared::units::Direction;
use tugpond_tests::process::{ServerProcess, wait_for};

use super::{Player, success};

const ONE_HOP: &str = "version = 1\nmap = '''\n...\n...\n'''\n\
    objects = [{ kind = 'start', at = [1, 0] }, { kind = 'bay', at = [1, 1] }]";

#[test]
fn a_rank_that_was_told_and_a_replay_outlast_a_kill() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("hop.toml"), ONE_HOP).unwrap();
    let flags = ["--level", "hop.toml", "--record", "replays"];
    let mut server = ServerProcess::start(folder.path(), &flags);
    let mut ada = Player::join(&server, "Ada");
    let hop = Input {
        hop: Some(Direction::Up),
        ..Input::default()
    };
    let replays = || ReplayFolder::files_in(&folder.path().join("replays"));
    let is_ranked =
        |ada: &Player| (ada.heard.iter()).any(|heard| matches!(heard, Announcement::Ranked(_)));
    wait_for("a rank and a replay", || {
        ada.session.press(Seat::ALL[0], hop);
        ada.update();
        let has_replay = replays()
            .first()
            .is_some_and(|file| Replay::open(file).is_ok());
        (is_ranked(&ada) && has_replay).then_some(())
    });
    server.child.kill().unwrap();
    drop(server);

    assert!(Replay::open(&replays()[0]).is_ok());
    let server = ServerProcess::start(folder.path(), &[]);
    assert!(success(server.admin(&["records", "hop"])).contains("Ada"));
    let json: serde_json::Value =
        serde_json::from_str(&success(server.admin(&["records", "--json"]))).unwrap();
    assert_eq!(json["times"][0]["players"][0]["name"], "Ada");
}

#[test]
fn a_server_runs_parties_in_the_arenas_that_it_is_given() {
    let folder = tempdir().unwrap();
    let server = ServerProcess::start(
        folder.path(),
        &["--party", "--levels", "polo", "--party-rounds", "2"],
    );
    let mut ada = Player::join(&server, "Ada");
    ada.play_until("the lobby", |ada| ada.session.party().is_some());
    let party = ada.session.party().unwrap();
    assert_eq!((party.arenas.len(), party.settings.rounds), (3, 2));
    assert_eq!(server.status().mode, Mode::Party);
}
