//! Keeps `ButtonInput<Key>` true to the keyboard. A key can come up under another name than it
//! went down with: with Shift held, X11 calls Alt "Meta". Bevy would then hold Alt down for good,
//! and its text fields would take no more letters.

use bevy::input::InputSystems;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input_focus::InputFocusSystems;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        release_as_pressed
            .after(InputSystems)
            .before(InputFocusSystems::Dispatch),
    );
}

fn release_as_pressed(
    mut presses: MessageReader<KeyboardInput>,
    mut keys: ResMut<ButtonInput<Key>>,
    mut pressed_as: Local<HashMap<KeyCode, Key>>,
) {
    for press in presses.read() {
        let before = match press.state.is_pressed() {
            true => pressed_as.insert(press.key_code, press.logical_key.clone()),
            false => pressed_as.remove(&press.key_code),
        };
        if let Some(before) = before.filter(|before| *before != press.logical_key) {
            keys.release(before);
        }
    }
}
