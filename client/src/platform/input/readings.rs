//! Reads the keyboard and every gamepad into the same terms.

use bevy::prelude::*;
use tugpond_shared::units::Direction;

use super::buttons::{Actions, Reading};
use super::{Device, InputSystems};
use crate::base::action::{Action, KeySet};
use crate::base::settings::Settings;

/// How far a stick must lean to count as a press, and how far back to count as a release.
const STICK_PRESS: f32 = 0.6;
const STICK_RELEASE: f32 = 0.4;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Readings>()
        .register_required_components::<Gamepad, StickDirection>()
        .add_systems(Update, read_devices.in_set(InputSystems::Devices));
}

/// This frame of every connected device: the key sets, then the pads.
#[derive(Resource, Default)]
pub(super) struct Readings(pub(super) Vec<(Device, Reading)>);

impl Readings {
    pub(super) fn of(&self, wanted: Device) -> Option<Reading> {
        self.0
            .iter()
            .find(|(device, _)| *device == wanted)
            .map(|(_, reading)| *reading)
    }
}

/// The direction that a pad's left stick is pressing.
#[derive(Component, Default)]
struct StickDirection(Option<Direction>);

fn pad_buttons(action: Action) -> &'static [GamepadButton] {
    use GamepadButton as Button;
    match action {
        Action::Up => &[Button::DPadUp],
        Action::Left => &[Button::DPadLeft],
        Action::Down => &[Button::DPadDown],
        Action::Right => &[Button::DPadRight],
        Action::Tongue => &[Button::South, Button::RightTrigger2, Button::RightTrigger],
        Action::Stomp => &[Button::East, Button::West, Button::LeftTrigger2],
        Action::Emote => &[Button::LeftTrigger],
        Action::Build | Action::Swap => &[Button::North],
        Action::Map | Action::Checkpoint => &[Button::Select],
    }
}

/// What is printed on the first button for `action`, going by the pad's USB vendor.
pub(super) fn pad_cap(pad: &Gamepad, action: Action) -> &'static str {
    const SONY: u16 = 0x054c;
    const NINTENDO: u16 = 0x057e;
    let [usual, sony, nintendo] = match action {
        Action::Up => ["↑"; 3],
        Action::Left => ["←"; 3],
        Action::Down => ["↓"; 3],
        Action::Right => ["→"; 3],
        Action::Tongue => ["A", "✕", "B"],
        Action::Stomp => ["B", "○", "A"],
        Action::Emote => ["LB", "L1", "L"],
        Action::Build | Action::Swap => ["Y", "△", "X"],
        Action::Map | Action::Checkpoint => ["Back", "Share", "−"],
    };
    match pad.vendor_id() {
        Some(SONY) => sony,
        Some(NINTENDO) => nintendo,
        _ => usual,
    }
}

fn read_devices(
    keys: Res<ButtonInput<KeyCode>>,
    settings: Res<Settings>,
    mut pads: Query<(Entity, &Gamepad, &mut StickDirection)>,
    mut readings: ResMut<Readings>,
) {
    readings.0.clear();
    for set in KeySet::BOTH {
        let bound = |action| {
            (settings.keys.former_key(set, action).into_iter())
                .chain([settings.keys.key(set, action)])
        };
        let reading = Reading {
            down: Actions::those(|action| keys.any_pressed(bound(action))),
            fresh: Actions::those(|action| keys.any_just_pressed(bound(action))),
        };
        readings.0.push((Device::Keys(set), reading));
    }
    for (entity, pad, mut lean) in pads.iter_mut().sort::<Entity>() {
        let before = lean.0.map(Action::hop);
        lean.0 = leaning(pad.left_stick(), lean.0);
        let now = lean.0.map(Action::hop);
        let buttons = |action| pad_buttons(action).iter().copied();
        let reading = Reading {
            down: Actions::those(|action| now == Some(action) || pad.any_pressed(buttons(action))),
            fresh: Actions::those(|action| {
                now == Some(action) && now != before || pad.any_just_pressed(buttons(action))
            }),
        };
        readings.0.push((Device::Pad(entity), reading));
    }
}

/// A stick keeps its direction until it clearly leaves it, so a diagonal does not chatter.
fn leaning(stick: Vec2, before: Option<Direction>) -> Option<Direction> {
    let along = |direction: &Direction| stick.dot(direction.vector());
    let strongest = Direction::ALL
        .into_iter()
        .max_by(|a, b| along(a).total_cmp(&along(b)));
    before
        .filter(|direction| along(direction) > STICK_RELEASE)
        .or(strongest.filter(|direction| along(direction) > STICK_PRESS))
}
