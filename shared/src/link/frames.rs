//! What an encrypted datagram holds: frames side by side, so that acknowledgements cost no datagram
//! of their own. A frame is a renet packet, an unreliable message, a report, a proof, a farewell, or half
//! of a frame that is too long for the connection's datagrams. Each is checked before renet sees it.

use std::borrow::Cow;
use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use bevy_renet::renet::{ChannelConfig, ConnectionConfig, SendType};
use octets::Octets;

use super::proof::Proof;
use super::quality::Report;
use super::terms::Terms;
use super::{Channel, Farewell};
use crate::codec::{self, Limit};
use crate::protocol::Protocol;

/// The reliable bytes that may wait at once. A client only has seats to take and lines to say.
const RELIABLE_UP_BYTES: usize = 16 << 10;
const RELIABLE_DOWN_BYTES: usize = Limit::Message.bytes();
const UNRELIABLE_UP_BYTES: usize = 16 << 10;
const UNRELIABLE_DOWN_BYTES: usize = 256 << 10;
/// What one flush may send, which paces a large level.
const BYTES_PER_FLUSH: u64 = 16_000;
const RESEND_AFTER: Duration = Duration::from_millis(200);
const MAX_FRAMES: usize = 8;
/// A frame's length takes at most this many bytes.
const LENGTH_BYTES: usize = 2;
/// Halves that wait for their other half: as many as two flushes can make.
const MAX_WAITING_HALVES: usize = 32;

// The first byte of a frame. The low ones are renet's packet types.
const RELIABLE_MESSAGES: u8 = 0;
const UNRELIABLE_MESSAGES: u8 = 1;
const RELIABLE_SLICE: u8 = 2;
const ACKNOWLEDGEMENTS: u8 = 4;
const REPORT: u8 = 0xfa;
const MESSAGE: u8 = 0xfb;
const PROOF: u8 = 0xfc;
const FIRST_HALF: u8 = 0xfd;
const SECOND_HALF: u8 = 0xfe;
const FAREWELL: u8 = 0xff;

pub(super) fn channels() -> ConnectionConfig {
    // Unreliable first, so that a level on its way never crowds out a snapshot.
    let direction = |unreliable_bytes, reliable_bytes| {
        vec![
            ChannelConfig {
                channel_id: Channel::Unreliable.into(),
                max_memory_usage_bytes: unreliable_bytes,
                send_type: SendType::Unreliable,
            },
            ChannelConfig {
                channel_id: Channel::Reliable.into(),
                max_memory_usage_bytes: reliable_bytes,
                send_type: SendType::ReliableOrdered {
                    resend_time: RESEND_AFTER,
                },
            },
        ]
    };
    ConnectionConfig {
        available_bytes_per_tick: BYTES_PER_FLUSH,
        server_channels_config: direction(UNRELIABLE_DOWN_BYTES, RELIABLE_DOWN_BYTES),
        client_channels_config: direction(UNRELIABLE_UP_BYTES, RELIABLE_UP_BYTES),
    }
}

/// Packs frames into payloads that fit a connection's datagrams.
#[derive(Default)]
pub(super) struct FrameWriter {
    pub(super) terms: Terms,
    frames_split: u32,
}

impl FrameWriter {
    pub(super) fn new(terms: Terms) -> FrameWriter {
        FrameWriter {
            terms,
            frames_split: 0,
        }
    }

    /// As few payloads as will hold the frames in order.
    pub(super) fn bundle(&mut self, frames: &[Vec<u8>]) -> Vec<Vec<u8>> {
        let mut payloads = Vec::new();
        self.pack(None, frames, &mut Vec::new(), |payload| {
            payloads.push(payload.to_vec())
        });
        payloads
    }

    /// Like [`Self::bundle`] with the frame of an unreliable `message` in front, but it builds each
    /// payload in the one buffer, and shows it to `send`.
    pub(super) fn pack(
        &mut self,
        message: Option<&[u8]>,
        frames: &[Vec<u8>],
        payload: &mut Vec<u8>,
        mut send: impl FnMut(&[u8]),
    ) {
        let room = self.terms.datagram_size.payload_bytes();
        let mut frames_in_payload = 0;
        payload.clear();
        let mut add = |parts: &[&[u8]]| {
            let size: usize = parts.iter().map(|part| part.len()).sum();
            // The length is a QUIC varint, like renet's own numbers.
            let long = (0x4000 | size as u16).to_be_bytes();
            let length = if size < 64 { &long[1..] } else { &long };
            let is_full =
                frames_in_payload == MAX_FRAMES || payload.len() + length.len() + size > room;
            if is_full && frames_in_payload > 0 {
                send(payload);
                payload.clear();
                frames_in_payload = 0;
            }
            payload.extend_from_slice(length);
            parts
                .iter()
                .for_each(|part| payload.extend_from_slice(part));
            frames_in_payload += 1;
        };
        let message = message.map(|message| [&[MESSAGE][..], message]);
        for [head, body] in message
            .into_iter()
            .chain(frames.iter().map(|frame| [&[][..], frame]))
        {
            // renet's slices are always 1,200 bytes, and protocol 1 has no way to split one.
            if LENGTH_BYTES + head.len() + body.len() <= room || self.terms.protocol == Protocol::V1
            {
                add(&[head, body]);
                continue;
            }
            self.frames_split = self.frames_split.wrapping_add(1);
            let number = self.frames_split.to_be_bytes();
            let (first, second) = body.split_at(body.len() / 2);
            add(&[&[FIRST_HALF], &number, head, first]);
            add(&[&[SECOND_HALF], &number, second]);
        }
        if !payload.is_empty() {
            send(payload);
        }
    }
}

