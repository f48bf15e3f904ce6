//! Ways in for the fuzzer to the link's private parsers. Not part of the public API.

use std::collections::BTreeSet;
use std::time::Duration;

use bevy_renet::renet::{RenetClient, RenetServer};

use super::cipher::{Arrivals, PacketCipher};
use super::connectionless::{self, Answer, Question};
use super::frames::{self, Frame, FrameReader, FrameWriter};
use super::keys::{self, Exchange, NetcodeKind};
use super::proof::{self, Role};
use super::quality::Quality;
use super::terms::Terms;
use super::{
    Channel, DatagramSize, Farewell, LinkSettings, MemoryNetwork, ServerLink, ServerStatus,
};
use crate::key::SecretKey;
use crate::protocol::Protocol;

const NARROW: Terms = Terms {
    protocol: Protocol::V2,
    datagram_size: DatagramSize::MIN,
};

/// A stranger's datagram must never be amplified by a server, or leave anything behind in it.
pub fn handshake(datagram: &[u8]) {
    let mut server = ServerLink::new(LinkSettings::default());
    let stranger = server.listen_in_memory().open();
    stranger.send(datagram, MemoryNetwork::SERVER);
    server.update(Duration::ZERO);
    assert!(
        stranger
            .receive()
            .is_none_or(|(_, answer)| answer.len() <= datagram.len())
    );
    assert!(server.is_quiet());

    // What a client, and a server that has checked a cookie, go on to read.
    connectionless::read::<Answer>(datagram);
    connectionless::read_status(datagram, [0; _]);
    connectionless::read_extension::<Terms>(datagram);
    connectionless::read_extension::<Vec<u8>>(datagram);
}

pub fn handshake_seeds() -> Vec<Vec<u8>> {
    let hello = Question::Hello {
        protocol: 1,
        has_password: false,
    };
    let connect = Question::Connect {
        cookie: [0; _],
        share: vec![65; 33],
    };
    let questions = [Question::Status, hello, connect, Question::GiveUp];
    let mut seeds = Vec::from(questions.map(|question| question.with_extension([0; _], &NARROW)));
    seeds.push(connectionless::status_datagram(
        [0; _],
        ServerStatus::default(),
        1,
    ));
    seeds
}

/// What is sent to a connection's cipher. Nothing forged may open, and nothing twice.
pub enum Packet<'a> {
    /// The one that the peer sealed with this number.
    Genuine(u8),
    Forged(&'a [u8]),
}

pub fn cipher<'a>(packets: impl Iterator<Item = Packet<'a>>) {
    let genuine = sealed_packets();
    let mut receiver = PacketCipher::new(&[2; _], &[1; _]);
    let mut opened = BTreeSet::new();
    for packet in packets {
        let datagram = match packet {
            Packet::Genuine(number) => &genuine[usize::from(number)],
            Packet::Forged(datagram) => datagram,
        };
        let number = genuine.iter().position(|sealed| sealed == datagram);
        match receiver.open(&mut datagram.to_vec()) {
            Some(payload) => {
                let number = number.expect("a forgery was opened");
                assert_eq!(payload, [number as u8]);
                assert!(opened.insert(number), "a packet was opened twice");
            }
            None => assert!(number.is_none_or(|number| opened.last() >= Some(&number))),
        }
    }
}

/// Each holds its own number.
pub fn sealed_packets() -> Vec<Vec<u8>> {
    let mut sender = PacketCipher::new(&[1; _], &[2; _]);
    let seal = |number| {
        let mut datagram = Vec::new();
        sender.seal(NetcodeKind::Payload, &[number], &mut datagram);
        datagram
    };
    (0..=u8::MAX).map(seal).collect()
}

/// Decrypted payloads from a peer, to renet on both sides while each has a message under way.
pub fn frames<'a>(payloads: impl Iterator<Item = &'a [u8]>) {
    let mut server = RenetServer::new(frames::channels());
    let mut client = RenetClient::new(frames::channels());
    server.add_connection(0);
    client.set_connected();
    server.send_message(0, Channel::Reliable, vec![1; 3000]);
    client.send_message(Channel::Reliable, vec![1; 30]);
    let [mut at_server, mut at_client] = [(); 2].map(|()| FrameReader::default());
    for payload in payloads {
        let _ = server.get_packets_to_send(0);
        client.get_packets_to_send();
        for frame in at_server.open(payload).unwrap_or_default() {
            if let Frame::Renet(packet) = frame {
                let _ = server.process_packet_from(&packet, 0);
            }
        }
        for frame in at_client.open(payload).unwrap_or_default() {
            if let Frame::Renet(packet) = frame {
                client.process_packet(&packet);
            }
        }
        while server.receive_message(0, Channel::Reliable).is_some() {
            at_server.note_delivery();
        }
        while client.receive_message(Channel::Reliable).is_some() {
            at_client.note_delivery();
        }
    }
}

/// Payloads with every kind of frame.
pub fn frame_seeds() -> Vec<Vec<u8>> {
    let mut client = RenetClient::new(frames::channels());
    client.set_connected();
    client.send_message(Channel::Unreliable, "action");
    client.send_message(Channel::Reliable, "request");
    client.send_message(Channel::Reliable, vec![1; 1300]);
    let mut packets = client.get_packets_to_send();
    // Having received something, it has an acknowledgement to send.
    client.process_packet(&packets[0]);
    packets.extend(client.get_packets_to_send());
    packets.push(frames::farewell_frame(&Farewell::Full));
    packets.push(frames::message_frame(b"action"));
    let report = Quality::default().report_if_due(Duration::ZERO, Arrivals::default());
    packets.extend(report.as_ref().map(frames::report_frame));
    let (_, share) = Exchange::start(None);
    let settled = keys::answer(None, &share)
        .and_then(|(_, session)| proof::settle(&session, &[], NARROW, None));
    packets.extend(settled.map(|(_, transcript)| {
        frames::proof_frame(&transcript.prove(Role::Client, Some(&SecretKey::from_bytes([1; _]))))
    }));
    FrameWriter::new(NARROW).bundle(&packets)
}
