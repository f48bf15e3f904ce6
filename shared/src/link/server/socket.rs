//! The server's socket, real or in memory. It never blocks, and it answers from the address that
//! was asked: a client's firewall drops an answer from any other address of the host.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, IoSliceMut};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::ops::Range;
use std::thread;
use std::time::Duration;

use quinn_udp::{RecvMeta, Transmit, UdpSocketState};
use socket2::{Domain, SockRef, Type};

use super::sender::Sender;
use crate::link::memory::MemorySocket;
use crate::link::socket::{EMPTY_BUFFER, MAX_ERRORS_IN_A_ROW};

/// Room for a tick's worth of datagrams from a thousand clients. The system may grant less.
const BUFFER_BYTES: usize = 4 << 20;
/// How many reads one system call makes.
const BATCH: usize = 16;
/// The system may join datagrams from one sender into a single read of up to this size.
const READ_BYTES: usize = 1 << 16;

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

/// Where a datagram came from, and which of the host's addresses it was sent to.
#[derive(Clone, Copy)]
pub(super) struct Path {
    pub(super) remote: Sender,
    pub(super) local: Option<IpAddr>,
}

impl From<Sender> for Path {
    fn from(remote: Sender) -> Path {
        Path {
            remote,
            local: None,
        }
    }
}

/// The datagrams from one [`ServerSocket::receive`].
#[derive(Default)]
pub(super) struct Inbox {
    bytes: Vec<u8>,
    datagrams: VecDeque<(Range<usize>, Path)>,
}

impl Inbox {
    pub(super) fn pop(&mut self) -> Option<(&mut [u8], Path)> {
        let (range, path) = self.datagrams.pop_front()?;
        Some((&mut self.bytes[range], path))
    }

    fn read(&mut self, socket: &UdpSocket, state: Option<&UdpSocketState>) -> io::Result<()> {
        if self.bytes.is_empty() {
            self.bytes = vec![0; BATCH * READ_BYTES];
        }
        let Some(state) = state else {
            let (length, from) = socket.recv_from(&mut self.bytes[..READ_BYTES])?;
            (self.datagrams).push_back((0..length, Sender::Address(from).into()));
            return Ok(());
        };
        let mut buffers = Vec::from_iter(self.bytes.chunks_mut(READ_BYTES).map(IoSliceMut::new));
        let mut reads = [RecvMeta::default(); BATCH];
        let count = state.recv(socket.into(), &mut buffers, &mut reads)?;
        for (read, start) in reads[..count].iter().zip((0..).step_by(READ_BYTES)) {
            let path = Path {
                remote: Sender::Address(read.addr),
                local: read.dst_ip,
            };
            // An empty datagram counts too.
            for offset in (0..read.len.max(1)).step_by(read.stride.max(1)) {
                let end = read.len.min(offset + read.stride);
                (self.datagrams).push_back((start + offset..start + end, path));
            }
        }
        Ok(())
    }
}

pub(super) enum ServerSocket {
    /// With no state, the system chooses the address that answers.
    Udp(UdpSocket, Option<UdpSocketState>),
    Memory(MemorySocket),
}

impl ServerSocket {
    /// `[::]` takes IPv4 too, and only IPv4 on a machine that has no IPv6.
    pub(super) fn listen(address: SocketAddr) -> Result<(ServerSocket, SocketAddr), ListenError> {
        let any_ipv4 = (Ipv4Addr::UNSPECIFIED, address.port()).into();
        match bind(address) {
            Err(error)
                if address.ip() == Ipv6Addr::UNSPECIFIED
                    && error.kind() != ErrorKind::AddrInUse =>
            {
                bind(any_ipv4)
            }
            bound => bound,
        }
        .map_err(|cause| ListenError { address, cause })
    }

    /// 0 in memory.
    pub(super) fn port(&self) -> u16 {
        match self {
            Self::Udp(socket, _) => socket.local_addr().map_or(0, |bound| bound.port()),
            Self::Memory(_) => 0,
        }
    }

    /// A datagram that cannot be sent is one more lost datagram.
    pub(super) fn send(&self, datagram: &[u8], to: SocketAddr, from: Option<IpAddr>) {
        let (socket, state) = match self {
            Self::Udp(socket, state) => (socket, state),
            Self::Memory(socket) => return socket.send(datagram, to),
        };
        let transmit = Transmit {
            destination: to,
            ecn: None,
            contents: datagram,
            segment_size: None,
            src_ip: from,
        };
        // A search of the local network asks a broadcast address, which cannot be a source.
        let sent = (state.as_ref()).map(|state| state.try_send(socket.into(), &transmit));
        if sent.is_none_or(|sent| sent.is_err_and(|error| error.kind() != ErrorKind::WouldBlock)) {
            let _ = socket.send_to(datagram, to);
        }
    }

