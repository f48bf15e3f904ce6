use tugpond_shared::state::{Fate, ThingState};
use tugpond_shared::status::Score;
use tugpond_shared::units::Direction::{Right, Up};

use super::trial::{ONE, Trial, assert_near, field};

fn crocodile(state: ThingState) -> bool {
    matches!(state, ThingState::Crocodile { .. })
}

#[test]
fn a_crocodile_has_a_safe_back_and_deadly_jaws() {
    for (column, deaths) in [(1, vec![]), (2, vec![Fate::Bitten])] {
        let objects =
            format!("start at = [{column}, 0]; lane row = 1, speed = 0.1, pattern = 'CCC.....'");
        let mut trial = Trial::new("~~~~~ .....", &objects);
        trial.hop(ONE, Up, 1);
        trial.wait(0.5);
        assert_eq!(trial.deaths(), deaths);
    }
}

#[test]
fn a_crocodile_comes_to_a_stomp_and_goes_home() {
    let map = format!("{}{}", field("~", 12, 4), field(".", 12, 1));
    let mut trial = Trial::new(&map, "start at = [9, 0]; crocodile at = [3, 3]");
    trial.stomp(ONE);
    trial.wait(5.0);
    assert_near(trial.the(crocodile), [8.0, 1.0], 1.5);
    trial.wait(20.0);
    assert_near(trial.the(crocodile), [3.0, 3.0], 1.0);
    assert_eq!(trial.deaths(), []);
}

#[test]
fn a_stomp_lures_a_crocodile_from_its_lane() {
    let map = format!("{}{}", field("~", 12, 4), field(".", 12, 1));
    let mut trial = Trial::new(
        &map,
        "start at = [4, 0]; lane row = 3, speed = 0.5, pattern = 'CCC.............'",
    );
    trial.stomp(ONE);
    trial.wait(4.0);
    assert!(trial.the(crocodile).y < 2.0);
    assert_eq!(
        trial
            .game
            .traffic()
            .items_in(trial.game.map().bounds(), trial.game.tick())
            .count(),
        0
    );
}

#[test]
fn a_snake_hunts_a_frog_unless_tall_grass_hides_it() {
    for (grass, deaths) in [("0", vec![Fate::Bitten]), ("9", vec![])] {
        let layer = format!("grass = '''\n{}'''", field(grass, 8, 5).replace(' ', "\n"));
        let mut trial = Trial::with(
            &layer,
            &field(".", 8, 3),
            "start at = [5, 0]; snake at = [0, 2], to = [7, 2]",
        );
        trial.wait(4.0);
        assert_eq!(trial.deaths(), deaths);
    }
}

#[test]
fn flies_are_caught_by_tongue_or_by_landing() {
    let mut trial = Trial::new(
        &field(".", 4, 4),
        "start at = [0, 0]; fly at = [0, 3]; fly at = [1, 0]",
    );
    trial.tap_tongue(ONE, Up);
    trial.hop(ONE, Right, 1);
    assert_eq!(
        (
            trial.game.team().score,
            trial.all(|state| state == ThingState::Fly).len()
        ),
        (Score(400), 0)
    );
}
