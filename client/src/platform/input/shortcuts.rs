//! Presses that speak for the whole machine, whoever makes them.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tugpond_shared::room::Ballot;

use super::Seating;
use super::readings::Readings;
use crate::base::settings::Settings;

/// The sticks' clicks are the only buttons that a frog does not use. A thumb that is hopping may
/// click the left one by accident, so that one is not the yes.
const BALLOTS: [(Ballot, KeyCode, GamepadButton, &str); 2] = [
    (Ballot::Yes, KeyCode::F1, GamepadButton::RightThumb, "R3"),
    (Ballot::No, KeyCode::F2, GamepadButton::LeftThumb, "L3"),
];

#[derive(SystemParam)]
pub(crate) struct BallotButtons<'w, 's> {
    keys: Res<'w, ButtonInput<KeyCode>>,
    pads: Query<'w, 's, &'static Gamepad>,
    seating: Res<'w, Seating>,
    settings: Res<'w, Settings>,
}

impl BallotButtons<'_, '_> {
    pub(crate) fn just_pressed(&self) -> Option<Ballot> {
        let pressed = BALLOTS.into_iter().find(|&(_, key, button, _)| {
            (self.is_free(key) && self.keys.just_pressed(key))
                || self.pads.iter().any(|pad| pad.just_pressed(button))
        });
        pressed.map(|(ballot, ..)| ballot)
    }

    /// What is printed on the buttons for `ballot`, for each kind of device that has a seat.
    pub(crate) fn labels(&self, ballot: Ballot) -> Vec<String> {
        let mut devices = (self.seating.seats()).filter_map(|seat| self.seating.device(seat));
        let has_pad = devices.any(|device| device.is_pad());
        let has_keys = self.seating.mouse_seat().is_some();
        (BALLOTS.into_iter().filter(|(of, ..)| *of == ballot))
            .flat_map(|(_, key, _, cap)| {
                let key = (has_keys && self.is_free(key)).then(|| self.settings.keys.cap(key));
                key.into_iter().chain(has_pad.then(|| cap.to_owned()))
            })
            .collect()
    }

    /// A player who has bound the key to an action votes from the pause menu.
    fn is_free(&self, key: KeyCode) -> bool {
        self.settings.keys.uses(key).is_none()
    }
}

#[derive(SystemParam)]
pub(crate) struct AnyPress<'w, 's> {
    keys: Res<'w, ButtonInput<KeyCode>>,
    mouse: Res<'w, ButtonInput<MouseButton>>,
    pads: Query<'w, 's, &'static Gamepad>,
    /// For a stick that is leaned.
    readings: Res<'w, Readings>,
}

impl AnyPress<'_, '_> {
    pub(crate) fn just_pressed(&self) -> bool {
        self.keys.get_just_pressed().len() + self.mouse.get_just_pressed().len() > 0
            || (self.pads.iter()).any(|pad| pad.get_just_pressed().next().is_some())
            || (self.readings.0.iter()).any(|(_, reading)| !reading.fresh.is_empty())
    }
}
