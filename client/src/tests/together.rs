//! The levels of Together: alone, on one couch and with a guest.

use std::fs;

use KeyCode::{ArrowRight, ArrowUp, Enter, Escape, KeyA, KeyD, KeyE, KeyF, KeyR, KeyW};
use bevy::input::ButtonState;
use bevy::input::gamepad::{RawGamepadButtonChangedEvent, RawGamepadEvent};
use bevy::prelude::*;
use tugpond_shared::level::{self, Level};
use tugpond_shared::outfit::{Colour, Hat, Outfit};
use tugpond_shared::state::{Condition, PlayerId};

use super::online::{host_level, join, run_until};
use super::{ARRIVE, Couch, PAIR};
use crate::base::current_scene::ActiveSession;
use crate::base::medals::{Medals, TimeMedal};
use crate::base::progress::Progress;
use crate::base::settings::Settings;
use crate::play::LeaveGame;

fn medals(couch: &Couch) -> Medals {
    let coop = Level::parse(PAIR).unwrap().coop().unwrap();
    couch
        .world()
        .resource::<Progress>()
        .medals("own/pair", &coop)
}

fn go_home(couch: &mut Couch, key: KeyCode) {
    (0..5).for_each(|_| couch.tap(key));
}

#[test]
fn a_lone_player_has_two_frogs_and_swaps_with_a_key_or_a_pad() {
    let mut couch = Couch::started("--level PAIR");
    let pad = couch.plug_new();
    couch.press(pad, GamepadButton::South);
    for button in [GamepadButton::North, GamepadButton::DPadRight] {
        couch.press(pad, button);
    }
    assert_eq!(couch.tiles(), [[3, 1], [5, 1]]);

    let mut couch = Couch::started("--level PAIR");
    for key in [KeyA, KeyF, KeyD, KeyF, KeyW] {
        couch.tap(key);
    }
    assert_eq!(couch.tiles(), [[2, 2], [5, 1]]);
}

#[test]
fn bracing_for_a_rescue_does_not_make_the_dazed_second_frog_give_up() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("bike.toml");
    let bike = "{ kind = 'lane', row = 1, to = 4, speed = 1, pattern = 'b...............' }";
    fs::write(&file, PAIR.replace("{ kind = 'start', at = [4, 1] }", bike)).unwrap();
    let mut couch = Couch::started(&format!("--level {}", file.display()));
    couch.tap(KeyE);
    couch.tap(KeyF);
    couch.run(4 * ARRIVE);
    couch.tap(KeyE);
    couch.run(ARRIVE);
    let frog = couch.scene().frog(&couch.seats()[0]).unwrap();
    assert!(
        matches!(frog.condition, Condition::Dazed { .. }),
        "{frog:?}"
    );
}

#[test]
fn a_friend_who_drops_in_takes_the_second_frog_where_it_stands_and_hands_it_back() {
    let mut couch = Couch::started("--level PAIR");
    for key in [KeyF, KeyD, Enter, ArrowUp, KeyA] {
        couch.tap(key);
    }
    assert_eq!(couch.tiles(), [[2, 1], [5, 2]]);
    couch.tap(Escape);
    couch.choose("Player 2 leaves");
    for key in [Escape, KeyF, KeyD] {
        couch.tap(key);
    }
    assert_eq!(couch.tiles(), [[2, 1], [6, 2]]);
}

#[test]
fn the_second_frog_makes_way_for_a_guest_until_they_leave() {
    let (mut host, address) = host_level("PAIR", None);
    assert_eq!(host.seats().len(), 2);
    let mut guest = join(&mut host, &format!("--join {address}"));
    run_until(&mut host, &mut guest, |host, _| host.seats().len() == 1);
    let mut frames = 0..120;
    run_until(&mut host, &mut guest, |host, guest| {
        assert_eq!((host.seats().len(), guest.seats().len()), (1, 1));
        frames.next().is_none()
    });
    guest.send(LeaveGame);
    run_until(&mut host, &mut guest, |host, _| host.seats().len() == 2);
}

#[test]
fn the_pause_menu_goes_back_to_the_checkpoint() {
    let mut couch = Couch::started("--level PAIR --players 2");
    let start = couch.tiles();
    for key in [KeyA, ArrowRight, Escape] {
        couch.tap(key);
    }
    assert_ne!(couch.tiles(), start);
    couch.choose("Back to checkpoint");
    couch.run(ARRIVE);
    assert_eq!(couch.tiles(), start);
}

