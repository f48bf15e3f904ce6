//! A client's side of the handshake, and of the connection that follows.

use std::mem;
use std::net::SocketAddr;
use std::time::Duration;

use super::trust::Trust;
use super::wire::Wire;
use super::{Destination, Dial, LinkStats};
use crate::link::address::Lookup;
use crate::link::connection::Connection;
use crate::link::connectionless::{self, Answer, Nonce, Question};
use crate::link::frames::{self, Frame};
use crate::link::invite::Call;
use crate::link::keys::{Admission, Exchange, NetcodeKind, SessionKey};
use crate::link::proof::{Role, Settlement, Tampered};
use crate::link::terms::Terms;
use crate::link::{
    Bytes, Channel, DatagramSize, Ending, Farewell, HEARTBEAT, Invitation, InviteError,
    PROTOCOL_VERSION, Password, REPEAT_INTERVAL, SILENCE_LIMIT,
};
use crate::text::Sentence;

/// How long a server may keep saying that it is busy.
const LONGEST_HANDSHAKE: Duration = Duration::from_secs(15);

enum Step {
    Resolving(Lookup),
    Calling(Result<Call, InviteError>),
    Hello,
    Connecting {
        exchange: Exchange,
        ignores_password: bool,
    },
    /// Answering netcode's challenge.
    Keyed(Box<Connection>),
    Connected(Box<Connection>),
}

/// One try at connecting, and the connection that it becomes.
struct Attempt {
    step: Step,
    nonce: Nonce,
    /// The step of the handshake that is repeated until it is answered.
    repeating: Vec<u8>,
    /// The frame that goes with all that is sent, until the server is heard to have had it.
    proof: Option<Vec<u8>>,
    started_at: Duration,
    heard_at: Duration,
    sent_at: Duration,
}

pub(super) struct Remote {
    to: Destination,
    password: Option<Password>,
    pub(super) offer: Terms,
    pub(super) trust: Trust,
    pub(super) wire: Wire,
    attempt: Attempt,
}

impl Step {
    fn connection(&self) -> Option<&Connection> {
        match self {
            Step::Keyed(connection) | Step::Connected(connection) => Some(connection),
            Step::Resolving(_) | Step::Calling(_) | Step::Hello | Step::Connecting { .. } => None,
        }
    }

    fn connection_mut(&mut self) -> Option<&mut Connection> {
        match self {
            Step::Keyed(connection) | Step::Connected(connection) => Some(connection),
            Step::Resolving(_) | Step::Calling(_) | Step::Hello | Step::Connecting { .. } => None,
        }
    }
}

impl Attempt {
    fn start(to: &Destination, wire: &mut Wire) -> Attempt {
        wire.close();
        let step = match to {
            Destination::Host(text) if Invitation::is_meant_by(text) => {
                Step::Calling(text.parse().and_then(Call::start))
            }
            Destination::Host(host) => Step::Resolving(Lookup::start(host)),
            Destination::Memory(network) => {
                wire.open_in_memory(network);
                Step::Hello
            }
        };
        Attempt {
            step,
            nonce: renetcode::generate_random_bytes(),
            repeating: Vec::new(),
            proof: None,
            started_at: wire.now,
            heard_at: wire.now,
            sent_at: wire.now,
        }
    }
}

impl Remote {
    pub(super) fn new(dial: Dial) -> Remote {
        let mut wire = Wire::new(dial.conditions, dial.seed);
        Remote {
            attempt: Attempt::start(&dial.to, &mut wire),
            to: dial.to,
            password: dial.password,
            offer: Terms::default(),
            trust: Trust::default(),
            wire,
        }
    }

    pub(super) fn restart(&mut self) {
        self.attempt = Attempt::start(&self.to, &mut self.wire);
    }

    pub(super) fn terms(&self) -> Terms {
        (self.attempt.step.connection()).map_or_else(Terms::default, Connection::terms)
    }

    pub(super) fn set_datagram_size(&mut self, size: DatagramSize) {
        self.offer.datagram_size = size;
        if let Some(connection) = self.attempt.step.connection_mut() {
            connection.terms_mut().datagram_size = size;
        }
    }

    pub(super) fn is_connected(&self) -> bool {
        matches!(self.attempt.step, Step::Connected(_))
    }