    /// Sends the first few of `datagrams` with one system call, and says how many. `None` if not
    /// even the first went, which is then for [`Self::send`].
    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    pub(super) fn send_batch(&self, datagrams: &[(&[u8], Path)]) -> Option<usize> {
        match self {
            #[cfg(target_os = "linux")]
            Self::Udp(socket, _) if datagrams.len() > 1 => linux::send_batch(socket, datagrams),
            _ => None,
        }
    }

    /// False if nothing has arrived.
    pub(super) fn receive(&self, inbox: &mut Inbox) -> bool {
        match self {
            // Windows reports an earlier datagram that bounced as an error of this call.
            Self::Udp(socket, state) => (0..MAX_ERRORS_IN_A_ROW)
                .map(|_| {
                    inbox
                        .read(socket, state.as_ref())
                        .map_err(|error| error.kind())
                })
                .take_while(|result| *result != Err(ErrorKind::WouldBlock))
                .any(|result| result.is_ok()),
            Self::Memory(socket) => {
                let Some((remote, datagram)) = socket.receive() else {
                    return false;
                };
                let path = Sender::Address(remote).into();
                inbox.datagrams.push_back((0..datagram.len(), path));
                inbox.bytes = datagram;
                true
            }
        }
    }

    /// Sleeps until a datagram is ready, or for `longest`.
    pub(super) fn wait(&self, longest: Duration) {
        match self {
            Self::Udp(socket, _) if socket.set_read_timeout(Some(longest)).is_ok() => {
                let _ = socket.set_nonblocking(false);
                let _ = socket.peek_from(&mut { EMPTY_BUFFER });
                let _ = socket.set_nonblocking(true);
            }
            _ => thread::sleep(longest),
        }
    }
}

fn bind(address: SocketAddr) -> io::Result<(ServerSocket, SocketAddr)> {
    let socket = socket2::Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    socket.bind(&address.into())?;
    let socket = UdpSocket::from(socket);
    socket.set_nonblocking(true)?;
    // Wine lacks some of the options that this sets.
    let state = UdpSocketState::new((&socket).into())
        .inspect_err(|error| {
            tracing::debug!("answering from the system's choice of address: {error}")
        })
        .ok();
    #[cfg(target_os = "linux")]
    linux::allow_fragments(&socket);
    for notice in enlarge_buffers(&socket, BUFFER_BYTES) {
        tracing::info!("{notice}");
    }
    let bound = socket.local_addr()?;
    Ok((ServerSocket::Udp(socket, state), bound))
}

/// Returns a line for the log about each buffer that the system has kept smaller than `wanted`.
fn enlarge_buffers(socket: &UdpSocket, wanted: usize) -> Vec<String> {
    let socket = SockRef::from(socket);
    // Some systems refuse too large a size and others clamp it, so the size is read back.
    let _ = socket.set_recv_buffer_size(wanted);
    let _ = socket.set_send_buffer_size(wanted);
    let buffers = [
        ("receive", socket.recv_buffer_size(), "net.core.rmem_max"),
        ("send", socket.send_buffer_size(), "net.core.wmem_max"),
    ];
    let notice = |(buffer, reported, linux_setting): (_, io::Result<usize>, _)| {
        // Linux reports twice the size, the rest being for its own bookkeeping.
        let (granted, setting) = if cfg!(target_os = "linux") {
            (reported.ok()? / 2, linux_setting)
        } else {
            (reported.ok()?, "the system's limit")
        };
        (granted < wanted).then(|| {
            format!(
                "the system has clamped the socket's {buffer} buffer to {granted} bytes, \
                 so hundreds of players may lose packets: raise {setting} to {wanted}"
            )
        })
    };
    buffers.into_iter().filter_map(notice).collect()
}

#[cfg(target_os = "linux")]
mod linux {
    use std::io::IoSlice;
    use std::net::{IpAddr, UdpSocket};
    use std::os::fd::AsRawFd;

    use nix::sys::socket::{
        ControlMessage, MsgFlags, MultiHeaders, SockaddrStorage, sendmmsg, setsockopt, sockopt,
    };
    use nix::{cmsg_space, libc, setsockopt_impl, sockopt_impl};

    use super::{Path, Sender};

    sockopt_impl!(
        Ipv4MtuDiscover,
        SetOnly,
        libc::IPPROTO_IP,
        libc::IP_MTU_DISCOVER,
        libc::c_int
    );
    sockopt_impl!(
        Ipv6MtuDiscover,
        SetOnly,
        libc::IPPROTO_IPV6,
        libc::IPV6_MTU_DISCOVER,
        libc::c_int
    );