pub(super) fn message_frame(message: &[u8]) -> Vec<u8> {
    [&[MESSAGE], message].concat()
}

pub(super) fn report_frame(report: &Report) -> Vec<u8> {
    [&[REPORT][..], &codec::encode(report)].concat()
}

/// Whether a renet packet has anything that must be acknowledged.
pub(super) fn is_reliable(packet: &[u8]) -> bool {
    matches!(packet, [RELIABLE_MESSAGES | RELIABLE_SLICE, ..])
}

pub(super) fn farewell_frame(farewell: &Farewell) -> Vec<u8> {
    [&[FAREWELL][..], &codec::encode(farewell)].concat()
}

pub(super) fn proof_frame(proof: &Proof) -> Vec<u8> {
    [&[PROOF][..], &codec::encode(proof)].concat()
}

#[derive(Debug, PartialEq)]
pub(super) enum Frame<'a> {
    Renet(Cow<'a, [u8]>),
    Message(Cow<'a, [u8]>),
    Report(Report),
    Farewell(Farewell),
    Proof(Proof),
}

struct Half {
    number: u32,
    kind: u8,
    bytes: Vec<u8>,
}

/// Unpacks payloads, and keeps from renet the packets that would make it panic or hoard memory.
#[derive(Default)]
pub(super) struct FrameReader {
    /// How many slices each unfinished message first claimed. renet believes a later, different
    /// claim, and indexes out of bounds. Its memory limit bounds this map too.
    slice_counts: BTreeMap<u64, u64>,
    delivered: u64,
    /// Oldest first. If the other half is lost, renet sends the whole packet again.
    halves: VecDeque<Half>,
}

impl FrameReader {
    /// `None` if any frame is bad.
    pub(super) fn open<'a>(&mut self, payload: &'a [u8]) -> Option<Vec<Frame<'a>>> {
        let mut reader = Octets::with_slice(payload);
        let mut frames = Vec::new();
        let mut claims = Vec::new();
        for _ in 0..MAX_FRAMES {
            if reader.cap() == 0 {
                break;
            }
            let frame = match reader.get_bytes_with_varint_length().ok()?.buf() {
                &[kind @ (FIRST_HALF | SECOND_HALF), ref rest @ ..] => {
                    let (number, bytes) = rest.split_first_chunk()?;
                    match self.join(kind, u32::from_be_bytes(*number), bytes) {
                        Some(whole) => Cow::Owned(whole),
                        None => continue,
                    }
                }
                whole => Cow::Borrowed(whole),
            };
            frames.push(match &*frame {
                [MESSAGE, _, ..] => Frame::Message(match frame {
                    Cow::Borrowed(frame) => Cow::Borrowed(&frame[1..]),
                    Cow::Owned(frame) => Cow::Owned(frame[1..].to_vec()),
                }),
                [REPORT, rest @ ..] => Frame::Report(codec::decode(rest, Limit::Packet).ok()?),
                [FAREWELL, rest @ ..] => Frame::Farewell(codec::decode(rest, Limit::Packet).ok()?),
                [PROOF, rest @ ..] => Frame::Proof(codec::decode(rest, Limit::Packet).ok()?),
                _ => {
                    self.inspect(&frame, &mut claims)?;
                    Frame::Renet(frame)
                }
            });
        }
        (reader.cap() == 0).then(|| {
            self.slice_counts.extend(claims);
            frames
        })
    }

    /// To be called for each reliable message that renet hands over.
    pub(super) fn note_delivery(&mut self) {
        self.slice_counts.remove(&self.delivered);
        self.delivered += 1;
    }

    /// The whole frame, once both its halves have come.
    fn join(&mut self, kind: u8, number: u32, bytes: &[u8]) -> Option<Vec<u8>> {
        let is_other = |half: &Half| half.number == number && half.kind != kind;
        let Some(place) = self.halves.iter().position(is_other) else {
            if self.halves.len() == MAX_WAITING_HALVES {
                self.halves.pop_front();
            }
            self.halves.push_back(Half {
                number,
                kind,
                bytes: bytes.to_vec(),
            });
            return None;
        };
        let other = self.halves.remove(place)?.bytes;
        Some(match kind {
            FIRST_HALF => [bytes, &other].concat(),
            _ => [&other, bytes].concat(),
        })
    }

    fn inspect(&self, packet: &[u8], claims: &mut Vec<(u64, u64)>) -> Option<()> {
        let mut reader = Octets::with_slice(packet);
        let kind = reader.get_u8().ok()?;
        let _sequence = reader.get_varint().ok()?;
        if kind == ACKNOWLEDGEMENTS {
            return Some(());
        }
        let _channel = reader.get_u8().ok()?;
        match kind {
            RELIABLE_MESSAGES | UNRELIABLE_MESSAGES => {
                (0..reader.get_u16().ok()?).try_for_each(|_| {
                    if kind == RELIABLE_MESSAGES {
                        let _id = reader.get_varint().ok()?;
                    }
                    // An empty message takes memory that renet's limit does not count.
                    (!reader.get_bytes_with_varint_length().ok()?.is_empty()).then_some(())
                })
            }
            RELIABLE_SLICE => {
                let mut number = || reader.get_varint().ok();
                let (id, index, count) = (number()?, number()?, number()?);
                let claimed = claims
                    .iter()
                    .find(|claim| claim.0 == id)
                    .map(|claim| &claim.1);
                let first_claim = self.slice_counts.get(&id).or(claimed).unwrap_or(&count);
                let is_sound = index < count && count == *first_claim;
                if id >= self.delivered {
                    claims.push((id, count));
                }
                is_sound.then_some(())
            }
            _ => None,
        }
    }
}
