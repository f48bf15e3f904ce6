//! Together's checkpoints, and going back to them.

use bevy::math::Vec2;
use tugpond_server::game::{GameSetup, Party, Program};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::level::{Level, NamedLevel};
use tugpond_shared::state::{Fate, PlayerId, PropId, ThingState};
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::Direction::{Down, Right, Up};

use super::trial::{ONE, TWO, Trial, assert_near, stone_box};

const LEVEL: &str = r#"
version = 2
nuggets = 0
map = '''
..............
~~~~~~~~~~~~~~
..............
..............
..............
'''
objects = [
    { kind = "start", at = [0, 0] },
    { kind = "start", at = [0, 1] },
    { kind = "plate", at = [1, 0], link = "red" },
    { kind = "gate", at = [13, 0], link = "red", latch = true },
    { kind = "checkpoint", at = [7, 1] },
    { kind = "stone_box", at = [7, 2] },
    { kind = "post", at = [10, 2] },
    { kind = "pad", at = [12, 3], degrees = 0 },
    { kind = "rope", from = [10, 2], to = [12, 3], slack = 1 },
    { kind = "home_pond", at = [2, 4] },
]
"#;

/// Logs that run off the map, beside a tethered pair.
const ROPED: &str = r#"
version = 2
tether = 8
current = 3
map = '''
>>>>>>>
.......
.......
.......
'''
objects = [
    { kind = "start", at = [2, 2] },
    { kind = "home_pond", at = [0, 0] },
    { kind = "lane", row = 3, speed = 3, pattern = "========" },
]
"#;

fn trial(level: &str) -> Trial {
    let levels = vec![NamedLevel {
        id: "trial".into(),
        level: Level::parse(level).unwrap(),
    }];
    Trial::of(GameSetup::new(Program::Levels { levels, first: 0 }), 2)
}

fn go_back(trial: &mut Trial) {
    trial.game.back_to_checkpoint();
    trial.wait(1.2);
}

fn open_gates(trial: &Trial) -> Vec<Vec2> {
    trial.all(|state| matches!(state, ThingState::Gate(gate) if gate.is_open))
}

/// Both frogs have passed the plate and reached the checkpoint, and then the box has been sunk.
fn past_the_checkpoint() -> Trial {
    let mut trial = trial(LEVEL);
    trial.hop(ONE, Right, 7);
    assert!(!trial.seen.contains(&EffectKind::CheckpointReached));
    trial.hop(TWO, Right, 5);
    assert!(trial.seen.contains(&EffectKind::CheckpointReached));
    trial.hop(ONE, Up, 2);
    trial.wait(0.5);
    assert_eq!(trial.all(stone_box), []);
    trial
}

#[test]
fn going_back_puts_frogs_things_and_machines_as_they_were() {
    let mut trial = past_the_checkpoint();
    go_back(&mut trial);
    assert_eq!([trial.tile(ONE), trial.tile(TWO)], [[7, 0], [5, 1]]);
    assert_near(trial.the(stone_box), [7.0, 2.0], 0.01);
    assert_eq!(trial.all(|state| state == ThingState::SteppingStone), []);
    assert_eq!(open_gates(&trial).len(), 1);
    trial.the(
        |state| matches!(state, ThingState::Rope(rope) if rope.ends.iter().all(Option::is_some)),
    );
}

#[test]
fn going_back_twice_reaches_the_checkpoint_before() {
    let mut trial = past_the_checkpoint();
    go_back(&mut trial);
    go_back(&mut trial);
    assert_eq!([trial.tile(ONE), trial.tile(TWO)], [[0, 0], [0, 1]]);
    assert_eq!(open_gates(&trial), []);
    trial.the(|state| state == ThingState::Checkpoint { reached: false });
}

#[test]
fn two_requests_at_once_or_with_a_hop_between_go_back_only_one_checkpoint() {
    let mut trial = past_the_checkpoint();
    trial.game.back_to_checkpoint();
    trial.wait(0.3);
    go_back(&mut trial);
    trial.hop(TWO, Down, 1);
    go_back(&mut trial);
    assert_eq!(trial.tile(TWO), [5, 1]);
}

#[test]
fn a_player_who_was_cut_off_comes_back_at_the_checkpoint_that_the_others_reached() {
    let mut trial = trial(LEVEL);
    trial.game.set_away(TWO, true);
    trial.hop(ONE, Right, 5);
    trial.game.set_away(TWO, false);
    trial.step();
    assert_eq!(trial.tile(TWO), [5, 0]);
}

/// The players whom each tether joins.
fn tethers(trial: &Trial) -> Vec<[u16; 2]> {
    let game = &trial.game;
    let player_at = |end| {
        (0..4).find(|n| {
            game.player(PlayerId(*n))
                .map(|view| PropId::Thing(view.frog))
                == end
        })
    };
    let mut pairs: Vec<_> = (game.things_in(game.map().bounds()))
        .filter_map(|(_, thing)| match thing.state {
            ThingState::Rope(rope) => Some(rope.ends.map(|end| player_at(end).unwrap())),
            _ => None,
        })
        .collect();
    pairs.sort_unstable();
    pairs
}

#[test]
fn tethers_follow_the_pairs_as_players_come_and_go() {
    let mut trial = trial(ROPED);
    for pairs in [[[0, 1], [2, 1]], [[0, 1], [2, 3]]] {
        trial.game.add_player(PlayerName::new("Late"), Party(0));
        trial.wait(0.5);
        assert_eq!(tethers(&trial), pairs);
    }
    trial.game.remove_player(ONE);
    trial.wait(0.5);
    assert_eq!(tethers(&trial), [[1, 2], [3, 2]]);
}

#[test]
fn a_frog_that_is_swept_away_takes_its_partner_back() {
    let mut trial = trial(ROPED);
    trial.hop(TWO, Right, 4);
    trial.hop(ONE, Up, 1);
    trial.wait_until(|trial| trial.deaths() == [Fate::SweptAway]);
    trial.wait(2.0);
    assert_eq!((trial.tile(TWO), tethers(&trial)), ([2, 2], vec![[0, 1]]));
}