    /// One call has one source address, so it ends where that changes, or at a guest.
    pub(super) fn send_batch(socket: &UdpSocket, datagrams: &[(&[u8], Path)]) -> Option<usize> {
        let local = datagrams.first()?.1.local?;
        let address = |(_, path): &(_, Path)| match path.remote {
            Sender::Address(to) if path.local == Some(local) => Some(Some(to.into())),
            _ => None,
        };
        let to = Vec::from_iter(datagrams.iter().map_while(address));
        let run = &datagrams[..to.len()];
        let slices = Vec::from_iter(run.iter().map(|(bytes, _)| [IoSlice::new(bytes)]));
        let (v4, v6);
        let (source, space) = match local {
            IpAddr::V4(address) => {
                let s_addr = u32::from_ne_bytes(address.octets());
                v4 = libc::in_pktinfo {
                    ipi_ifindex: 0,
                    ipi_spec_dst: libc::in_addr { s_addr },
                    ipi_addr: libc::in_addr { s_addr: 0 },
                };
                let space = cmsg_space!(libc::in_pktinfo);
                (ControlMessage::Ipv4PacketInfo(&v4), space)
            }
            IpAddr::V6(address) => {
                let s6_addr = address.octets();
                v6 = libc::in6_pktinfo {
                    ipi6_ifindex: 0,
                    ipi6_addr: libc::in6_addr { s6_addr },
                };
                let space = cmsg_space!(libc::in6_pktinfo);
                (ControlMessage::Ipv6PacketInfo(&v6), space)
            }
        };
        let mut headers = MultiHeaders::<SockaddrStorage>::preallocate(run.len(), Some(space));
        let (socket, flags) = (socket.as_raw_fd(), MsgFlags::empty());
        let sent = sendmmsg(socket, &mut headers, &slices, to, [source], flags).ok()?;
        Some(sent.count()).filter(|count| *count > 0)
    }

    /// Restores the system's defaults, which quinn-udp turns off. A slice of a level for a client
    /// of protocol 1 can be a few bytes too long for a narrow path, and must then be fragmented.
    pub(super) fn allow_fragments(socket: &UdpSocket) {
        // The last two fail on an IPv4 socket, which does not need them.
        let _ = setsockopt(socket, Ipv4MtuDiscover, &libc::IP_PMTUDISC_WANT);
        let _ = setsockopt(socket, Ipv6MtuDiscover, &libc::IPV6_PMTUDISC_WANT);
        let _ = setsockopt(socket, sockopt::Ipv6DontFrag, &false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(target_os = "linux")]
    #[test]
    fn a_batch_comes_from_the_addresses_that_were_asked() {
        for wildcard in ["0.0.0.0:0", "[::]:0"] {
            let (server, bound) = ServerSocket::listen(wildcard.parse().unwrap()).unwrap();
            let mut inbox = Inbox::default();
            let clients = [1, 1, 2, 2].map(|host| {
                // Being connected, it takes nothing from any other address.
                let client = UdpSocket::bind("127.0.0.1:0").unwrap();
                (client.connect((Ipv4Addr::new(127, 0, 0, host), bound.port()))).unwrap();
                client
                    .set_read_timeout(Some(Duration::from_secs(60)))
                    .unwrap();
                client.send(b"hello").unwrap();
                server.wait(Duration::from_secs(60));
                assert!(server.receive(&mut inbox));
                (client, inbox.pop().unwrap().1)
            });
            let answers = clients.each_ref().map(|(_, path)| (&b"welcome"[..], *path));
            assert_eq!(server.send_batch(&answers), Some(2));
            assert_eq!(server.send_batch(&answers[2..]), Some(2));
            for (client, _) in clients {
                assert_eq!(client.recv(&mut [0; 16]).unwrap(), 7);
            }
        }
    }

    #[test]
    fn a_socket_that_was_refused_its_options_still_answers() {
        let [socket, client] = [(); 2].map(|()| UdpSocket::bind("127.0.0.1:0").unwrap());
        (client.send_to(b"hello", socket.local_addr().unwrap())).unwrap();
        let (server, mut inbox) = (ServerSocket::Udp(socket, None), Inbox::default());
        assert!(server.receive(&mut inbox));
        let (datagram, path) = inbox.pop().unwrap();
        server.send(datagram, path.remote.address().unwrap(), path.local);
        assert_eq!(client.recv(&mut [0; 16]).unwrap(), 5);
    }

    #[test]
    fn only_a_clamped_buffer_is_reported() {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        assert_eq!(enlarge_buffers(&socket, 64 << 10), [""; 0]);
        // Windows has no limit to run into.
        if cfg!(target_os = "linux") {
            let notices = enlarge_buffers(&socket, i32::MAX as usize);
            assert!(notices[0].contains("net.core.rmem_max"), "{notices:?}");
            assert!(notices[1].contains("net.core.wmem_max"), "{notices:?}");
        }
    }
}
