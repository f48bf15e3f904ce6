//! Learns what is printed on the bound keys. The system says so only when one is pressed.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use super::{InputSystems, MenuState};
use crate::base::settings::Settings;

const MODIFIERS: [Key; 5] = [
    Key::Shift,
    Key::Control,
    Key::Super,
    Key::Alt,
    Key::AltGraph,
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, learn_key_caps.in_set(InputSystems::Devices));
}

fn learn_key_caps(
    mut presses: MessageReader<KeyboardInput>,
    held: Res<ButtonInput<Key>>,
    menus: Res<MenuState>,
    mut settings: ResMut<Settings>,
) {
    // People change layout to type, and a modifier changes what a key gives.
    if menus.is_typing || held.any_pressed(MODIFIERS) || held.any_just_released(MODIFIERS) {
        return presses.clear();
    }
    for press in presses.read().filter(|press| press.state.is_pressed()) {
        if let Key::Character(text) = &press.logical_key
            && let Ok(cap) = text.to_uppercase().parse::<char>()
            && settings.keys.uses(press.key_code).is_some()
            && settings.keys.cap(press.key_code).chars().count() == 1
            && settings.keys.cap(press.key_code) != cap.to_string()
        {
            settings.keys.learn_cap(press.key_code, cap);
        }
    }
}
