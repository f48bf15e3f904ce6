//! A datagram socket that never blocks, real or in memory.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::thread;
use std::time::Duration;

use socket2::{Domain, Type};

use super::memory::MemorySocket;

/// Longer than any datagram of ours, so that one that was cut to fit is never taken for valid.
pub(super) type Buffer = [u8; 1500];
pub(super) const EMPTY_BUFFER: Buffer = [0; _];

/// Room for a tick's worth of datagrams from a thousand clients. The system may grant less.
const SERVER_BUFFER_BYTES: usize = 4 << 20;
/// Errors that concern one datagram are skipped, but a socket that only fails must not spin.
const MAX_ERRORS_IN_A_ROW: usize = 64;

#[derive(Debug, thiserror::Error)]
#[error("cannot listen on {address}: {}", explain(.cause))]
pub struct ListenError {
    address: SocketAddr,
    cause: io::Error,
}

fn explain(cause: &io::Error) -> String {
    match cause.kind() {
        ErrorKind::AddrInUse => "the port is already in use, perhaps by another server".into(),
        ErrorKind::AddrNotAvailable => "that is not an address of this machine".into(),
        ErrorKind::PermissionDenied => "permission denied (try a port above 1023)".into(),
        _ => cause.to_string(),
    }
}

pub(super) enum Socket {
    Udp(UdpSocket),
    Memory(MemorySocket),
}

impl Socket {
    /// `[::]` takes IPv4 too, and only IPv4 on a machine that has no IPv6.
    pub(super) fn listen(address: SocketAddr) -> Result<(Socket, SocketAddr), ListenError> {
        let any_ipv4 = (Ipv4Addr::UNSPECIFIED, address.port()).into();
        match bind_server(address) {
            Err(error)
                if address.ip() == Ipv6Addr::UNSPECIFIED
                    && error.kind() != ErrorKind::AddrInUse =>
            {
                bind_server(any_ipv4)
            }
            bound => bound,
        }
        .map_err(|cause| ListenError { address, cause })
    }

    /// A client's socket, which is open to no more of the network than `server` calls for.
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
        }
    }

    pub(super) fn receive<'a>(&self, buffer: &'a mut Buffer) -> Option<(&'a mut [u8], SocketAddr)> {
        let (length, from) = match self {
            // Windows reports an earlier datagram that bounced as an error of this call.
            Self::Udp(socket) => (0..MAX_ERRORS_IN_A_ROW)
                .map(|_| socket.recv_from(buffer).map_err(|error| error.kind()))
                .take_while(|result| *result != Err(ErrorKind::WouldBlock))
                .find_map(Result::ok)?,
            Self::Memory(socket) => {
                let (from, datagram) = socket.receive()?;
                let length = datagram.len().min(buffer.len());
                buffer[..length].copy_from_slice(&datagram[..length]);
                (length, from)
            }
        };
        Some((&mut buffer[..length], from))
    }

    /// Sleeps until a datagram is ready, or for `longest`.
    pub(super) fn wait(&self, longest: Duration) {
        match self {
            Self::Udp(socket) if socket.set_read_timeout(Some(longest)).is_ok() => {
                let _ = socket.set_nonblocking(false);
                let _ = socket.peek_from(&mut { EMPTY_BUFFER });
                let _ = socket.set_nonblocking(true);
            }
            _ => thread::sleep(longest),
        }
    }
}

fn bind_server(address: SocketAddr) -> io::Result<(Socket, SocketAddr)> {
    let socket = socket2::Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    let _ = socket.set_recv_buffer_size(SERVER_BUFFER_BYTES);
    let _ = socket.set_send_buffer_size(SERVER_BUFFER_BYTES);
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    let socket = UdpSocket::from(socket);
    let bound = socket.local_addr()?;
    Ok((Socket::Udp(socket), bound))
}
