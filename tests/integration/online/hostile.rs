//! Messages that decode, but that no honest peer would send.

use fastrand::Rng;
use tugpond_shared::codec;
use tugpond_shared::link::{Channel, ClientLink, Conditions, MAX_UNRELIABLE_BYTES};
use tugpond_shared::message::{
    Announcement, LevelSerial, LoadedNewLevel, PlayerAction, Request, Sight, Snapshot, Stage,
};
use tugpond_shared::protocol::Protocol;
use tugpond_shared::room::{Motion, RoomRequest};
use tugpond_shared::session::{SessionEnd, SessionState};
use tugpond_shared::units::{TICK_DURATION, Tick, Ticks};
use tugpond_tests::arbitrary::arbitrary;
use tugpond_tests::stepper::Stepper;
use tugpond_tests::trials::BUSY_LEVEL;

use super::impostor::Impostor;
use super::{SEAT, assert_can_play, meadow};

fn harass(stepper: &mut Stepper, link: &mut ClientLink, random: &mut Rng) {
    link.update(TICK_DURATION);
    let mut action: PlayerAction = arbitrary(random);
    if random.bool() {
        let near = stepper.game().tick() + Ticks(random.u32(..40)) - Ticks(20);
        action.tick = near;
        action
            .receipt
            .iter_mut()
            .for_each(|receipt| receipt.newest = near);
    }
    let mut sight = Sight::default();
    sight.lag = arbitrary(random);
    (sight.shots).push((arbitrary(random), action.tick, arbitrary(random)));
    let bytes = (link.protocol()).encode_action_with(&action, random.bool().then_some(&sight));
    link.send(Channel::Unreliable, bytes);
    match arbitrary(random) {
        // These links are the host's own, so they may send the honest player away.
        Request::Room(RoomRequest::Moderate(_) | RoomRequest::Propose(Motion::Kick(_))) => {}
        request => link.send(Channel::Reliable, codec::encode(&request)),
    }
    if random.u8(..10) == 0 {
        link.send(Channel::Reliable, codec::encode(&action));
    }
    link.flush();
    while link
        .receive(Channel::Reliable)
        .or_else(|| link.receive(Channel::Unreliable))
        .is_some()
    {}
}

#[test]
fn no_message_from_a_client_hurts_the_server_or_another_player() {
    let mut most_players = 0;
    for seed in 0..12 {
        let (mut stepper, mut random) = (meadow(), Rng::with_seed(seed));
        stepper
            .server
            .game_mut()
            .set_assists(tugpond_server::game::Assists {
                unlimited_lives: true,
                no_timer: true,
            });
        let honest = stepper.join_remote(1, Conditions::PERFECT);
        let mut links = [0, 1, 2].map(|_| stepper.server.connect_local());
        links[1..]
            .iter_mut()
            .for_each(|link| link.offer_protocol(Protocol::V2));
        for _ in 0..300 {
            links
                .iter_mut()
                .for_each(|link| harass(&mut stepper, link, &mut random));
            stepper.step();
            most_players = most_players.max(stepper.server.players().count());
        }
        links.iter_mut().for_each(ClientLink::close);
        stepper.server.game_mut().restart();
        stepper.run(1.0);
        assert_eq!(stepper.server.players().count(), 1, "seed {seed}");
        assert_can_play(&mut stepper, honest);
    }
    assert!((6..=13).contains(&most_players), "{most_players}");
}

#[test]
fn no_message_from_a_server_hurts_the_client() {
    let mut frames_with_a_frog = 0;
    for seed in 0..60 {
        let protocol = if seed % 3 == 0 {
            Protocol::V1
        } else {
            Protocol::V2
        };
        let (mut impostor, mut random) =
            (Impostor::new(protocol, seed % 2 == 0), Rng::with_seed(seed));
        let mut loaded: LoadedNewLevel = arbitrary(&mut random);
        if let Stage::Level { toml } = &mut loaded.stage {
            *toml = BUSY_LEVEL.to_owned();
        }
        impostor.announce(&Announcement::LoadedNewLevel(loaded));
        let mut tick: Tick = arbitrary(&mut random);
        for _ in 0..250 {
            let leap = if random.u8(..100) == 0 {
                arbitrary(&mut random)
            } else {
                Ticks(1)
            };
            tick = tick + leap;
            let snapshot = Snapshot {
                tick,
                level: LevelSerial(1),
                ..arbitrary(&mut random)
            };
            let motions: Vec<_> = (snapshot.updates.iter())
                .map(|update| (update.id, arbitrary(&mut random)))
                .collect();
            let bytes = protocol.encode_snapshot_with(snapshot, &motions);
            if bytes.len() <= MAX_UNRELIABLE_BYTES {
                impostor.send(Channel::Unreliable, bytes);
            }
            match arbitrary(&mut random) {
                Announcement::LoadedNewLevel(_) => {}
                announcement => impostor.announce(&announcement),
            }
            impostor.session.press(SEAT, arbitrary(&mut random));
            impostor.step();

            let Some(scene) = impostor.session.scene() else {
                continue;
            };
            assert!(
                scene.props.iter().all(|prop| prop.position.is_finite()),
                "seed {seed}"
            );
            assert!(
                scene
                    .ropes
                    .iter()
                    .flat_map(|rope| &rope.points)
                    .all(|point| point.is_finite())
            );
            assert!(scene.water.awake_cells() < 4_000_000, "seed {seed}");
            frames_with_a_frog += usize::from(!scene.seats.is_empty());
        }
        assert!(
            !matches!(impostor.session.state(), SessionState::Ended(_)),
            "seed {seed}"
        );
    }
    assert!(frames_with_a_frog > 100, "{frames_with_a_frog}");
}

#[test]
fn a_level_that_does_not_parse_ends_the_session_with_its_cause() {
    let mut impostor = Impostor::new(Protocol::NEWEST, true);
    let stage = Stage::Level {
        toml: "version = 1\nmap = 7".to_owned(),
    };
    impostor.announce(&Announcement::LoadedNewLevel(LoadedNewLevel {
        stage,
        ..meadow().game().loaded()
    }));
    impostor.step();
    let SessionState::Ended(end @ SessionEnd::BadLevel(_)) = impostor.session.state() else {
        panic!("{:?}", impostor.session.state());
    };
    assert!(end.to_string().contains('2'), "{end}");
}
