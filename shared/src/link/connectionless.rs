//! The datagrams that are not part of a connection: status queries and the handshake.
//!
//! Builds of any age must understand each other up to a refusal, so these enums are frozen. What is
//! new goes in an extension after the message, where the first release expects only padding.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Farewell, ServerStatus};
use crate::codec::{self, Limit, Reader};
use crate::protocol::v1::ToV1;
use crate::status::Mode;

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
    /// Its extension is the terms that the client offers.
    Connect {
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
    /// Others are joining: keep asking.
    Busy,
    /// Its extension is the sealed settlement: the terms, and the proof of the server's key.
    Offer {
        share: Vec<u8>,
        sealed: Vec<u8>,
    },
}

impl Question {
    pub(super) fn to_datagram(&self, nonce: Nonce) -> Vec<u8> {
        self.pad(wrap(nonce, self))
    }

    pub(super) fn with_extension(&self, nonce: Nonce, extension: &impl Serialize) -> Vec<u8> {
        self.pad([wrap(nonce, self), length_prefixed(extension)].concat())
    }

    /// To the size of the longest answer, because an unverified address is never sent more than it
    /// sent: the server is then useless for amplifying a flood.
    fn pad(&self, mut datagram: Vec<u8>) -> Vec<u8> {
        let padded = match self {
            Self::Status => 512,
            _ => 128,
        };
        datagram.resize(datagram.len().max(padded), 0);
        datagram
    }
}

impl Answer {
    pub(super) fn to_datagram(&self, nonce: Nonce) -> Vec<u8> {
        wrap(nonce, self)
    }

    pub(super) fn with_extension(&self, nonce: Nonce, extension: &impl Serialize) -> Vec<u8> {
        [wrap(nonce, self), length_prefixed(extension)].concat()
    }
}

/// The status as every version can read it, with the true mode as an extension.
pub(super) fn status_datagram(nonce: Nonce, status: ServerStatus, instance: u64) -> Vec<u8> {
    let mode = status.mode;
    let status = ServerStatus {
        mode: mode.to_v1().unwrap_or(Mode::Campaign),
        ..status
    };
    Answer::Status { status, instance }.with_extension(nonce, &mode)
}

/// The status and the instance, if `datagram` answers the query that had `nonce`.
pub(super) fn read_status(datagram: &[u8], nonce: Nonce) -> Option<(ServerStatus, u64)> {
    let (echo, Answer::Status { status, instance }) = read(datagram)? else {
        return None;
    };
    let mode = read_extension(datagram).unwrap_or(status.mode);
    (echo == nonce).then_some((ServerStatus { mode, ..status }, instance))
}

pub(super) fn is_connectionless(datagram: &[u8]) -> bool {
    datagram.starts_with(MAGIC)
}

pub(super) fn read<T: Serialize + DeserializeOwned>(datagram: &[u8]) -> Option<(Nonce, T)> {
    let (nonce, rest) = datagram.strip_prefix(MAGIC)?.split_first_chunk()?;
    let (message, _) = split_prefixed(rest)?;
    Some((*nonce, codec::decode(message, Limit::Packet).ok()?))
}

/// `None` if there is none, or none that this version knows. It may go on after the `T`.
pub(super) fn read_extension<T: Serialize + DeserializeOwned>(datagram: &[u8]) -> Option<T> {
    let extension = extension(datagram)?;
    Reader::decode(extension, Limit::Packet, |mut reader| reader.take()).ok()
}

/// The extension's bytes. The first release sends none, or padding, which reads as an empty one.
pub(super) fn extension(datagram: &[u8]) -> Option<&[u8]> {
    let (_, rest) = split_prefixed(datagram.get(MAGIC.len() + size_of::<Nonce>()..)?)?;
    let (extension, _) = split_prefixed(rest)?;
    Some(extension).filter(|bytes| !bytes.is_empty())
}

fn wrap(nonce: Nonce, message: &impl Serialize) -> Vec<u8> {
    [MAGIC, &nonce, &length_prefixed(message)].concat()
}

fn length_prefixed(value: &impl Serialize) -> Vec<u8> {
    let bytes = codec::encode(value);
    [&(bytes.len() as u16).to_le_bytes()[..], &bytes].concat()
}

fn split_prefixed(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    rest.split_at_checked(u16::from_le_bytes(*length).into())
}
