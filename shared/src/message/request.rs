//! What a client asks for, reliably and in order.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::outfit::Outfit;
use crate::party::PartyRequest;
use crate::room::RoomRequest;
use crate::text::{ChatLine, PlayerName};
use crate::wilds::Order;

/// One of the players on a connection, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Seat(u8);

#[derive(Debug, thiserror::Error)]
#[error("there is no seat {0}")]
pub struct NoSuchSeat(u8);

impl Seat {
    pub const ALL: [Seat; 4] = [Seat(0), Seat(1), Seat(2), Seat(3)];

    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl TryFrom<u8> for Seat {
    type Error = NoSuchSeat;

    fn try_from(index: u8) -> Result<Seat, NoSuchSeat> {
        Seat::ALL
            .get(usize::from(index))
            .copied()
            .ok_or(NoSuchSeat(index))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Emote {
    Hello,
    Help,
    Here,
    Yes,
    No,
    Love,
}

/// A secret that a client makes up once, by which the server knows it again after a reconnection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ticket(pub u128);

impl Ticket {
    /// How long the server holds the seats of a client that it has lost.
    pub const HOLD: Duration = Duration::from_secs(60);

    /// The top bits of every ticket made since the first release, whose tickets are all random.
    const MARK: u128 = u64::from_be_bytes(*b"\0\0Ticket") as u128;
    const RANDOM_BITS: u32 = 80;

    /// Whether its client has a handshake newer than the first release's. A ticket is encrypted and
    /// cannot be left out, so this shows up a handshake that was cut down on the way.
    pub fn is_marked(self) -> bool {
        self.0 >> Self::RANDOM_BITS == Self::MARK
    }

    pub(crate) fn random() -> Ticket {
        // The standard hasher is keyed from the operating system's random source.
        let half = || u128::from(RandomState::new().hash_one(()));
        let random = (half() << 64 | half()) >> (u128::BITS - Self::RANDOM_BITS);
        Ticket(Self::MARK << Self::RANDOM_BITS | random)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    TakeSeat {
        seat: Seat,
        name: PlayerName,
    },
    LeaveSeat {
        seat: Seat,
    },
    /// A spectator's names any seat. A line that begins with `/` is a command.
    Chat {
        seat: Seat,
        text: ChatLine,
    },
    Emote {
        seat: Seat,
        emote: Emote,
    },
    /// Whether frogs from other machines may pull this seat's frog.
    AllowPulling {
        seat: Seat,
        allow: bool,
    },
    /// Something that only the open world offers.
    Wilds {
        seat: Seat,
        order: Order,
    },
    /// The first request on every connection. It takes over any seats that the ticket has.
    Greet(Ticket),
    /// Proposes to take frogs and things back to the last checkpoint, in a mode that has no lives.
    BackToCheckpoint {
        seat: Seat,
    },
    /// May come before the seat is taken, and holds for whoever takes it next.
    Dress {
        seat: Seat,
        outfit: Outfit,
    },
    Party {
        seat: Seat,
        request: PartyRequest,
    },
    Rename {
        seat: Seat,
        name: PlayerName,
    },
    Room(RoomRequest),
}
