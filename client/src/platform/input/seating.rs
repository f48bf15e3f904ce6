//! Who sits where: which device drives which seat, as players come and go and pads are unplugged.

use bevy::prelude::*;
use tugpond_shared::message::Seat;

use super::readings::Readings;
use super::{Device, InputSystems, LastDevice, MenuState};
use crate::base::action::{Action, KeySet};
use crate::base::bindings::KeyBindings;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Seating>().add_systems(
        Update,
        (fill_requested_seats, follow_plugs, seat_newcomers)
            .chain()
            .in_set(InputSystems::Seating),
    );
}

#[derive(Resource, Default)]
pub(crate) struct Seating {
    places: [Place; 4],
    /// Seats that were asked for and have yet to be offered the devices.
    requested: bool,
    just_sat: Option<Seat>,
    /// In a lobby, the spare key set too takes over a seat that nobody has touched.
    pub(crate) is_gathering: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Place {
    #[default]
    Empty,
    /// It has a frog, and no device yet.
    Waiting,
    /// Its device was a guess. Until that is touched, a pad with no seat may take over.
    Offered(Device),
    Taken(Device),
    Unplugged(Device),
}

impl Seating {
    /// Starts afresh with this many seats. With none, nobody can drop in either.
    pub(crate) fn reset(&mut self, players: usize) {
        self.places = Seat::ALL.map(|seat| {
            if seat.index() < players {
                Place::Waiting
            } else {
                Place::Empty
            }
        });
        self.requested = true;
    }

    pub(crate) fn vacate(&mut self, seat: Seat) {
        self.places[seat.index()] = Place::Empty;
    }

    pub(crate) fn place(&self, seat: Seat) -> Place {
        self.places[seat.index()]
    }

    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> {
        Seat::ALL
            .into_iter()
            .filter(|seat| self.place(*seat) != Place::Empty)
    }

    pub(crate) fn device(&self, seat: Seat) -> Option<Device> {
        match self.place(seat) {
            Place::Offered(device) | Place::Taken(device) => Some(device),
            _ => None,
        }
    }

    pub(crate) fn seat_of(&self, device: Device) -> Option<Seat> {
        self.seats().find(|seat| self.device(*seat) == Some(device))
    }

    /// The first seat at the keyboard, which also has the mouse and types the chat.
    pub(crate) fn mouse_seat(&self) -> Option<Seat> {
        KeySet::BOTH
            .into_iter()
            .find_map(|set| self.seat_of(Device::Keys(set)))
    }

    pub(crate) fn unplugged(&self) -> Option<Seat> {
        self.first(|place| matches!(place, Place::Unplugged(_)))
    }

    /// What a friend presses to drop in, with a gamepad's button last. Empty if no seat is free.
    pub(crate) fn join_buttons(&self, keys: &KeyBindings) -> Vec<String> {
        if !(1..Seat::ALL.len()).contains(&self.seats().count()) {
            return Vec::new();
        }
        let spare =
            (KeySet::BOTH.into_iter()).find(|set| self.seat_of(Device::Keys(*set)).is_none());
        let key = spare.map(|set| keys.cap(keys.key(set, Action::Tongue)));
        key.into_iter().chain(["A".into()]).collect()
    }

    pub(super) fn has_just_sat(&self, seat: Seat) -> bool {
        self.just_sat == Some(seat)
    }

    fn first(&self, wanted: impl Fn(Place) -> bool) -> Option<Seat> {
        Seat::ALL.into_iter().find(|seat| wanted(self.place(*seat)))
    }

    fn vacancy_for(&self, device: Device) -> Option<Seat> {
        let may_take_over = device.is_pad() || self.is_gathering;
        let untouched_keys =
            |place| may_take_over && matches!(place, Place::Offered(Device::Keys(_)));
        self.unplugged()
            .or_else(|| self.first(|place| place == Place::Waiting))
            .or_else(|| self.first(untouched_keys))
            .or_else(|| self.first(|place| place == Place::Empty))
    }
}

/// The pad that started the game is player 1. Then come the key sets, and then the other pads.
fn fill_requested_seats(
    readings: Res<Readings>,
    last: Res<LastDevice>,
    mut seating: ResMut<Seating>,
) {
    if !seating.requested {
        return;
    }
    seating.requested = false;
    let mut devices: Vec<Device> = readings.0.iter().map(|(device, _)| *device).collect();
    if let Some(starter) = last.pad() {
        devices.sort_by_key(|device| (*device != starter, !device.is_pad()));
    }
    let waiting = seating
        .places
        .iter_mut()
        .filter(|place| **place == Place::Waiting);
    for (place, device) in waiting.zip(devices) {
        *place = Place::Offered(device);
    }
}

fn follow_plugs(
    readings: Res<Readings>,
    new_pads: Query<Entity, Added<Gamepad>>,
    mut seating: ResMut<Seating>,
) {
    for seat in Seat::ALL {
        let place = match seating.place(seat) {
            Place::Offered(device) | Place::Taken(device) if readings.of(device).is_none() => {
                Place::Unplugged(device)
            }
            Place::Unplugged(device) if readings.of(device).is_some() => Place::Taken(device),
            _ => continue,
        };
        seating.places[seat.index()] = place;
    }
    // A pad that comes back in another socket may not be recognised as the same one.
    for pad in new_pads.iter().map(Device::Pad) {
        if seating.seat_of(pad).is_none()
            && let Some(seat) = seating
                .unplugged()
                .or_else(|| seating.first(|place| place == Place::Waiting))
        {
            seating.places[seat.index()] = Place::Taken(pad);
        }
    }
}

fn seat_newcomers(readings: Res<Readings>, menus: Res<MenuState>, mut seating: ResMut<Seating>) {
    seating.bypass_change_detection().just_sat = None;
    if menus.has_input || seating.seats().next().is_none() {
        return;
    }
    for (device, reading) in readings
        .0
        .iter()
        .filter(|(_, reading)| !reading.fresh.is_empty())
    {
        let lone_typist = seating
            .mouse_seat()
            .filter(|_| !device.is_pad() && !seating.is_gathering);
        let asks_to_join = reading.fresh.has(Action::Tongue)
            || device.is_pad() && reading.fresh.has(Action::Stomp);
        if seating.seat_of(*device).is_none() && asks_to_join {
            if let Some(seat) = seating.vacancy_for(*device) {
                seating.places[seat.index()] = Place::Taken(*device);
                seating.just_sat = Some(seat);
            }
        } else if let Some(seat) = seating.seat_of(*device).or(lone_typist)
            && let Place::Offered(own) = seating.place(seat)
        {
            seating.places[seat.index()] = Place::Taken(own);
        }
    }
}
