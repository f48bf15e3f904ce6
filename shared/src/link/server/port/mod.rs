//! One listening socket, and the remote clients that came through it.

mod arrivals;

use std::net::SocketAddr;
use std::time::Duration;

use bevy_renet::RenetServer;

use super::ciphers::Ciphers;
use super::door::Door;
use super::peer::{Peer, Peers, Stage};
use super::{ConnectionId, House, ServerEvent};
use crate::link::greeting::Answer;
use crate::link::socket::{EMPTY_BUFFER, Socket};
use crate::link::{
    Bytes, Channel, Farewell, HEARTBEAT, REPEAT_INTERVAL, SILENCE_LIMIT, address, frames,
};

/// A flood delays a tick by no more than this many datagrams. The system drops the rest.
const MAX_DATAGRAMS_PER_UPDATE: usize = 4096;
const FAREWELL_TIME: Duration = Duration::from_secs(1);

pub(super) struct Port {
    socket: Socket,
    door: Door,
    ciphers: Ciphers,
    /// Holds exactly the peers that are `Joined`.
    renet: RenetServer,
    peers: Peers,
    now: Duration,
}

/// What the passing of time asks for one peer.
enum Chore {
    Forget,
    Hurry,
    Beat,
    RepeatFarewell(Vec<u8>),
}

impl Port {
    pub(super) fn new(socket: Socket) -> Port {
        Port {
            socket,
            door: Door::new(),
            ciphers: Ciphers::default(),
            renet: RenetServer::new(frames::channels()),
            peers: Peers::default(),
            now: Duration::ZERO,
        }
    }

    pub(super) fn update(&mut self, elapsed: Duration, house: &mut House) {
        self.now += elapsed;
        self.ciphers.update(elapsed);
        self.renet.update(elapsed);
        // Reading comes before the chores, so that a stall of ours is not taken for their silence.
        let mut buffer = EMPTY_BUFFER;
        for _ in 0..MAX_DATAGRAMS_PER_UPDATE {
            let Some((datagram, from)) = self.socket.receive(&mut buffer) else {
                break;
            };
            self.take_datagram(datagram, from, house);
        }
        self.do_chores(house);
        while self.renet.get_event().is_some() {}
    }

    pub(super) fn receive(&mut self, id: ConnectionId, channel: Channel) -> Option<Bytes> {
        let message = self.renet.receive_message(id.0, channel)?;
        if channel == Channel::Reliable {
            self.peers.get_mut(id)?.inspector.note_delivery();
        }
        Some(message)
    }

    pub(super) fn send(&mut self, id: ConnectionId, channel: Channel, message: Bytes) {
        self.renet.send_message(id.0, channel, message);
    }

    pub(super) fn flush_to(&mut self, id: ConnectionId, house: &mut House) {
        let packets = self.renet.get_packets_to_send(id.0).unwrap_or_default();
        for payload in frames::bundle(&packets) {
            self.send_payload(id, &payload, house);
        }
    }

    pub(super) fn dismiss(&mut self, id: ConnectionId, farewell: &Farewell, house: &mut House) {
        self.flush_to(id, house);
        let Some(peer) = self.peers.get_mut(id) else {
            return;
        };
        match peer.stage {
            Stage::Leaving { .. } => return,
            Stage::Offered(_) => {
                let refusal = Answer::Refusal(farewell.clone()).to_datagram(peer.nonce);
                transmit(&self.socket, &refusal, peer.address, house);
                return self.remove(id, ServerEvent::Left, house);
            }
            Stage::Welcomed => {}
            Stage::Joined => house.events.push_back(ServerEvent::Left(id)),
        }
        let farewell = frames::bundle(&[frames::farewell_frame(farewell)]).concat();
        peer.stage = Stage::Leaving {
            farewell: farewell.clone(),
            until: self.now + FAREWELL_TIME,
        };
        self.renet.remove_connection(id.0);
        // Twice, in case the process ends before it can be repeated.
        for _ in 0..2 {
            self.send_payload(id, &farewell, house);
        }
    }

