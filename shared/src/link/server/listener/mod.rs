//! One listening socket, and the remote clients that came through it.

mod arrivals;
mod guests;

use std::net::SocketAddr;
use std::time::Duration;

use super::challenge::Challenges;
use super::handshake::Handshake;
use super::outbox::Outbox;
use super::peer::{Peer, PeerState, Peers};
use super::socket::{Inbox, Path, ServerSocket};
use super::transport::Transport;
use super::{ConnectionId, ServerEvent, ServerState};
use crate::key::PublicKey;
use crate::link::connection::Connection;
use crate::link::connectionless::Answer;
use crate::link::keys::NetcodeKind;
use crate::link::terms::Terms;
use crate::link::{
    Bytes, Channel, DatagramSize, Farewell, HEARTBEAT, REPEAT_INTERVAL, SILENCE_LIMIT, frames,
};

/// A flood delays a tick by about this many datagrams. The system drops the rest.
const MAX_DATAGRAMS_PER_UPDATE: usize = 4096;
/// Looking for timeouts means reading every peer, and none needs to be exact.
const TIMEOUT_INTERVAL: Duration = Duration::from_millis(45);
const FAREWELL_TIME: Duration = Duration::from_secs(1);

pub(super) struct Listener {
    transport: Transport,
    inbox: Inbox,
    /// Empty between calls.
    outbox: Outbox,
    payload: Vec<u8>,
    /// Whose payloads the latest update took in.
    heard: Vec<ConnectionId>,
    timeouts_due: Duration,
    handshake: Handshake,
    challenges: Challenges,
    peers: Peers,
    now: Duration,
    guests_located_at: Duration,
}

/// What is due for a peer because time has passed.
enum Timeout {
    Remove,
    JoinTookTooLong,
    Heartbeat,
    RepeatFarewell(Farewell),
}

impl Listener {
    pub(super) fn new(socket: ServerSocket) -> Listener {
        Listener {
            transport: Transport::new(socket),
            inbox: Inbox::default(),
            outbox: Outbox::default(),
            payload: Vec::new(),
            heard: Vec::new(),
            timeouts_due: Duration::ZERO,
            handshake: Handshake::new(),
            challenges: Challenges::new(),
            peers: Peers::default(),
            now: Duration::ZERO,
            guests_located_at: Duration::ZERO,
        }
    }

    pub(super) fn update(&mut self, elapsed: Duration, server: &mut ServerState) {
        self.now += elapsed;
        self.challenges.update(elapsed);
        self.heard.clear();
        // Reading comes before the timeouts, so that a stall of ours is not taken for their silence.
        let mut inbox = std::mem::take(&mut self.inbox);
        let mut taken = 0;
        while taken < MAX_DATAGRAMS_PER_UPDATE && self.transport.receive(&mut inbox) {
            while let Some((datagram, path)) = inbox.pop() {
                self.take_datagram(datagram, path, server);
                taken += 1;
            }
        }
        self.inbox = inbox;
        self.attend_to_guests(server);
        if self.now >= self.timeouts_due {
            self.timeouts_due = self.now.saturating_add(TIMEOUT_INTERVAL);
            self.handle_timeouts(server);
        }
        self.outbox.send(&self.transport, &mut server.counters);
    }

    pub(super) fn receive(&mut self, id: ConnectionId, channel: Channel) -> Option<Bytes> {
        self.joined(id)?.connection.receive(channel)
    }

    pub(super) fn send(&mut self, id: ConnectionId, channel: Channel, message: Bytes) {
        if let Some(peer) = self.joined(id) {
            peer.connection.send(channel, message);
        }
    }

    pub(super) fn heard(&self) -> &[ConnectionId] {
        &self.heard
    }

    /// Each may have one more unreliable message.
    pub(super) fn flush<'a>(
        &mut self,
        ids: impl IntoIterator<Item = (ConnectionId, Option<&'a [u8]>)>,
        server: &mut ServerState,
    ) {
        for (id, message) in ids {
            self.flush_to(id, message);
            if self.outbox.is_full() {
                self.outbox.send(&self.transport, &mut server.counters);
            }
        }
        self.outbox.send(&self.transport, &mut server.counters);
    }

    pub(super) fn dismiss(
        &mut self,
        id: ConnectionId,
        farewell: &Farewell,
        server: &mut ServerState,
    ) {
        self.flush([(id, None)], server);
        let Some(peer) = self.peers.get_mut(id) else {
            return;
        };
        match peer.state {
            PeerState::Leaving { .. } => return,
            PeerState::Offered(_) => {
                let refusal = Answer::Refusal(farewell.clone()).to_datagram(peer.nonce);
                transmit(&self.transport, &refusal, peer.path, server);
                return self.remove(id, ServerEvent::Left, server);
            }
            PeerState::Accepted => {}
            PeerState::Joined => server.events.push_back(ServerEvent::Left(id)),
        }
        peer.state = PeerState::Leaving {
            farewell: farewell.clone(),
            until: self.now + FAREWELL_TIME,
        };
        // Twice, in case the process ends before it can be repeated.
        for _ in 0..2 {
            self.send_farewell(id, farewell);
        }
        self.outbox.send(&self.transport, &mut server.counters);
    }

    pub(super) fn dismiss_banned(&mut self, server: &mut ServerState) {
        let banned: Vec<_> = self
            .peers
            .iter()
            // The others are checked as they join, when their keys are known.
            .filter(|(_, peer)| peer.is_joined())
            .filter_map(|(id, peer)| Some((id, server.access.check_joined(peer.caller()).err()?)))
            .collect();
        for (id, farewell) in banned {
            self.dismiss(id, &farewell, server);
        }
    }

