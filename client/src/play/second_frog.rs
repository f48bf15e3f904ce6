//! The second frog of somebody who is alone in a level that needs more than one.

use std::mem;

use bevy::prelude::*;
use tugpond_shared::input::Input;
use tugpond_shared::message::Seat;
use tugpond_shared::scene::GameScene;
use tugpond_shared::solo::Solo;

use crate::base::current_scene::coop;
use crate::platform::input::{Place, Seating};

#[derive(Resource, Default)]
pub(crate) struct SecondFrog(Option<Pair>);

struct Pair {
    /// The player's own seat, and then the spare one.
    seats: [Seat; 2],
    solo: Solo,
}

impl SecondFrog {
    /// The seat whose frog has the buttons now, while one player has two.
    pub(crate) fn active(&self) -> Option<Seat> {
        self.0.as_ref().map(|pair| pair.seats[pair.solo.active()])
    }

    /// The seat whose frog is moved by the device in `seat`.
    pub(crate) fn steered_by(&self, seat: Seat) -> Seat {
        self.active().unwrap_or(seat)
    }

    /// The seat whose device moves the frog of `seat`.
    pub(crate) fn steering(&self, seat: Seat) -> Seat {
        self.0.as_ref().map_or(seat, |pair| pair.seats[0])
    }

    /// The seat that is taken for the second frog.
    pub(super) fn spare_seat(&self) -> Option<Seat> {
        self.0.as_ref().map(|pair| pair.seats[1])
    }

    /// Takes a second frog or gives it up, as levels and players come and go. The spare seat is
    /// the one that the next player here would get, so a friend who drops in takes over its frog.
    pub(super) fn follow(&mut self, scene: Option<&GameScene>, seating: &Seating) {
        let (Some(scene), &[own]) = (scene, &seating.seats().collect::<Vec<_>>()[..]) else {
            self.0 = None;
            return;
        };
        // A snapshot can overtake the roster, and without that there is no counting the others.
        if scene
            .seat(own)
            .is_none_or(|view| !scene.players.contains_key(&view.player))
        {
            return;
        }
        let strangers = (scene.players.keys())
            .filter(|player| scene.seats.iter().all(|view| view.player != **player));
        // The spare seat's player is announced a moment before its frog arrives.
        let is_arriving = self
            .spare_seat()
            .is_some_and(|seat| scene.seat(seat).is_none());
        let is_alone = strangers.count() <= usize::from(is_arriving);
        let needs_two = coop(scene).is_some_and(|coop| coop.frogs > 1);
        let spare = Seat::ALL
            .into_iter()
            .find(|seat| seating.place(*seat) == Place::Empty);
        let wanted = spare
            .filter(|_| is_alone && needs_two)
            .map(|spare| [own, spare]);
        if wanted != self.0.as_ref().map(|pair| pair.seats) {
            self.0 = wanted.map(|seats| Pair {
                seats,
                solo: Solo::default(),
            });
        }
    }

    /// Both frogs stop what they were doing. The same one keeps the buttons.
    pub(super) fn forget_habits(&mut self) {
        if let Some(pair) = &mut self.0 {
            let before = mem::take(&mut pair.solo);
            if before.active() != pair.solo.active() {
                pair.solo.swap();
            }
        }
    }

    /// What each of the two frogs does when the player presses `keys`.
    pub(super) fn share(
        &mut self,
        keys: Input,
        swaps: bool,
    ) -> Option<impl Iterator<Item = (Seat, Input)> + use<>> {
        let pair = self.0.as_mut()?;
        if swaps {
            pair.solo.swap();
        }
        Some(pair.seats.into_iter().zip(pair.solo.inputs(keys)))
    }
}