#[test]
fn a_held_key_goes_back_to_the_checkpoint_once_and_a_tap_does_not() {
    let mut couch = Couch::started("--level PAIR --players 2");
    let start = couch.tiles();
    for key in [KeyA, ArrowRight, KeyR] {
        couch.tap(key);
    }
    couch.run(ARRIVE);
    assert_eq!(couch.tiles(), [[2, 1], [5, 1]]);
    couch.key(KeyR, ButtonState::Pressed, None);
    couch.run(2 * ARRIVE);
    assert_eq!(couch.tiles(), start);
    couch.tap(KeyA);
    couch.run(2 * ARRIVE);
    assert_eq!(couch.tiles()[0], [2, 1]);
}

#[test]
fn a_pads_back_button_goes_back_to_the_checkpoint() {
    let mut couch = Couch::started("--level PAIR");
    let start = couch.tiles();
    let pad = couch.plug_new();
    couch.press(pad, GamepadButton::South);
    couch.press(pad, GamepadButton::DPadLeft);
    assert_ne!(couch.tiles(), start);
    let held = RawGamepadButtonChangedEvent::new(pad, GamepadButton::Select, 1.0);
    couch.send(RawGamepadEvent::Button(held));
    couch.run(2 * ARRIVE);
    assert_eq!(couch.tiles(), start);
}

#[test]
fn medals_for_time_and_flies_are_shown_and_kept() {
    let mut couch = Couch::started("--level PAIR --players 2");
    go_home(&mut couch, KeyW);
    go_home(&mut couch, ArrowUp);
    couch.run(150);
    assert!(couch.shows("Everyone is home!") && couch.shows("Gold") && couch.shows("1/1 flies"));
    let next_day = Couch::at(couch.home, "");
    assert_eq!(
        medals(&next_day),
        Medals {
            time: Some(TimeMedal::Gold),
            flies: true
        }
    );
}

#[test]
fn going_back_to_a_checkpoint_does_not_wash_out_an_assist() {
    let mut couch = Couch::started("--level PAIR --players 2");
    for is_on in [true, false] {
        couch
            .app
            .world_mut()
            .resource_mut::<Settings>()
            .assists
            .slow_motion = is_on;
        couch.run(1);
    }
    couch.tap(Escape);
    couch.choose("Back to checkpoint");
    couch.run(ARRIVE);
    go_home(&mut couch, KeyW);
    go_home(&mut couch, ArrowUp);
    couch.run(150);
    assert_eq!(medals(&couch).time, Some(TimeMedal::Bronze));
}

#[test]
fn a_guest_sees_the_results_until_the_host_goes_on() {
    let (mut host, address) = host_level("PAIR", None);
    let mut guest = join(&mut host, &format!("--join {address}"));
    let hop_towards_home = |couch: &mut Couch| {
        let key = match couch.tiles()[0] {
            [x, _] if x > 4 => KeyA,
            [_, y] if y < 6 => KeyW,
            _ => return couch.run(16),
        };
        couch.tap(key);
    };
    for _ in 0..30 {
        hop_towards_home(&mut host);
        hop_towards_home(&mut guest);
    }
    run_until(&mut host, &mut guest, |host, guest| {
        host.shows("Play again") && guest.shows("The host chooses")
    });
    host.choose("Play again");
    run_until(&mut host, &mut guest, |_, guest| {
        !guest.shows("The host chooses")
    });
}

#[test]
fn a_name_and_outfit_from_the_menu_reach_the_host_in_the_next_run() {
    let mut couch = Couch::started("");
    couch.choose("Settings");
    couch.choose("Names and hats");
    couch.choose("Player");
    couch.choose("Name");
    couch.type_line("!");
    couch.choose("Colour");
    // Without medals there are two hats, so the fourth step is round to the first again.
    (0..4).for_each(|_| couch.choose("Hat"));

    let (mut host, address) = host_level("MEADOW", None);
    let mut guest = Couch::at(couch.home, &format!("--players 2 --join {address}"));
    let chosen = Outfit {
        colour: Colour::Lime,
        hat: Hat::Straw,
    };
    run_until(&mut host, &mut guest, |host, _| {
        host.world()
            .resource::<ActiveSession>()
            .0
            .outfit(PlayerId(2))
            == chosen
    });
    assert_eq!(host.scene().players[&PlayerId(2)].name.as_str(), "Frog 2!");
}

#[test]
fn a_guest_keeps_the_hosts_level_once_and_never_over_another_file() {
    let (mut host, address) = host_level("PAIR", None);
    let mut guest = join(&mut host, &format!("--join {address}"));
    let folder = guest.home.path().join("levels");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("side-by-side.toml"), "mine").unwrap();
    guest.tap(Escape);
    guest.choose("Keep this level");
    guest.tap(Enter);
    assert_eq!(level::files_in(&folder).len(), 2);
    assert_eq!(fs::read(folder.join("side-by-side.toml")).unwrap(), b"mine");
    let kept = level::load(folder.join("side-by-side-2.toml"), None).unwrap();
    assert_eq!(kept.level, Level::parse(PAIR).unwrap());
}
