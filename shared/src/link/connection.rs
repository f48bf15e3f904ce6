//! One end of an established connection: its two channels, in sealed datagrams.
//!
//! Protocol 1 sends everything through renet, which acknowledges every packet, acknowledgements
//! included. In protocol 2 an unreliable message is a frame of its own, since snapshots and actions
//! acknowledge each other, and renet runs only while a reliable message is under way.

use std::collections::VecDeque;
use std::time::Duration;

use bevy_renet::renet::RenetClient;

use super::cipher::PacketCipher;
use super::frames::{self, Frame, FrameReader, FrameWriter};
use super::keys::{Admission, NetcodeKind};
use super::proof::Role;
use super::quality::Quality;
use super::terms::Terms;
use super::{Bytes, Channel, MAX_UNRELIABLE_BYTES};
use crate::protocol::Protocol;

pub(super) struct Connection {
    writer: FrameWriter,
    reader: FrameReader,
    /// Frames for the next flush.
    outgoing: Vec<Vec<u8>>,
    unreliable: UnreliableInbox,
    reliable: Reliable,
    quality: Quality,
    cipher: PacketCipher,
}

/// Like a socket, it drops what it has no room for.
struct UnreliableInbox {
    messages: VecDeque<Bytes>,
    room: usize,
}

/// renet, with what is known of it without asking: in a crowd, each look is a cache miss.
struct Reliable {
    renet: Box<RenetClient>,
    /// The time that renet has been brought up to.
    now: Duration,
    /// Its room for messages while none is under way.
    whole_room: usize,
    /// It has messages that are not acknowledged, or owes an acknowledgement.
    is_busy: bool,
    may_have_messages: bool,
    is_broken: bool,
}

impl Connection {
    pub(super) fn new(role: Role, keys: &Admission, terms: Terms, now: Duration) -> Connection {
        let (up, down) = (&keys.client_to_server_key, &keys.server_to_client_key);
        let mut channels = frames::channels();
        let cipher = match role {
            Role::Client => PacketCipher::new(up, down),
            // renet's server is only a map of clients with their channels the other way round.
            Role::Server => {
                let (down_channels, up_channels) = (
                    &mut channels.server_channels_config,
                    &mut channels.client_channels_config,
                );
                std::mem::swap(down_channels, up_channels);
                PacketCipher::new(down, up)
            }
        };
        let incoming = &channels.server_channels_config[Channel::Unreliable as usize];
        let room = incoming.max_memory_usage_bytes;
        let mut renet = Box::new(RenetClient::new(channels));
        renet.set_connected();
        Connection {
            writer: FrameWriter::new(terms),
            reader: FrameReader::default(),
            outgoing: Vec::new(),
            unreliable: UnreliableInbox {
                messages: VecDeque::new(),
                room,
            },
            reliable: Reliable {
                whole_room: renet.channel_available_memory(Channel::Reliable),
                renet,
                now,
                is_busy: false,
                may_have_messages: false,
                is_broken: false,
            },
            quality: Quality::default(),
            cipher,
        }
    }

    pub(super) fn terms(&self) -> Terms {
        self.writer.terms
    }

    pub(super) fn terms_mut(&mut self) -> &mut Terms {
        &mut self.writer.terms
    }

    /// renet gives up on a peer that breaks its rules or stops acknowledging.
    pub(super) fn is_broken(&self) -> bool {
        self.reliable.is_broken
    }

    pub(super) fn round_trip(&self) -> Duration {
        match self.is_all_renet() {
            true => Duration::try_from_secs_f64(self.reliable.renet.rtt()).unwrap_or_default(),
            false => self.quality.round_trip(),
        }
    }

    /// The share of recent packets that did not reach the peer.
    pub(super) fn loss(&self) -> f32 {
        match self.is_all_renet() {
            true => self.reliable.renet.packet_loss().clamp(0.0, 1.0) as f32,
            false => self.quality.loss(),
        }
    }

    pub(super) fn send(&mut self, channel: Channel, message: Bytes) {
        if channel == Channel::Reliable || self.is_all_renet() {
            self.reliable.renet.send_message(channel, message);
            self.reliable.is_busy = true;
        } else if message.len() <= MAX_UNRELIABLE_BYTES {
            self.outgoing.push(frames::message_frame(&message));
        }
    }

