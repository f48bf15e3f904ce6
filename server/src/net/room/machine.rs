//! How the server tells machines apart. Anyone can make more connections and more keys, but not
//! more addresses.

use tugpond_shared::key::PublicKey;
use tugpond_shared::link::{ConnectionId, Origin, ServerLink};
use tugpond_shared::message::Ticket;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::net) struct Machine {
    pub id: MachineId,
    /// `None` on loopback, where a tunnel gives everyone the same address.
    pub origin: Option<Origin>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::net) enum MachineId {
    Key(PublicKey),
    /// For released clients and bots. It lasts for one run of the program.
    Ticket(Ticket),
}

/// What counts once in a poll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Voice {
    Address(Origin),
    Machine(MachineId),
}

impl Machine {
    pub(in crate::net) fn of(link: &ServerLink, id: ConnectionId, ticket: Ticket) -> Machine {
        let origin = link.address(id).map(|address| Origin::of(address.ip()));
        Machine {
            id: (link.key(id)).map_or(MachineId::Ticket(ticket), MachineId::Key),
            origin: origin.filter(|origin| !origin.is_loopback()),
        }
    }

    /// Without keys, the address is the best guess.
    pub(super) fn is(&self, other: &Machine) -> bool {
        match (self.id, other.id) {
            (MachineId::Ticket(_), MachineId::Ticket(_)) => self.may_be(other),
            _ => self.id == other.id,
        }
    }

    /// Whether `other` could be this one with a new key.
    pub(super) fn may_be(&self, other: &Machine) -> bool {
        self.id == other.id || (self.origin.is_some() && self.origin == other.origin)
    }

    pub(super) fn voice(&self) -> Voice {
        self.origin.map_or(Voice::Machine(self.id), Voice::Address)
    }
}
