//! The datagrams that are not part of a connection: status queries and the handshake.
//!
//! Builds of any age must understand each other up to a refusal, so these enums only grow at the
//! end, and what is already in them never changes.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Farewell, ServerStatus};
use crate::codec::{self, Limit};

/// No netcode packet starts with this byte.
const MAGIC: &[u8] = b"\xffTUG";

/// Chosen at random by the asker and echoed in the answer, so that a stranger cannot forge one.
pub(super) type Nonce = [u8; 8];
/// Shows that the client can receive at the address that it sends from.
pub(super) type Cookie = [u8; 16];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Question {
    Status,
    Hello {
        protocol: u16,
        has_password: bool,
    },
    Knock {
        cookie: Cookie,
        share: Vec<u8>,
    },
    /// The offer would not open, so the password was wrong.
    GiveUp,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Answer {
    /// `instance` tells one server at two addresses from two servers.
    Status {
        status: ServerStatus,
        instance: u64,
    },
    Refusal(Farewell),
    Cookie {
        cookie: Cookie,
        has_password: bool,
    },
    /// Others are joining: keep knocking.
    Busy,
    Offer {
        share: Vec<u8>,
        sealed: Vec<u8>,
    },
}

impl Question {
    /// Padded to the size of the longest answer, because an unverified address is never sent more
    /// than it sent: the server is then useless for amplifying a flood.
    pub(super) fn to_datagram(&self, nonce: Nonce) -> Vec<u8> {
        let padded = match self {
            Self::Status => 512,
            _ => 128,
        };
        let mut datagram = wrap(nonce, self);
        datagram.resize(datagram.len().max(padded), 0);
        datagram
    }
}

impl Answer {
    pub(super) fn to_datagram(&self, nonce: Nonce) -> Vec<u8> {
        wrap(nonce, self)
    }
}

pub(super) fn is_greeting(datagram: &[u8]) -> bool {
    datagram.starts_with(MAGIC)
}

pub(super) fn read<T: Serialize + DeserializeOwned>(datagram: &[u8]) -> Option<(Nonce, T)> {
    let (nonce, rest) = datagram.strip_prefix(MAGIC)?.split_first_chunk()?;
    let (length, rest) = rest.split_first_chunk()?;
    let body = rest.get(..u16::from_le_bytes(*length).into())?;
    Some((*nonce, codec::decode(body, Limit::Packet).ok()?))
}

fn wrap(nonce: Nonce, message: &impl Serialize) -> Vec<u8> {
    let body = codec::encode(message);
    [MAGIC, &nonce, &(body.len() as u16).to_le_bytes(), &body].concat()
}
