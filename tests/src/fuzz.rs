//! What `make fuzz` feeds with arbitrary bytes. A target passes if it neither panics nor hangs.

use tugpond_server::{Server, ServerSetup};
use tugpond_shared::codec;
use tugpond_shared::level::Level;
use tugpond_shared::link::fuzz::Packet;
use tugpond_shared::link::{self, Channel, LinkSettings, ServerEvent, ServerLink};
use tugpond_shared::message::{Announcement, LevelSerial, Request, Seat, Snapshot, Ticket};
use tugpond_shared::protocol::Protocol::{self, V1, V2};
use tugpond_shared::session::Session;
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::{TICK_DURATION, Tick};

use crate::stepper::game_of;
use crate::trials::BUSY_LEVEL;

#[derive(Clone, Copy)]
pub struct Target {
    pub name: &'static str,
    pub run: fn(&[u8]),
    /// Valid inputs for the fuzzer to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

pub const TARGETS: [Target; 7] = [
    Target {
        name: "messages",
        run: messages,
        seeds: || [samples(V1, ""), samples(V2, "")].concat(),
    },
    Target {
        name: "session",
        run: session,
        seeds: session_seeds,
    },
    Target {
        name: "server",
        run: server,
        seeds: server_seeds,
    },
    Target {
        name: "handshake",
        run: link::fuzz::handshake,
        seeds: link::fuzz::handshake_seeds,
    },
    Target {
        name: "cipher",
        run: cipher,
        seeds: cipher_seeds,
    },
    Target {
        name: "frames",
        run: |input| link::fuzz::frames(pieces(input).map(|(_, payload)| payload)),
        seeds: frame_seeds,
    },
    Target {
        name: "level",
        run: level,
        seeds: || LEVELS.map(Vec::from).into(),
    },
];

const LEVELS: [&str; 2] = [
    include_str!("../samples/level-v1.toml"),
    include_str!("../samples/level-v2.toml"),
];

/// Whatever decodes must come back the same, and must have a readable form in protocol 1.
fn messages(input: &[u8]) {
    for protocol in [V1, V2] {
        if let Ok(request) = protocol.decode_request(input) {
            let again = V2.encode_request(&request).unwrap();
            assert_eq!(V2.decode_request(&again), Ok(request));
        }
        if let Ok(action) = protocol.decode_action(input) {
            assert_eq!(V1.decode_action(&V1.encode_action(&action)), Ok(action));
        }
        if let Ok(announcement) = protocol.decode_announcement(input) {
            let old = V1.encode_announcement(&announcement);
            assert!(old.is_none_or(|old| V1.decode_announcement(&old).is_ok()));
            let again = V2.encode_announcement(&announcement).unwrap();
            assert_eq!(V2.decode_announcement(&again), Ok(announcement));
        }
        // A long one may outgrow the limit when it is written again.
        if let Ok(snapshot) = protocol.decode_snapshot(input)
            && codec::size_of(&snapshot) < link::MAX_UNRELIABLE_BYTES
        {
            assert!(
                V1.decode_snapshot(&V1.encode_snapshot(snapshot.clone()))
                    .is_ok()
            );
            assert_eq!(
                V2.decode_snapshot(&V2.encode_snapshot(snapshot.clone())),
                Ok(snapshot)
            );
        }
    }
}

/// A server's messages in protocol 2, to a session that is in a level.
fn session(input: &[u8]) {
    thread_local! {
        static LEVEL: Vec<u8> = {
            let loaded = busy_server().game().loaded();
            V2.encode_announcement(&Announcement::LoadedNewLevel(loaded)).unwrap()
        };
    }
    let mut link = ServerLink::new(LinkSettings::default());
    link.offer_protocol(V2);
    let mut session = Session::new(link.connect_local());
    let Some(ServerEvent::Connected(id)) = link.next_event() else {
        unreachable!("a local link connects at once");
    };
    link.send(id, Channel::Reliable, LEVEL.with(Vec::clone));
    for (channel, message) in pieces(input) {
        link.send(id, channel, message.to_vec());
        session.update(TICK_DURATION);
    }
    let mut props = session.scene().into_iter().flat_map(|scene| &scene.props);
    assert!(props.all(|prop| prop.position.is_finite()));
}

/// A seated client's messages in protocol 2, to a server.
fn server(input: &[u8]) {
    let mut server = busy_server();
    let mut link = server.connect_local();
    link.offer_protocol(V2);
    let (seat, name) = (Seat::ALL[0], PlayerName::new("Frog"));
    for request in [Request::Greet(Ticket(1)), Request::TakeSeat { seat, name }] {
        link.send(Channel::Reliable, V2.encode_request(&request).unwrap());
    }
    for (channel, message) in pieces(input) {
        link.send(channel, message.to_vec());
        server.advance(TICK_DURATION);
    }
    while let Some(snapshot) = link.receive(Channel::Unreliable) {
        assert!(snapshot.len() <= link::MAX_UNRELIABLE_BYTES);
        V2.decode_snapshot(&snapshot).unwrap();
    }
}

/// A piece of one byte stands for the genuine packet with that number.
fn cipher(input: &[u8]) {
    link::fuzz::cipher(pieces(input).map(|(_, piece)| match piece {
        [number] => Packet::Genuine(*number),
        datagram => Packet::Forged(datagram),
    }));
}

fn cipher_seeds() -> Vec<Vec<u8>> {
    let packets = [&[7], &[200], &link::fuzz::sealed_packets()[199][..], &[7]];
    vec![packets.map(|it| piece(Channel::Unreliable, it)).concat()]
}

fn level(input: &[u8]) {
    if let Ok(level) = Level::parse(&String::from_utf8_lossy(input)) {
        level.map();
    }
}

fn busy_server() -> Server {
    Server::new(ServerSetup::new(game_of(BUSY_LEVEL)))
}

/// Cuts an input into at most 64 messages. Each has two bytes before it: a channel and a length.
fn pieces(mut input: &[u8]) -> impl Iterator<Item = (Channel, &[u8])> {
    let piece = move || {
        let (header, rest) = input.split_first_chunk()?;
        let header = usize::from(u16::from_le_bytes(*header));
        let (message, rest) = rest.split_at((header >> 1).min(rest.len()));
        input = rest;
        Some((
            [Channel::Unreliable, Channel::Reliable][header & 1],
            message,
        ))
    };
    std::iter::from_fn(piece).take(64)
}

fn piece(channel: Channel, message: &[u8]) -> Vec<u8> {
    let header = (message.len() as u16) << 1 | channel as u16;
    [&header.to_le_bytes()[..], message].concat()
}

/// The golden bytes of the messages whose type begins with `kind`.
fn samples(protocol: Protocol, kind: &str) -> Vec<Vec<u8>> {
    let sample = match protocol {
        V1 => include_str!("../samples/protocol-1.txt"),
        _ => include_str!("../samples/protocol-2.txt"),
    };
    let bytes_of = |line: &str| {
        let hex = line.split(' ').nth(1).unwrap();
        let byte = |at: usize| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
        (0..hex.len()).step_by(2).map(byte).collect()
    };
    let lines = sample.lines().filter(|line| line.starts_with(kind));
    lines.map(bytes_of).collect()
}

/// The sample snapshots, on ticks that follow each other, and the sample announcements.
fn session_seeds() -> Vec<Vec<u8>> {
    let snapshots = samples(V1, "Snapshot")
        .into_iter()
        .map(|bytes| V1.decode_snapshot(&bytes));
    let newer = samples(V2, "Snapshot")
        .into_iter()
        .map(|bytes| V2.decode_snapshot(&bytes));
    let snapshots = snapshots
        .chain(newer)
        .flatten()
        .zip(1..)
        .map(|(snapshot, tick)| {
            let snapshot = Snapshot {
                tick: Tick(tick),
                level: LevelSerial(1),
                ..snapshot
            };
            piece(Channel::Unreliable, &V2.encode_snapshot(snapshot))
        });
    let announcements = samples(V2, "Announcement")
        .into_iter()
        .map(|bytes| piece(Channel::Reliable, &bytes));
    let pieces = Vec::from_iter(snapshots.chain(announcements));
    pieces.chunks(12).map(<[_]>::concat).collect()
}

fn server_seeds() -> Vec<Vec<u8>> {
    let actions = samples(V2, "PlayerAction")
        .into_iter()
        .map(|bytes| piece(Channel::Unreliable, &bytes));
    let actions = Vec::from_iter(actions).concat();
    let requests = [samples(V1, "Request"), samples(V2, "Request")].concat();
    (requests.iter())
        .map(|request| [piece(Channel::Reliable, request), actions.clone()].concat())
        .collect()
}

fn frame_seeds() -> Vec<Vec<u8>> {
    let payloads = link::fuzz::frame_seeds().into_iter();
    let pieces = Vec::from_iter(payloads.map(|payload| piece(Channel::Reliable, &payload)));
    vec![pieces.concat()]
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_target_has_seeds_and_passes_them() {
        for target in super::TARGETS {
            let seeds = (target.seeds)();
            assert!(!seeds.is_empty(), "{}", target.name);
            seeds.iter().for_each(|seed| (target.run)(seed));
        }
    }
}
