//! The bytes of a file: a preamble, and then checked blocks that are only ever added at the end.
//! A block's head says what a menu or a timeline needs, and its body is unpacked only to play it.

use std::sync::Arc;
use std::time::SystemTime;

use miniz_oxide::{deflate, inflate};

use super::segment::Setting;
use super::{Flaw, MarkKind, Segment, Vantage};
use crate::codec::{DecodeError, Limit, Reader, Writer};
use crate::level::Level;
use crate::message::{Announcement, Stage};
use crate::protocol::v2;
use crate::text::Line;
use crate::units::{Tick, Ticks};

pub(super) const MAGIC: &[u8; 14] = b"Tugpond replay";
pub(super) const VERSION: u16 = 1;
const DEFLATE_LEVEL: u8 = 6;

// The kinds of block.
const HEADER: u32 = 0;
const CHAPTER: u32 = 1;
const SEGMENT: u32 = 2;

// The fields of a segment's head.
const MARK: u32 = 0;

pub(super) type Title = Line<40>;

pub(super) enum Head {
    Header {
        unix_seconds: u64,
    },
    Chapter {
        title: Title,
        vantage: Vantage,
    },
    Segment {
        first: Tick,
        span: Ticks,
        /// Each with its time after `first`.
        marks: Vec<(Ticks, MarkKind)>,
    },
    /// From a later version.
    Unknown,
}

/// A whole replay.
pub(super) fn encode<'a>(segments: impl IntoIterator<Item = &'a Segment>) -> Vec<u8> {
    let (mut bytes, mut setting) = (preamble(SystemTime::now()), None);
    for segment in segments {
        let before = setting.replace(&segment.setting);
        if before.is_none_or(|before| !Arc::ptr_eq(before, &segment.setting)) {
            bytes.extend(chapter(&segment.setting));
        }
        bytes.extend(self::segment(segment));
    }
    bytes
}

pub(super) fn preamble(made: SystemTime) -> Vec<u8> {
    let since_epoch = made.duration_since(SystemTime::UNIX_EPOCH);
    let head = (
        since_epoch.unwrap_or_default().as_secs(),
        env!("CARGO_PKG_VERSION"),
    );
    let header = block(HEADER, |writer| writer.put(&head), &[]);
    [&MAGIC[..], &VERSION.to_le_bytes(), &header].concat()
}

pub(super) fn chapter(Setting { loaded, vantage }: &Setting) -> Vec<u8> {
    let title = match &loaded.stage {
        Stage::Level { toml } => (Level::parse(toml)).map_or_else(
            |_| Title::default(),
            |level| Title::new(&level.settings.name),
        ),
        Stage::Wilds { .. } => Title::new("The Wilds"),
    };
    let level = Announcement::LoadedNewLevel(loaded.clone());
    let body = Writer::plain(|writer| v2::announcement::write(writer, &level));
    block(CHAPTER, |writer| writer.put(&(title, vantage)), &body)
}

pub(super) fn segment(segment: &Segment) -> Vec<u8> {
    let first = segment.first();
    let head = |writer: &mut Writer| {
        writer.put(&(first, segment.last().since(first)));
        for (tick, kind) in segment.marks() {
            writer.put_field(MARK, &(tick.since(first), kind));
        }
    };
    block(SEGMENT, head, &segment.body())
}

/// The length is also stored inverted, so that damage to it is not taken for a cut.
fn block(kind: u32, head: impl FnOnce(&mut Writer), body: &[u8]) -> Vec<u8> {
    let mut payload = Writer::plain(|writer| writer.field(kind, head));
    payload.extend(deflate::compress_to_vec(body, DEFLATE_LEVEL));
    let length = payload.len() as u32;
    let frame = [length, !length, crc32fast::hash(&payload)].map(u32::to_le_bytes);
    [frame.as_flattened(), &payload].concat()
}

/// The head and the packed body of the block at the start of `bytes`, and what follows it.
pub(super) fn split(bytes: &[u8]) -> Result<(Head, &[u8], &[u8]), Flaw> {
    let Some([length, inverted, checksum]) = bytes.as_chunks().0.first_chunk() else {
        return Err(Flaw::Cut);
    };
    let [length, inverted, checksum] = [*length, *inverted, *checksum].map(u32::from_le_bytes);
    if length != !inverted {
        return Err(Flaw::Damaged);
    }
    let after_frame = &bytes[3 * size_of::<u32>()..];
    let (payload, rest) = (after_frame.split_at_checked(length as usize)).ok_or(Flaw::Cut)?;
    if crc32fast::hash(payload) != checksum {
        return Err(Flaw::Damaged);
    }
    let mut reader = Reader::plain(payload);
    let head = read_head(&mut reader).map_err(|_| Flaw::Damaged)?;
    Ok((head, reader.rest(), rest))
}

fn read_head(payload: &mut Reader) -> Result<Head, DecodeError> {
    let (kind, mut head) = payload.field()?.ok_or(DecodeError::UnknownFormat)?;
    Ok(match kind {
        HEADER => Head::Header {
            unix_seconds: head.take()?,
        },
        CHAPTER => Head::Chapter {
            title: head.take()?,
            vantage: head.known()?.unwrap_or(Vantage::Seats),
        },
        SEGMENT => {
            let ((first, span), mut marks) = (head.take()?, Vec::new());
            while let Some((tag, field)) = head.field()? {
                if tag == MARK && marks.len() < Segment::MAX_MARKS {
                    marks.extend(field.known::<(Ticks, MarkKind)>()?);
                }
            }
            Head::Segment { first, span, marks }
        }
        _ => Head::Unknown,
    })
}

pub(super) fn unpack(packed: &[u8]) -> Result<Vec<u8>, DecodeError> {
    inflate::decompress_to_vec_with_limit(packed, Limit::Message.bytes())
        .map_err(|_| DecodeError::DamagedPacking)
}
