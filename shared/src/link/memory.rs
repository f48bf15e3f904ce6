//! A network inside the process, so that the whole UDP stack can run on a manual clock.

use std::collections::{HashMap, VecDeque};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Like a real socket, one that nobody reads drops what it has no room for.
const MAX_QUEUED_DATAGRAMS: usize = 1 << 16;
const FIRST_CLIENT_PORT: u16 = 1024;

/// Reaches the server that made it. A datagram arrives at the receiver's next update.
#[derive(Clone, Debug)]
pub struct MemoryNetwork {
    switch: Arc<Mutex<Switch>>,
    source: IpAddr,
}

#[derive(Debug, Default)]
struct Switch {
    queues: HashMap<SocketAddr, VecDeque<(SocketAddr, Vec<u8>)>>,
    last_port: u16,
    max_datagram_bytes: Option<usize>,
}

impl MemoryNetwork {
    pub(super) const SERVER: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 1);

    pub(super) fn with_server() -> (MemoryNetwork, MemorySocket) {
        let network = MemoryNetwork {
            switch: Arc::default(),
            source: Self::SERVER.ip(),
        };
        let server = network.bind(Self::SERVER);
        (network, server)
    }

    /// The same network, on which new clients have the address `source` and not a loopback one.
    pub fn seen_from(&self, source: IpAddr) -> MemoryNetwork {
        MemoryNetwork {
            source,
            ..self.clone()
        }
    }

    /// From now on it drops longer datagrams, as a narrow path does.
    pub fn limit_datagrams(&self, max_bytes: usize) {
        self.switch().max_datagram_bytes = Some(max_bytes);
    }

    pub(super) fn open(&self) -> MemorySocket {
        let mut switch = self.switch();
        let address = loop {
            switch.last_port = switch.last_port.wrapping_add(1).max(FIRST_CLIENT_PORT);
            let address = SocketAddr::new(self.source, switch.last_port);
            if !switch.queues.contains_key(&address) {
                break address;
            }
        };
        drop(switch);
        self.bind(address)
    }

    fn bind(&self, address: SocketAddr) -> MemorySocket {
        self.switch().queues.insert(address, VecDeque::new());
        MemorySocket {
            network: self.clone(),
            address,
        }
    }

    fn switch(&self) -> MutexGuard<'_, Switch> {
        self.switch.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct MemorySocket {
    pub(super) network: MemoryNetwork,
    address: SocketAddr,
}

impl MemorySocket {
    pub(super) fn send(&self, datagram: &[u8], to: SocketAddr) {
        let mut switch = self.network.switch();
        if (switch.max_datagram_bytes).is_none_or(|max| datagram.len() <= max)
            && let Some(queue) = switch.queues.get_mut(&to)
            && queue.len() < MAX_QUEUED_DATAGRAMS
        {
            queue.push_back((self.address, datagram.to_vec()));
        }
    }

    pub(super) fn receive(&self) -> Option<(SocketAddr, Vec<u8>)> {
        let mut switch = self.network.switch();
        switch.queues.get_mut(&self.address)?.pop_front()
    }
}

impl Drop for MemorySocket {
    fn drop(&mut self) {
        self.network.switch().queues.remove(&self.address);
    }
}
