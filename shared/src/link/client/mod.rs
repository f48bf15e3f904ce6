//! A client's end of a link.

mod remote;
mod trust;
mod wire;

use std::time::Duration;

use self::remote::Remote;
use super::local::LocalEnd;
use super::{Bytes, Channel, Conditions, DatagramSize, Ending, MemoryNetwork, Password, Routing};
use crate::key::{PublicKey, SecretKey};
use crate::protocol::Protocol;

#[derive(Clone, Debug)]
pub enum Destination {
    /// `HOST[:PORT]`, by name or address, or an [`Invitation`](super::Invitation).
    Host(String),
    Memory(MemoryNetwork),
}

/// How to reach a server.
#[derive(Clone, Debug)]
pub struct Dial {
    pub to: Destination,
    pub password: Option<Password>,
    /// Simulated in both directions, on top of whatever the real network does.
    pub conditions: Conditions,
    /// Of the simulated conditions.
    pub seed: u64,
}

impl Dial {
    pub fn host(host: impl Into<String>) -> Dial {
        Dial::plain(Destination::Host(host.into()))
    }

    pub fn memory(network: &MemoryNetwork) -> Dial {
        Dial::plain(Destination::Memory(network.clone()))
    }

    fn plain(to: Destination) -> Dial {
        Dial {
            to,
            password: None,
            conditions: Conditions::PERFECT,
            seed: 0,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkState {
    Connecting,
    Connected,
    Closed(Ending),
}

/// Traffic so far, IP and UDP headers included, with what a simulated link went on to lose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Volume {
    pub datagrams: u64,
    pub bytes: u64,
}

/// All zero on a local link.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LinkStats {
    pub round_trip: Duration,
    /// The share of recent packets that the server never acknowledged.
    pub loss: f32,
    pub sent: Volume,
    pub received: Volume,
}

pub struct ClientLink {
    transport: Transport,
    state: LinkState,
}

enum Transport {
    Local(LocalEnd),
    Remote(Box<Remote>),
}

impl ClientLink {
    /// Starts to connect. Whatever goes wrong shows in [`ClientLink::state`].
    pub fn dial(dial: Dial) -> ClientLink {
        ClientLink {
            transport: Transport::Remote(Box::new(Remote::new(dial))),
            state: LinkState::Connecting,
        }
    }

    /// With no server at its other end, for a session that is fed from a replay.
    pub(crate) fn unconnected() -> ClientLink {
        let [end, _] = LocalEnd::pair();
        ClientLink::local(end)
    }

    pub(super) fn local(end: LocalEnd) -> ClientLink {
        ClientLink {
            transport: Transport::Local(end),
            state: LinkState::Connected,
        }
    }

    /// Names the newest protocol in which the caller can speak. It is protocol 1 until this is
    /// called, which must be before the link is first updated or sent on.
    pub fn offer_protocol(&mut self, newest: Protocol) {
        match &mut self.transport {
            Transport::Local(end) => end.offer_protocol(newest),
            Transport::Remote(remote) => remote.offer.protocol = newest,
        }
    }

    /// Proves `key` to the server. Like the next two, it must come before the first update.
    pub fn identify(&mut self, key: SecretKey) {
        match &mut self.transport {
            Transport::Local(end) => end.set_key(key.public()),
            Transport::Remote(remote) => remote.trust.own_key = Some(key),
        }
    }

    /// Ends the link, before anything of the player is sent, unless the server proves `key`.
    pub fn expect_server_key(&mut self, key: PublicKey) {
        if let Transport::Remote(remote) = &mut self.transport {
            remote.trust.server_key = Some(key);
        }
    }

    /// Ends the link if it has a password and the server asks for none.
    pub fn insist_on_password(&mut self) {
        if let Transport::Remote(remote) = &mut self.transport {
            remote.trust.insists_on_password = true;
        }
    }

    /// The key that the server has proved, or is expected to. Each [`Self::redial`] holds it to that.
    pub fn server_key(&self) -> Option<PublicKey> {
        match &self.transport {
            Transport::Local(_) => None,
            Transport::Remote(remote) => remote.trust.server_key,
        }
    }

