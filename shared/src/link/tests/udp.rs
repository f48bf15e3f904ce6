//! Real sockets, all on loopback. The clock stands still, so a slow machine times nothing out.

use std::net::{SocketAddr, UdpSocket};
use std::thread;
use std::time::Instant;

use super::*;

const PATIENCE: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(2);

fn listening(address: &str) -> Result<(ServerLink, SocketAddr), ListenError> {
    let mut server = ServerLink::new(LinkSettings::default());
    let bound = server.listen(address.parse().unwrap())?;
    Ok((server, bound))
}

fn assert_joins(server: &mut ServerLink, host: String, mut between: impl FnMut()) {
    let mut client = ClientLink::dial(Dial::host(host));
    let start = Instant::now();
    while server.next_event().is_none() {
        assert!(start.elapsed() < PATIENCE, "{:?}", client.state());
        client.update(Duration::ZERO);
        between();
        server.wait(POLL);
        server.update(Duration::ZERO);
    }
    assert_eq!(*client.state(), LinkState::Connected);
}

#[test]
fn a_client_joins_by_address_and_by_name() {
    let (mut server, bound) = listening("127.0.0.1:0").unwrap();
    for host in ["127.0.0.1", "localhost"] {
        assert_joins(&mut server, format!("{host}:{}", bound.port()), || ());
    }
}

#[test]
fn ipv6_works_wherever_the_machine_has_it() {
    match listening("[::1]:0") {
        Ok((mut server, bound)) => assert_joins(&mut server, bound.to_string(), || ()),
        Err(_) => assert!(UdpSocket::bind("[::1]:0").is_err()),
    }
}

#[test]
fn a_server_behind_a_forwarded_port_needs_no_public_address() {
    let (mut server, inside) = listening("127.0.0.1:0").unwrap();
    let router = UdpSocket::bind("127.0.0.1:0").unwrap();
    router.set_nonblocking(true).unwrap();
    let mut player = inside;
    assert_joins(
        &mut server,
        router.local_addr().unwrap().to_string(),
        || {
            let mut buffer = [0; 1500];
            while let Ok((length, from)) = router.recv_from(&mut buffer) {
                let to = if from == inside {
                    player
                } else {
                    player = from;
                    inside
                };
                router.send_to(&buffer[..length], to).unwrap();
            }
        },
    );
}

/// Passes on only what comes from the address that the player sent to, as a home router does.
#[cfg(target_os = "linux")]
#[test]
fn a_player_behind_a_firewall_joins_by_any_address_of_the_host() {
    for wildcard in ["0.0.0.0:0", "[::]:0"] {
        let (mut server, bound) = listening(wildcard).unwrap();
        for host in [[127, 0, 0, 1], [127, 0, 0, 2]] {
            let [inside, outside] = [(); 2].map(|()| UdpSocket::bind("127.0.0.1:0").unwrap());
            outside
                .connect(SocketAddr::from((host, bound.port())))
                .unwrap();
            inside.set_nonblocking(true).unwrap();
            outside.set_nonblocking(true).unwrap();
            let (mut buffer, mut player) = ([0; 1500], None);
            assert_joins(
                &mut server,
                inside.local_addr().unwrap().to_string(),
                || {
                    while let Ok((length, from)) = inside.recv_from(&mut buffer) {
                        player = Some(from);
                        outside.send(&buffer[..length]).unwrap();
                    }
                    while let Ok(length) = outside.recv(&mut buffer) {
                        inside.send_to(&buffer[..length], player.unwrap()).unwrap();
                    }
                },
            );
        }
    }
}

/// The broadcast is loopback's own, and does not leave the machine.
#[cfg(target_os = "linux")]
#[test]
fn a_broadcast_query_is_answered() {
    use crate::link::connectionless::{self, Question};

    for wildcard in ["0.0.0.0:0", "[::]:0"] {
        let (mut server, bound) = listening(wildcard).unwrap();
        let asker = UdpSocket::bind("127.0.0.1:0").unwrap();
        asker.set_broadcast(true).unwrap();
        asker.set_read_timeout(Some(PATIENCE)).unwrap();
        let query = Question::Status.to_datagram([1; 8]);
        asker
            .send_to(&query, ("127.255.255.255", bound.port()))
            .unwrap();
        server.wait(PATIENCE);
        server.update(POLL);
        let mut buffer = [0; 1500];
        let length = asker.recv(&mut buffer).unwrap();
        assert!(connectionless::read_status(&buffer[..length], [1; 8]).is_some());
    }
}

#[test]
fn a_burst_longer_than_one_read_is_counted_whole() {
    let (mut server, bound) = listening("127.0.0.1:0").unwrap();
    let sender = UdpSocket::bind("127.0.0.1:0").unwrap();
    for length in 0..50 {
        sender.send_to(&vec![0xff; length], bound).unwrap();
    }
    let start = Instant::now();
    while server.counters().datagrams_received < 50 {
        assert!(start.elapsed() < PATIENCE);
        server.wait(POLL);
        server.update(POLL);
    }
    assert_eq!(server.counters().bytes_received, (0..50).sum::<u64>());
}

#[test]
fn a_port_in_use_is_explained() {
    let (_first, bound) = listening("127.0.0.1:0").unwrap();
    let error = listening(&bound.to_string()).err().unwrap();
    assert!(error.to_string().contains("already in use"), "{error}");
}

#[test]
fn a_status_query_is_answered() {
    let (mut server, bound) = listening("127.0.0.1:0").unwrap();
    let status = ServerStatus {
        name: ServerName::new("Mill pond"),
        players: 3,
        ..ServerStatus::default()
    };
    server.set_status(status.clone());
    let query = thread::spawn(move || query_status(&bound.to_string(), PATIENCE));
    while !query.is_finished() {
        server.wait(POLL);
        server.update(POLL);
    }
    assert_eq!(query.join().unwrap(), Ok(status));
}