    pub(super) fn update(&mut self, elapsed: Duration) -> Result<(), Ending> {
        self.wire.update(elapsed);
        self.begin_when_resolved()?;
        while let Some((route, mut datagram)) = self.wire.receive() {
            match connectionless::read(&datagram) {
                Some((nonce, answer)) if nonce == self.attempt.nonce && !self.is_connected() => {
                    self.take_answer(answer, &datagram, route)?;
                }
                _ => self.take_encrypted(&mut datagram)?,
            }
        }
        self.check_timeouts()?;
        let quiet = self.wire.now - self.attempt.sent_at;
        if self.is_connected() {
            if quiet >= HEARTBEAT {
                self.flush_or_heartbeat();
            }
        } else if quiet >= REPEAT_INTERVAL {
            self.repeat(self.attempt.repeating.clone());
        }
        Ok(())
    }

    pub(super) fn send(&mut self, channel: Channel, message: Bytes) {
        if let Some(connection) = self.attempt.step.connection_mut() {
            connection.send(channel, message);
        }
    }

    pub(super) fn receive(&mut self, channel: Channel) -> Option<Bytes> {
        self.attempt.step.connection_mut()?.receive(channel)
    }

    pub(super) fn flush(&mut self) {
        if let Step::Connected(connection) = &mut self.attempt.step {
            let frames = connection.flush(self.wire.now);
            if !frames.is_empty() {
                self.send_frames(frames);
            }
        }
    }

    pub(super) fn say_goodbye(&mut self) {
        self.flush();
        if let Some(connection) = self.attempt.step.connection_mut() {
            let mut datagram = Vec::new();
            connection.seal(NetcodeKind::Goodbye, &[], &mut datagram);
            self.wire.send_last(&datagram);
        }
    }

    pub(super) fn silence(&self) -> Duration {
        self.wire.now - self.attempt.heard_at
    }

    pub(super) fn stats(&self) -> LinkStats {
        let connection = self.attempt.step.connection();
        LinkStats {
            round_trip: connection.map_or(Duration::ZERO, Connection::round_trip),
            loss: connection.map_or(0.0, Connection::loss),
            sent: self.wire.sent,
            received: self.wire.received,
        }
    }

    fn begin_when_resolved(&mut self) -> Result<(), Ending> {
        if let Step::Resolving(lookup) = &self.attempt.step
            && let Some(addresses) = lookup.result()
        {
            self.wire.open(&addresses?)?;
            self.attempt.step = Step::Hello;
        }
        if let Step::Calling(call) = &mut self.attempt.step
            && let Some(tunnel) = call.as_mut().map_err(|error| error.clone())?.take_outcome()
        {
            self.wire.open_tunnel(tunnel?);
            self.set_datagram_size(self.offer.datagram_size.min(DatagramSize::INVITED));
            self.attempt.step = Step::Hello;
        }
        if matches!(self.attempt.step, Step::Hello) && self.attempt.repeating.is_empty() {
            // Time spent before the hello, on loading for example, must not count as silence.
            self.attempt.started_at = self.wire.now;
            self.attempt.heard_at = self.wire.now;
            let hello = Question::Hello {
                protocol: PROTOCOL_VERSION,
                has_password: self.password.is_some(),
            };
            self.repeat(hello.to_datagram(self.attempt.nonce));
        }
        Ok(())
    }

    fn take_answer(
        &mut self,
        answer: Answer,
        datagram: &[u8],
        route: SocketAddr,
    ) -> Result<(), Ending> {
        self.attempt.heard_at = self.wire.now;
        match (mem::replace(&mut self.attempt.step, Step::Hello), answer) {
            (_, Answer::Refusal(farewell)) => return Err(Ending::Told(farewell)),
            (
                Step::Hello,
                Answer::Cookie {
                    cookie,
                    has_password,
                },
            ) => {
                self.wire.settle_on(route);
                let (exchange, share) =
                    Exchange::start(self.password.as_ref().filter(|_| has_password));
                self.attempt.step = Step::Connecting {
                    exchange,
                    ignores_password: self.password.is_some() && !has_password,
                };
                let connect = Question::Connect { cookie, share };
                self.repeat(connect.with_extension(self.attempt.nonce, &self.offer));
            }
            (
                Step::Connecting {
                    exchange,
                    ignores_password,
                },
                Answer::Offer { share, sealed },
            ) => {
                let opened = exchange
                    .finish(&share)
                    .and_then(|session| Some((Admission::open(&session, &sealed)?, session)));
                let Some((admission, session)) = opened else {
                    self.wire
                        .send_last(&Question::GiveUp.to_datagram(self.attempt.nonce));
                    return Err(Ending::Told(Farewell::WrongPassword));
                };
                let terms = self.settle(&session, datagram, ignores_password)?;
                let connection = Connection::new(Role::Client, &admission, terms, self.wire.now);
                self.repeat(admission.response().ok_or(Ending::Tampered)?);
                self.attempt.step = Step::Keyed(Box::new(connection));
            }
            (step, _) => self.attempt.step = step,
        }
        Ok(())
    }

