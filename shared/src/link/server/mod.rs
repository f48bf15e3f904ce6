//! A server's end of all its links.

mod budget;
mod ciphers;
mod door;
mod peer;
mod port;

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::thread;
use std::time::Duration;

use self::port::Port;
use super::local::LocalEnd;
use super::socket::Socket;
use super::{
    Bytes, Channel, ClientLink, Ending, Farewell, ListenError, MemoryNetwork, Origin, Password,
    ServerStatus,
};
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
struct House {
    settings: LinkSettings,
    status: ServerStatus,
    bans: Vec<Ban>,
    is_shut: bool,
    events: VecDeque<ServerEvent>,
    counters: LinkCounters,
    connections_made: u64,
}

impl House {
    fn new_id(&mut self) -> ConnectionId {
        self.connections_made += 1;
        ConnectionId(self.connections_made)
    }
}

pub struct ServerLink {
    house: House,
    locals: BTreeMap<ConnectionId, LocalEnd>,
    port: Option<Port>,
}

impl ServerLink {
    pub fn new(settings: LinkSettings) -> ServerLink {
        ServerLink {
            house: House {
                settings,
                ..House::default()
            },
            locals: BTreeMap::new(),
            port: None,
        }
    }

    pub fn connect_local(&mut self) -> ClientLink {
        let [ours, theirs] = LocalEnd::pair();
        let id = self.house.new_id();
        self.locals.insert(id, ours);
        self.house.events.push_back(ServerEvent::Connected(id));
        ClientLink::local(theirs)
    }

    /// Returns the address that was bound, which matters when the port asked for is 0.
    pub fn listen(&mut self, address: SocketAddr) -> Result<SocketAddr, ListenError> {
        let (socket, bound) = Socket::listen(address)?;
        self.open(socket);
        Ok(bound)
    }

    /// Listens as over UDP, handshake and encryption included, but with no real socket.
    pub fn listen_in_memory(&mut self) -> MemoryNetwork {
        let (network, socket) = MemoryNetwork::with_server();
        self.open(Socket::Memory(socket));
        network
    }

    /// Closes the socket and sends its clients away. Local ones play on.
    pub fn stop_listening(&mut self) {
        if let Some(port) = self.port.take() {
            port.close(&mut self.house);
        }
    }

    /// Lets time pass, and takes in what has arrived.
    pub fn update(&mut self, elapsed: Duration) {
        self.locals.retain(|id, end| {
            let is_open = end.ending().is_none();
            if !is_open {
                self.house.events.push_back(ServerEvent::Left(*id));
            }
            is_open
        });
        if let Some(port) = &mut self.port {
            port.update(elapsed, &mut self.house);
        }
    }

    pub fn next_event(&mut self) -> Option<ServerEvent> {
        self.house.events.pop_front()
    }

    pub fn receive(&mut self, id: ConnectionId, channel: Channel) -> Option<Bytes> {
        match self.locals.get(&id) {
            Some(end) => end.receive(channel),
            None => self.port.as_mut()?.receive(id, channel),
        }
    }

    /// Queues a message, which must not be empty, for the next flush.
    pub fn send(&mut self, id: ConnectionId, channel: Channel, message: impl Into<Bytes>) {
        if let Some(end) = self.locals.get(&id) {
            end.send(channel, message.into());
        } else if let Some(port) = &mut self.port {
            port.send(id, channel, message.into());
        }
    }

    /// Puts queued messages and acknowledgements on the wire. Call it at a fixed rate.
    pub fn flush(&mut self) {
        if let Some(port) = &mut self.port {
            for id in port.ids() {
                port.flush_to(id, &mut self.house);
            }
        }
    }

    pub fn flush_to(&mut self, id: ConnectionId) {
        if let Some(port) = &mut self.port {
            port.flush_to(id, &mut self.house);
        }
    }

    /// Tells a client why it must go. [`ServerEvent::Left`] follows.
    pub fn dismiss(&mut self, id: ConnectionId, farewell: Farewell) {
        if let Some(end) = self.locals.remove(&id) {
            end.close(Ending::Told(farewell));
            self.house.events.push_back(ServerEvent::Left(id));
        } else if let Some(port) = &mut self.port {
            port.dismiss(id, &farewell, &mut self.house);
        }
    }

    /// Dismisses everyone and refuses newcomers. Keep updating until [quiet](Self::is_quiet), a
    /// second at most, so that the news gets through a bad link.
    pub fn shut_down(&mut self) {
        self.house.is_shut = true;
        let mut ids = self.port.as_ref().map(Port::ids).unwrap_or_default();
        ids.extend(self.locals.keys());
        for id in ids {
            self.dismiss(id, Farewell::ShuttingDown);
        }
    }

    /// Lifts the limit on time spent half-joined.
    pub fn confirm(&mut self, id: ConnectionId) {
        if let Some(port) = &mut self.port {
            port.confirm(id);
        }
    }

    /// `None` for a local connection.
    pub fn address(&self, id: ConnectionId) -> Option<SocketAddr> {
        self.port.as_ref()?.address(id)
    }

    pub fn round_trip(&self, id: ConnectionId) -> Duration {
        let port = self.port.as_ref();
        port.map_or(Duration::ZERO, |port| port.round_trip(id))
    }

    /// The time since the client was last heard.
    pub fn silence(&self, id: ConnectionId) -> Duration {
        let port = self.port.as_ref();
        port.and_then(|port| port.silence(id)).unwrap_or_default()
    }

    /// Sets what status and discovery queries are told.
    pub fn set_status(&mut self, status: ServerStatus) {
        self.house.status = status;
    }

    /// Replaces the bans, and dismisses whoever they cover.
    pub fn set_bans(&mut self, bans: Vec<Ban>) {
        self.house.bans = bans;
        if let Some(port) = &mut self.port {
            port.dismiss_banned(&mut self.house);
        }
    }

    pub fn count_bad_message(&mut self, id: ConnectionId) {
        self.house.counters.bad_messages += 1;
        tracing::debug!(connection = id.0, "dropped a bad message");
    }

    pub fn counters(&self) -> LinkCounters {
        self.house.counters
    }

    /// Whether nobody is connected, joining or being sent away.
    pub fn is_quiet(&self) -> bool {
        self.locals.is_empty() && self.port.as_ref().is_none_or(Port::is_empty)
    }

    /// Sleeps until a datagram arrives, or for `longest`.
    pub fn wait(&self, longest: Duration) {
        match &self.port {
            Some(port) => port.wait(longest),
            None => thread::sleep(longest),
        }
    }

    fn open(&mut self, socket: Socket) {
        self.stop_listening();
        self.port = Some(Port::new(socket));
    }
}
