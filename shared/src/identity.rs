//! Who a player is from one visit to the next.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::key::PublicKey;
use crate::message::Seat;
use crate::text::PlayerName;

/// What hauls and records belong to. Its text is as lasting as it is, and fit for a database.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Identity {
    /// One of the seats of an installation that has proved its key.
    Key(PublicKey, Seat),
    /// A player with no key, such as one on the first release. Anyone can give the name.
    Name(PlayerName),
}

impl Identity {
    pub fn new(key: Option<PublicKey>, seat: Seat, name: &PlayerName) -> Identity {
        match key {
            Some(key) => Identity::Key(key, seat),
            None => Identity::Name(name.clone()),
        }
    }

    pub fn key(&self) -> Option<PublicKey> {
        match self {
            Identity::Key(key, _) => Some(*key),
            Identity::Name(_) => None,
        }
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Identity::Key(key, seat) => write!(formatter, "{key}/{}", seat.index() + 1),
            Identity::Name(name) => write!(formatter, "name:{name}"),
        }
    }
}
