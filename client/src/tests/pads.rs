use GamepadButton::{DPadDown, DPadRight, DPadUp, East, South, Start};
use bevy::prelude::*;
use tugpond_shared::message::Seat;
use tugpond_shared::units::Angle;

use super::{ARRIVE, Couch, SETTLE};
use crate::base::action::Action;
use crate::base::progress::Progress;
use crate::base::screen::Screen;
use crate::platform::input::{Controls, Place, Seating};

/// One player, whose pad has taken the seat.
fn with_pad() -> (Couch, Entity) {
    let mut couch = Couch::started("--level MEADOW");
    let pad = couch.plug_new();
    couch.press(pad, South);
    (couch, pad)
}

#[test]
fn a_pad_alone_gets_from_the_title_into_a_level_and_back() {
    let mut couch = Couch::new("");
    let pad = couch.plug_new();
    couch.press(pad, South);
    assert!(couch.shows("My levels"));
    couch.press(pad, East);
    assert!(couch.shows("Quit"));
    couch.press(pad, South);
    couch.press(pad, South);
    couch.run(ARRIVE);
    let [[x, y]] = couch.tiles()[..] else {
        panic!("the press that started the game also took a seat");
    };
    couch.press(pad, DPadRight);
    assert_eq!(couch.tiles(), [[x + 1, y]]);
    for button in [Start, DPadUp, South] {
        couch.press(pad, button);
    }
    assert_eq!(couch.screen(), Screen::Menu);
    assert!(couch.shows("Quit"));
}

#[test]
fn seats_without_a_device_wait_for_pads_plugged_before_or_after_launch() {
    let mut couch = Couch::new("--level MEADOW --players 4");
    let early = couch.plug_new();
    couch.run(ARRIVE);
    assert_eq!(
        couch.world().resource::<Seating>().place(Seat::ALL[3]),
        Place::Waiting
    );
    let late = couch.plug_new();
    couch.press(early, DPadUp);
    couch.press(late, DPadDown);
    assert_eq!(couch.tiles(), [[1, 1], [4, 1], [6, 2], [8, 0]]);
}

#[test]
fn a_pad_takes_an_untouched_seat_and_names_its_own_buttons() {
    let (couch, _) = with_pad();
    assert_eq!(couch.seats().len(), 1);
    assert_eq!(
        couch
            .world()
            .resource::<Controls>()
            .seat(Seat::ALL[0])
            .label(Action::Tongue),
        "A"
    );
}

#[test]
fn a_pad_drops_in_beside_someone_who_is_playing() {
    let mut couch = Couch::started("--level MEADOW");
    couch.tap(KeyCode::KeyD);
    let pad = couch.plug_new();
    assert_eq!(couch.seats().len(), 1);
    couch.press(pad, South);
    couch.run(ARRIVE);
    couch.press(pad, DPadUp);
    assert_eq!(couch.tiles(), [[2, 1], [4, 2]]);
}

#[test]
fn unplugging_pauses_and_plugging_back_resumes_the_same_frog() {
    let (mut couch, pad) = with_pad();
    couch.press(pad, DPadRight);
    let frog = couch.seats()[0].frog;
    couch.unplug(pad);
    let paused_at = couch.tick();
    couch.run(30);
    assert_eq!(couch.tick(), paused_at);
    couch.plug(pad);
    couch.press(pad, DPadUp);
    assert_eq!((couch.seats()[0].frog, couch.tiles()), (frog, vec![[2, 2]]));
}

#[test]
fn another_pad_or_the_keyboard_can_stand_in_for_a_lost_one() {
    let (mut couch, pad) = with_pad();
    couch.unplug(pad);
    let other = couch.plug_new();
    couch.press(other, DPadRight);
    couch.unplug(other);
    couch.tap(KeyCode::Space);
    couch.tap(KeyCode::KeyW);
    assert_eq!(couch.tiles(), [[2, 2]]);
}

#[test]
fn a_held_stick_keeps_hopping_and_a_drifting_one_does_not() {
    let (mut couch, pad) = with_pad();
    couch.lean(pad, GamepadAxis::LeftStickX, 0.3);
    couch.run(30);
    assert_eq!(couch.tiles(), [[1, 1]]);
    couch.lean(pad, GamepadAxis::LeftStickX, 1.0);
    couch.run(37);
    couch.lean(pad, GamepadAxis::LeftStickX, 0.0);
    couch.run(SETTLE);
    assert_eq!(couch.tiles(), [[5, 1]]);
}

#[test]
fn the_right_stick_aims_only_while_it_leans() {
    let (mut couch, pad) = with_pad();
    for (value, aim) in [(-1.0, Some(Angle(128))), (0.0, None)] {
        couch.lean(pad, GamepadAxis::RightStickX, value);
        assert_eq!(
            couch
                .world()
                .resource::<Controls>()
                .seat(Seat::ALL[0])
                .frog_input()
                .aim,
            aim
        );
    }
}

#[test]
fn choosing_an_emote_does_not_move_the_frog() {
    let (mut couch, pad) = with_pad();
    for button in [GamepadButton::LeftTrigger, DPadUp, DPadRight] {
        couch.press(pad, button);
    }
    assert_eq!(couch.tiles(), [[2, 1]]);
}

#[test]
fn a_finished_level_shows_its_results_and_is_remembered() {
    let (mut couch, pad) = with_pad();
    (0..3).for_each(|_| couch.press(pad, DPadUp));
    couch.run(150);
    assert!(couch.shows("Level complete!"));
    couch.press(pad, South);
    couch.run(ARRIVE);
    assert!(!couch.shows("Level complete!"));
    assert_eq!(couch.tiles(), [[1, 1]]);
    let next_day = Couch::at(couch.home, "");
    assert!(
        next_day
            .world()
            .resource::<Progress>()
            .best_time("own/meadow")
            .is_some()
    );
}
