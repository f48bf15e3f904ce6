//! A server's end of all its links.

mod challenge;
mod handshake;
mod listener;
mod outbox;
mod peer;
mod rate_limit;
mod sender;
mod socket;
mod transport;

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::thread;
use std::time::Duration;

use self::listener::Listener;
pub use self::socket::ListenError;
use self::socket::ServerSocket;
use super::local::LocalEnd;
use super::terms::Terms;
use super::{
    AccessList, Bytes, Channel, ClientLink, DatagramSize, Ending, Exclusion, Farewell, InviteError,
    InviteStatus, MemoryNetwork, Origin, Password, Relay, Routing, ServerStatus,
};
use crate::key::{PublicKey, SecretKey};
use crate::protocol::Protocol;
use crate::text::Sentence;

/// Never reused while the server lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ServerEvent {
    Connected(ConnectionId),
    /// It said goodbye, or was dismissed.
    Left(ConnectionId),
    /// It fell silent, and may come back on a new connection.
    Lost(ConnectionId),
}

#[derive(Clone, Debug)]
pub struct LinkSettings {
    pub password: Option<Password>,
    /// Connections from one [`Origin`], half-joined ones included. Loopback is exempt.
    pub max_per_address: usize,
    /// How long a connection may last without being [confirmed](ServerLink::confirm).
    pub join_time_limit: Duration,
}