    pub(super) fn close(mut self, server: &mut ServerState) {
        for id in self.ids() {
            self.dismiss(id, &Farewell::ShuttingDown, server);
        }
    }

    pub(super) fn confirm(&mut self, id: ConnectionId) {
        if let Some(peer) = self.peers.get_mut(id) {
            peer.is_confirmed = true;
        }
    }

    pub(super) fn ids(&self) -> Vec<ConnectionId> {
        self.peers.iter().map(|(id, _)| id).collect()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.peers.iter().len() == 0
    }

    pub(super) fn address(&self, id: ConnectionId) -> Option<SocketAddr> {
        self.peers.get(id)?.address
    }

    pub(super) fn key(&self, id: ConnectionId) -> Option<PublicKey> {
        self.peers.get(id)?.key
    }

    pub(super) fn has_plain_handshake(&self, id: ConnectionId) -> bool {
        (self.peers.get(id)).is_some_and(|peer| peer.transcript.is_none())
    }

    pub(super) fn terms(&self, id: ConnectionId) -> Option<Terms> {
        Some(self.peers.get(id)?.connection.terms())
    }

    pub(super) fn set_datagram_size(&mut self, id: ConnectionId, size: DatagramSize) {
        if let Some(peer) = self.peers.get_mut(id) {
            peer.connection.terms_mut().datagram_size = size;
        }
    }

    pub(super) fn round_trip(&self, id: ConnectionId) -> Duration {
        (self.peers.get(id)).map_or(Duration::ZERO, |peer| peer.connection.round_trip())
    }

    pub(super) fn silence(&self, id: ConnectionId) -> Option<Duration> {
        Some(self.now - self.peers.get(id)?.heard_at)
    }

    pub(super) fn wait(&self, longest: Duration) {
        self.transport.wait(longest);
    }

    fn handle_timeouts(&mut self, server: &mut ServerState) {
        let timeouts: Vec<_> = self
            .peers
            .iter()
            .filter_map(|(id, peer)| Some((id, self.timeout(peer, server)?)))
            .collect();
        for (id, timeout) in timeouts {
            match timeout {
                Timeout::Remove => self.remove(id, ServerEvent::Lost, server),
                Timeout::JoinTookTooLong => self.dismiss(id, &Farewell::TooSlow, server),
                Timeout::RepeatFarewell(farewell) => self.send_farewell(id, &farewell),
                Timeout::Heartbeat => {
                    self.flush_to(id, None);
                    if self
                        .peers
                        .get(id)
                        .is_some_and(|peer| peer.sent_at < self.now)
                    {
                        self.send_payloads(id, |_| vec![Vec::new()]);
                    }
                }
            }
        }
    }

    fn timeout(&self, peer: &Peer, server: &ServerState) -> Option<Timeout> {
        let quiet = self.now - peer.sent_at;
        let is_late = self.now - peer.requested_at >= server.settings.join_time_limit;
        match &peer.state {
            PeerState::Leaving { until, .. } if self.now >= *until => Some(Timeout::Remove),
            PeerState::Leaving { farewell, .. } => {
                (quiet >= REPEAT_INTERVAL).then(|| Timeout::RepeatFarewell(farewell.clone()))
            }
            _ if self.now - peer.heard_at >= SILENCE_LIMIT => Some(Timeout::Remove),
            _ if is_late && !peer.is_confirmed => Some(Timeout::JoinTookTooLong),
            PeerState::Joined if peer.connection.is_broken() => Some(Timeout::Remove),
            PeerState::Joined => (quiet >= HEARTBEAT).then_some(Timeout::Heartbeat),
            PeerState::Offered(_) | PeerState::Accepted => None,
        }
    }

    /// `event` is raised only if the game knew of the connection.
    fn remove(
        &mut self,
        id: ConnectionId,
        event: fn(ConnectionId) -> ServerEvent,
        server: &mut ServerState,
    ) {
        if self.peers.remove(id).is_some_and(|peer| peer.is_joined()) {
            server.events.push_back(event(id));
        }
    }

    fn joined(&mut self, id: ConnectionId) -> Option<&mut Peer> {
        self.peers.get_mut(id).filter(|peer| peer.is_joined())
    }

    /// Like the next two, it leaves the sending of the outbox to its caller.
    fn flush_to(&mut self, id: ConnectionId, message: Option<&[u8]>) {
        let Some(peer) = self.peers.get_mut(id).filter(|peer| peer.is_joined()) else {
            return;
        };
        (peer.connection).flush_with(message, self.now, &mut self.payload, |cipher, payload| {
            (self.outbox).add(peer.path, |out| {
                cipher.seal(NetcodeKind::Payload, payload, out)
            });
            peer.sent_at = self.now;
        });
    }

    fn send_farewell(&mut self, id: ConnectionId, farewell: &Farewell) {
        let frame = frames::farewell_frame(farewell);
        self.send_payloads(id, |connection| connection.bundle(&[frame]));
    }

    fn send_payloads(
        &mut self,
        id: ConnectionId,
        payloads: impl FnOnce(&mut Connection) -> Vec<Vec<u8>>,
    ) {
        let Some(peer) = self.peers.get_mut(id) else {
            return;
        };
        for payload in payloads(&mut peer.connection) {
            self.outbox.add(peer.path, |out| {
                peer.connection.seal(NetcodeKind::Payload, &payload, out);
            });
            peer.sent_at = self.now;
        }
    }
}

fn transmit(transport: &Transport, datagram: &[u8], to: Path, server: &mut ServerState) {
    server.counters.datagrams_sent += 1;
    server.counters.bytes_sent += datagram.len() as u64;
    transport.send(datagram, to);
}
