//! One listening socket, and the remote clients that came through it.

mod arrivals;
mod guests;

use std::net::SocketAddr;
use std::time::Duration;

use bevy_renet::RenetServer;

use super::ciphers::Ciphers;
use super::handshake::Handshake;
use super::peer::{Peer, PeerState, Peers};
use super::socket::{Inbox, Path, ServerSocket};
use super::transport::Transport;
use super::{ConnectionId, ServerEvent, ServerState};
use crate::key::PublicKey;
use crate::link::connectionless::Answer;
use crate::link::terms::Terms;
use crate::link::{
    Bytes, Channel, DatagramSize, Farewell, HEARTBEAT, REPEAT_INTERVAL, SILENCE_LIMIT, frames,
};

/// A flood delays a tick by about this many datagrams. The system drops the rest.
const MAX_DATAGRAMS_PER_UPDATE: usize = 4096;
const FAREWELL_TIME: Duration = Duration::from_secs(1);

pub(super) struct Listener {
    transport: Transport,
    inbox: Inbox,
    handshake: Handshake,
    ciphers: Ciphers,
    /// Holds exactly the peers that are `Joined`.
    renet: RenetServer,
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
            handshake: Handshake::new(),
            ciphers: Ciphers::default(),
            renet: RenetServer::new(frames::channels()),
            peers: Peers::default(),
            now: Duration::ZERO,
            guests_located_at: Duration::ZERO,
        }
    }

    pub(super) fn update(&mut self, elapsed: Duration, server: &mut ServerState) {
        self.now += elapsed;
        self.ciphers.update(elapsed);
        self.renet.update(elapsed);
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
        self.handle_timeouts(server);
        while self.renet.get_event().is_some() {}
    }

    pub(super) fn receive(&mut self, id: ConnectionId, channel: Channel) -> Option<Bytes> {
        let message = self.renet.receive_message(id.0, channel)?;
        if channel == Channel::Reliable {
            self.peers.get_mut(id)?.frame_reader.note_delivery();
        }
        Some(message)
    }

    pub(super) fn send(&mut self, id: ConnectionId, channel: Channel, message: Bytes) {
        self.renet.send_message(id.0, channel, message);
    }

    pub(super) fn flush_to(&mut self, id: ConnectionId, server: &mut ServerState) {
        let packets = self.renet.get_packets_to_send(id.0).unwrap_or_default();
        self.send_frames(id, &packets, server);
    }

    pub(super) fn dismiss(
        &mut self,
        id: ConnectionId,
        farewell: &Farewell,
        server: &mut ServerState,
    ) {
        self.flush_to(id, server);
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
        self.renet.remove_connection(id.0);
        // Twice, in case the process ends before it can be repeated.
        for _ in 0..2 {
            self.send_farewell(id, farewell, server);
        }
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
        Some(self.peers.get(id)?.frame_writer.terms)
    }

    pub(super) fn set_datagram_size(&mut self, id: ConnectionId, size: DatagramSize) {
        if let Some(peer) = self.peers.get_mut(id) {
            peer.frame_writer.terms.datagram_size = size;
        }
    }

    pub(super) fn round_trip(&self, id: ConnectionId) -> Duration {
        Duration::try_from_secs_f64(self.renet.rtt(id.0)).unwrap_or_default()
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
            .filter_map(|(id, peer)| Some((id, self.timeout(id, peer, server)?)))
            .collect();
        for (id, timeout) in timeouts {
            match timeout {
                Timeout::Remove => self.remove(id, ServerEvent::Lost, server),
                Timeout::JoinTookTooLong => self.dismiss(id, &Farewell::TooSlow, server),
                Timeout::RepeatFarewell(farewell) => self.send_farewell(id, &farewell, server),
                Timeout::Heartbeat => {
                    self.flush_to(id, server);
                    if self
                        .peers
                        .get(id)
                        .is_some_and(|peer| peer.sent_at < self.now)
                    {
                        self.send_payload(id, &[], server);
                    }
                }
            }
        }
    }

    fn timeout(&self, id: ConnectionId, peer: &Peer, server: &ServerState) -> Option<Timeout> {
        let quiet = self.now - peer.sent_at;
        let is_late = self.now - peer.requested_at >= server.settings.join_time_limit;
        match &peer.state {
            PeerState::Leaving { until, .. } if self.now >= *until => Some(Timeout::Remove),
            PeerState::Leaving { farewell, .. } => {
                (quiet >= REPEAT_INTERVAL).then(|| Timeout::RepeatFarewell(farewell.clone()))
            }
            _ if self.now - peer.heard_at >= SILENCE_LIMIT => Some(Timeout::Remove),
            _ if is_late && !peer.is_confirmed => Some(Timeout::JoinTookTooLong),
            // renet gives up on a client that breaks its rules or stops acknowledging.
            PeerState::Joined if !self.renet.is_connected(id.0) => Some(Timeout::Remove),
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
        let Some(peer) = self.peers.remove(id) else {
            return;
        };
        self.ciphers.release(peer.slot);
        if peer.is_joined() {
            self.renet.remove_connection(id.0);
            server.events.push_back(event(id));
        }
    }

    fn send_farewell(&mut self, id: ConnectionId, farewell: &Farewell, server: &mut ServerState) {
        self.send_frames(id, &[frames::farewell_frame(farewell)], server);
    }

    fn send_frames(&mut self, id: ConnectionId, frames: &[Vec<u8>], server: &mut ServerState) {
        let Some(peer) = self.peers.get_mut(id) else {
            return;
        };
        for payload in peer.frame_writer.bundle(frames) {
            self.send_payload(id, &payload, server);
        }
    }

    fn send_payload(&mut self, id: ConnectionId, payload: &[u8], server: &mut ServerState) {
        if let Some(peer) = self.peers.get_mut(id)
            && let Some(datagram) = self.ciphers.seal(peer.slot, payload)
        {
            peer.sent_at = self.now;
            transmit(&self.transport, datagram, peer.path, server);
        }
    }
}

fn transmit(transport: &Transport, datagram: &[u8], to: Path, server: &mut ServerState) {
    server.counters.datagrams_sent += 1;
    server.counters.bytes_sent += datagram.len() as u64;
    transport.send(datagram, to);
}
