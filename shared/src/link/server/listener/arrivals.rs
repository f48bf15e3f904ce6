//! What the server does with each datagram that reaches it.

use std::time::Duration;

use super::{Listener, transmit};
use crate::link::Farewell;
use crate::link::connection::Connection;
use crate::link::connectionless::{self, Answer, Nonce, Question};
use crate::link::frames::Frame;
use crate::link::keys::{self, NetcodeKind};
use crate::link::proof::{self, Role};
use crate::link::server::peer::{Peer, PeerState};
use crate::link::server::rate_limit::{Rate, TokenBucket};
use crate::link::server::socket::Path;
use crate::link::server::{ConnectionId, ServerEvent, ServerState, handshake};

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

impl Listener {
    pub(super) fn take_datagram(
        &mut self,
        datagram: &mut [u8],
        path: Path,
        server: &mut ServerState,
    ) {
        server.counters.datagrams_received += 1;
        server.counters.bytes_received += datagram.len() as u64;
        let outcome = if connectionless::is_connectionless(datagram) {
            self.take_question(datagram, path, server)
        } else {
            self.take_encrypted(datagram, path, server)
        };
        match outcome {
            Ok(()) => {}
            Err(Rejection::Bad) => server.counters.bad_packets += 1,
            Err(Rejection::TooFast) => server.counters.rate_limited_packets += 1,
        }
    }

    fn take_question(&mut self, datagram: &[u8], path: Path, server: &mut ServerState) -> Outcome {
        if !self.handshake.may_ask(path.remote, self.now) {
            return Err(Rejection::TooFast);
        }
        let (nonce, question) = connectionless::read(datagram).ok_or(Rejection::Bad)?;
        let answer = match question {
            Question::Status => self.handshake.status_datagram(nonce, server),
            Question::Hello {
                protocol,
                has_password,
            } => match handshake::check_hello(protocol, has_password, server) {
                Ok(()) => Answer::Cookie {
                    cookie: self.handshake.cookie(path.remote, nonce, self.now),
                    has_password: server.settings.password.is_some(),
                }
                .to_datagram(nonce),
                Err(farewell) => {
                    server.counters.refused_joins += 1;
                    Answer::Refusal(farewell).to_datagram(nonce)
                }
            },
            Question::Connect { cookie, share }
                if self
                    .handshake
                    .is_fresh(cookie, path.remote, nonce, self.now) =>
            {
                return self.take_connect(path, nonce, &share, datagram, server);
            }
            Question::Connect { .. } => return Err(Rejection::Bad),
            Question::GiveUp => {
                self.take_giving_up(path, nonce, server);
                return Ok(());
            }
        };
        // The sender is unverified, so it may be a victim's address on a forged datagram.
        if answer.len() > datagram.len() {
            return Err(Rejection::Bad);
        }
        transmit(&self.transport, &answer, path, server);
        Ok(())
    }

    fn take_connect(
        &mut self,
        path: Path,
        nonce: Nonce,
        share: &[u8],
        request: &[u8],
        server: &mut ServerState,
    ) -> Outcome {
        let may_have_key = connectionless::extension(request).is_some();
        let answer = match self.peers.at(path.remote) {
            Some((_, peer)) => match &peer.state {
                PeerState::Offered(offer) if peer.nonce == nonce => offer.clone(),
                // A late copy or a replay, or a new client on the port of one not yet forgotten.
                _ => Answer::Busy.to_datagram(nonce),
            },
            None => match self.handshake.check_connect(
                path.remote,
                may_have_key,
                &self.peers,
                server,
                self.now,
            ) {
                Ok(()) => self
                    .make_offer(path, nonce, share, request, server)
                    .ok_or(Rejection::Bad)?,
                Err(answer) => {
                    server.counters.refused_joins += u64::from(*answer != Answer::Busy);
                    answer.to_datagram(nonce)
                }
            },
        };
        transmit(&self.transport, &answer, path, server);
        Ok(())
    }

    fn make_offer(
        &mut self,
        path: Path,
        nonce: Nonce,
        share: &[u8],
        request: &[u8],
        server: &mut ServerState,
    ) -> Option<Vec<u8>> {
        let (share, session) = keys::answer(server.settings.password.as_ref(), share)?;
        let terms =
            (server.offer).meet(connectionless::read_extension(request).unwrap_or_default());
        let settlement = match connectionless::extension(request) {
            Some(offered) => Some(proof::settle(
                &session,
                offered,
                terms,
                server.key.as_ref(),
            )?),
            None => None,
        };
        let id = server.new_id();
        let admission = self.challenges.pose(id)?;
        let sealed = admission.seal(&session)?;
        let answer = Answer::Offer { share, sealed };
        let (offer, transcript) = match settlement {
            Some((sealed, transcript)) => (answer.with_extension(nonce, &sealed), Some(transcript)),
            None => (answer.to_datagram(nonce), None),
        };
        let peer = Peer {
            path,
            address: path.remote.address(),
            nonce,
            state: PeerState::Offered(offer.clone()),
            transcript,
            key: None,
            acceptance: Vec::new(),
            connection: Connection::new(Role::Server, &admission, terms, self.now),
            bucket: TokenBucket::default(),
            is_confirmed: false,
            requested_at: self.now,
            heard_at: self.now,
            sent_at: self.now,
        };
        self.peers.insert(id, peer);
        Some(offer)
    }

