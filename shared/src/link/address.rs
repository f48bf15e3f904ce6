//! Host names and addresses, as people type them and as limits count them.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::sync::{Arc, OnceLock};
use std::thread;

use super::{DEFAULT_PORT, Ending};
use crate::text::Sentence;

/// A name may stand for many addresses, and each one tried costs a socket.
const MAX_CANDIDATES: usize = 4;

/// What limits and bans take for one household: an IPv4 address, or an IPv6 /64 network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Origin(pub(super) IpAddr);

impl Origin {
    pub fn of(address: IpAddr) -> Origin {
        Origin(match address.to_canonical() {
            IpAddr::V6(address) if !address.is_loopback() => {
                Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()
            }
            address => address,
        })
    }

    pub fn is_loopback(self) -> bool {
        self.0.is_loopback()
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// An IPv4 address as itself, even where a dual-stack socket reports it inside an IPv6 one.
pub(super) fn canonical(mut address: SocketAddr) -> SocketAddr {
    address.set_ip(address.ip().to_canonical());
    address
}

/// Where players can reach a socket bound to `bound`, the likeliest first.
pub fn reachable_addresses(bound: SocketAddr) -> Vec<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return vec![bound];
    }
    let mut addresses: Vec<SocketAddr> = if_addrs::get_if_addrs()
        .unwrap_or_default()
        .iter()
        .filter(|interface| !interface.is_link_local())
        .map(|interface| SocketAddr::new(interface.ip(), bound.port()))
        .filter(|address| bound.is_ipv6() || address.is_ipv4())
        .collect();
    addresses.sort_by_key(|address| (address.ip().is_loopback(), address.is_ipv6()));
    addresses
}

type Resolved = Result<Vec<SocketAddr>, Ending>;

/// `HOST[:PORT]` on its way to becoming addresses. The system's resolver blocks, so it gets a thread.
pub(super) struct Lookup(Arc<OnceLock<Resolved>>);

impl Lookup {
    pub(super) fn start(host: &str) -> Lookup {
        let host = host.trim().to_owned();
        if let Some(address) = literal(&host) {
            return Lookup(Arc::new(Ok(vec![address]).into()));
        }
        let result = Arc::new(OnceLock::new());
        let slot = Arc::clone(&result);
        if let Err(error) = thread::Builder::new().spawn(move || slot.set(resolve(&host))) {
            result.get_or_init(|| Err(Ending::no_socket(&error)));
        }
        Lookup(result)
    }

    pub(super) fn result(&self) -> Option<Resolved> {
        self.0.get().cloned()
    }
}

fn literal(host: &str) -> Option<SocketAddr> {
    let bare = host.trim_start_matches('[').trim_end_matches(']');
    host.parse()
        .or_else(|_| bare.parse().map(|ip| SocketAddr::new(ip, DEFAULT_PORT)))
        .ok()
}

fn resolve(host: &str) -> Resolved {
    let found = if host.contains(':') {
        host.to_socket_addrs()
    } else {
        (host, DEFAULT_PORT).to_socket_addrs()
    };
    let addresses: Vec<_> = found.into_iter().flatten().take(MAX_CANDIDATES).collect();
    if addresses.is_empty() {
        return Err(Ending::UnknownHost {
            host: Sentence::new(host),
        });
    }
    Ok(addresses)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_take_the_default_port_unless_they_name_one() {
        for (typed, meant) in [
            ("192.0.2.1", "192.0.2.1:7667"),
            ("192.0.2.1:9", "192.0.2.1:9"),
            ("::1", "[::1]:7667"),
            ("[::1]", "[::1]:7667"),
            ("[::1]:9", "[::1]:9"),
        ] {
            assert_eq!(literal(typed), meant.parse().ok(), "{typed}");
        }
    }

    #[test]
    fn a_port_that_is_no_number_is_an_unknown_host() {
        let ending = resolve("localhost:frog").unwrap_err();
        assert!(ending.to_string().contains("localhost:frog"), "{ending}");
    }

    #[test]
    fn one_household_is_one_origin() {
        let of = |address: &str| Origin::of(address.parse().unwrap());
        assert_eq!(of("2001:db8::1"), of("2001:db8::ffff:2"));
        assert_ne!(of("2001:db8::1"), of("2001:db8:0:1::1"));
        assert_eq!(of("::ffff:192.0.2.1"), of("192.0.2.1"));
        assert!(of("::1").is_loopback() && of("::ffff:127.0.0.1").is_loopback());
    }
}