    pub(super) fn dismiss_banned(&mut self, house: &mut House) {
        let banned: Vec<_> = self
            .peers
            .iter()
            .filter_map(|(id, peer)| {
                let ban = house.bans.iter().find(|ban| ban.origin == peer.origin())?;
                Some((id, Farewell::Banned(ban.notice.clone())))
            })
            .collect();
        for (id, farewell) in banned {
            self.dismiss(id, &farewell, house);
        }
    }

    pub(super) fn close(mut self, house: &mut House) {
        for id in self.ids() {
            self.dismiss(id, &Farewell::ShuttingDown, house);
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
        Some(address::canonical(self.peers.get(id)?.address))
    }

    pub(super) fn round_trip(&self, id: ConnectionId) -> Duration {
        Duration::try_from_secs_f64(self.renet.rtt(id.0)).unwrap_or_default()
    }

    pub(super) fn silence(&self, id: ConnectionId) -> Option<Duration> {
        Some(self.now - self.peers.get(id)?.heard_at)
    }

    pub(super) fn wait(&self, longest: Duration) {
        self.socket.wait(longest);
    }

    fn do_chores(&mut self, house: &mut House) {
        let chores: Vec<_> = self
            .peers
            .iter()
            .filter_map(|(id, peer)| Some((id, self.chore(id, peer, house)?)))
            .collect();
        for (id, chore) in chores {
            match chore {
                Chore::Forget => self.remove(id, ServerEvent::Lost, house),
                Chore::Hurry => self.dismiss(id, &Farewell::TooSlow, house),
                Chore::RepeatFarewell(farewell) => self.send_payload(id, &farewell, house),
                Chore::Beat => {
                    self.flush_to(id, house);
                    if self
                        .peers
                        .get(id)
                        .is_some_and(|peer| peer.sent_at < self.now)
                    {
                        self.send_payload(id, &[], house);
                    }
                }
            }
        }
    }

    fn chore(&self, id: ConnectionId, peer: &Peer, house: &House) -> Option<Chore> {
        let quiet = self.now - peer.sent_at;
        let is_late = self.now - peer.knocked_at >= house.settings.join_time_limit;
        match &peer.stage {
            Stage::Leaving { until, .. } if self.now >= *until => Some(Chore::Forget),
            Stage::Leaving { farewell, .. } => {
                (quiet >= REPEAT_INTERVAL).then(|| Chore::RepeatFarewell(farewell.clone()))
            }
            _ if self.now - peer.heard_at >= SILENCE_LIMIT => Some(Chore::Forget),
            _ if is_late && !peer.is_confirmed => Some(Chore::Hurry),
            // renet gives up on a client that breaks its rules or stops acknowledging.
            Stage::Joined if !self.renet.is_connected(id.0) => Some(Chore::Forget),
            Stage::Joined => (quiet >= HEARTBEAT).then_some(Chore::Beat),
            Stage::Offered(_) | Stage::Welcomed => None,
        }
    }

    /// `event` is raised only if the game knew of the connection.
    fn remove(
        &mut self,
        id: ConnectionId,
        event: fn(ConnectionId) -> ServerEvent,
        house: &mut House,
    ) {
        let Some(peer) = self.peers.remove(id) else {
            return;
        };
        self.ciphers.release(peer.slot);
        if matches!(peer.stage, Stage::Joined) {
            self.renet.remove_connection(id.0);
            house.events.push_back(event(id));
        }
    }

    fn send_payload(&mut self, id: ConnectionId, payload: &[u8], house: &mut House) {
        if let Some(peer) = self.peers.get_mut(id)
            && let Some(datagram) = self.ciphers.seal(peer.slot, payload)
        {
            peer.sent_at = self.now;
            transmit(&self.socket, datagram, peer.address, house);
        }
    }
}

fn transmit(socket: &Socket, datagram: &[u8], to: SocketAddr, house: &mut House) {
    house.counters.datagrams_sent += 1;
    house.counters.bytes_sent += datagram.len() as u64;
    socket.send(datagram, to);
}
