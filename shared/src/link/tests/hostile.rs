//! Bad datagrams, from strangers and from clients that hold real keys.

use bevy_renet::RenetServer;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use renetcode::NetcodeClient;

use super::*;
use crate::link::connectionless::{self, Answer, Question};
use crate::link::frames::{self, Frame, FrameReader, FrameWriter};
use crate::link::keys::{Admission, Exchange};
use crate::link::memory::MemorySocket;
use crate::link::terms::Terms;
use crate::protocol::Protocol;
use crate::text::Line;

const NONCE: [u8; 8] = [9; 8];
const RELIABLE: u8 = Channel::Reliable as u8;

/// A client that can say anything at any stage.
struct Impostor {
    socket: MemorySocket,
    netcode: NetcodeClient,
}

fn exchange(rig: &mut Rig, socket: &MemorySocket, datagram: &[u8]) -> Option<Vec<u8>> {
    socket.send(datagram, MemoryNetwork::SERVER);
    rig.step();
    socket.receive().map(|(_, answer)| answer)
}

impl Impostor {
    fn half_joined(rig: &mut Rig) -> Impostor {
        let socket = rig.network.open();
        let mut ask = |question: Question| {
            let answer = exchange(rig, &socket, &question.to_datagram(NONCE));
            connectionless::read(&answer.unwrap()).unwrap().1
        };
        let hello = Question::Hello {
            protocol: PROTOCOL_VERSION,
            has_password: false,
        };
        let Answer::Cookie { cookie, .. } = ask(hello) else {
            panic!("no cookie");
        };
        let (keys, share) = Exchange::start(None);
        let Answer::Offer { share, sealed } = ask(Question::Connect { cookie, share }) else {
            panic!("no offer");
        };
        let admission = Admission::open(&keys.finish(&share).unwrap(), &sealed);
        let netcode = admission.unwrap().into_client().unwrap();
        Impostor { socket, netcode }
    }

    fn joined(rig: &mut Rig) -> Impostor {
        let mut impostor = Impostor::half_joined(rig);
        let (response, _) = impostor.netcode.update(Duration::ZERO).unwrap();
        let mut welcome = exchange(rig, &impostor.socket, response).unwrap();
        impostor.netcode.process_packet(&mut welcome);
        impostor
    }

    fn say(&mut self, frame: Vec<u8>) {
        let payload = FrameWriter::default().bundle(&[frame]).concat();
        let (_, datagram) = self.netcode.generate_payload_packet(&payload).unwrap();
        self.socket.send(datagram, MemoryNetwork::SERVER);
    }
}

/// Every first byte at every length that is near a header's, then some at random.
fn malformed_datagrams() -> impl Iterator<Item = Vec<u8>> {
    let mut random = fastrand::Rng::with_seed(1);
    let lengths = (0..28).chain([333, 1078, 1400, 1401, 9000]);
    lengths
        .flat_map(|length| (0..=255).map(move |prefix| (prefix, length)))
        .map(move |(prefix, length)| {
            let filler = [0xff, random.u8(..)][random.usize(..2)];
            iter::once(prefix)
                .chain(iter::repeat(filler))
                .take(length)
                .collect()
        })
}

fn slice(id: u8, index: u8, count: u8, length: u16) -> Vec<u8> {
    let header = [2, 0, RELIABLE, id, index, count];
    [
        &header[..],
        &(0x4000 | length).to_be_bytes(),
        &vec![1; length.into()],
    ]
    .concat()
}

#[test]
fn malformed_headers_are_counted_and_harmless_at_every_stage() {
    let mut rig = Rig::new();
    let id = rig.join(rig.dial());
    let senders = [
        rig.network.open(),
        Impostor::half_joined(&mut rig).socket,
        Impostor::joined(&mut rig).socket,
    ];
    for datagram in malformed_datagrams() {
        for sender in &senders {
            sender.send(&datagram, MemoryNetwork::SERVER);
        }
    }
    rig.assert_carries(id);
    assert!(rig.server.counters().bad_packets > 24_000);
    assert!(senders[0].receive().is_none());
}

#[test]
fn a_client_shrugs_off_malformed_datagrams() {
    let mut rig = Rig::new();
    let id = rig.join(rig.dial());
    let sender = rig.network.open();
    for datagram in malformed_datagrams() {
        sender.send(&datagram, rig.server.address(id).unwrap());
    }
    rig.assert_carries(id);
    assert!(rig.clients[0].stats().received.datagrams > 8_000);
}

#[test]
fn slices_that_would_panic_renet_are_dropped() {
    let mut rig = Rig::new();
    let id = rig.join(rig.dial());
    let mut impostor = Impostor::joined(&mut rig);
    let index_beyond_count = slice(0, 2, 2, 1200);
    let unreliable_slice = [&[3, 0, 0], &slice(0, 0, 2, 1200)[3..]].concat();
    let empty_message = vec![0, 0, RELIABLE, 0, 1, 5, 0];
    for frame in [index_beyond_count, unreliable_slice, empty_message] {
        impostor.say(frame);
    }
    impostor.say(slice(1, 0, 2, 1200));
    impostor.say(slice(1, 8, 9, 1200));
    rig.assert_carries(id);
    assert_eq!(rig.server.counters().bad_packets, 4);
}

