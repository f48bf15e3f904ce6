//! What the two ends of a connection agree on in the handshake.

use renetcode::NETCODE_MAX_PAYLOAD_BYTES;
use serde::{Deserialize, Serialize};

use super::MAX_UNRELIABLE_BYTES;
use crate::protocol::Protocol;

/// netcode's prefix, its tag, and four bytes of sequence, which last a connection for years.
const NETCODE_OVERHEAD: usize = 21;
/// Round an unreliable message: its frame, renet's header, and a frame of acknowledgements.
const UNRELIABLE_OVERHEAD: usize = 31;

/// The most bytes in one datagram, not counting IP and UDP headers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DatagramSize(u16);

impl DatagramSize {
    /// Holds half of any frame, and a snapshot with its fullest news.
    pub const MIN: DatagramSize = DatagramSize(1000);
    /// Fits the 1,280 bytes that every IPv6 path carries.
    pub const DEFAULT: DatagramSize = DatagramSize(1232);
    /// Fits inside the smallest packet that QUIC may be held to, on any path of an invitation.
    pub(super) const INVITED: DatagramSize = DatagramSize(1150);
    /// All that netcode can fill.
    pub const MAX: DatagramSize =
        DatagramSize((NETCODE_MAX_PAYLOAD_BYTES + NETCODE_OVERHEAD) as u16);

    /// The size to use on a path that carries so many bytes, or `None` if that is too few.
    pub fn within(bytes: usize) -> Option<DatagramSize> {
        let size = DatagramSize(bytes.min(Self::MAX.bytes()) as u16);
        (size >= Self::MIN).then_some(size)
    }

    pub const fn bytes(self) -> usize {
        self.0 as usize
    }

    /// The longest unreliable message that shares one datagram with its acknowledgements.
    pub fn max_unreliable_bytes(self) -> usize {
        (self.payload_bytes() - UNRELIABLE_OVERHEAD).min(MAX_UNRELIABLE_BYTES)
    }

    pub(super) fn payload_bytes(self) -> usize {
        self.bytes() - NETCODE_OVERHEAD
    }
}

/// The default is what holds with a peer that names no terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(u16, u16)", into = "(u16, u16)")]
pub(super) struct Terms {
    pub(super) protocol: Protocol,
    pub(super) datagram_size: DatagramSize,
}

impl Terms {
    /// The best that both ends can keep to.
    pub(super) fn meet(self, other: Terms) -> Terms {
        Terms {
            protocol: self.protocol.min(other.protocol),
            datagram_size: self.datagram_size.min(other.datagram_size),
        }
    }
}

impl Default for Terms {
    fn default() -> Terms {
        Terms {
            protocol: Protocol::V1,
            datagram_size: DatagramSize::DEFAULT,
        }
    }
}

impl From<(u16, u16)> for Terms {
    fn from((protocol, bytes): (u16, u16)) -> Terms {
        Terms {
            protocol: Protocol::up_to(protocol),
            datagram_size: DatagramSize::within(bytes.into()).unwrap_or(DatagramSize::MIN),
        }
    }
}

impl From<Terms> for (u16, u16) {
    fn from(terms: Terms) -> (u16, u16) {
        (terms.protocol.number(), terms.datagram_size.0)
    }
}