impl Default for LinkSettings {
    fn default() -> LinkSettings {
        LinkSettings {
            password: None,
            max_per_address: 16,
            join_time_limit: Duration::from_secs(10),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ban {
    pub origin: Origin,
    /// What the banned player is told.
    pub notice: Sentence,
}

/// Totals since the server started. Bytes are those inside UDP datagrams.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LinkCounters {
    pub datagrams_received: u64,
    pub datagrams_sent: u64,
    pub bytes_received: u64,
    pub bytes_sent: u64,
    /// Malformed, forged, duplicated, or from an address with no connection.
    pub bad_packets: u64,
    pub rate_limited_packets: u64,
    /// Properly encrypted, but not a message of the game.
    pub bad_messages: u64,
    pub refused_joins: u64,
    pub wrong_passwords: u64,
}

/// What outlasts any one listening socket.
#[derive(Default)]
struct ServerState {
    settings: LinkSettings,
    /// The most that a connection is granted.
    offer: Terms,
    status: ServerStatus,
    key: Option<SecretKey>,
    access: AccessList,
    is_shut: bool,
    events: VecDeque<ServerEvent>,
    counters: LinkCounters,
    connections_made: u64,
}

impl ServerState {
    fn new_id(&mut self) -> ConnectionId {
        self.connections_made += 1;
        ConnectionId(self.connections_made)
    }
}

pub struct ServerLink {
    state: ServerState,
    locals: BTreeMap<ConnectionId, LocalEnd>,
    listener: Option<Listener>,
}

impl ServerLink {
    pub fn new(settings: LinkSettings) -> ServerLink {
        ServerLink {
            state: ServerState {
                settings,
                ..ServerState::default()
            },
            locals: BTreeMap::new(),
            listener: None,
        }
    }

    /// Names the newest protocol in which the caller can speak to clients that connect from now on.
    /// It is protocol 1 until this is called.
    pub fn offer_protocol(&mut self, newest: Protocol) {
        self.state.offer.protocol = newest;
    }

    /// Proves `key` to clients that connect from now on.
    pub fn identify(&mut self, key: SecretKey) {
        self.state.key = Some(key);
    }

    /// The key that the server proves.
    pub fn own_key(&self) -> Option<PublicKey> {
        self.state.key.as_ref().map(SecretKey::public)
    }

    pub fn settings(&self) -> &LinkSettings {
        &self.state.settings
    }

    /// For connections from now on. Those that have been made stay, whatever their password was.
    pub fn set_settings(&mut self, settings: LinkSettings) {
        self.state.settings = settings;
    }

    pub fn connect_local(&mut self) -> ClientLink {
        let [ours, theirs] = LocalEnd::pair();
        ours.offer_protocol(self.state.offer.protocol);
        let id = self.state.new_id();
        self.locals.insert(id, ours);
        self.state.events.push_back(ServerEvent::Connected(id));
        ClientLink::local(theirs)
    }

    /// Returns the address that was bound, which matters when the port asked for is 0.
    pub fn listen(&mut self, address: SocketAddr) -> Result<SocketAddr, ListenError> {
        let (socket, bound) = ServerSocket::listen(address)?;
        self.open(socket);
        Ok(bound)
    }

    /// Listens as over UDP, handshake and encryption included, but with no real socket.
    pub fn listen_in_memory(&mut self) -> MemoryNetwork {
        let (network, socket) = MemoryNetwork::with_server();
        self.open(ServerSocket::Memory(socket));
        network
    }

    /// Lets guests in by invitation too, through `relay` or else the nearest public one. It lasts
    /// as long as the socket, and the [key](Self::identify) and the port decide what it says.
    pub fn invite(&mut self, relay: Option<Relay>) -> Result<(), InviteError> {
        let not_listening = || InviteError::NoNetwork("the server is not listening".into());
        (self.listener.as_mut().ok_or_else(not_listening)?).invite(relay, &self.state)
    }

    /// `None` until [`Self::invite`] is called.
    pub fn invite_status(&self) -> Option<InviteStatus> {
        self.listener.as_ref()?.invite_status()
    }

    /// `None` unless the client came by invitation.
    pub fn routing(&self, id: ConnectionId) -> Option<Routing> {
        self.listener.as_ref()?.routing(id)
    }

    /// Closes the socket and sends its clients away. Local ones play on.
    pub fn stop_listening(&mut self) {
        if let Some(listener) = self.listener.take() {
            listener.close(&mut self.state);
        }
    }

    /// Lets time pass, and takes in what has arrived.
    pub fn update(&mut self, elapsed: Duration) {
        self.locals.retain(|id, end| {
            let is_open = end.ending().is_none();
            if !is_open {
                self.state.events.push_back(ServerEvent::Left(*id));
            }
            is_open
        });
        if let Some(listener) = &mut self.listener {
            listener.update(elapsed, &mut self.state);
        }
    }

    /// Those who may have sent something by the latest update, in order.
    pub fn heard_from(&self) -> Vec<ConnectionId> {
        let remote = self.listener.iter().flat_map(Listener::heard);
        let mut ids = Vec::from_iter(remote.chain(self.locals.keys()).copied());
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    pub fn next_event(&mut self) -> Option<ServerEvent> {
        self.state.events.pop_front()
    }

    pub fn receive(&mut self, id: ConnectionId, channel: Channel) -> Option<Bytes> {
        match self.locals.get(&id) {
            Some(end) => end.receive(channel),
            None => self.listener.as_mut()?.receive(id, channel),
        }
    }

    /// Queues a message, which must not be empty, for the next flush.
    pub fn send(&mut self, id: ConnectionId, channel: Channel, message: impl Into<Bytes>) {
        if let Some(end) = self.locals.get(&id) {
            end.send(channel, message.into());
        } else if let Some(listener) = &mut self.listener {
            listener.send(id, channel, message.into());
        }
    }

    /// Puts queued messages and acknowledgements on the wire. Call it at a fixed rate.
    pub fn flush(&mut self) {
        if let Some(listener) = &mut self.listener {
            let ids = listener.ids().into_iter();
            listener.flush(ids.map(|id| (id, None)), &mut self.state);
        }
    }

    pub fn flush_to(&mut self, id: ConnectionId) {
        if let Some(listener) = &mut self.listener {
            listener.flush([(id, None)], &mut self.state);
        }
    }

    /// Sends each its unreliable message and flushes it, with few system calls.
    pub fn send_and_flush<'a>(&mut self, messages: impl Iterator<Item = (ConnectionId, &'a [u8])>) {
        let remote = messages.filter_map(|(id, message)| match self.locals.get(&id) {
            Some(end) => {
                end.send(Channel::Unreliable, Bytes::copy_from_slice(message));
                None
            }
            None => Some((id, Some(message))),
        });
        match &mut self.listener {
            Some(listener) => listener.flush(remote, &mut self.state),
            None => remote.for_each(drop),
        }
    }

    /// Tells a client why it must go. [`ServerEvent::Left`] follows.
    pub fn dismiss(&mut self, id: ConnectionId, farewell: Farewell) {
        if let Some(end) = self.locals.remove(&id) {
            end.close(Ending::Told(farewell));
            self.state.events.push_back(ServerEvent::Left(id));
        } else if let Some(listener) = &mut self.listener {
            listener.dismiss(id, &farewell, &mut self.state);
        }
    }

    /// Dismisses everyone and refuses newcomers. Keep updating until [quiet](Self::is_quiet), a
    /// second at most, so that the news gets through a bad link.
    pub fn shut_down(&mut self) {
        self.state.is_shut = true;
        let mut ids = self
            .listener
            .as_ref()
            .map(Listener::ids)
            .unwrap_or_default();
        ids.extend(self.locals.keys());
        for id in ids {
            self.dismiss(id, Farewell::ShuttingDown);
        }
    }

    /// Lifts the limit on time spent half-joined.
    pub fn confirm(&mut self, id: ConnectionId) {
        if let Some(listener) = &mut self.listener {
            listener.confirm(id);
        }
    }

    /// Whether the client is in this process.
    pub fn is_local(&self, id: ConnectionId) -> bool {
        self.locals.contains_key(&id)
    }

    /// The key that the client proved as it connected. The first release has none.
    pub fn key(&self, id: ConnectionId) -> Option<PublicKey> {
        match self.locals.get(&id) {
            Some(end) => end.key(),
            None => self.listener.as_ref()?.key(id),
        }
    }

    /// Whether the client's handshake arrived as the first release makes it. A later client's does
    /// so only if someone on the path has cut it down.
    pub fn has_plain_handshake(&self, id: ConnectionId) -> bool {
        (self.listener.as_ref()).is_some_and(|listener| listener.has_plain_handshake(id))
    }

    /// `None` for a local connection, and for a guest who has only ever been relayed.
    pub fn address(&self, id: ConnectionId) -> Option<SocketAddr> {
        self.listener.as_ref()?.address(id)
    }

    /// The protocol that was agreed on. For a local client, ask once it has sent something.
    pub fn protocol(&self, id: ConnectionId) -> Protocol {
        (self.locals.get(&id)).map_or_else(|| self.terms(id).protocol, LocalEnd::protocol)
    }

    pub fn datagram_size(&self, id: ConnectionId) -> DatagramSize {
        self.terms(id).datagram_size
    }

    /// For a transport that learns that the path to a client has become wider or narrower.
    pub fn set_datagram_size(&mut self, id: ConnectionId, size: DatagramSize) {
        if let Some(listener) = &mut self.listener {
            listener.set_datagram_size(id, size);
        }
    }

    pub fn round_trip(&self, id: ConnectionId) -> Duration {
        let listener = self.listener.as_ref();
        listener.map_or(Duration::ZERO, |listener| listener.round_trip(id))
    }

    /// The time since the client was last heard.
    pub fn silence(&self, id: ConnectionId) -> Duration {
        let listener = self.listener.as_ref();
        listener
            .and_then(|listener| listener.silence(id))
            .unwrap_or_default()
    }

    /// Sets what status and discovery queries are told.
    pub fn set_status(&mut self, status: ServerStatus) {
        self.state.status = status;
    }

    /// Replaces the bans, and dismisses whoever they cover.
    pub fn set_bans(&mut self, bans: Vec<Ban>) {
        let exclusion = |ban: Ban| Exclusion::new(None, Some(ban.origin.into()), ban.notice);
        self.set_access(AccessList {
            bans: bans.into_iter().map(exclusion).collect(),
            ..self.state.access.clone()
        });
    }

    /// Replaces the bans and the allow list, and dismisses whoever the bans cover.
    pub fn set_access(&mut self, access: AccessList) {
        self.state.access = access;
        if let Some(listener) = &mut self.listener {
            listener.dismiss_banned(&mut self.state);
        }
    }

    pub fn count_bad_message(&mut self, id: ConnectionId) {
        self.state.counters.bad_messages += 1;
        tracing::debug!(connection = id.0, "dropped a bad message");
    }

    pub fn counters(&self) -> LinkCounters {
        self.state.counters
    }

    /// Whether nobody is connected, joining or being sent away.
    pub fn is_quiet(&self) -> bool {
        self.locals.is_empty() && self.listener.as_ref().is_none_or(Listener::is_empty)
    }

    /// Sleeps until a datagram arrives, or for `longest`.
    pub fn wait(&self, longest: Duration) {
        match &self.listener {
            Some(listener) => listener.wait(longest),
            None => thread::sleep(longest),
        }
    }

    fn terms(&self, id: ConnectionId) -> Terms {
        let listener = self.listener.as_ref();
        (listener.and_then(|listener| listener.terms(id))).unwrap_or_default()
    }

    fn open(&mut self, socket: ServerSocket) {
        self.stop_listening();
        self.listener = Some(Listener::new(socket));
    }
}