    fn take_giving_up(&mut self, path: Path, nonce: Nonce, server: &mut ServerState) {
        if let Some((id, peer)) = self.peers.at(path.remote)
            && peer.nonce == nonce
            && matches!(peer.state, PeerState::Offered(_))
        {
            server.counters.wrong_passwords += 1;
            let address = peer.address.map(tracing::field::display);
            tracing::debug!(address, "wrong password");
            self.remove(id, ServerEvent::Left, server);
        }
    }

    fn take_encrypted(
        &mut self,
        datagram: &mut [u8],
        path: Path,
        server: &mut ServerState,
    ) -> Outcome {
        let kind = NetcodeKind::of(datagram).ok_or(Rejection::Bad)?;
        let Some((id, peer)) = self.peers.at(path.remote) else {
            // A goodbye comes in several copies, and the first one closed the connection.
            return (kind == NetcodeKind::Goodbye)
                .then_some(())
                .ok_or(Rejection::Bad);
        };
        if kind == NetcodeKind::Response && !peer.acceptance.is_empty() {
            if peer.acceptance.len() > datagram.len()
                || !self.handshake.may_ask(path.remote, self.now)
            {
                return Err(Rejection::TooFast);
            }
            transmit(&self.transport, &peer.acceptance, path, server);
            return Ok(());
        }
        match (&peer.state, kind) {
            (PeerState::Offered(_), NetcodeKind::Response) => {
                peer.acceptance = self.challenges.check(id, datagram).ok_or(Rejection::Bad)?;
                transmit(&self.transport, &peer.acceptance, path, server);
                self.handshake.refund_guess(peer.path.remote.origin());
                peer.state = PeerState::Accepted;
                peer.heard_at = self.now;
            }
            (PeerState::Offered(_), _) => return Err(Rejection::Bad),
            (_, NetcodeKind::Goodbye) => {
                peer.connection.open(datagram).ok_or(Rejection::Bad)?;
                self.remove(id, ServerEvent::Left, server);
            }
            (_, NetcodeKind::Payload) => {
                let payload = peer.connection.open(datagram).ok_or(Rejection::Bad)?;
                // Charged only once it is known to be theirs, or a forger could spend their bucket.
                if !peer.bucket.spend(CLIENT_DATAGRAMS, self.now) {
                    return Err(Rejection::TooFast);
                }
                if matches!(peer.state, PeerState::Leaving { .. }) {
                    return Ok(());
                }
                let frames = peer.connection.read(payload).ok_or(Rejection::Bad)?;
                peer.heard_at = self.now;
                if matches!(peer.state, PeerState::Accepted) {
                    self.admit(id, &frames, server);
                }
                self.take_frames(id, &frames)?;
            }
            _ => return Err(Rejection::Bad),
        }
        Ok(())
    }

    /// Joins an accepted peer or turns it away, if its first payload says who it is.
    fn admit(&mut self, id: ConnectionId, frames: &[Frame], server: &mut ServerState) {
        let Some(peer) = self.peers.get_mut(id) else {
            return;
        };
        let key = match (&peer.transcript, frames.first()) {
            (None, _) => Ok(None),
            (Some(transcript), Some(Frame::Proof(proof))) => transcript.check(Role::Client, proof),
            // The second payload of a long flush has overtaken the first.
            (Some(_), Some(_)) => return,
            // It takes us for the first release, so our extension was cut off on the way.
            (Some(_), None) => Err(proof::Tampered),
        };
        let verdict = key.map_err(|_| Farewell::tampered()).and_then(|key| {
            peer.key = key;
            server.access.check_newcomer(peer.caller())
        });
        match verdict {
            Ok(()) => {
                peer.state = PeerState::Joined;
                server.events.push_back(ServerEvent::Connected(id));
            }
            Err(farewell) => {
                server.counters.refused_joins += 1;
                let key = peer.key.map(tracing::field::display);
                tracing::debug!(key, "turned away: {farewell}");
                self.dismiss(id, &farewell, server);
            }
        }
    }

    fn take_frames(&mut self, id: ConnectionId, frames: &[Frame]) -> Outcome {
        let now = self.now;
        let Some(peer) = self.joined(id) else {
            return Ok(());
        };
        frames
            .iter()
            .for_each(|frame| peer.connection.take(frame, now));
        if peer.connection.is_broken() {
            self.timeouts_due = now;
        }
        self.heard.push(id);
        match frames
            .iter()
            .any(|frame| matches!(frame, Frame::Farewell(_)))
        {
            true => Err(Rejection::Bad),
            false => Ok(()),
        }
    }
}
