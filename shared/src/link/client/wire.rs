//! A client's sockets, behind the simulated conditions and the byte counters.

use std::net::SocketAddr;
use std::time::Duration;

use super::Volume;
use crate::link::conditions::DelayLine;
use crate::link::invite::Tunnel;
use crate::link::socket::{EMPTY_BUFFER, Socket};
use crate::link::{Conditions, Ending, MemoryNetwork, Routing};

/// A flood delays a frame by no more than this many datagrams.
const MAX_DATAGRAMS_PER_UPDATE: usize = 1024;
const IPV4_AND_UDP_HEADER_BYTES: usize = 28;
const IPV6_AND_UDP_HEADER_BYTES: usize = 48;

struct Route {
    socket: Socket,
    server: SocketAddr,
}

impl Route {
    fn count(&self, datagram: &[u8], volume: &mut Volume) {
        let headers = match self.server {
            SocketAddr::V4(_) => IPV4_AND_UDP_HEADER_BYTES,
            SocketAddr::V6(_) => IPV6_AND_UDP_HEADER_BYTES,
        };
        volume.datagrams += 1;
        volume.bytes += (headers + datagram.len()) as u64;
    }
}

pub(super) struct Wire {
    /// One for each address that the server's name stands for, until one of them answers.
    routes: Vec<Route>,
    outbound: DelayLine<Vec<u8>>,
    /// Each datagram with the route that it came by.
    inbound: DelayLine<(SocketAddr, Vec<u8>)>,
    pub(super) conditions: Conditions,
    pub(super) now: Duration,
    pub(super) sent: Volume,
    pub(super) received: Volume,
}

impl Wire {
    pub(super) fn new(conditions: Conditions, seed: u64) -> Wire {
        Wire {
            routes: Vec::new(),
            outbound: DelayLine::new(seed),
            inbound: DelayLine::new(!seed),
            conditions,
            now: Duration::ZERO,
            sent: Volume::default(),
            received: Volume::default(),
        }
    }

    /// Succeeds if any one address can be tried: a machine may lack IPv6.
    pub(super) fn open(&mut self, servers: &[SocketAddr]) -> Result<(), Ending> {
        let mut outcome = Ok(());
        for &server in servers {
            match Socket::towards(server) {
                Ok(socket) => self.routes.push(Route { socket, server }),
                Err(error) => outcome = Err(Ending::no_socket(&error)),
            }
        }
        if self.routes.is_empty() {
            outcome
        } else {
            Ok(())
        }
    }

    pub(super) fn open_in_memory(&mut self, network: &MemoryNetwork) {
        self.routes.push(Route {
            socket: Socket::Memory(network.open()),
            server: MemoryNetwork::SERVER,
        });
    }

    pub(super) fn open_tunnel(&mut self, tunnel: Tunnel) {
        self.routes.push(Route {
            socket: Socket::Invited(tunnel),
            server: Socket::INVITER,
        });
    }

    pub(super) fn routing(&self) -> Option<Routing> {
        match &self.routes.first()?.socket {
            Socket::Invited(tunnel) => Some(tunnel.routing()),
            Socket::Udp(_) | Socket::Memory(_) => None,
        }
    }

    pub(super) fn settle_on(&mut self, server: SocketAddr) {
        self.routes.retain(|route| route.server == server);
        self.routes.truncate(1);
    }

    pub(super) fn close(&mut self) {
        self.routes.clear();
        self.outbound.clear();
        self.inbound.clear();
    }

    pub(super) fn change_address(&mut self) {
        for route in &mut self.routes {
            let socket = match &route.socket {
                Socket::Memory(socket) => Ok(Socket::Memory(socket.network.open())),
                Socket::Udp(_) => Socket::towards(route.server),
                Socket::Invited(_) => continue,
            };
            if let Ok(socket) = socket {
                route.socket = socket;
            }
        }
    }

    pub(super) fn update(&mut self, elapsed: Duration) {
        // What is waiting arrived during the step that is ending, so its delay starts from there.
        let step_start = self.now;
        self.now += elapsed;
        let mut buffer = EMPTY_BUFFER;
        for route in &self.routes {
            // A released server with several addresses may answer from any of them, so the source is
            // not checked. Nonces and encryption tell its datagrams from a stranger's.
            for _ in 0..MAX_DATAGRAMS_PER_UPDATE {
                let Some((datagram, _)) = route.socket.receive(&mut buffer) else {
                    break;
                };
                route.count(datagram, &mut self.received);
                let arrival = (route.server, datagram.to_vec());
                self.inbound.push(arrival, &self.conditions, step_start);
            }
        }
        self.release_outbound(self.now);
    }

    pub(super) fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        self.inbound.pop_due(self.now)
    }

    pub(super) fn send(&mut self, datagram: &[u8]) {
        for route in &self.routes {
            route.count(datagram, &mut self.sent);
        }
        self.outbound
            .push(datagram.to_vec(), &self.conditions, self.now);
        self.release_outbound(self.now);
    }

    /// For a goodbye, which no later update will repeat: several copies, with no simulated delay.
    pub(super) fn send_last(&mut self, datagram: &[u8]) {
        for _ in 0..3 {
            self.send(datagram);
        }
        self.release_outbound(Duration::MAX);
    }

    fn release_outbound(&mut self, until: Duration) {
        while let Some(datagram) = self.outbound.pop_due(until) {
            for route in &self.routes {
                route.socket.send(&datagram, route.server);
            }
        }
    }
}
