//! Text prompts, and keyboards with other layouts.

use KeyCode::{
    AltLeft, ArrowLeft, ArrowUp, ControlLeft, Enter, Escape, KeyI, KeyS, KeyW, ShiftLeft,
};
use bevy::input::ButtonState::{self, Pressed, Released};
use bevy::input::keyboard::Key;
use bevy::prelude::*;
use tugpond_shared::message::Seat;

use super::Couch;
use crate::base::action::Action;
use crate::base::settings::Settings;
use crate::platform::input::Controls;

/// At the prompt for the player's name, which holds "Frog".
fn naming() -> Couch {
    let mut couch = Couch::started("");
    for key in [ArrowUp, Enter, Enter] {
        couch.tap(key);
    }
    couch
}

fn name(couch: &Couch) -> &str {
    couch.world().resource::<Settings>().name.as_str()
}

fn hop_caps(couch: &Couch) -> [&str; 4] {
    let controls = couch.world().resource::<Controls>().seat(Seat::ALL[0]);
    [Action::Up, Action::Left, Action::Down, Action::Right].map(|action| controls.label(action))
}

#[test]
fn escape_gives_up_on_a_text_prompt_and_keeps_the_old_text() {
    let mut couch = Couch::started("");
    for key in [ArrowUp, Enter, Enter] {
        couch.tap(key);
    }
    couch.type_line("gy");
    couch.tap(Enter);
    couch.key(KeyI, ButtonState::Pressed, Some("i"));
    couch.tap(Escape);
    assert_eq!(couch.world().resource::<Settings>().name.as_str(), "Froggy");
}

#[test]
fn text_goes_in_at_the_cursor() {
    let mut couch = naming();
    couch.key_as(ArrowLeft, Key::ArrowLeft, Pressed);
    couch.key_as(ArrowLeft, Key::ArrowLeft, Released);
    couch.type_line("ö");
    assert_eq!(name(&couch), "Froög");
}

#[test]
fn typing_goes_on_after_alt_comes_up_as_meta() {
    let mut couch = naming();
    couch.key_as(AltLeft, Key::Alt, Pressed);
    couch.key_as(ShiftLeft, Key::Shift, Pressed);
    couch.key_as(AltLeft, Key::Meta, Released);
    couch.key_as(ShiftLeft, Key::Shift, Released);
    couch.type_line("s");
    assert_eq!(name(&couch), "Frogs");
}

#[test]
fn a_pad_types_on_the_screen() {
    use GamepadButton::{DPadDown, DPadLeft, DPadUp, South};
    let mut couch = naming();
    let pad = couch.plug_new();
    // From Done: Erase, down to a digit, and back up to Done.
    for button in [
        DPadLeft,
        South,
        DPadDown,
        South,
        DPadUp,
        GamepadButton::DPadRight,
        South,
    ] {
        couch.press(pad, button);
    }
    assert_eq!(name(&couch), "Fro7");
}

#[test]
fn hints_follow_a_latin_layout_but_not_a_shortcut_or_another_script() {
    let mut couch = Couch::started("--level MEADOW");
    let strike = |couch: &mut Couch, key, letter| {
        couch.key(key, Pressed, Some(letter));
        couch.key(key, Released, Some(letter));
    };
    couch.key_as(ControlLeft, Key::Control, Pressed);
    strike(&mut couch, KeyS, "ы");
    strike(&mut couch, KeyW, "z");
    couch.key_as(ControlLeft, Key::Control, Released);
    strike(&mut couch, KeyS, "ы");
    assert_eq!(hop_caps(&couch), ["W", "A", "S", "D"]);
    strike(&mut couch, KeyW, "z");
    assert_eq!(hop_caps(&couch), ["Z", "A", "S", "D"]);
}
