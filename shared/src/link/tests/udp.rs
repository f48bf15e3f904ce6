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
