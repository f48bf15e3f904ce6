//! Each connection agrees on a protocol and a datagram size, with peers of any age.

use super::*;
use crate::codec;
use crate::link::connectionless::{self, Answer, Question};
use crate::link::keys::Admission;
use crate::link::terms::Terms;
use crate::protocol::Protocol::{self, V1, V2};
use crate::status::Mode;
use crate::text::Sentence;

const NONCE: [u8; 8] = [9; 8];

impl Rig {
    fn join_with(&mut self, dial: Dial, protocol: Protocol, size: DatagramSize) -> ConnectionId {
        let mut client = ClientLink::dial(dial);
        client.offer_protocol(protocol);
        client.set_datagram_size(size);
        self.join_by(client)
    }
}

/// The bytes are the first release's. No match here has a catch-all arm, so none can be missed.
#[test]
fn the_handshake_of_protocol_1_is_frozen() {
    let (cookie, share) = ([7; 16], vec![5, 6]);
    let questions = [
        Question::Status,
        Question::Hello {
            protocol: 1,
            has_password: true,
        },
        Question::Connect {
            cookie,
            share: share.clone(),
        },
        Question::GiveUp,
    ];
    for question in questions {
        let (body, length) = match question {
            Question::Status => (vec![0, 0], 512),
            Question::Hello { .. } => (vec![0, 1, 1, 1], 128),
            Question::Connect { .. } => ([&[0, 2][..], &cookie, &[2, 5, 6]].concat(), 128),
            Question::GiveUp => (vec![0, 3], 128),
        };
        let mut expected = datagram_of(&body);
        expected.resize(length, 0);
        assert_eq!(question.to_datagram(NONCE), expected);
        assert_eq!(connectionless::read(&expected), Some((NONCE, question)));
    }
    let answers = [
        Answer::Status {
            status: ServerStatus::default(),
            instance: 8,
        },
        Answer::Refusal(Farewell::Full),
        Answer::Cookie {
            cookie,
            has_password: true,
        },
        Answer::Busy,
        Answer::Offer {
            share,
            sealed: vec![4],
        },
    ];
    for answer in answers {
        let expected = datagram_of(&match answer {
            Answer::Status { .. } => [&[0; 18][..], &[8]].concat(),
            Answer::Refusal(_) => vec![0, 1, 1],
            Answer::Cookie { .. } => [&[0, 2][..], &cookie, &[1]].concat(),
            Answer::Busy => vec![0, 3],
            Answer::Offer { .. } => vec![0, 4, 2, 5, 6, 1, 4],
        });
        assert_eq!(answer.to_datagram(NONCE), expected);
        assert_eq!(connectionless::read(&expected), Some((NONCE, answer)));
    }
    let admission = Admission {
        client_to_server_key: std::array::from_fn(|index| index as u8),
        server_to_client_key: std::array::from_fn(|index| 32 + index as u8),
        challenge: vec![99],
    };
    let expected = Vec::from_iter(iter::once(0).chain(0..64).chain([1, 99]));
    assert_eq!(codec::encode(&admission), expected);
}

fn datagram_of(body: &[u8]) -> Vec<u8> {
    [b"\xffTUG", &NONCE[..], &[body.len() as u8, 0], body].concat()
}

#[test]
fn both_ends_settle_on_the_newest_protocol_that_they_share() {
    for (server, client) in [(V1, V1), (V1, V2), (V2, V1), (V2, V2)] {
        let mut rig = Rig::new();
        rig.server.offer_protocol(server);
        let remote = rig.join_with(rig.dial_badly(1), client, DatagramSize::DEFAULT);
        let mut link = rig.server.connect_local();
        link.offer_protocol(client);
        let local = rig.join_by(link);
        let agreed = [
            rig.server.protocol(remote),
            rig.server.protocol(local),
            rig.clients[0].protocol(),
            rig.clients[1].protocol(),
        ];
        assert_eq!(agreed, [server.min(client); 4]);
    }
}

#[test]
fn terms_from_the_past_and_the_future_are_understood() {
    let connect = Question::Connect {
        cookie: [0; 16],
        share: vec![65; 33],
    };
    let terms = |datagram: Vec<u8>| connectionless::read_extension::<Terms>(&datagram);
    assert_eq!(terms(connect.to_datagram(NONCE)), None);
    assert_eq!(
        terms(connect.with_extension(NONCE, &(900u16, 9000u16, "and more"))),
        Some(Terms {
            protocol: Protocol::NEWEST,
            datagram_size: DatagramSize::MAX
        })
    );
}

