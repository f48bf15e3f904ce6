use tugpond_shared::effect::EffectKind;
use tugpond_shared::state::ThingState;
use tugpond_shared::units::Direction::{Down, Right, Up};

use super::trial::{ONE, TWO, Trial, assert_near, field, nugget, pad};

fn pond() -> String {
    format!("{}{}", field("~", 11, 9), field(".", 11, 2))
}

#[test]
fn a_stomp_pushes_whatever_floats_away() {
    let raft: fn(ThingState) -> bool = |state| matches!(state, ThingState::Raft { .. });
    for (object, wanted) in [
        ("pad at = [5, 3]", pad as fn(ThingState) -> bool),
        ("raft at = [5, 3]", raft),
        ("nugget at = [5, 3], density = 20", nugget),
    ] {
        let mut trial = Trial::new(&pond(), &format!("start at = [5, 1]; {object}"));
        trial.stomp(ONE);
        trial.wait(5.0);
        let moved = trial.the(wanted).y - 3.0;
        assert!((0.4..3.0).contains(&moved), "{object} moved {moved}");
    }
}

#[test]
fn a_stomp_pushes_a_swimmer() {
    let mut trial = Trial::new(&pond(), "start at = [5, 1]; start at = [4, 1]");
    trial.hop(ONE, Up, 1);
    trial.wait(0.6);
    trial.stomp(TWO);
    trial.wait(1.4);
    assert!(trial.place(ONE).x > 5.15, "{}", trial.place(ONE));
}

#[test]
fn a_current_carries_a_pad_as_far_as_its_mooring() {
    let map = format!("{}{}", field(">", 12, 3), field(".", 12, 1));
    let objects = "start at = [0, 0]; pad at = [1, 3]; pad at = [1, 1]; rope from = [1, 0], to = [1, 1], slack = 2";
    let mut trial = Trial::with("current = 1", &map, objects);
    trial.wait(8.0);
    let mut pads = trial.all(pad);
    pads.sort_by(|a, b| a.x.total_cmp(&b.x));
    assert_near(pads[0], [3.9, 1.0], 0.4);
    assert_near(pads[1], [8.4, 3.0], 0.5);
}

#[test]
fn a_heavy_nugget_sinks_and_is_put_back() {
    let mut trial = Trial::new(
        "... ~~~ ~~~ ~~~ ...",
        "start at = [1, 4]; nugget at = [1, 0], density = 150",
    );
    trial.stomp(ONE);
    trial.hold_tongue(ONE, Down);
    trial.wait(4.0);
    assert!(trial.seen.contains(&EffectKind::Sank));
    assert_near(trial.the(nugget), [1.0, 0.0], 0.0);
}

#[test]
fn a_nugget_is_loaded_ferried_and_unloaded() {
    let objects =
        "start at = [1, 1]; nugget at = [1, 0], density = 150; pad at = [1, 2]; post at = [1, 6]";
    let mut trial = Trial::new(".... .... .... .... ~~~~ ~~~~ ~~~~ .... ....", objects);
    trial.hop(ONE, Up, 1);
    trial.hold_tongue(ONE, Down);
    trial.wait(4.0);
    trial.press(ONE, Default::default());
    trial.tap_tongue(ONE, Down);
    assert_near(trial.the(nugget), trial.the(pad).into(), 0.15);
    assert!(
        !trial
            .all(|state| matches!(state, ThingState::Pad { load: 50..=254, .. }))
            .is_empty()
    );

    trial.hold_tongue(ONE, Up);
    trial.wait(4.0);
    trial.press(ONE, Default::default());
    trial.tap_tongue(ONE, Up);
    for direction in [Up, Right, Right, Up, Up] {
        trial.hop(ONE, direction, 1);
    }
    trial.stomp(ONE);
    trial.hold_tongue(ONE, Down);
    trial.wait(4.0);
    assert!(
        trial.the(nugget).y > 5.5 && !trial.seen.contains(&EffectKind::Sank),
        "{} {:?}",
        trial.the(nugget),
        trial.seen
    );
}

#[test]
fn a_big_wave_swamps_a_loaded_pad_but_not_an_empty_one() {
    let is_swamped = |objects: &str| {
        let mut trial = Trial::new(
            &pond(),
            &format!("start at = [5, 1]; pad at = [5, 3.2]; {objects}"),
        );
        trial.wait(15.0);
        trial.stomp(ONE);
        trial.wait(3.0);
        trial.seen.contains(&EffectKind::Swamped)
    };
    let load = "nugget at = [5, 3.2], density = 200";
    assert!(is_swamped(load));
    assert!(!is_swamped(""));
}

#[test]
fn landing_on_a_loaded_pad_does_not_swamp_it() {
    let mut trial = Trial::new(
        &pond(),
        "start at = [5, 1]; pad at = [5, 2]; nugget at = [5, 2], density = 200",
    );
    trial.hop(ONE, Up, 1);
    trial.wait(3.0);
    assert!(trial.is_standing(ONE) && !trial.seen.contains(&EffectKind::Swamped));
}
