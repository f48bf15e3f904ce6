//! Snapshots do not depend on how many threads make them.

use fastrand::Rng;
use tugpond_shared::link::{Bytes, Channel};
use tugpond_shared::message::{PlayerAction, Receipt, RecentInputs, Request, Ticket};
use tugpond_shared::protocol::Protocol::{V1, V2};
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::{Direction, TICK_DURATION, Ticks};

use super::{SEAT, hop, meadow};

/// Of a hopping crowd in both protocols, which acknowledges two snapshots in three.
fn snapshots_of_a_crowd() -> Vec<Bytes> {
    let (mut server, mut random) = (meadow().server, Rng::with_seed(1));
    let mut clients = Vec::from_iter((0..130).map(|number| {
        let (mut link, protocol) = (server.connect_local(), [V1, V2][number % 2]);
        link.offer_protocol(protocol);
        let name = PlayerName::new(&format!("Frog {number}"));
        let seat = Request::TakeSeat { seat: SEAT, name };
        for request in [Request::Greet(Ticket(number as _)), seat] {
            link.send(
                Channel::Reliable,
                protocol.encode_request(&request).unwrap(),
            );
        }
        (link, None)
    }));
    let mut snapshots = Vec::new();
    for _ in 0..40 {
        server.advance(TICK_DURATION);
        let now = server.game().tick();
        for (link, receipt) in &mut clients {
            snapshots.extend(link.receive(Channel::Unreliable));
            if random.u8(..3) > 0 {
                *receipt = Some(Receipt::adding(*receipt, now));
            }
            let input = hop(Direction::ALL[random.usize(..4)]);
            let action = PlayerAction {
                receipt: *receipt,
                tick: now + Ticks(1),
                seats: vec![(SEAT, RecentInputs::new([input].into_iter()))],
                ..PlayerAction::default()
            };
            link.send(Channel::Unreliable, link.protocol().encode_action(&action));
        }
    }
    snapshots
}

#[test]
fn a_crowd_is_sent_the_same_bytes_by_any_number_of_threads() {
    let [one, two, four] = [1, 2, 4].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.unwrap().install(snapshots_of_a_crowd)
    });
    assert!(one.iter().filter(|bytes| bytes.len() > 500).count() > 4000);
    assert!(one == two && one == four);
}