    /// Takes the terms and the server's key from its offer. The first release gives neither.
    fn settle(
        &mut self,
        session: &SessionKey,
        offer: &[u8],
        ignores_password: bool,
    ) -> Result<Terms, Ending> {
        let offered = connectionless::extension(&self.attempt.repeating).unwrap_or_default();
        let settlement = connectionless::read_extension::<Vec<u8>>(offer)
            .map(|sealed| Settlement::open(session, offered, &sealed))
            .transpose()
            .map_err(|Tampered| Ending::Tampered)?;
        let server_key = settlement.as_ref().and_then(|settled| settled.server_key);
        self.trust.accept(server_key, ignores_password)?;
        let mut terms = Terms::default();
        if let Some(settled) = settlement {
            let proof = (settled.transcript).prove(Role::Client, self.trust.own_key.as_ref());
            self.attempt.proof = Some(frames::proof_frame(&proof));
            terms = settled.terms;
        }
        Ok(self.offer.meet(terms))
    }

    fn take_encrypted(&mut self, datagram: &mut [u8]) -> Result<(), Ending> {
        match NetcodeKind::of(datagram) {
            Some(NetcodeKind::Accepted) => self.take_acceptance(datagram),
            Some(NetcodeKind::Payload) => return self.take_payload(datagram),
            _ => {}
        }
        Ok(())
    }

    fn take_acceptance(&mut self, datagram: &mut [u8]) {
        if let Step::Keyed(connection) = &mut self.attempt.step
            && connection.open(datagram).is_some()
            && let Step::Keyed(connection) = mem::replace(&mut self.attempt.step, Step::Hello)
        {
            self.attempt.step = Step::Connected(connection);
            self.attempt.heard_at = self.wire.now;
            // The server counts us as connected from our first payload.
            self.send_frames(Vec::new());
        }
    }

    fn take_payload(&mut self, datagram: &mut [u8]) -> Result<(), Ending> {
        let Step::Connected(connection) = &mut self.attempt.step else {
            return Ok(());
        };
        let Some(frames) = (connection.open(datagram)).and_then(|payload| connection.read(payload))
        else {
            return Ok(());
        };
        self.attempt.heard_at = self.wire.now;
        self.attempt.proof = None;
        for frame in frames {
            if let Frame::Farewell(farewell) = frame {
                self.say_goodbye();
                return Err(Ending::Told(farewell));
            }
            connection.take(&frame, self.wire.now);
        }
        Ok(())
    }

    fn check_timeouts(&self) -> Result<(), Ending> {
        // A call keeps its own time.
        if matches!(self.attempt.step, Step::Calling(_)) {
            return Ok(());
        }
        let is_silent = self.silence() >= SILENCE_LIMIT;
        if let Step::Connected(connection) = &self.attempt.step {
            let is_lost = is_silent || connection.is_broken();
            return if is_lost { Err(Ending::Lost) } else { Ok(()) };
        }
        if !is_silent && self.wire.now - self.attempt.started_at < LONGEST_HANDSHAKE {
            return Ok(());
        }
        let host = Sentence::new(match &self.to {
            Destination::Host(host) => host,
            Destination::Memory(_) => "the simulated address",
        });
        Err(match self.attempt.step {
            Step::Resolving(_) => Ending::UnknownHost { host },
            _ if self.wire.routing().is_some() => InviteError::HostGone.into(),
            _ => Ending::NoAnswer { host },
        })
    }

    fn repeat(&mut self, datagram: Vec<u8>) {
        self.wire.send(&datagram);
        self.attempt.repeating = datagram;
        self.attempt.sent_at = self.wire.now;
    }

    fn flush_or_heartbeat(&mut self) {
        self.flush();
        if self.attempt.sent_at < self.wire.now {
            self.send_frames(Vec::new());
        }
    }

    /// With no frames, it sends an empty payload.
    fn send_frames(&mut self, mut frames: Vec<Vec<u8>>) {
        let Step::Connected(connection) = &mut self.attempt.step else {
            return;
        };
        frames.splice(..0, self.attempt.proof.clone());
        let payloads = match frames.is_empty() {
            true => vec![Vec::new()],
            false => connection.bundle(&frames),
        };
        for payload in payloads {
            let mut datagram = Vec::new();
            connection.seal(NetcodeKind::Payload, &payload, &mut datagram);
            self.wire.send(&datagram);
        }
        self.attempt.sent_at = self.wire.now;
    }
}
