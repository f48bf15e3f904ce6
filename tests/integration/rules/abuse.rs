//! No input makes the world blow up: it stays finite and bounded, and then comes to rest.

use bevy::math::Vec2;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tugpond_server::game::{Assists, Party};
use tugpond_shared::input::Input;
use tugpond_shared::state::{PlayerId, Thing, ThingId, ThingState};
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::{Angle, Direction, Tile};

use super::trial::{Trial, field, stone_box};

const MAP: &str =
    "~~~~~~~~~~ ~~~~~~~~~~ ~~~~~~~~~~ ~~~..#~~~~ .......... .......... .......... ..........";
const CLUTTER: &str = "start at = [4, 2]; start at = [5, 2]; start at = [3, 3]; start at = [6, 3]; \
    post at = [2, 2]; post at = [4, 4]; stone_box at = [6, 1]; stone_box at = [7, 3]; pad at = [2, 4]; pad at = [7, 4]; \
    raft at = [5, 6]; log at = [2, 6], tiles = 3; nugget at = [3, 1], density = 1; nugget at = [5, 3], density = 255; \
    rope from = [4, 4], to = [5, 6], slack = 1";

fn things(trial: &Trial) -> Vec<(ThingId, Thing)> {
    trial
        .game
        .things_in(trial.game.map().bounds().inflate(10_000.0))
        .map(|(id, thing)| (id, *thing))
        .collect()
}

fn assert_bounded(trial: &Trial) {
    let bounds = trial.game.map().bounds();
    for (_, thing) in things(trial) {
        assert!(bounds.contains(thing.position.vector()), "{thing:?}");
        if let ThingState::Rope(rope) = thing.state {
            assert!(
                rope.points
                    .iter()
                    .all(
                        |point| Vec2::new(point.x.into(), point.y.into()).length() < 600.0
                            && point.height < 100
                    ),
                "{rope:?}"
            );
        }
    }
    assert!(Tile::covering(bounds).all(|tile| trial.game.water().roughness(tile.centre()) < 100.0));
}

fn assert_comes_to_rest(trial: &mut Trial, players: u16) {
    (0..players).for_each(|player| trial.game.set_input(PlayerId(player), Input::default()));
    trial.wait(40.0);
    let before = things(trial);
    trial.wait(1.0);
    for ((_, was), (_, is)) in before.iter().zip(things(trial)) {
        assert!(
            was.position.vector().distance(is.position.vector()) <= 1.0,
            "{was:?} {is:?}"
        );
    }
    assert_eq!(trial.game.water().awake_cells(), 0);
}

/// Four players mash the buttons, leave and come back, among one of everything.
fn mash(seed: u64) -> Trial {
    let mut dice = fastrand::Rng::with_seed(seed);
    let mut trial = Trial::with(if dice.bool() { "tether = 3" } else { "" }, MAP, CLUTTER);
    trial.game.set_assists(Assists {
        unlimited_lives: true,
        no_timer: true,
    });
    let stomp_odds = dice.u8(1..60);
    let mut is_held = [false; 4];
    for tick in 0..1200 {
        for (player, is_held) in (0..).map(PlayerId).zip(&mut is_held) {
            *is_held ^= dice.u8(..25) == 0;
            let hop = (dice.u8(..20) == 0).then(|| Direction::ALL[dice.usize(..4)]);
            trial.game.set_input(
                player,
                Input {
                    hop,
                    stomp: dice.u8(..stomp_odds) == 0,
                    tongue: *is_held,
                    aim: Some(Angle(dice.u8(..))),
                },
            );
            if dice.u16(..900) == 0 {
                trial.game.remove_player(player);
                trial.game.add_player(PlayerName::new("Back"), Party(0));
            }
        }
        trial.step();
        if tick % 10 == 0 {
            assert_bounded(&trial);
        }
    }
    trial
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn any_play_stays_bounded_and_comes_to_rest(seed: u64) {
        assert_comes_to_rest(&mut mash(seed), 4);
    }
}

#[test]
fn the_same_inputs_give_the_same_world_and_others_another() {
    let hashes = [1, 1, 2].map(|seed| mash(seed).game.state_hash());
    assert!(
        hashes[0] == hashes[1] && hashes[0] != hashes[2],
        "{hashes:?}"
    );
}

#[test]
fn sixty_four_frogs_reel_on_one_box() {
    let places = [
        ([5, 1], Direction::Up),
        ([5, 9], Direction::Down),
        ([1, 5], Direction::Right),
    ];
    let starts: String = places
        .iter()
        .map(|(at, _)| format!("start at = {at:?};"))
        .collect();
    let mut trial = Trial::new(
        &field(".", 11, 11),
        &format!("{starts} stone_box at = [5, 5]"),
    );
    for _ in places.len()..64 {
        trial.game.add_player(PlayerName::new("More"), Party(0));
    }
    trial.step();
    for (player, (_, aim)) in (0..64).zip(places.iter().cycle()) {
        trial.game.set_input(
            PlayerId(player),
            Input {
                stomp: player % 2 == 0,
                tongue: true,
                aim: Some(Angle::of(aim.vector())),
                hop: None,
            },
        );
    }
    trial.wait(0.1);
    assert_eq!(trial.game.live_ropes(), 64);
    for _ in 0..50 {
        trial.wait(0.1);
        assert_bounded(&trial);
    }
    assert!(trial.the(stone_box).x < 4.9);
    assert_comes_to_rest(&mut trial, 64);
}
