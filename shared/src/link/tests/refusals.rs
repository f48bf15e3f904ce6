//! Whoever is turned away learns why.

use super::*;
use crate::link::connectionless::{self, Answer, Question};
use crate::text::Sentence;

fn guessing(rig: &Rig, password: &str) -> Dial {
    Dial {
        password: Some(Password::new(password)),
        ..rig.dial_from(stranger(1))
    }
}

#[test]
fn farewells_get_through_the_bad_link() {
    for seed in 0..20 {
        let mut rig = Rig::new();
        let id = rig.join(rig.dial_badly(seed));
        rig.server.dismiss(id, Farewell::Full);
        assert_eq!(rig.ending().to_string(), "The server is full.");
        rig.run(SECOND);
        assert_eq!(rig.events, [ServerEvent::Left(id)]);
        assert!(rig.server.is_quiet());
    }
}

#[test]
fn a_shutdown_reaches_players_and_latecomers() {
    let mut rig = Rig::new();
    rig.join(rig.dial_badly(3));
    rig.server.shut_down();
    assert_eq!(rig.ending().to_string(), "The server has shut down.");
    assert_eq!(
        rig.refusal(rig.dial()),
        Ending::Told(Farewell::ShuttingDown)
    );
}

#[test]
fn another_version_is_told_so() {
    let mut rig = Rig::new();
    let socket = rig.network.open();
    let hello = Question::Hello {
        protocol: PROTOCOL_VERSION + 1,
        has_password: false,
    };
    socket.send(&hello.to_datagram([1; 8]), MemoryNetwork::SERVER);
    rig.step();
    let answer = connectionless::read(&socket.receive().unwrap().1);
    let Some((_, Answer::Refusal(Farewell::WrongVersion { protocol, .. }))) = answer else {
        panic!("{answer:?}");
    };
    assert_eq!(protocol, PROTOCOL_VERSION);
}

/// Written out byte by byte, because a release of any age must go on reading it.
#[test]
fn a_refusal_from_a_later_release_becomes_a_sentence() {
    let (network, future_server) = MemoryNetwork::with_server();
    let mut client = ClientLink::dial(Dial::memory(&network));
    client.update(STEP);
    let (from, hello) = future_server.receive().unwrap();
    let refusal = [&hello[..12], b"\x08\x00\x00\x01\x00\x63\x039.0"].concat();
    future_server.send(&refusal, from);
    client.update(STEP);
    let LinkState::Closed(ending) = client.state() else {
        panic!("{:?}", client.state());
    };
    let sentence = "The server runs Tugpond 9.0, which is too new to play with this version.";
    assert_eq!(ending.to_string(), sentence);
}

#[test]
fn a_server_that_is_not_there_is_reported() {
    let mut rig = Rig::new();
    rig.server.stop_listening();
    rig.clients.push(ClientLink::dial(rig.dial()));
    rig.run(SILENCE_LIMIT);
    assert!(matches!(rig.ending(), Ending::NoAnswer { .. }));
}

#[test]
fn a_ban_ends_a_connection_and_stops_the_next_until_it_is_lifted() {
    let mut rig = Rig::new();
    let bystander = rig.join(rig.dial_from(stranger(2)));
    rig.join(rig.dial_from(stranger(1)));
    rig.server.set_bans(vec![Ban {
        origin: Origin::of(stranger(1)),
        notice: Sentence::new("rude"),
    }]);
    let sentence = "You are banned from this server: rude";
    assert_eq!(rig.ending().to_string(), sentence);
    assert_eq!(
        rig.refusal(rig.dial_from(stranger(1))).to_string(),
        sentence
    );
    rig.assert_carries(bystander);
    rig.server.set_bans(Vec::new());
    rig.join(rig.dial_from(stranger(1)));
}

#[test]
fn each_address_but_loopback_has_a_limit() {
    let mut rig = Rig::with(LinkSettings {
        max_per_address: 2,
        ..LinkSettings::default()
    });
    for source in [stranger(1), stranger(1), stranger(2)] {
        rig.join(rig.dial_from(source));
        rig.join(rig.dial());
    }
    let third = rig.refusal(rig.dial_from(stranger(1)));
    assert_eq!(third, Ending::Told(Farewell::TooManyConnections));
}

#[test]
fn a_connection_that_never_takes_a_seat_is_ended() {
    let mut rig = Rig::new();
    let seated = rig.join(rig.dial());
    rig.clients.push(ClientLink::dial(rig.dial()));
    rig.run(LinkSettings::default().join_time_limit - SECOND);
    assert_eq!(rig.state(), LinkState::Connected);
    assert_eq!(rig.ending(), Ending::Told(Farewell::TooSlow));
    rig.assert_carries(seated);
}

#[test]
fn only_the_password_opens_a_connection() {
    let mut rig = Rig::with_password("newt");
    assert_eq!(
        rig.refusal(rig.dial()),
        Ending::Told(Farewell::PasswordNeeded)
    );
    assert_eq!(
        rig.refusal(guessing(&rig, "toad")),
        Ending::Told(Farewell::WrongPassword)
    );
    assert_eq!(rig.events, []);
    assert_eq!(rig.server.counters().wrong_passwords, 1);
    rig.join(guessing(&rig, "newt"));
}

#[test]
fn an_open_server_does_not_mind_a_password() {
    let mut rig = Rig::new();
    let id = rig.join(guessing(&rig, "newt"));
    rig.assert_carries(id);
}

#[test]
fn guesses_are_rationed_for_each_address() {
    let mut rig = Rig::with_password("newt");
    for _ in 0..8 {
        assert_eq!(
            rig.refusal(guessing(&rig, "toad")),
            Ending::Told(Farewell::WrongPassword)
        );
    }
    assert_eq!(
        rig.refusal(guessing(&rig, "newt")),
        Ending::Told(Farewell::TooManyGuesses)
    );
    rig.join(Dial {
        to: rig.dial_from(stranger(2)).to,
        ..guessing(&rig, "newt")
    });
    rig.run(10 * SECOND);
    rig.join(guessing(&rig, "newt"));
}

#[test]
fn a_recorded_handshake_hides_the_password_and_cannot_be_replayed() {
    let password = "correct horse battery newt";
    let mut rig = Rig::with_password(password);
    let (tapped, tap) = MemoryNetwork::with_server();
    let relay = rig.network.open();
    rig.clients.push(ClientLink::dial(Dial {
        password: Some(Password::new(password)),
        ..Dial::memory(&tapped)
    }));
    let (mut sent, mut answered, mut client) = (Vec::new(), Vec::new(), None);
    rig.run_until(SECOND, |rig| {
        while let Some((from, datagram)) = tap.receive() {
            client = Some(from);
            relay.send(&datagram, MemoryNetwork::SERVER);
            sent.push(datagram);
        }
        while let Some((_, datagram)) = relay.receive() {
            tap.send(&datagram, client.unwrap());
            answered.push(datagram);
        }
        !rig.events.is_empty()
    });
    let recording = [sent.concat(), answered.concat()].concat();
    assert!(!recording.windows(7).any(|bytes| bytes == b"battery"));

    // From the same address, once it is free again, and while the cookie is still good.
    rig.run(SILENCE_LIMIT + SECOND);
    rig.events.clear();
    for datagram in &sent {
        relay.send(datagram, MemoryNetwork::SERVER);
        rig.step();
    }
    assert!(
        !rig.server.is_quiet(),
        "the replay never got as far as the exchange"
    );
    rig.run(SILENCE_LIMIT + SECOND);
    assert_eq!(rig.events, []);
    assert!(rig.server.is_quiet());
}