#[test]
fn a_status_is_readable_by_every_version() {
    let status = ServerStatus {
        mode: Mode::Together,
        ..ServerStatus::default()
    };
    let datagram = connectionless::status_datagram(NONCE, status.clone(), 8);
    assert_eq!(
        connectionless::read_status(&datagram, NONCE),
        Some((status, 8))
    );
    assert_eq!(connectionless::read_status(&datagram, [0; 8]), None);

    let released = Answer::Status {
        status: ServerStatus::default(),
        instance: 8,
    };
    assert!(datagram.starts_with(&released.to_datagram(NONCE)));
    for datagram in [
        released.to_datagram(NONCE),
        released.with_extension(NONCE, &200u32),
    ] {
        let read = connectionless::read_status(&datagram, NONCE);
        assert_eq!(read, Some((ServerStatus::default(), 8)));
    }
}

#[test]
fn everything_crosses_a_bad_path_that_is_no_wider_than_the_agreed_size() {
    for bytes in [1000, 1162, 1232] {
        let size = DatagramSize::within(bytes).unwrap();
        let mut rig = Rig::new();
        rig.server.offer_protocol(V2);
        rig.network.limit_datagrams(bytes);
        let id = rig.join_with(rig.dial_badly(bytes as u64), V2, size);
        assert_eq!(rig.server.datagram_size(id), size);
        // Long enough for the sequence numbers in every header to grow.
        for _ in 0..9000 {
            rig.clients[0].send(Channel::Unreliable, "action");
            rig.server.send(id, Channel::Unreliable, "snapshot");
            rig.step();
            rig.server.receive(id, Channel::Unreliable);
            rig.clients[0].receive(Channel::Unreliable);
        }

        let mut random = fastrand::Rng::with_seed(1);
        let mut noise = |length| Bytes::from_iter(iter::repeat_with(|| random.u8(..)).take(length));
        let messages = Vec::from_iter((930..1260).step_by(3).chain([100_000]).map(&mut noise));
        let request = noise(5000);
        rig.clients[0].send(Channel::Reliable, request.clone());
        for message in &messages {
            rig.server.send(id, Channel::Reliable, message.clone());
        }
        let mut received = Vec::new();
        rig.run_until(10 * SECOND, |rig| {
            received.extend(iter::from_fn(|| rig.clients[0].receive(Channel::Reliable)));
            received.len() == messages.len()
        });
        assert!(received == messages);
        rig.run(2 * SECOND);
        assert_eq!(rig.server.receive(id, Channel::Reliable), Some(request));

        let widest = String::from_iter((0..300).map(|_| random.char('\u{10000}'..='\u{10ffff}')));
        let farewell = Farewell::Kicked(Sentence::new(&widest));
        rig.server.dismiss(id, farewell.clone());
        assert_eq!(rig.ending(), Ending::Told(farewell));
    }
}

#[test]
fn a_snapshot_takes_one_datagram_as_the_size_grows() {
    let mut rig = Rig::new();
    rig.server.offer_protocol(V2);
    let id = rig.join_with(rig.dial(), V2, DatagramSize::MIN);
    for (bytes, longest) in [(1000, 948), (1162, 1110), (1452, MAX_UNRELIABLE_BYTES)] {
        rig.network.limit_datagrams(bytes);
        rig.server
            .set_datagram_size(id, DatagramSize::within(bytes).unwrap());
        assert_eq!(rig.server.datagram_size(id).max_unreliable_bytes(), longest);
        rig.clients[0].update(STEP);
        let before = rig.clients[0].stats().received.datagrams;
        rig.server.send(id, Channel::Unreliable, vec![7; longest]);
        rig.server.flush();
        rig.clients[0].update(STEP);
        assert_eq!(
            rig.clients[0].receive(Channel::Unreliable).unwrap().len(),
            longest
        );
        assert_eq!(rig.clients[0].stats().received.datagrams, before + 1);
    }
    assert_eq!(DatagramSize::within(999), None);
}