    pub(super) fn receive(&mut self, channel: Channel) -> Option<Bytes> {
        match channel {
            Channel::Unreliable => self.unreliable.pop(),
            Channel::Reliable => (self.reliable.pop()).inspect(|_| self.reader.note_delivery()),
        }
    }

    /// The frames that are due.
    pub(super) fn flush(&mut self, now: Duration) -> Vec<Vec<u8>> {
        let mut frames = std::mem::take(&mut self.outgoing);
        if self.reliable.is_busy || self.is_all_renet() {
            frames.append(&mut self.reliable.flush(now));
        }
        if !self.is_all_renet()
            && let Some(report) = self.quality.report_if_due(now, self.cipher.arrivals())
        {
            frames.push(frames::report_frame(&report));
        }
        frames
    }

    /// Flushes with one more unreliable `message`, which is not queued, so that nothing is allocated.
    /// `send` gets each payload with the cipher to seal it. `buffer` is scratch space.
    pub(super) fn flush_with(
        &mut self,
        mut message: Option<&[u8]>,
        now: Duration,
        buffer: &mut Vec<u8>,
        mut send: impl FnMut(&mut PacketCipher, &[u8]),
    ) {
        if let Some(message) =
            message.take_if(|it| self.is_all_renet() || it.len() > MAX_UNRELIABLE_BYTES)
        {
            self.send(Channel::Unreliable, Bytes::copy_from_slice(message));
        }
        let frames = self.flush(now);
        (self.writer).pack(message, &frames, buffer, |payload| {
            send(&mut self.cipher, payload)
        });
    }

    /// As few payloads as will hold `frames`.
    pub(super) fn bundle(&mut self, frames: &[Vec<u8>]) -> Vec<Vec<u8>> {
        self.writer.bundle(frames)
    }

    /// Appends a datagram to `out`.
    pub(super) fn seal(&mut self, kind: NetcodeKind, payload: &[u8], out: &mut Vec<u8>) {
        self.cipher.seal(kind, payload, out);
    }

    /// The payload of a datagram that is the peer's, and new.
    pub(super) fn open<'a>(&mut self, datagram: &'a mut [u8]) -> Option<&'a [u8]> {
        self.cipher.open(datagram)
    }

    /// `None` if any frame is bad.
    pub(super) fn read<'a>(&mut self, payload: &'a [u8]) -> Option<Vec<Frame<'a>>> {
        self.reader.open(payload)
    }

    /// Takes in a frame of the channels. Proofs and farewells are for the caller.
    pub(super) fn take(&mut self, frame: &Frame, now: Duration) {
        match frame {
            Frame::Message(message) => self.unreliable.push(Bytes::copy_from_slice(message)),
            Frame::Report(report) => self.quality.receive(*report, now),
            Frame::Renet(packet) => {
                self.reliable.take(packet, now);
                while let Some(message) = self.reliable.renet.receive_message(Channel::Unreliable) {
                    self.unreliable.push(message);
                }
            }
            Frame::Proof(_) | Frame::Farewell(_) => {}
        }
    }

    fn is_all_renet(&self) -> bool {
        self.terms().protocol == Protocol::V1
    }
}

impl UnreliableInbox {
    fn push(&mut self, message: Bytes) {
        if let Some(room) = self.room.checked_sub(message.len()) {
            self.room = room;
            self.messages.push_back(message);
        }
    }

    fn pop(&mut self) -> Option<Bytes> {
        (self.messages.pop_front()).inspect(|message| self.room += message.len())
    }
}

impl Reliable {
    fn take(&mut self, packet: &[u8], now: Duration) {
        self.catch_up(now);
        self.renet.process_packet(packet);
        self.is_broken = self.renet.is_disconnected();
        if frames::is_reliable(packet) {
            (self.is_busy, self.may_have_messages) = (true, true);
        }
    }

    fn pop(&mut self) -> Option<Bytes> {
        if !self.may_have_messages {
            return None;
        }
        let message = self.renet.receive_message(Channel::Reliable);
        self.may_have_messages = message.is_some();
        message
    }

    fn flush(&mut self, now: Duration) -> Vec<Vec<u8>> {
        self.catch_up(now);
        let packets = self.renet.get_packets_to_send();
        self.is_busy = self.renet.channel_available_memory(Channel::Reliable) < self.whole_room;
        self.is_broken = self.renet.is_disconnected();
        packets
    }

    fn catch_up(&mut self, now: Duration) {
        if now > self.now {
            self.renet.update(now - self.now);
            self.now = now;
        }
    }
}
