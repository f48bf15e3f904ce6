//! Fills one datagram with the parts of a snapshot. A server encodes each change once, and then
//! only copies its bytes for every client that is to have it.

use super::{Protocol, v1, v2};
use crate::codec::{self, Writer};
use crate::message::{Change, News, Patch, Snapshot};
use crate::physics::MotionUpdate;
use crate::state::ThingId;

/// Covers the format byte, and the headers of a snapshot's lists as they grow.
const FRAMING_BYTES: usize = 9;
/// lz4 takes longer over a shorter snapshot of protocol 1 than its few saved bytes are worth.
const SMALLEST_WORTH_PACKING: usize = 256;

/// It keeps its buffers from one snapshot to the next.
pub struct SnapshotWriter {
    protocol: Protocol,
    room: usize,
    /// Without lists.
    header: Snapshot,
    updates: List,
    last_id: ThingId,
    news: List,
    patches: List,
    motions: List,
}

#[derive(Default)]
struct List {
    bytes: Writer,
    count: usize,
}

impl Protocol {
    /// Appends the bytes for [`SnapshotWriter::add_update`].
    pub fn encode_change(self, change: &Change, out: &mut Vec<u8>) {
        Writer::onto(out, |writer| match self {
            Self::V1 => writer.put(&v1::change(*change)),
            Self::V2 => v2::update::write_change(writer, change),
        });
    }
}

impl Default for SnapshotWriter {
    fn default() -> SnapshotWriter {
        SnapshotWriter {
            protocol: Protocol::NEWEST,
            room: 0,
            header: Snapshot::default(),
            updates: List::default(),
            last_id: ThingId(0),
            news: List::default(),
            patches: List::default(),
            motions: List::default(),
        }
    }
}

impl SnapshotWriter {
    /// No patch takes more room than this.
    pub const MAX_PATCH_BYTES: usize = Patch::MAX_BYTES + 2;

    /// Starts a snapshot of at most `max_bytes` with the tick, level, echo and HUD of `header`.
    pub fn begin(&mut self, protocol: Protocol, header: Snapshot, max_bytes: usize) {
        let header = Snapshot {
            updates: Vec::new(),
            news: Vec::new(),
            patches: Vec::new(),
            ..header
        };
        (self.protocol, self.last_id) = (protocol, ThingId(0));
        // The first list serves as scratch, to measure the header.
        let scratch = &mut self.updates.bytes;
        scratch.truncate(0);
        self.header = match protocol {
            Protocol::V1 => v1::snapshot(header),
            Protocol::V2 => header,
        };
        match protocol {
            Protocol::V1 => scratch.put(&self.header),
            Protocol::V2 => v2::snapshot::write(scratch, &self.header),
        }
        self.room = max_bytes.saturating_sub(scratch.len() + FRAMING_BYTES);
        let (updates, news) = (&mut self.updates, &mut self.news);
        for list in [updates, news, &mut self.patches, &mut self.motions] {
            list.bytes.truncate(0);
            list.count = 0;
        }
    }

    pub fn protocol(&self) -> Protocol {
        self.protocol
    }

    /// The bytes that can still be added.
    pub fn room(&self) -> usize {
        self.room
    }

    /// Lets `fill` add at most `share` bytes.
    pub fn within<T>(&mut self, share: usize, fill: impl FnOnce(&mut Self) -> T) -> T {
        let kept = self.room.saturating_sub(share);
        self.room -= kept;
        let filled = fill(self);
        self.room += kept;
        filled
    }

    /// The most that an update takes besides its change, if no id is above `highest`.
    pub fn id_bytes(&self, highest: ThingId) -> usize {
        match self.protocol {
            Protocol::V1 => codec::size_of(&highest),
            Protocol::V2 => codec::signed_size(highest.0),
        }
    }

    /// `change` is from [`Protocol::encode_change`]. Ids in rising order take the least room.
    /// Like the next three, it adds nothing and is false if there is no room.
    #[inline]
    pub fn add_update(&mut self, id: ThingId, change: &[u8]) -> bool {
        let fits = self.updates.add(&mut self.room, |writer| {
            match self.protocol {
                Protocol::V1 => writer.put(&id),
                Protocol::V2 => v2::update::write_id(writer, self.last_id, id),
            }
            writer.bytes(change);
        });
        if fits {
            self.last_id = id;
        }
        fits
    }

    pub fn add_news(&mut self, news: &News) -> bool {
        self.news.add(&mut self.room, |writer| match self.protocol {
            Protocol::V1 => writer.put(&v1::news(news.clone())),
            Protocol::V2 => v2::snapshot::write_news(writer, news),
        })
    }

    pub fn add_patch(&mut self, patch: &Patch) -> bool {
        (self.patches).add(&mut self.room, |writer| match self.protocol {
            Protocol::V1 => writer.put(patch),
            Protocol::V2 => v2::snapshot::write_patch(writer, patch),
        })
    }

    /// Protocol 1 leaves it out.
    pub fn add_motion(&mut self, motion: &MotionUpdate) -> bool {
        (self.motions).add(&mut self.room, |writer| match self.protocol {
            Protocol::V1 => {}
            Protocol::V2 => v2::snapshot::write_motion(writer, motion),
        })
    }

    /// Appends the bytes that [`Protocol::decode_snapshot_with`] reads.
    pub fn finish(&mut self, complete: bool, out: &mut Vec<u8>) {
        self.header.complete = complete;
        let header = &self.header;
        match self.protocol {
            Protocol::V1 => {
                let mut message = Writer::message(SMALLEST_WORTH_PACKING);
                message.put(&(header.tick, header.level, header.echo, &header.hud));
                self.updates.write_counted(&mut message);
                message.put(&complete);
                self.news.write_counted(&mut message);
                self.patches.write_counted(&mut message);
                match message.len() < SMALLEST_WORTH_PACKING {
                    true => out.extend_from_slice(message.written()),
                    false => out.extend(message.into_packed()),
                }
            }
            Protocol::V2 => Writer::onto(out, |message| {
                message.begin_message();
                v2::snapshot::write(message, header);
                v2::snapshot::write_encoded_updates(message, self.updates.bytes.written());
                for list in [&self.news, &self.patches, &self.motions] {
                    message.bytes(list.bytes.written());
                }
            }),
        }
    }
}

impl List {
    #[inline]
    fn add(&mut self, room: &mut usize, write: impl FnOnce(&mut Writer)) -> bool {
        let start = self.bytes.len();
        write(&mut self.bytes);
        let Some(left) = room.checked_sub(self.bytes.len() - start) else {
            self.bytes.truncate(start);
            return false;
        };
        (*room, self.count) = (left, self.count + 1);
        true
    }

    /// As bincode writes a `Vec`.
    fn write_counted(&self, writer: &mut Writer) {
        writer.put(&self.count);
        writer.bytes(self.bytes.written());
    }
}
