//! What an encrypted datagram holds: renet packets side by side, so that acknowledgements cost no
//! datagram of their own, or a farewell. Each is checked before renet sees it.

use std::collections::BTreeMap;
use std::time::Duration;

use bevy_renet::renet::{ChannelConfig, ConnectionConfig, SendType};
use octets::Octets;
use renetcode::NETCODE_MAX_PAYLOAD_BYTES;

use super::{Channel, Farewell};
use crate::codec::{self, Limit};

/// The reliable bytes that may wait at once. A client only has seats to take and lines to say.
const RELIABLE_UP_BYTES: usize = 16 << 10;
const RELIABLE_DOWN_BYTES: usize = Limit::Message.bytes();
const UNRELIABLE_UP_BYTES: usize = 16 << 10;
const UNRELIABLE_DOWN_BYTES: usize = 256 << 10;
/// What one flush may send, which paces a large level.
const BYTES_PER_FLUSH: u64 = 16_000;
const RESEND_AFTER: Duration = Duration::from_millis(200);
const MAX_FRAMES: usize = 8;

// The first byte of a frame. All but the last are renet's packet types.
const RELIABLE_MESSAGES: u8 = 0;
const UNRELIABLE_MESSAGES: u8 = 1;
const RELIABLE_SLICE: u8 = 2;
const ACKNOWLEDGEMENTS: u8 = 4;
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

/// Packs frames into as few payloads as will hold them in order.
pub(super) fn bundle(frames: &[Vec<u8>]) -> Vec<Vec<u8>> {
    let mut payloads: Vec<Vec<u8>> = Vec::new();
    let mut frames_in_last = 0;
    for frame in frames {
        // The length is a QUIC varint, like renet's own numbers.
        let long = (0x4000 | frame.len() as u16).to_be_bytes();
        let length = if frame.len() < 64 { &long[1..] } else { &long };
        match payloads.last_mut() {
            Some(last)
                if frames_in_last < MAX_FRAMES
                    && last.len() + length.len() + frame.len() <= NETCODE_MAX_PAYLOAD_BYTES =>
            {
                last.extend(length.iter().chain(frame));
                frames_in_last += 1;
            }
            _ => {
                payloads.push([length, frame].concat());
                frames_in_last = 1;
            }
        }
    }
    payloads
}

pub(super) fn farewell_frame(farewell: &Farewell) -> Vec<u8> {
    [&[FAREWELL][..], &codec::encode(farewell)].concat()
}

#[derive(Debug, PartialEq)]
pub(super) enum Frame<'a> {
    Renet(&'a [u8]),
    Farewell(Farewell),
}

/// Keeps from renet the packets that would make it panic or hoard memory.
#[derive(Default)]
pub(super) struct Inspector {
    /// How many slices each unfinished message first claimed. renet believes a later, different
    /// claim, and indexes out of bounds. Its memory limit bounds this map too.
    slice_counts: BTreeMap<u64, u64>,
    delivered: u64,
}

impl Inspector {
    /// `None` if any frame is bad.
    pub(super) fn open<'a>(&mut self, payload: &'a [u8]) -> Option<Vec<Frame<'a>>> {
        let mut reader = Octets::with_slice(payload);
        let mut frames = Vec::new();
        let mut claims = Vec::new();
        while reader.cap() > 0 {
            if frames.len() == MAX_FRAMES {
                return None;
            }
            frames.push(match reader.get_bytes_with_varint_length().ok()?.buf() {
                [FAREWELL, rest @ ..] => Frame::Farewell(codec::decode(rest, Limit::Packet).ok()?),
                packet => {
                    self.inspect(packet, &mut claims)?;
                    Frame::Renet(packet)
                }
            });
        }
        self.slice_counts.extend(claims);
        Some(frames)
    }

    /// To be called for each reliable message that renet hands over.
    pub(super) fn note_delivery(&mut self) {
        self.slice_counts.remove(&self.delivered);
        self.delivered += 1;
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
