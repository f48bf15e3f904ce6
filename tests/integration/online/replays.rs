//! Replays show what the server had, whole, cut or damaged.

use std::fs;
use std::time::Duration;

use fastrand::Rng;
use tugpond_server::bots::Habit;
use tugpond_shared::link::Conditions;
use tugpond_shared::replay::{Flaw, Keep, Replay, ReplayError, ReplayFolder};
use tugpond_shared::session::{Perspective, Playback};
use tugpond_shared::units::TILE;
use tugpond_tests::stepper::{Stepper, game_of};
use tugpond_tests::trials::{BUSY_LEVEL, replays};

const SAMPLE: &[u8] = include_bytes!("../../samples/replay-1.tugreplay");

fn play(bytes: Vec<u8>) -> Result<Playback, ReplayError> {
    Playback::new(Replay::parse(bytes)?, Perspective::AsPlayed)
}

#[test]
fn a_minute_of_four_players_is_small_and_any_moment_of_it_can_be_sought() {
    let recorded = replays::record(60.0);
    assert!(recorded.bytes.len() < 500_000, "{}", recorded.bytes.len());
    let (mut playback, mut random) = (play(recorded.bytes).unwrap(), Rng::with_seed(1));
    for _ in 0..20 {
        playback.seek(Duration::from_millis(random.u64(2_000..58_000)));
        let scene = playback.scene().unwrap();
        let error = scene.seats[0]
            .position
            .distance(recorded.path[&scene.now.tick]);
        assert!(error < TILE / 4.0, "{error} at {:?}", playback.position());
        assert_eq!(scene.players.len(), 4);
    }
}

#[test]
fn a_replay_of_format_1_plays_to_its_end() {
    let mut playback = play(SAMPLE.to_vec()).unwrap();
    let start = playback.scene().unwrap().props.clone();
    while !playback.is_at_end() {
        playback.advance(Duration::from_millis(50));
        assert!(playback.take_failure().is_none());
    }
    assert_eq!(playback.replay().flaw(), None);
    assert!(playback.position() > Duration::from_secs(9));
    assert_ne!(playback.scene().unwrap().props, start);
}

#[test]
fn a_cut_replay_plays_as_far_as_it_goes() {
    let whole = Replay::parse(SAMPLE.to_vec()).unwrap().duration();
    let cut = play(SAMPLE[..SAMPLE.len() - 1].to_vec()).unwrap();
    assert_eq!(cut.replay().flaw(), Some(Flaw::Cut));
    assert!((whole / 2..whole).contains(&cut.replay().duration()));
    assert!(matches!(
        play(SAMPLE[..40].to_vec()),
        Err(ReplayError::Empty)
    ));
}

#[test]
fn no_damage_goes_unnoticed() {
    let mut random = Rng::with_seed(2);
    for _ in 0..200 {
        let (mut bytes, place) = (SAMPLE.to_vec(), random.usize(..SAMPLE.len()));
        bytes[place] ^= random.u8(1..);
        let flaw = Replay::parse(bytes).map(|replay| replay.flaw());
        assert!(!matches!(flaw, Ok(None)), "at byte {place}");
    }
}

#[test]
fn a_host_keeps_its_replays_within_their_limit_and_each_has_every_players_view() {
    const LIMIT: u64 = 100_000;
    let (folder, mut stepper) = (
        tempfile::tempdir().unwrap(),
        Stepper::playing(game_of(BUSY_LEVEL)),
    );
    let notes = folder.path().join("notes.txt");
    fs::write(&notes, "the host's own").unwrap();
    (stepper.server)
        .record_to(ReplayFolder::new(folder.path().into(), Keep::Bytes(LIMIT)).unwrap());
    for seed in 0..3 {
        let client = stepper.join_remote(1, Conditions::PERFECT);
        stepper[client].autoplay(seed, Habit::Stays);
    }
    stepper.run(90.0);
    assert!(stepper.server.finish_writing());

    let files = ReplayFolder::files_in(folder.path());
    let total: u64 = files
        .iter()
        .map(|file| fs::metadata(file).unwrap().len())
        .sum();
    assert!(
        (LIMIT / 2..=LIMIT).contains(&total) && notes.exists(),
        "{total}"
    );
    let playback = play(fs::read(&files[0]).unwrap()).unwrap();
    assert!(
        stepper
            .server
            .players()
            .all(|player| playback.has_view_of(player.id))
    );
}
