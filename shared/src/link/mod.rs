//! Bytes between a server and its clients, through an in-process queue, over UDP or by invitation.
//!
//! Every clock here is manual, and nothing blocks. Over UDP, from the socket inwards:
//! `connectionless` (queries and the handshake), `cipher`, `frames` (validation) and `connection` (the
//! two channels). The socket is ours because renet and renetcode trust their input too much.

mod access;
mod address;
mod cipher;
mod client;
mod conditions;
mod connection;
mod connectionless;
mod discovery;
mod farewell;
mod frames;
#[doc(hidden)]
pub mod fuzz;
mod invite;
mod keys;
mod local;
mod memory;
mod password;
mod proof;
mod quality;
mod query;
mod range;
mod server;
mod socket;
mod terms;

use std::time::Duration;

pub use bevy_renet::renet::Bytes;

pub use self::access::{AccessList, Exclusion};
pub use self::address::{Origin, reachable_addresses};
pub use self::client::{ClientLink, Destination, Dial, LinkState, LinkStats, Volume};
pub use self::conditions::Conditions;
pub use self::discovery::{FoundServer, LanSearch};
pub use self::farewell::{Ending, Farewell};
pub use self::invite::{
    BadRelay, Invitation, InviteError, InviteStatus, Relay, Routing, finish_invitations,
};
pub use self::memory::MemoryNetwork;
pub use self::password::{Password, PasswordFileError};
pub use self::query::{ServerName, ServerStatus, TickTimes, query_status};
pub use self::range::{AddressRange, BadRange};
pub use self::server::{
    Ban, ConnectionId, LinkCounters, LinkSettings, ListenError, ServerEvent, ServerLink,
};
pub use self::terms::DatagramSize;

/// The oldest protocol that is still spoken, which a client's hello names. A connection goes on to
/// agree on the newest [`Protocol`](crate::protocol::Protocol) that both ends have.
pub const PROTOCOL_VERSION: u16 = 1;
pub const DEFAULT_PORT: u16 = 7667;
/// The longest unreliable message on any connection. See [`DatagramSize::max_unreliable_bytes`].
pub const MAX_UNRELIABLE_BYTES: usize = 1180;
/// A connection that has heard nothing for this long is lost.
pub const SILENCE_LIMIT: Duration = Duration::from_secs(5);
/// Log directives that silence the libraries below us, which report every bad packet as an error.
pub const QUIET_TRANSPORT_LOGS: &str = "renet=off,renetcode=off,iroh=off,noq=off,netwatch=off,\
    netlink=off,portmapper=off,igd_next=off,n0_=off,rustls=off,reqwest=off,hyper=off";

/// The longest that either side stays quiet, and so how often it resends when nobody flushes.
const HEARTBEAT: Duration = Duration::from_millis(250);
/// How often a step of the handshake, or a farewell, is repeated.
const REPEAT_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// Messages may be lost or come in any order, and are at most [`MAX_UNRELIABLE_BYTES`] long.
    Unreliable,
    /// Every message arrives once, in order.
    Reliable,
}

impl From<Channel> for u8 {
    fn from(channel: Channel) -> u8 {
        channel as u8
    }
}

#[cfg(test)]
mod tests;