    /// The protocol that was agreed on. It may change with each [`Self::redial`].
    pub fn protocol(&self) -> Protocol {
        match &self.transport {
            Transport::Local(end) => end.protocol(),
            Transport::Remote(remote) => remote.terms().protocol,
        }
    }

    /// Sets the size of the datagrams that this end sends. The next handshake tells the server,
    /// which then keeps to it too.
    pub fn set_datagram_size(&mut self, size: DatagramSize) {
        if let Transport::Remote(remote) = &mut self.transport {
            remote.set_datagram_size(size);
        }
    }

    /// Starts afresh from a new port. Messages under way are lost; the counters go on.
    pub fn redial(&mut self) {
        if let Transport::Remote(remote) = &mut self.transport {
            remote.restart();
            self.state = LinkState::Connecting;
        }
    }

    /// Lets time pass, and takes in what has arrived.
    pub fn update(&mut self, elapsed: Duration) {
        if matches!(self.state, LinkState::Closed(_)) {
            return;
        }
        self.state = match &mut self.transport {
            Transport::Local(end) => end.ending().map_or(LinkState::Connected, LinkState::Closed),
            Transport::Remote(remote) => match remote.update(elapsed) {
                Ok(()) if remote.is_connected() => LinkState::Connected,
                Ok(()) => LinkState::Connecting,
                Err(ending) => LinkState::Closed(ending),
            },
        };
    }

    pub fn state(&self) -> &LinkState {
        &self.state
    }

    pub fn is_local(&self) -> bool {
        matches!(self.transport, Transport::Local(_))
    }

    /// `None` unless the link was made by invitation.
    pub fn routing(&self) -> Option<Routing> {
        match &self.transport {
            Transport::Local(_) => None,
            Transport::Remote(remote) => remote.wire.routing(),
        }
    }

    /// Queues a message, which must not be empty, for the next flush. Only while connected.
    pub fn send(&mut self, channel: Channel, message: impl Into<Bytes>) {
        if self.state != LinkState::Connected {
            return;
        }
        match &mut self.transport {
            Transport::Local(end) => end.send(channel, message.into()),
            Transport::Remote(remote) => remote.send(channel, message.into()),
        }
    }

    pub fn receive(&mut self, channel: Channel) -> Option<Bytes> {
        match &mut self.transport {
            Transport::Local(end) => end.receive(channel),
            Transport::Remote(remote) => remote.receive(channel),
        }
    }

    /// Puts queued messages and acknowledgements on the wire. Call it at a fixed rate.
    pub fn flush(&mut self) {
        if let (Transport::Remote(remote), LinkState::Connected) =
            (&mut self.transport, &self.state)
        {
            remote.flush();
        }
    }

    /// Says goodbye. A remote link that is only dropped looks to the server like a crash.
    pub fn close(&mut self) {
        if matches!(self.state, LinkState::Closed(_)) {
            return;
        }
        match &mut self.transport {
            Transport::Local(end) => end.close(Ending::Left),
            Transport::Remote(remote) => remote.say_goodbye(),
        }
        self.state = LinkState::Closed(Ending::Left);
    }

    /// The time since the server was last heard.
    pub fn silence(&self) -> Duration {
        match &self.transport {
            Transport::Local(_) => Duration::ZERO,
            Transport::Remote(remote) => remote.silence(),
        }
    }

    pub fn stats(&self) -> LinkStats {
        match &self.transport {
            Transport::Local(_) => LinkStats::default(),
            Transport::Remote(remote) => remote.stats(),
        }
    }

    pub fn set_conditions(&mut self, conditions: Conditions) {
        if let Transport::Remote(remote) = &mut self.transport {
            remote.wire.conditions = conditions;
        }
    }

    /// Moves to another port without telling the server, as a forgetful router would.
    pub fn change_address(&mut self) {
        if let Transport::Remote(remote) = &mut self.transport {
            remote.wire.change_address();
        }
    }
}
