//! Messages get through, and connections end when they should.

use super::*;
use crate::protocol::Protocol;

fn on_a_bad_link(protocol: Protocol, seed: u64) -> (Rig, ConnectionId) {
    let mut rig = Rig::new();
    rig.server.offer_protocol(protocol);
    let mut client = ClientLink::dial(rig.dial_badly(seed));
    client.offer_protocol(protocol);
    let id = rig.join_by(client);
    (rig, id)
}

#[test]
fn protocol_2_measures_the_link_and_acknowledges_no_unreliable_message() {
    let (mut rig, id) = on_a_bad_link(Protocol::V2, 1);
    rig.assert_carries(id);
    let before = rig.clients[0].stats().received.datagrams;
    for _ in 0..1000 {
        rig.clients[0].send(Channel::Unreliable, "action");
        rig.step();
    }
    let stats = rig.clients[0].stats();
    // Four reports a second.
    assert!(stats.received.datagrams - before <= 81, "{stats:?}");
    assert!((0.02..0.09).contains(&stats.loss), "{stats:?}");
    for round_trip in [stats.round_trip, rig.server.round_trip(id)] {
        assert!((140..210).contains(&round_trip.as_millis()), "{stats:?}");
    }
}

#[test]
fn unreliable_messages_that_nobody_reads_take_little_memory() {
    let (mut rig, id) = on_a_bad_link(Protocol::V2, 1);
    for _ in 0..100 {
        rig.clients[0].send(Channel::Unreliable, vec![7; 1000]);
        rig.step();
    }
    let kept = iter::from_fn(|| rig.server.receive(id, Channel::Unreliable));
    assert_eq!(kept.count(), 16);
}

#[test]
fn a_local_link_carries_both_channels_and_ends_with_a_reason() {
    let mut rig = Rig::new();
    rig.clients.push(rig.server.connect_local());
    let Some(ServerEvent::Connected(id)) = rig.server.next_event() else {
        panic!("no connection");
    };
    rig.assert_carries(id);
    rig.server.send(id, Channel::Unreliable, "snapshot");
    assert_eq!(
        rig.clients[0].receive(Channel::Unreliable).unwrap(),
        "snapshot"
    );
    rig.server.shut_down();
    assert_eq!(rig.ending(), Ending::Told(Farewell::ShuttingDown));
    assert_eq!(rig.events, [ServerEvent::Left(id)]);
}

#[test]
fn reliable_messages_of_every_size_cross_the_bad_link_in_order() {
    for (seed, protocol) in (0..6).zip([Protocol::V1, Protocol::V2].into_iter().cycle()) {
        let (mut rig, id) = on_a_bad_link(protocol, seed);
        let mut random = fastrand::Rng::with_seed(seed);
        let messages = [1, 1199, 1200, 1201, 600_000, 63, 64, 2400]
            .map(|length| Bytes::from_iter(iter::repeat_with(|| random.u8(..)).take(length)));
        for message in &messages {
            rig.server.send(id, Channel::Reliable, message.clone());
        }
        let mut received = Vec::new();
        rig.run_until(10 * SECOND, |rig| {
            received.extend(rig.clients[0].receive(Channel::Reliable));
            received.len() == messages.len()
        });
        assert!(received == messages);
    }
}

#[test]
fn the_longest_snapshot_and_its_acknowledgements_share_a_datagram() {
    let mut rig = Rig::new();
    let id = rig.join(rig.dial_badly(1));
    rig.run(SECOND);
    let before = rig.clients[0].stats().received;
    let mut arrived = 0;
    for _ in 0..1000 {
        rig.server
            .send(id, Channel::Unreliable, vec![7; MAX_UNRELIABLE_BYTES]);
        rig.step();
        arrived += iter::from_fn(|| rig.clients[0].receive(Channel::Unreliable)).count();
    }
    let stats = rig.clients[0].stats();
    let bytes_each = (stats.received.bytes - before.bytes) / 1000;
    assert!((999..=1001).contains(&(stats.received.datagrams - before.datagrams)));
    assert!((1228..1260).contains(&bytes_each), "{bytes_each}");
    assert!((920..970).contains(&arrived), "{arrived}");
    assert!(
        (150..230).contains(&stats.round_trip.as_millis()),
        "{stats:?}"
    );
}

#[test]
fn a_short_outage_heals() {
    let mut rig = Rig::new();
    let id = rig.join(rig.dial());
    rig.clients[0].set_conditions(Conditions::OUTAGE);
    rig.run(3 * SECOND);
    rig.clients[0].set_conditions(Conditions::BAD);
    rig.assert_carries(id);
    assert_eq!(rig.events, []);
}

#[test]
fn a_changed_address_is_lost_on_both_sides_and_redialled() {
    let mut rig = Rig::new();
    let id = rig.join(rig.dial());
    rig.clients[0].change_address();
    rig.run(SILENCE_LIMIT + SECOND);
    assert_eq!(rig.ending(), Ending::Lost);
    rig.clients[0].redial();
    rig.run(SECOND);
    let [ServerEvent::Lost(lost), ServerEvent::Connected(new)] = rig.events[..] else {
        panic!("{:?}", rig.events);
    };
    assert_eq!(lost, id);
    rig.assert_carries(new);
}

#[test]
fn a_goodbye_frees_the_connection_at_once() {
    let mut rig = Rig::new();
    let id = rig.join(rig.dial_badly(2));
    rig.clients[0].close();
    rig.step();
    assert_eq!(rig.events, [ServerEvent::Left(id)]);
    assert!(rig.server.is_quiet());
}

#[test]
fn a_connection_that_nobody_flushes_stays_alive() {
    let mut rig = Rig::new();
    let id = rig.join(rig.dial());
    for _ in 0..1000 {
        rig.clients[0].update(STEP);
        rig.server.update(STEP);
    }
    rig.assert_carries(id);
}

#[test]
fn clocks_that_are_hours_apart_do_not_matter() {
    let hours = Duration::from_secs(7 * 3600);
    let mut rig = Rig::new();
    rig.server.update(hours);
    let id = rig.join(rig.dial());
    rig.assert_carries(id);

    let mut ahead = ClientLink::dial(rig.dial());
    ahead.update(3 * hours);
    rig.clients.push(ahead);
    rig.run_until(SECOND, |rig| rig.state() == LinkState::Connected);
}

#[test]
fn a_server_that_stalls_does_not_blame_its_clients() {
    let mut rig = Rig::new();
    let id = rig.join(rig.dial());
    rig.clients[0].update(SECOND);
    rig.server.update(2 * SILENCE_LIMIT);
    rig.assert_carries(id);
}

#[test]
fn a_crowd_that_connects_at_once_all_gets_in() {
    // The first is more than one netcode server holds, the second more guesses than are allowed.
    for (mut rig, crowd) in [(Rig::new(), 1030), (Rig::with_password("newt"), 100)] {
        let dial = Dial {
            password: Some(Password::new("newt")),
            ..rig.dial()
        };
        rig.clients = (0..crowd).map(|_| ClientLink::dial(dial.clone())).collect();
        rig.run_until(9 * SECOND, |rig| rig.events.len() == crowd);
        let is_connected = |client: &ClientLink| *client.state() == LinkState::Connected;
        assert!(rig.clients.iter().all(is_connected));
    }
}
