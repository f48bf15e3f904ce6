use tugpond_shared::input::Input;
use tugpond_shared::state::{Fate, ThingState};
use tugpond_shared::units::Direction::{Left, Right, Up};

use super::trial::{ONE, Trial, assert_near, field, stone_box};

#[test]
fn a_press_in_the_air_is_kept_for_the_landing_but_only_one() {
    let mut trial = Trial::new(&field(".", 5, 5), "start at = [0, 0]");
    for direction in [Up, Up, Right] {
        trial.press(
            ONE,
            Input {
                hop: Some(direction),
                ..Input::default()
            },
        );
    }
    trial.wait(1.0);
    assert_near(trial.place(ONE), [1.0, 1.0], 0.0);
}

#[test]
fn walls_posts_and_the_edge_stop_a_frog() {
    let mut trial = Trial::new("#. ..", "start at = [0, 0]; post at = [1, 0]");
    for direction in [Up, Right, Left] {
        trial.hop(ONE, direction, 1);
    }
    assert_eq!((trial.tile(ONE), trial.deaths()), ([0, 0], vec![]));
}

#[test]
fn a_wheel_kills_and_the_frog_returns_to_its_start_with_a_life_less() {
    let mut trial = Trial::new(
        "----- .....",
        "start at = [4, 0]; lane row = 1, speed = 2, pattern = 'cc......'",
    );
    trial.hop(ONE, Up, 1);
    trial.wait(3.0);
    assert_eq!(
        (trial.deaths(), trial.tile(ONE), trial.game.team().lives),
        (vec![Fate::RunOver], [4, 0], Some(3))
    );
}

#[test]
fn a_log_carries_its_rider_and_then_off_the_edge() {
    let mut trial = Trial::new(
        ">>>>>> ......",
        "start at = [1, 0]; lane row = 1, speed = 1, pattern = '===.....'",
    );
    trial.hop(ONE, Up, 1);
    trial.wait(2.0);
    assert_near(trial.place(ONE), [3.0, 1.0], 0.05);
    trial.wait(3.0);
    assert_eq!(trial.deaths(), [Fate::SweptAway]);
}

#[test]
fn a_frog_in_the_water_drowns_after_two_seconds() {
    let mut trial = Trial::new("~~~ ~~~ ...", "start at = [1, 0]");
    trial.hop(ONE, Up, 1);
    let seconds = trial.wait_until(|trial| trial.deaths() == [Fate::Drowned]);
    assert!((2.0..2.2).contains(&seconds), "{seconds}");
}

#[test]
fn a_box_is_pushed_until_something_is_behind_it() {
    let mut trial = Trial::new("....#", "start at = [0, 0]; stone_box at = [1, 0]");
    trial.hop(ONE, Right, 4);
    assert_eq!(trial.tile(ONE), [2, 0]);
    assert_near(trial.the(stone_box), [3.0, 0.0], 0.0);
}

#[test]
fn a_box_sinks_as_soon_as_it_is_pushed_in_however_long_it_has_lain() {
    for ticks in 60..64 {
        let mut trial = Trial::new("..~", "start at = [0, 0]; stone_box at = [1, 0]");
        (0..ticks).for_each(|_| trial.step());
        trial.hop(ONE, Right, 1);
        assert!(trial.all(stone_box).is_empty(), "after {ticks} ticks");
    }
}

#[test]
fn a_box_sinks_into_a_stepping_stone_that_stops_waves() {
    let mut trial = Trial::new(
        "#~# #~# #~# #.# #.#",
        "start at = [1, 0]; stone_box at = [1, 1]",
    );
    trial.hop(ONE, Up, 1);
    trial.step();
    assert_near(
        trial.the(|state| state == ThingState::SteppingStone),
        [1.0, 2.0],
        0.0,
    );
    trial.wait(20.0);
    trial.stomp(ONE);
    trial.wait(1.0);
    assert_eq!(
        trial
            .game
            .water()
            .roughness(tugpond_shared::units::Tile::new(1, 3).centre()),
        0.0
    );
    trial.hop(ONE, Up, 1);
    assert!(trial.is_standing(ONE) && trial.tile(ONE) == [1, 2]);
}
