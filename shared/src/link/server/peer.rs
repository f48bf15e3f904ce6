//! What the server remembers of each remote client, from its connect request to its farewell.

use std::collections::{BTreeMap, HashMap};
use std::net::SocketAddr;
use std::time::Duration;

use super::ConnectionId;
use super::rate_limit::TokenBucket;
use super::sender::Sender;
use super::socket::Path;
use crate::key::PublicKey;
use crate::link::access::Caller;
use crate::link::connection::Connection;
use crate::link::connectionless::Nonce;
use crate::link::proof::Transcript;
use crate::link::{Farewell, Origin};

pub(super) enum PeerState {
    /// It was sent this offer, and has yet to show that it could open it.
    Offered(Vec<u8>),
    /// It answered the challenge, and has yet to send a first payload, with its proof.
    Accepted,
    Joined,
    /// The farewell is repeated until it says goodbye, or the time is up.
    Leaving {
        farewell: Farewell,
        until: Duration,
    },
}

pub(super) struct Peer {
    pub(super) path: Path,
    /// A guest has none until its path has been direct.
    pub(super) address: Option<SocketAddr>,
    pub(super) nonce: Nonce,
    pub(super) state: PeerState,
    /// What it must sign. The first release is asked for nothing.
    pub(super) transcript: Option<Transcript>,
    /// Once it has been proved.
    pub(super) key: Option<PublicKey>,
    /// Sent again whenever the client repeats its response: renetcode would not.
    pub(super) acceptance: Vec<u8>,
    pub(super) connection: Connection,
    pub(super) bucket: TokenBucket,
    pub(super) is_confirmed: bool,
    pub(super) requested_at: Duration,
    pub(super) heard_at: Duration,
    pub(super) sent_at: Duration,
}

impl Peer {
    pub(super) fn is_joined(&self) -> bool {
        matches!(self.state, PeerState::Joined)
    }

    pub(super) fn caller(&self) -> Caller {
        Caller {
            key: self.key,
            address: self.address.map(|address| address.ip()),
        }
    }

    pub(super) fn origin(&self) -> Option<Origin> {
        self.address.map(|address| Origin::of(address.ip()))
    }
}

#[derive(Default)]
pub(super) struct Peers {
    by_id: BTreeMap<ConnectionId, Box<Peer>>,
    by_sender: HashMap<Sender, ConnectionId>,
}

impl Peers {
    pub(super) fn insert(&mut self, id: ConnectionId, peer: Peer) {
        self.by_sender.insert(peer.path.remote, id);
        self.by_id.insert(id, Box::new(peer));
    }

    pub(super) fn remove(&mut self, id: ConnectionId) -> Option<Box<Peer>> {
        let peer = self.by_id.remove(&id)?;
        self.by_sender.remove(&peer.path.remote);
        Some(peer)
    }

    pub(super) fn get(&self, id: ConnectionId) -> Option<&Peer> {
        self.by_id.get(&id).map(Box::as_ref)
    }

    pub(super) fn get_mut(&mut self, id: ConnectionId) -> Option<&mut Peer> {
        self.by_id.get_mut(&id).map(Box::as_mut)
    }

    pub(super) fn at(&mut self, sender: Sender) -> Option<(ConnectionId, &mut Peer)> {
        let id = *self.by_sender.get(&sender)?;
        Some((id, self.by_id.get_mut(&id)?))
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = (ConnectionId, &Peer)> {
        self.by_id.iter().map(|(id, peer)| (*id, &**peer))
    }
}
