//! Presses for the menus. They come from every device, and the keys are fixed, so that no
//! rebinding can lock a player out.

use bevy::prelude::*;
use tugpond_shared::units::Direction;

use super::buttons::{Actions, Reading, Repeater};
use super::readings::Readings;
use super::{Device, InputSystems, MenuState};
use crate::base::action::Action;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LastDevice>()
        .init_resource::<MenuPress>()
        .add_systems(
            Update,
            (note_last_device, read_menu_press)
                .chain()
                .in_set(InputSystems::Navigation),
        );
}

/// What was asked of the menus in this frame.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum MenuPress {
    #[default]
    Nothing,
    Step(Direction),
    Confirm,
    Back,
    /// Escape, Start or the middle button: opens the pause menu, and goes back from any other.
    Escape,
}

/// The pad that was touched last, unless the keyboard or the mouse has been since.
#[derive(Resource, Default)]
pub(crate) struct LastDevice(Option<Entity>);

impl LastDevice {
    pub(crate) fn pad(&self) -> Option<Device> {
        self.0.map(Device::Pad)
    }
}

fn note_last_device(
    readings: Res<Readings>,
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut last: ResMut<LastDevice>,
) {
    if keys.get_just_pressed().len() + mouse.get_just_pressed().len() > 0 {
        last.0 = None;
    }
    for (device, reading) in &readings.0 {
        if let Device::Pad(pad) = device
            && !reading.fresh.is_empty()
        {
            last.0 = Some(*pad);
        }
    }
}

fn menu_keys(action: Action) -> &'static [KeyCode] {
    match action {
        Action::Up => &[KeyCode::ArrowUp, KeyCode::KeyW],
        Action::Left => &[KeyCode::ArrowLeft, KeyCode::KeyA],
        Action::Down => &[KeyCode::ArrowDown, KeyCode::KeyS],
        Action::Right => &[KeyCode::ArrowRight, KeyCode::KeyD],
        Action::Tongue => &[KeyCode::Enter, KeyCode::NumpadEnter, KeyCode::Space],
        _ => &[],
    }
}

fn read_menu_press(
    time: Res<Time<Real>>,
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    readings: Res<Readings>,
    pads: Query<&Gamepad>,
    menus: Res<MenuState>,
    mut press: ResMut<MenuPress>,
    mut repeater: Local<Repeater>,
) {
    let bound = |action| {
        menu_keys(action)
            .iter()
            .copied()
            .filter(|_| !menus.is_typing)
    };
    let keyboard = Reading {
        down: Actions::those(|action| keys.any_pressed(bound(action))),
        fresh: Actions::those(|action| keys.any_just_pressed(bound(action))),
    };
    let pad_readings = readings.0.iter().filter(|(device, _)| device.is_pad());
    let reading = pad_readings.fold(keyboard, |all, (_, reading)| all | *reading);
    let step = repeater.step(reading, time.delta());
    *press = if keys.just_pressed(KeyCode::Escape)
        || mouse.just_pressed(MouseButton::Middle)
        || pads
            .iter()
            .any(|pad| pad.just_pressed(GamepadButton::Start))
    {
        MenuPress::Escape
    } else if reading.fresh.has(Action::Tongue) {
        MenuPress::Confirm
    } else if reading.fresh.has(Action::Stomp) {
        MenuPress::Back
    } else {
        step.map_or(MenuPress::Nothing, MenuPress::Step)
    };
}