#[test]
fn a_client_that_claims_too_much_memory_is_dropped() {
    let mut rig = Rig::new();
    let mut impostor = Impostor::joined(&mut rig);
    impostor.say(slice(0, 0, 63, 1200));
    rig.step();
    assert!(matches!(
        rig.events[..],
        [ServerEvent::Connected(_), ServerEvent::Lost(_)]
    ));
}

#[test]
fn floods_are_cut_to_a_rate_and_leave_others_alone() {
    let mut rig = Rig::new();
    let id = rig.join(rig.dial());
    let mut impostor = Impostor::joined(&mut rig);
    let sockets = [(); 2].map(|()| rig.network.seen_from(stranger(1)).open());
    for _ in 0..1000 {
        impostor.say(vec![1, 0, 0, 0, 1, 1, 7]);
        for socket in &sockets {
            socket.send(&Question::Status.to_datagram(NONCE), MemoryNetwork::SERVER);
        }
    }
    rig.assert_carries(id);
    let answers = sockets
        .iter()
        .flat_map(|socket| iter::from_fn(|| socket.receive()));
    assert_eq!(answers.count(), 100);
    assert_eq!(rig.server.counters().rate_limited_packets, 1900 + 600);
}

#[test]
fn an_unverified_address_never_gets_more_than_it_sent() {
    let mut rig = Rig::new();
    let mut random = fastrand::Rng::with_seed(1);
    let mut widest = || String::from_iter((0..40).map(|_| random.char('\u{10000}'..='\u{10ffff}')));
    rig.server.set_status(ServerStatus {
        name: Line::new(&widest()),
        level: Line::new(&widest()),
        version: Line::new(&widest()),
        ..ServerStatus::default()
    });
    let socket = rig.network.seen_from(stranger(1)).open();
    let hello = |protocol| Question::Hello {
        protocol,
        has_password: false,
    };
    for question in [Question::Status, hello(PROTOCOL_VERSION), hello(0)] {
        let whole = question.to_datagram(NONCE);
        assert!(
            exchange(&mut rig, &socket, &whole).is_some(),
            "{question:?}"
        );
        for length in 0..whole.len() {
            let answer = exchange(&mut rig, &socket, &whole[..length]).unwrap_or_default();
            assert!(answer.len() <= length, "{question:?} in {length} bytes");
        }
    }
    let forged = Question::Connect {
        cookie: [0; 16],
        share: Exchange::start(None).1,
    };
    assert_eq!(
        exchange(&mut rig, &socket, &forged.to_datagram(NONCE)),
        None
    );
    assert!(rig.server.is_quiet());
}

/// Packets that are nearly right: random bytes would rarely get past the first field.
fn renet_packets() -> impl Strategy<Value = Vec<u8>> {
    let lengths = prop_oneof![Just(1200u16), 0..1202u16];
    prop_oneof![
        4 => (0..3u8, 0..4u8, 0..4u8, lengths).prop_map(|(id, index, count, length)| slice(id, index, count, length)),
        1 => (0..63u8, 0..4u8).prop_map(|(sequence, id)| vec![0, sequence, RELIABLE, 0, 1, id, 1, 7]),
        1 => prop::collection::vec(prop_oneof![0..5u8, any::<u8>()], 0..24),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn nothing_that_passes_inspection_panics_renet(
        packets in prop::collection::vec(renet_packets(), 1..24),
    ) {
        let mut renet = RenetServer::new(frames::channels());
        let mut frame_reader = FrameReader::default();
        renet.add_connection(0);
        let narrow = Terms { protocol: Protocol::V2, datagram_size: DatagramSize::MIN };
        for payload in FrameWriter::new(narrow).bundle(&packets) {
            for frame in frame_reader.open(&payload).unwrap_or_default() {
                if let Frame::Renet(packet) = frame {
                    renet.process_packet_from(&packet, 0).unwrap();
                }
            }
            while let Some(message) = renet.receive_message(0, Channel::Reliable) {
                prop_assert!((1..=3600).contains(&message.len()));
                frame_reader.note_delivery();
            }
            renet.get_packets_to_send(0).unwrap();
        }
    }

    #[test]
    fn a_damaged_greeting_is_never_amplified_and_leaves_no_trace(
        question in prop::sample::select(vec![
            Question::Status,
            Question::Hello { protocol: PROTOCOL_VERSION, has_password: true },
            Question::Connect { cookie: [0; 16], share: vec![65; 33] },
            Question::GiveUp,
        ]),
        damage in prop::collection::vec((12..24usize, prop_oneof![0..6u8, any::<u8>()]), 1..4),
        length in 0..600usize,
    ) {
        let mut rig = Rig::new();
        let socket = rig.network.open();
        let mut datagram = question.to_datagram(NONCE);
        for (place, byte) in damage {
            datagram[place] = byte;
        }
        datagram.truncate(length);
        let answer = exchange(&mut rig, &socket, &datagram).unwrap_or_default();
        prop_assert!(answer.len() <= datagram.len());
        prop_assert!(rig.server.is_quiet());
    }
}
