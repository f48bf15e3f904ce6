//! The bytes of each protocol never change. Each line of a sample is a message's type, its bytes
//! in hexadecimal, and its meaning as JSON.

use fastrand::Rng;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tugpond_shared::codec::{self, Limit};
use tugpond_shared::link::{Farewell, ServerStatus};
use tugpond_shared::message::{Announcement, PlayerAction, Request, Snapshot};
use tugpond_shared::protocol::Protocol::{self, V1, V2};
use tugpond_tests::arbitrary::arbitrary;

use super::variants::Variants;

const PROTOCOL_1: &str = include_str!("../../../samples/protocol-1.txt");
const PROTOCOL_2: &str = include_str!("../../../samples/protocol-2.txt");

trait Message: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug {
    fn encode(&self, _: Protocol) -> Option<Vec<u8>> {
        Some(codec::encode(self))
    }

    fn decode(bytes: &[u8], _: Protocol) -> Self {
        codec::decode(bytes, Limit::Packet).unwrap()
    }
}

impl Message for Farewell {}

impl Message for ServerStatus {}

impl Message for Request {
    fn encode(&self, protocol: Protocol) -> Option<Vec<u8>> {
        protocol.encode_request(self)
    }

    fn decode(bytes: &[u8], protocol: Protocol) -> Self {
        protocol.decode_request(bytes).unwrap()
    }
}

impl Message for PlayerAction {
    fn encode(&self, protocol: Protocol) -> Option<Vec<u8>> {
        Some(protocol.encode_action(self))
    }

    fn decode(bytes: &[u8], protocol: Protocol) -> Self {
        protocol.decode_action(bytes).unwrap()
    }
}

impl Message for Announcement {
    fn encode(&self, protocol: Protocol) -> Option<Vec<u8>> {
        protocol.encode_announcement(self)
    }

    fn decode(bytes: &[u8], protocol: Protocol) -> Self {
        protocol.decode_announcement(bytes).unwrap()
    }
}

impl Message for Snapshot {
    fn encode(&self, protocol: Protocol) -> Option<Vec<u8>> {
        Some(protocol.encode_snapshot(self.clone()))
    }

    fn decode(bytes: &[u8], protocol: Protocol) -> Self {
        protocol.decode_snapshot(bytes).unwrap()
    }
}

/// Checks every line of `sample` both ways, and returns the variants that it holds.
fn check(sample: &str, protocol: Protocol) -> Variants {
    let mut variants = Variants::default();
    for line in sample.lines() {
        let (kind, rest) = line.split_once(' ').unwrap();
        let (hex, json) = rest.split_once(' ').unwrap();
        let check_line = match kind {
            "Request" => check_line::<Request>,
            "PlayerAction" => check_line::<PlayerAction>,
            "Announcement" => check_line::<Announcement>,
            "Snapshot" => check_line::<Snapshot>,
            "Farewell" => check_line::<Farewell>,
            "ServerStatus" => check_line::<ServerStatus>,
            _ => panic!("{line}"),
        };
        check_line(hex, json, protocol, &mut variants);
    }
    variants
}

fn check_line<M: Message>(hex: &str, json: &str, protocol: Protocol, variants: &mut Variants) {
    let message: M = serde_json::from_str(json).expect(json);
    let bytes = message.encode(protocol).expect(json);
    let written = String::from_iter(bytes.iter().map(|byte| format!("{byte:02x}")));
    assert_eq!(written, hex, "{json}");
    assert_eq!(M::decode(&bytes, protocol), message);
    variants.add(&message);
}

/// Adds what a peer of protocol 1 receives for a message of any contents.
fn add_received<M: Message>(variants: &mut Variants, random: &mut Rng) {
    if let Some(bytes) = arbitrary::<M>(random).encode(V1) {
        variants.add(&M::decode(&bytes, V1));
    }
}

/// A variant that only the sample has was lost. One that it lacks would reach a released peer.
#[test]
fn protocol_1_is_frozen_and_its_sample_has_exactly_the_variants_that_can_be_sent() {
    let pinned = check(PROTOCOL_1, V1);
    let (mut sent, random) = (Variants::default(), &mut Rng::with_seed(1));
    for _ in 0..10_000 {
        add_received::<Request>(&mut sent, random);
        add_received::<PlayerAction>(&mut sent, random);
        add_received::<Announcement>(&mut sent, random);
        add_received::<Snapshot>(&mut sent, random);
        add_received::<Farewell>(&mut sent, random);
    }
    let differences = Vec::from_iter(pinned.0.symmetric_difference(&sent.0));
    assert!(differences.is_empty(), "{differences:?}");
}

#[test]
fn what_protocol_2_has_stays_as_it_is() {
    assert!(check(PROTOCOL_2, V2).0.contains(&("Mode", "Together")));
}
