//! What the server does with each datagram that reaches it.

use std::net::SocketAddr;
use std::time::Duration;

use super::{Port, transmit};
use crate::link::frames::{Frame, Inspector};
use crate::link::greeting::{self, Answer, Nonce, Question};
use crate::link::keys::{self, NetcodeKind};
use crate::link::server::budget::{Budget, Rate};
use crate::link::server::ciphers::Opened;
use crate::link::server::peer::{Peer, Stage};
use crate::link::server::{House, ServerEvent, door};
use crate::link::{Origin, address};

/// Datagrams from a joined client, which sends sixty a second at most.
const CLIENT_DATAGRAMS: Rate = Rate {
    interval: Duration::from_millis(5),
    burst: 400,
};

enum Rejection {
    Bad,
    TooFast,
}

type Outcome = Result<(), Rejection>;

impl Port {
    pub(super) fn take_datagram(
        &mut self,
        datagram: &mut [u8],
        from: SocketAddr,
        house: &mut House,
    ) {
        house.counters.datagrams_received += 1;
        house.counters.bytes_received += datagram.len() as u64;
        let outcome = if greeting::is_greeting(datagram) {
            self.take_greeting(datagram, from, house)
        } else {
            self.take_encrypted(datagram, from, house)
        };
        match outcome {
            Ok(()) => {}
            Err(Rejection::Bad) => house.counters.bad_packets += 1,
            Err(Rejection::TooFast) => house.counters.rate_limited_packets += 1,
        }
    }

    fn take_greeting(&mut self, datagram: &[u8], from: SocketAddr, house: &mut House) -> Outcome {
        if !self.door.may_greet(from, self.now) {
            return Err(Rejection::TooFast);
        }
        let (nonce, question) = greeting::read(datagram).ok_or(Rejection::Bad)?;
        let answer = match question {
            Question::Status => self.door.status(house),
            Question::Hello {
                protocol,
                has_password,
            } => match door::judge_hello(protocol, has_password, house) {
                Ok(()) => Answer::Cookie {
                    cookie: self.door.cookie(from, nonce, self.now),
                    has_password: house.settings.password.is_some(),
                },
                Err(farewell) => {
                    house.counters.refused_joins += 1;
                    Answer::Refusal(farewell)
                }
            },
            Question::Knock { cookie, share }
                if self.door.is_fresh(cookie, from, nonce, self.now) =>
            {
                return self.take_knock(from, nonce, &share, house);
            }
            Question::Knock { .. } => return Err(Rejection::Bad),
            Question::GiveUp => {
                self.take_giving_up(from, nonce, house);
                return Ok(());
            }
        };
        let answer = answer.to_datagram(nonce);
        // The sender is unverified, so it may be a victim's address on a forged datagram.
        if answer.len() > datagram.len() {
            return Err(Rejection::Bad);
        }
        transmit(&self.socket, &answer, from, house);
        Ok(())
    }

    fn take_knock(
        &mut self,
        from: SocketAddr,
        nonce: Nonce,
        share: &[u8],
        house: &mut House,
    ) -> Outcome {
        let origin = Origin::of(from.ip());
        let answer = match self.peers.at(from) {
            Some((_, peer)) => match &peer.stage {
                Stage::Offered(offer) if peer.nonce == nonce => offer.clone(),
                // A late copy or a replay, or a new client on the port of one not yet forgotten.
                _ => Answer::Busy.to_datagram(nonce),
            },
            None => match self.door.judge_knock(origin, &self.peers, house, self.now) {
                Ok(()) => self
                    .make_offer(from, nonce, share, house)
                    .ok_or(Rejection::Bad)?,
                Err(answer) => {
                    house.counters.refused_joins += u64::from(*answer != Answer::Busy);
                    answer.to_datagram(nonce)
                }
            },
        };
        transmit(&self.socket, &answer, from, house);
        Ok(())
    }

    fn make_offer(
        &mut self,
        address: SocketAddr,
        nonce: Nonce,
        share: &[u8],
        house: &mut House,
    ) -> Option<Vec<u8>> {
        let id = house.new_id();
        let (slot, admission) = self.ciphers.admit(id)?;
        let Some((share, sealed)) = keys::seal(house.settings.password.as_ref(), share, &admission)
        else {
            self.ciphers.release(slot);
            return None;
        };
        let offer = Answer::Offer { share, sealed }.to_datagram(nonce);
        let peer = Peer {
            address,
            nonce,
            slot,
            stage: Stage::Offered(offer.clone()),
            welcome: Vec::new(),
            inspector: Inspector::default(),
            budget: Budget::default(),
            is_confirmed: false,
            knocked_at: self.now,
            heard_at: self.now,
            sent_at: self.now,
        };
        self.peers.insert(id, peer);
        Some(offer)
    }

    fn take_giving_up(&mut self, from: SocketAddr, nonce: Nonce, house: &mut House) {
        if let Some((id, peer)) = self.peers.at(from)
            && peer.nonce == nonce
            && matches!(peer.stage, Stage::Offered(_))
        {
            house.counters.wrong_passwords += 1;
            tracing::debug!(address = %address::canonical(from), "wrong password");
            self.remove(id, ServerEvent::Left, house);
        }
    }

    fn take_encrypted(
        &mut self,
        datagram: &mut [u8],
        from: SocketAddr,
        house: &mut House,
    ) -> Outcome {
        let kind = NetcodeKind::of(datagram).ok_or(Rejection::Bad)?;
        let Some((id, peer)) = self.peers.at(from) else {
            // A goodbye comes in several copies, and the first one closed the connection.
            return (kind == NetcodeKind::Goodbye)
                .then_some(())
                .ok_or(Rejection::Bad);
        };
        if kind == NetcodeKind::Response && !peer.welcome.is_empty() {
            if peer.welcome.len() > datagram.len() || !self.door.may_greet(from, self.now) {
                return Err(Rejection::TooFast);
            }
            transmit(&self.socket, &peer.welcome, from, house);
            return Ok(());
        }
        let opened = self.ciphers.open(peer.slot, datagram);
        match opened.ok_or(Rejection::Bad)? {
            Opened::Goodbye => self.remove(id, ServerEvent::Left, house),
            Opened::Welcome(welcome) => {
                transmit(&self.socket, &welcome, from, house);
                self.door.refund_guess(peer.origin());
                peer.welcome = welcome;
                peer.stage = Stage::Welcomed;
                peer.heard_at = self.now;
            }
            Opened::Payload(payload) => {
                // Charged only once it is known to be theirs, or a forger could spend their budget.
                if !peer.budget.spend(CLIENT_DATAGRAMS, self.now) {
                    return Err(Rejection::TooFast);
                }
                if matches!(peer.stage, Stage::Welcomed) {
                    peer.stage = Stage::Joined;
                    self.renet.add_connection(id.0);
                    house.events.push_back(ServerEvent::Connected(id));
                }
                if !self.renet.is_connected(id.0) {
                    return Ok(());
                }
                for frame in peer.inspector.open(payload).ok_or(Rejection::Bad)? {
                    let Frame::Renet(packet) = frame else {
                        return Err(Rejection::Bad);
                    };
                    let taken = self.renet.process_packet_from(packet, id.0);
                    taken.map_err(|_| Rejection::Bad)?;
                }
                peer.heard_at = self.now;
            }
        }
        Ok(())
    }
}
