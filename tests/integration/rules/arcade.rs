use tugpond_server::game::{Assists, GameSetup, Program};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::hop::HOP_TICKS;
use tugpond_shared::input::Input;
use tugpond_shared::state::{Fate, ThingState};
use tugpond_shared::status::{Phase, Score};
use tugpond_shared::units::Direction::{self, Down, Left, Right, Up};
use tugpond_shared::units::{TILE, Ticks, Tile};

use super::trial::{ONE, Trial};

fn arcade(assists: Assists) -> Trial {
    Trial::of(
        GameSetup {
            assists,
            ..GameSetup::new(Program::Arcade)
        },
        1,
    )
}

#[test]
fn it_is_hops_only_and_the_edge_is_harmless() {
    let mut trial = arcade(Assists::default());
    trial.stomp(ONE);
    trial.tap_tongue(ONE, Up);
    trial.hop(ONE, Down, 1);
    assert_eq!(trial.seen, [EffectKind::Spawned, EffectKind::Bump]);
}

#[test]
fn a_fly_visits_a_bay_and_leaves() {
    let mut trial = arcade(Assists::default());
    trial.wait(5.0);
    let bays = trial.all(|state| matches!(state, ThingState::Bay { .. }));
    assert!(bays.contains(&trial.the(|state| state == ThingState::Fly)));
    trial.wait(5.0);
    assert_eq!(trial.all(|state| state == ThingState::Fly), []);
}

/// A hop towards an empty bay that lands on something, heedless of traffic, jaws and dives.
fn hopeful_hop(trial: &Trial) -> Option<Direction> {
    let here = trial.game.player(ONE)?.position;
    let bay = *trial
        .all(|state| state == ThingState::Bay { filled_by: None })
        .first()?;
    let across = bay.x - trial.place(ONE).x;
    let is_below_bays = trial.place(ONE).y > bay.y - 1.5;
    let sideways = if across < 0.0 { Left } else { Right };
    let choices = match (is_below_bays, across.abs() < 0.4) {
        (true, true) => vec![Up],
        (true, false) => vec![sideways],
        (false, _) if across.abs() > 1.0 => vec![sideways, Up],
        (false, _) => vec![Up],
    };
    choices.into_iter().find(|direction| {
        let landing = here + direction.vector() * TILE;
        let mut items = trial.game.traffic().items_in(
            Tile::containing(landing).rect(),
            trial.game.tick() + Ticks(HOP_TICKS.into()),
        );
        !trial.game.map().terrain_at(landing).is_wet() || items.any(|item| item.supports(landing))
    })
}

#[test]
fn wheels_water_and_walls_kill_at_once() {
    let mut trial = arcade(Assists {
        unlimited_lives: true,
        no_timer: true,
    });
    let mut hops = 0..20_000;
    while ![Fate::RunOver, Fate::Drowned, Fate::Crashed]
        .iter()
        .all(|fate| trial.deaths().contains(fate))
    {
        assert!(hops.next().is_some(), "{:?}", trial.deaths());
        trial.hop(ONE, Up, 1);
        assert!(!trial.is_swimming(ONE));
    }
}

#[test]
fn five_bays_bring_a_faster_round_with_the_score_kept() {
    let mut trial = arcade(Assists {
        unlimited_lives: true,
        no_timer: true,
    });
    let mut ticks = 0..200_000;
    while trial.game.team().phase == Phase::Playing {
        assert!(ticks.next().is_some(), "{:?}", trial.game.team());
        let hop = hopeful_hop(&trial).filter(|_| trial.is_standing(ONE));
        trial.press(
            ONE,
            Input {
                hop,
                ..Input::default()
            },
        );
    }
    let score = trial.game.team().score;
    trial.wait(4.1);
    let (team, loaded) = (trial.game.team(), trial.game.loaded());
    assert!(score > Score(1250) && loaded.clock.pace_percent > 100);
    assert_eq!((team.score, team.bays.done, loaded.round), (score, 0, 2));
    trial.game.restart();
    assert_eq!(
        (trial.game.team().score, trial.game.loaded().round),
        (Score(0), 1)
    );
}
