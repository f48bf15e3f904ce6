//! A few seconds of a game that can be played without what came before, and their bytes.

use std::sync::Arc;

use super::{MarkKind, Vantage};
use crate::codec::{DecodeError, Reader, Writer};
use crate::message::{Announcement, LoadedNewLevel, Snapshot};
use crate::protocol::v2;
use crate::units::{Tick, Ticks};

// The fields of a segment's body.
const BRIEFING: u32 = 0;
const FRAME: u32 = 1;

// The fields of a briefing or a frame.
const ANNOUNCEMENT: u32 = 0;
const SNAPSHOT: u32 = 1;

/// Frames are unpacked one at a time, so this bounds the memory that any replay takes to play.
const MAX_FRAME_BYTES: usize = 512 << 10;

/// The level that a run of segments is in.
#[derive(Debug)]
pub(super) struct Setting {
    pub loaded: LoadedNewLevel,
    pub vantage: Vantage,
}

#[derive(Clone, Debug)]
pub(super) struct Segment {
    pub(super) setting: Arc<Setting>,
    pub(super) briefing: Vec<Announcement>,
    /// Never empty. The first has every thing whole, and the others have deltas.
    pub(super) frames: Vec<Frame>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Frame {
    /// Since the frame before.
    pub announcements: Vec<Announcement>,
    pub snapshot: Snapshot,
}

impl Segment {
    pub(super) const USUAL_LENGTH: Ticks = Ticks::from_seconds(4.0);
    pub(super) const MAX_MARKS: usize = 8;

    pub(super) fn first(&self) -> Tick {
        self.frames[0].snapshot.tick
    }

    pub(super) fn last(&self) -> Tick {
        self.frames[self.frames.len() - 1].snapshot.tick
    }

    /// Of too many, the latest. A finish comes last, and is never left out.
    pub(super) fn marks(&self) -> Vec<(Tick, MarkKind)> {
        let of_frame = |frame: &Frame| {
            let effects = frame.snapshot.news.iter().flat_map(|news| &news.effects);
            (effects.filter_map(|effect| MarkKind::of_effect(effect.kind)))
                .chain((frame.announcements.iter()).filter_map(MarkKind::of_announcement))
                .next_back()
                .map(|kind| (frame.snapshot.tick, kind))
        };
        let mut marks: Vec<_> = self.frames.iter().filter_map(of_frame).collect();
        marks.split_off(marks.len().saturating_sub(Self::MAX_MARKS))
    }

    pub(super) fn body(&self) -> Vec<u8> {
        Writer::plain(|body| {
            body.field(BRIEFING, |field| write_announcements(field, &self.briefing));
            for frame in &self.frames {
                body.field(FRAME, |field| {
                    write_announcements(field, &frame.announcements);
                    field.field(SNAPSHOT, |field| {
                        v2::snapshot::write(field, &frame.snapshot)
                    });
                });
            }
        })
    }
}

fn write_announcements(writer: &mut Writer, announcements: &[Announcement]) {
    for announcement in announcements {
        writer.field(ANNOUNCEMENT, |field| {
            v2::announcement::write(field, announcement)
        });
    }
}

/// A segment's body as it is being read.
pub(crate) struct Frames {
    body: Vec<u8>,
    offset: usize,
    /// The ticks that the next frame may have.
    earliest: Tick,
    last: Tick,
}

impl Frames {
    /// Also gives the briefing.
    pub(super) fn begin(
        body: Vec<u8>,
        [first, last]: [Tick; 2],
    ) -> Result<(Vec<Announcement>, Frames), DecodeError> {
        let mut frames = Frames {
            body,
            offset: 0,
            earliest: first,
            last,
        };
        let briefing = frames.read(BRIEFING)?.unwrap_or_default().announcements;
        Ok((briefing, frames))
    }

    pub(crate) fn next_frame(&mut self) -> Result<Option<Frame>, DecodeError> {
        let Some(frame) = self.read(FRAME)? else {
            return Ok(None);
        };
        if !(self.earliest..=self.last).contains(&frame.snapshot.tick) {
            return Err(DecodeError::Malformed("a frame is out of order".into()));
        }
        self.earliest = frame.snapshot.tick + Ticks(1);
        Ok(Some(frame))
    }

    /// The next field with the `wanted` tag.
    fn read(&mut self, wanted: u32) -> Result<Option<Frame>, DecodeError> {
        let mut reader = Reader::plain(&self.body[self.offset..]);
        while let Some((tag, field)) = reader.field()? {
            self.offset = self.body.len() - reader.rest().len();
            if tag == wanted {
                return read_frame(field).map(Some);
            }
        }
        Ok(None)
    }
}

fn read_frame(mut reader: Reader) -> Result<Frame, DecodeError> {
    if reader.rest().len() > MAX_FRAME_BYTES {
        return Err(DecodeError::TooLarge);
    }
    let mut frame = Frame::default();
    while let Some((tag, field)) = reader.field()? {
        match tag {
            // As on the wire, one that cannot be read is skipped alone.
            ANNOUNCEMENT => (frame.announcements)
                .extend((v2::announcement::read(field).ok()).filter(super::standing::is_kept)),
            SNAPSHOT => frame.snapshot = v2::snapshot::read(field)?.0,
            _ => {}
        }
    }
    Ok(frame)
}
