//! The seats of one machine. They outlive its connection for a while, so that it can come back.

use std::time::Duration;

use tugpond_shared::message::{Seat, Ticket};
use tugpond_shared::state::PlayerId;

use super::allowance::Allowance;
use super::inputs::InputBuffer;
use crate::game::Party;

const CHAT: Allowance = Allowance::new(Duration::from_secs(2), 5);
const EMOTES: Allowance = Allowance::new(Duration::from_secs(1), 4);
const SEAT_TAKING: Allowance = Allowance::new(Duration::from_secs(2), 12);

pub(super) struct Seated {
    pub player: PlayerId,
    pub inputs: InputBuffer,
}

pub(super) struct Table {
    pub ticket: Ticket,
    pub party: Party,
    pub seats: [Option<Seated>; 4],
    pub chat: Allowance,
    pub emotes: Allowance,
    pub seat_taking: Allowance,
}

impl Table {
    pub(super) fn new(ticket: Ticket, party: Party) -> Table {
        Table {
            ticket,
            party,
            seats: Default::default(),
            chat: CHAT,
            emotes: EMOTES,
            seat_taking: SEAT_TAKING,
        }
    }

    pub(super) fn seats(&self) -> impl Iterator<Item = (Seat, &Seated)> {
        (Seat::ALL.into_iter().zip(&self.seats))
            .filter_map(|(seat, seated)| Some((seat, seated.as_ref()?)))
    }

    pub(super) fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.seats.iter().flatten().map(|seated| seated.player)
    }

    pub(super) fn player(&self, seat: Seat) -> Option<PlayerId> {
        self.seats[seat.index()]
            .as_ref()
            .map(|seated| seated.player)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.players().next().is_none()
    }
}
