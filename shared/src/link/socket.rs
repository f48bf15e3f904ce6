//! A client's datagram socket, real, in memory or through an invitation. It never blocks.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

use super::invite::Tunnel;
use super::memory::MemorySocket;

/// Longer than any datagram of ours, so that one that was cut to fit is never taken for valid.
pub(super) type Buffer = [u8; 1500];
pub(super) const EMPTY_BUFFER: Buffer = [0; _];

/// Errors that concern one datagram are skipped, but a socket that only fails must not spin.
pub(super) const MAX_ERRORS_IN_A_ROW: usize = 64;

pub(super) enum Socket {
    Udp(UdpSocket),
    Memory(MemorySocket),
    Invited(Tunnel),
}

impl Socket {
    /// Stands for the address of a host that is reached by invitation, which may have none.
    pub(super) const INVITER: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), 0);

    /// It is open to no more of the network than `server` calls for.
    pub(super) fn towards(server: SocketAddr) -> io::Result<Socket> {
        let local: SocketAddr = match (server.is_ipv4(), server.ip().is_loopback()) {
            (true, true) => (Ipv4Addr::LOCALHOST, 0).into(),
            (true, false) => (Ipv4Addr::UNSPECIFIED, 0).into(),
            (false, true) => (Ipv6Addr::LOCALHOST, 0).into(),
            (false, false) => (Ipv6Addr::UNSPECIFIED, 0).into(),
        };
        let socket = UdpSocket::bind(local)?;
        socket.set_nonblocking(true)?;
        Ok(Socket::Udp(socket))
    }

    pub(super) fn broadcasting() -> io::Result<Socket> {
        let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?;
        socket.set_broadcast(true)?;
        socket.set_nonblocking(true)?;
        Ok(Socket::Udp(socket))
    }

    pub(super) fn send(&self, datagram: &[u8], to: SocketAddr) {
        match self {
            // A datagram that cannot be sent is one more lost datagram.
            Self::Udp(socket) => drop(socket.send_to(datagram, to)),
            Self::Memory(socket) => socket.send(datagram, to),
            Self::Invited(tunnel) => tunnel.send(datagram),
        }
    }

    pub(super) fn receive<'a>(&self, buffer: &'a mut Buffer) -> Option<(&'a mut [u8], SocketAddr)> {
        let mut copy = |datagram: &[u8]| {
            let length = datagram.len().min(buffer.len());
            buffer[..length].copy_from_slice(&datagram[..length]);
            length
        };
        let (length, from) = match self {
            // Windows reports an earlier datagram that bounced as an error of this call.
            Self::Udp(socket) => (0..MAX_ERRORS_IN_A_ROW)
                .map(|_| socket.recv_from(buffer).map_err(|error| error.kind()))
                .take_while(|result| *result != Err(ErrorKind::WouldBlock))
                .find_map(Result::ok)?,
            Self::Memory(socket) => {
                let (from, datagram) = socket.receive()?;
                (copy(&datagram), from)
            }
            Self::Invited(tunnel) => (copy(&tunnel.receive()?), Self::INVITER),
        };
        Some((&mut buffer[..length], from))
    }
}
