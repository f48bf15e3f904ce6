//! Who a datagram is from, as far as the server can tell.

use std::net::SocketAddr;

use crate::link::invite::{Guest, GuestMachine};
use crate::link::{Origin, address};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Sender {
    Address(SocketAddr),
    Guest(Guest),
}

/// What limits count as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Household {
    At(Origin),
    Invited(GuestMachine),
}

impl Sender {
    /// A guest comes with none: the relay's address is never taken for a player's.
    pub(super) fn address(self) -> Option<SocketAddr> {
        match self {
            Self::Address(address) => Some(address::canonical(address)),
            Self::Guest(_) => None,
        }
    }

    pub(super) fn origin(self) -> Option<Origin> {
        self.address().map(|address| Origin::of(address.ip()))
    }

    pub(super) fn household(self) -> Household {
        match self {
            Self::Address(address) => Household::At(Origin::of(address.ip())),
            Self::Guest(guest) => Household::Invited(guest.machine),
        }
    }

    pub(super) fn is_loopback(self) -> bool {
        self.origin().is_some_and(Origin::is_loopback)
    }
}
