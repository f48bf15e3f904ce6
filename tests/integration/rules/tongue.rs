use tugpond_server::game::Party;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::input::Input;
use tugpond_shared::state::ThingState;
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::Direction::{Down, Left, Right, Up};

use super::trial::{ONE, TWO, Trial, assert_near, field, pad, stone_box};

#[test]
fn a_tap_sticks_and_another_lets_go() {
    let mut trial = Trial::new(&field(".", 3, 5), "start at = [1, 0]; post at = [1, 3]");
    trial.tap_tongue(ONE, Up);
    trial.wait(1.0);
    assert!(trial.frog(ONE).tongue.is_some() && trial.tile(ONE) == [1, 0]);
    trial.tap_tongue(ONE, Up);
    assert_eq!((trial.frog(ONE).tongue, trial.game.live_ropes()), (None, 0));
}

#[test]
fn it_misses_what_is_too_far_behind_or_past_a_wall() {
    let mut trial = Trial::new(
        "... ... ... ... ... .#.",
        "start at = [0, 0]; post at = [0, 5]; post at = [2, 0]",
    );
    for aim in [Up, Right, Down] {
        trial.tap_tongue(ONE, aim);
        assert_eq!(trial.frog(ONE).tongue, None, "{aim:?}");
    }
}

#[test]
fn reeling_crosses_a_gap_and_ends_on_the_far_bank() {
    let mut trial = Trial::new(
        "... ... ~~~ ~~~ ~~~ ...",
        "start at = [1, 0]; post at = [1, 4]",
    );
    trial.hold_tongue(ONE, Up);
    let seconds = trial.wait_until(|trial| trial.is_standing(ONE) && trial.tile(ONE)[1] >= 4);
    assert!(seconds < 1.6, "{seconds}");
    assert_eq!((trial.frog(ONE).tongue, trial.deaths()), (None, vec![]));
}

#[test]
fn a_frog_saves_itself_from_a_diving_turtle() {
    let mut trial = Trial::new(
        "... ~~~ ~~~ ~~~ ...",
        "start at = [1, 0]; post at = [1, 4]; lane row = 1, speed = 0.1, pattern = 'ddd.'",
    );
    trial.hop(ONE, Up, 1);
    assert!(trial.is_standing(ONE));
    trial.wait_until(|trial| trial.is_swimming(ONE));
    trial.wait(1.5);
    trial.hold_tongue(ONE, Up);
    trial.wait_until(|trial| trial.is_standing(ONE));
    assert_eq!((trial.tile(ONE)[1], trial.deaths()), (4, vec![]));
}

#[test]
fn a_swimmer_climbs_on_to_a_passing_log() {
    let map = format!("{}{}", field(">", 12, 3), field(".", 12, 1));
    let mut trial = Trial::new(
        &map,
        "start at = [2, 0]; lane row = 3, speed = 1, pattern = '====..........'",
    );
    trial.hop(ONE, Up, 1);
    trial.hold_tongue(ONE, Up);
    trial.wait_until(|trial| trial.is_standing(ONE));
    assert!(trial.frog(ONE).gait.ride.is_some() && trial.deaths().is_empty());
}

#[test]
fn a_friend_pulls_a_swimmer_out() {
    let mut trial = Trial::new(
        "~~~ ~~~ ... ... ...",
        "start at = [1, 2]; start at = [1, 0]",
    );
    trial.hop(ONE, Up, 1);
    trial.stomp(TWO);
    trial.hold_tongue(TWO, Up);
    trial.wait(4.0);
    assert!(trial.is_standing(ONE) && trial.tile(ONE)[1] <= 2 && trial.deaths().is_empty());
}

#[test]
fn a_stranger_is_pulled_only_while_it_allows_it() {
    let mut trial = Trial::new(&field(".", 5, 1), "start at = [0, 0]; start at = [3, 0]");
    trial.game.remove_player(TWO);
    trial.game.add_player(PlayerName::new("Stranger"), Party(1));
    trial.step();
    trial.tap_tongue(ONE, Right);
    assert_eq!(trial.frog(ONE).tongue, None);
    trial.game.allow_pulling(TWO, true);
    trial.tap_tongue(ONE, Right);
    assert!(trial.frog(ONE).tongue.is_some());
    trial.game.allow_pulling(TWO, false);
    trial.step();
    assert_eq!(trial.frog(ONE).tongue, None);
}

#[test]
fn the_lighter_end_moves_unless_the_frog_is_braced() {
    let reel = |is_braced| {
        let mut trial = Trial::new(
            &field(".", 7, 3),
            "start at = [1, 1]; stone_box at = [5, 1]",
        );
        if is_braced {
            trial.stomp(ONE);
        }
        trial.hold_tongue(ONE, Right);
        trial.wait(3.0);
        (trial.place(ONE).x - 1.0, 5.0 - trial.the(stone_box).x)
    };
    let (frog, stone) = reel(false);
    assert!(frog > 2.0 && stone < 1.0, "{frog} {stone}");
    let (frog, stone) = reel(true);
    assert!(frog == 0.0 && stone > 2.5, "{frog} {stone}");
}

#[test]
fn a_rider_takes_its_pad_along() {
    let mut trial = Trial::new(
        "... ~~~ ~~~ ~~~ ~~~ ...",
        "start at = [1, 0]; pad at = [1, 1]; post at = [1, 5]",
    );
    trial.hop(ONE, Up, 1);
    trial.hold_tongue(ONE, Up);
    trial.wait(3.0);
    assert_near(trial.the(pad), [1.0, 4.0], 0.2);
    assert!(trial.frog(ONE).gait.ride.is_some());
}

#[test]
fn the_current_swings_a_tethered_log_to_the_bank() {
    let map = format!("{}{}", field(">", 16, 3), field(".", 16, 1));
    let mut trial = Trial::with(
        "current = 1.5",
        &map,
        "start at = [2, 0]; lane row = 3, speed = 1.5, pattern = '.===................'",
    );
    trial.tap_tongue(ONE, Up);
    trial.wait(8.0);
    let log = trial.the(|state| matches!(state, ThingState::Log { .. }));
    assert!(log.y < 1.5 && log.x < 7.0, "{log}");
    assert_eq!(trial.tile(ONE), [2, 0]);
}

#[test]
fn a_wheel_cuts_the_tongue() {
    let mut trial = Trial::new(
        "..... ----- .....",
        "start at = [4, 0]; post at = [4, 2]; lane row = 1, speed = 2, pattern = 'cc......'",
    );
    trial.tap_tongue(ONE, Up);
    trial.wait_until(|trial| trial.seen.contains(&EffectKind::RopeCut));
    assert_eq!((trial.frog(ONE).tongue, trial.deaths()), (None, vec![]));
}

#[test]
fn a_tongue_on_a_post_holds_a_frog_back() {
    let mut trial = Trial::new(&field(".", 12, 1), "start at = [3, 0]; post at = [0, 0]");
    trial.tap_tongue(ONE, Left);
    trial.hop(ONE, Right, 6);
    trial.press(ONE, Input::default());
    assert!(trial.place(ONE).x <= 4.1, "{}", trial.place(ONE));
}

#[test]
fn tethered_partners_cannot_part() {
    let mut trial = Trial::with(
        "tether = 3",
        &field(".", 12, 1),
        "start at = [1, 0]; start at = [0, 0]",
    );
    trial.hop(ONE, Right, 8);
    assert!(
        trial.place(ONE).distance(trial.place(TWO)) <= 4.5,
        "{}",
        trial.place(ONE)
    );
}
