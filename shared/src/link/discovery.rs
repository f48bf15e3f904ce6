//! Finding servers on the local network. The searcher asks; a server only ever answers.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use if_addrs::IfAddr;

use super::connectionless::{self, Nonce, Question};
use super::socket::{EMPTY_BUFFER, Socket};
use super::{DEFAULT_PORT, Ending, ServerStatus};

/// Servers are looked for on this many ports, from the default one up.
const PORTS: u16 = 8;
const ASK_INTERVAL: Duration = Duration::from_secs(1);
const FORGET_AFTER: Duration = Duration::from_millis(3500);
const MAX_SERVERS: usize = 64;
const MAX_ANSWERS_PER_UPDATE: usize = 256;

#[derive(Clone, Debug, PartialEq)]
pub struct FoundServer {
    pub address: SocketAddr,
    pub status: ServerStatus,
    /// No finer than the steps in which the search is updated.
    pub ping: Duration,
    instance: u64,
    seen_at: Duration,
}

/// Sends a query once a second while it is updated, and nothing once it is dropped.
pub struct LanSearch {
    socket: Socket,
    now: Duration,
    /// The latest question, and when it was asked.
    asked: Option<(Nonce, Duration)>,
    servers: Vec<FoundServer>,
}

impl LanSearch {
    pub fn start() -> Result<LanSearch, Ending> {
        Ok(LanSearch {
            socket: Socket::broadcasting().map_err(|error| Ending::no_socket(&error))?,
            now: Duration::ZERO,
            asked: None,
            servers: Vec::new(),
        })
    }

    pub fn update(&mut self, elapsed: Duration) {
        self.now += elapsed;
        let mut buffer = EMPTY_BUFFER;
        for _ in 0..MAX_ANSWERS_PER_UPDATE {
            let Some((datagram, from)) = self.socket.receive(&mut buffer) else {
                break;
            };
            self.note_answer(datagram, from);
        }
        self.servers
            .retain(|server| self.now - server.seen_at < FORGET_AFTER);
        if self
            .asked
            .is_none_or(|(_, at)| self.now - at >= ASK_INTERVAL)
        {
            self.ask();
        }
    }

    /// In the order in which they were found.
    pub fn servers(&self) -> &[FoundServer] {
        &self.servers
    }

    fn ask(&mut self) {
        let nonce = renetcode::generate_random_bytes();
        let question = Question::Status.to_datagram(nonce);
        for address in broadcast_addresses() {
            for port in DEFAULT_PORT..DEFAULT_PORT + PORTS {
                self.socket.send(&question, (address, port).into());
            }
        }
        self.asked = Some((nonce, self.now));
    }

    fn note_answer(&mut self, datagram: &[u8], address: SocketAddr) {
        let Some((nonce, asked_at)) = self.asked else {
            return;
        };
        let Some((status, instance)) = connectionless::read_status(datagram, nonce) else {
            return;
        };
        let found = FoundServer {
            address,
            status,
            ping: self.now - asked_at,
            instance,
            seen_at: self.now,
        };
        let has_room = self.servers.len() < MAX_SERVERS;
        match self.servers.iter_mut().find(|old| old.instance == instance) {
            Some(old) if old.address == address => *old = found,
            None if has_room => self.servers.push(found),
            _ => {}
        }
    }
}

/// One for each network that this machine is on, and then the machine itself.
fn broadcast_addresses() -> impl Iterator<Item = Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces
        .into_iter()
        .filter(|interface| !interface.is_loopback())
        .filter_map(|interface| match interface.addr {
            IfAddr::V4(network) => Some(network.ip | !network.netmask),
            IfAddr::V6(_) => None,
        })
        .chain([Ipv4Addr::LOCALHOST])
}
