//! Each seat's buttons, and the input that they make for its frog.

use bevy::prelude::*;
use tugpond_shared::input::Input;
use tugpond_shared::message::Seat;
use tugpond_shared::units::{Angle, Direction};

use super::buttons::{Reading, Repeater};
use super::readings::{Readings, pad_cap};
use super::{Device, InputSystems, MenuState, Seating};
use crate::base::action::{Action, KeySet};
use crate::base::settings::Settings;

/// How far the right stick must lean to aim.
const STICK_AIM: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Controls>().add_systems(
        Update,
        (read_seats, name_buttons)
            .chain()
            .in_set(InputSystems::Seats),
    );
}

#[derive(Resource, Default)]
pub(crate) struct Controls([SeatControls; 4]);

impl Controls {
    pub(crate) fn seat(&self, seat: Seat) -> &SeatControls {
        &self.0[seat.index()]
    }

    /// While a seat is captured its presses are for a menu of its own, and its frog gets none.
    pub(crate) fn capture(&mut self, seat: Seat, captured: bool) {
        let controls = &mut self.0[seat.index()];
        controls.is_press_spent |= controls.captured && !captured;
        controls.captured = captured;
    }

    pub(crate) fn aim(&mut self, seat: Seat, aim: Angle) {
        self.0[seat.index()].aim = Some(aim);
    }
}

#[derive(Default)]
pub(crate) struct SeatControls {
    reading: Reading,
    repeater: Repeater,
    step: Option<Direction>,
    aim: Option<Angle>,
    captured: bool,
    /// The press that closed a menu is still down, and is not meant for the frog.
    is_press_spent: bool,
    labels: [String; Action::ALL.len()],
}

impl SeatControls {
    pub(crate) fn pressed(&self, action: Action) -> bool {
        self.reading.down.has(action) || self.just_pressed(action)
    }

    pub(crate) fn just_pressed(&self, action: Action) -> bool {
        self.reading.fresh.has(action)
    }

    /// A direction that was just pressed, or that repeats because it is held.
    pub(crate) fn stepped(&self) -> Option<Direction> {
        self.step
    }

    /// What is printed on this player's button for `action`.
    pub(crate) fn label(&self, action: Action) -> &str {
        &self.labels[action as usize]
    }

    pub(crate) fn is_captured(&self) -> bool {
        self.captured
    }

    pub(crate) fn frog_input(&self) -> Input {
        if self.captured {
            return Input::default();
        }
        Input {
            hop: self.step.filter(|direction| {
                !(self.is_press_spent && self.just_pressed(Action::hop(*direction)))
            }),
            stomp: self.just_pressed(Action::Stomp) && !self.is_press_spent,
            tongue: self.pressed(Action::Tongue) && !self.is_press_spent,
            aim: self.aim,
        }
    }
}

fn read_seats(
    time: Res<Time<Real>>,
    readings: Res<Readings>,
    seating: Res<Seating>,
    menus: Res<MenuState>,
    mouse: Res<ButtonInput<MouseButton>>,
    pads: Query<&Gamepad>,
    mut controls: ResMut<Controls>,
) {
    for (seat, controls) in Seat::ALL.into_iter().zip(&mut controls.0) {
        let device = seating.device(seat).filter(|_| !menus.has_input);
        let mut reading = device
            .and_then(|device| readings.of(device))
            .unwrap_or_default();
        if device.is_some() && seating.mouse_seat() == Some(seat) {
            reading = reading | spare_directions(&readings, &seating);
            if !controls.captured {
                reading = reading | super::mouse::reading(&mouse);
            }
        }
        // A tongue that was down before this seat was listening belongs to a menu or to joining.
        let carried_over = reading.down.has(Action::Tongue) && !reading.fresh.has(Action::Tongue);
        controls.is_press_spent =
            carried_over && (controls.is_press_spent || !controls.pressed(Action::Tongue));
        controls.is_press_spent |= seating.has_just_sat(seat);
        controls.reading = reading;
        controls.step = controls.repeater.step(reading, time.delta());
        controls.aim = match device {
            Some(Device::Pad(pad)) => pads.get(pad).ok().map(Gamepad::right_stick),
            _ => None,
        }
        .filter(|stick| stick.length() > STICK_AIM)
        .map(Angle::of);
    }
}

/// Someone alone at the keyboard may hop with either set of keys.
fn spare_directions(readings: &Readings, seating: &Seating) -> Reading {
    KeySet::BOTH
        .into_iter()
        .map(Device::Keys)
        .find(|device| seating.seat_of(*device).is_none())
        .and_then(|device| readings.of(device))
        .unwrap_or_default()
        .only(|action| Direction::ALL.map(Action::hop).contains(&action))
}

fn name_buttons(
    seating: Res<Seating>,
    settings: Res<Settings>,
    pads: Query<&Gamepad>,
    mut controls: ResMut<Controls>,
) {
    if !seating.is_changed() && !settings.is_changed() {
        return;
    }
    for (seat, controls) in Seat::ALL.into_iter().zip(&mut controls.0) {
        controls.labels = Action::ALL.map(|action| match seating.device(seat) {
            Some(Device::Keys(set)) => settings.keys.cap(settings.keys.key(set, action)),
            Some(Device::Pad(pad)) if let Ok(pad) = pads.get(pad) => {
                pad_cap(pad, action).to_owned()
            }
            _ => action.name().to_owned(),
        });
    }
}
