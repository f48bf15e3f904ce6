//! A replay that has been opened: its packed bytes, and an index of them. None of it is trusted.

use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;
use std::time::{Duration, SystemTime};

use super::blocks::{self, Head, MAGIC, Title, VERSION};
use super::{Frames, MarkKind, Segment, Vantage};
use crate::codec::{DecodeError, Reader};
use crate::message::{Announcement, LoadedNewLevel, Snapshot, Ticket};
use crate::protocol::v2;
use crate::text::Sentence;
use crate::units::{TICK_DURATION, Tick, Ticks};

/// Four times what is ever written to one file.
const MAX_BYTES: u64 = 4 * super::folder::MAX_FILE_BYTES;
const MAX_SEGMENTS: usize = 4 * super::folder::MAX_FILE_SEGMENTS;
const LONGEST_SEGMENT: Ticks = Ticks(4 * Segment::USUAL_LENGTH.0);
/// An outage is played as the standstill that it was. A longer gap is left out.
const LONGEST_GAP: Duration = Ticket::HOLD.saturating_mul(2);

/// Why a replay cannot be played. It follows the file's name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("this is not a Tugpond replay")]
    NotAReplay,
    #[error("it is in replay format {0}, which needs a newer Tugpond")]
    Newer(u16),
    #[error("it is larger than a replay can be ({} MiB)", MAX_BYTES >> 20)]
    TooLarge,
    #[error("it ends before its first picture")]
    Empty,
    #[error("it is damaged")]
    Damaged,
    #[error("it is damaged: {0}")]
    Undecodable(#[from] DecodeError),
    #[error("its level cannot be played: {0}")]
    BadLevel(Sentence),
}

/// Why a replay ends before its file does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    Cut,
    Damaged,
}

pub struct Replay {
    bytes: Vec<u8>,
    made: SystemTime,
    /// Never empty.
    chapters: Vec<Chapter>,
    marks: Vec<(Duration, MarkKind)>,
    flaw: Option<Flaw>,
}

/// One playing of one level.
pub struct Chapter {
    heading: Heading,
    start: Duration,
    /// In order of time, and never empty.
    segments: Vec<Entry>,
}

#[derive(Clone)]
struct Heading {
    title: Title,
    vantage: Vantage,
    packed: Range<usize>,
}

struct Entry {
    first: Tick,
    last: Tick,
    packed: Range<usize>,
}

impl Replay {
    pub fn open(path: &Path) -> Result<Replay, ReplayError> {
        let mut bytes = Vec::new();
        // Opening a pipe or reading a terminal would wait for ever.
        if !fs::metadata(path)?.is_file() {
            return Err(ReplayError::NotAReplay);
        }
        (File::open(path)?.take(MAX_BYTES + 1)).read_to_end(&mut bytes)?;
        Replay::parse(bytes)
    }

    /// Keeps all that comes before a cut or damage, and fails only if that is nothing.
    pub fn parse(bytes: Vec<u8>) -> Result<Replay, ReplayError> {
        let Some((version, blocks)) =
            (bytes.strip_prefix(MAGIC)).and_then(<[u8]>::split_first_chunk)
        else {
            return Err(
                match MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
                    true => ReplayError::Empty,
                    false => ReplayError::NotAReplay,
                },
            );
        };
        match u16::from_le_bytes(*version) {
            0 => return Err(ReplayError::Damaged),
            version if version > VERSION => return Err(ReplayError::Newer(version)),
            _ if bytes.len() as u64 > MAX_BYTES => return Err(ReplayError::TooLarge),
            _ => {}
        }
        let mut replay = Replay {
            bytes: Vec::new(),
            made: SystemTime::UNIX_EPOCH,
            chapters: Vec::new(),
            marks: Vec::new(),
            flaw: None,
        };
        replay.flaw = replay.index(blocks, bytes.len()).err();
        match (replay.chapters.is_empty(), replay.flaw) {
            (false, _) => Ok(Replay { bytes, ..replay }),
            (true, Some(Flaw::Damaged)) => Err(ReplayError::Damaged),
            (true, Some(Flaw::Cut) | None) => Err(ReplayError::Empty),
        }
    }

    pub fn made(&self) -> SystemTime {
        self.made
    }

    pub fn flaw(&self) -> Option<Flaw> {
        self.flaw
    }

    pub fn duration(&self) -> Duration {
        self.chapters.last().map_or(Duration::ZERO, Chapter::end)
    }

    /// There is at least one.
    pub fn chapters(&self) -> &[Chapter] {
        &self.chapters
    }

    /// The index of the chapter that `position` is in, or of the last.
    pub fn chapter_at(&self, position: Duration) -> usize {
        (self.chapters).partition_point(|chapter| chapter.start <= position) - 1
    }

    pub fn marks(&self) -> &[(Duration, MarkKind)] {
        &self.marks
    }

    /// The time in which its first finished level was completed.
    pub fn finish_time(&self) -> Option<Ticks> {
        self.marks.iter().find_map(|(_, kind)| match kind {
            MarkKind::Finish(time) => Some(*time),
            _ => None,
        })
    }

    pub(crate) fn level(&self, chapter: usize) -> Result<LoadedNewLevel, ReplayError> {
        let body = blocks::unpack(&self.bytes[self.chapters[chapter].heading.packed.clone()])?;
        match v2::announcement::read(Reader::plain(&body)) {
            Ok(Announcement::LoadedNewLevel(loaded)) => Ok(loaded),
            Ok(_) => Err(ReplayError::Damaged),
            Err(DecodeError::Unknown) => Err(ReplayError::BadLevel(Sentence::new(
                "it needs a newer Tugpond",
            ))),
            Err(error) => Err(error.into()),
        }
    }

    /// The briefing and the frames of a segment, or `None` past the chapter's last.
    pub(crate) fn segment(
        &self,
        chapter: usize,
        index: usize,
    ) -> Option<Result<(Vec<Announcement>, Frames), DecodeError>> {
        let entry = self.chapters[chapter].segments.get(index)?;
        let body = blocks::unpack(&self.bytes[entry.packed.clone()]);
        Some(body.and_then(|body| Frames::begin(body, [entry.first, entry.last])))
    }

    /// `blocks` are the end of a file of `size` bytes.
    fn index(&mut self, mut blocks: &[u8], size: usize) -> Result<(), Flaw> {
        let (mut heading, mut is_new, mut count) = (None, true, 0);
        while !blocks.is_empty() {
            let (head, packed, rest) = blocks::split(blocks)?;
            let packed = size - rest.len() - packed.len()..size - rest.len();
            blocks = rest;
            match head {
                Head::Header { unix_seconds } => {
                    let made =
                        SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(unix_seconds));
                    self.made = made.ok_or(Flaw::Damaged)?;
                }
                Head::Chapter { title, vantage } => {
                    is_new = true;
                    heading = Some(Heading {
                        title,
                        vantage,
                        packed,
                    });
                }
                Head::Segment { first, span, marks } => {
                    count += 1;
                    let last = first + span;
                    if count > MAX_SEGMENTS || span > LONGEST_SEGMENT || last > Snapshot::LAST_TICK
                    {
                        return Err(Flaw::Damaged);
                    }
                    let entry = Entry {
                        first,
                        last,
                        packed,
                    };
                    let heading = heading.as_ref().ok_or(Flaw::Damaged)?;
                    let start = self.add(entry, heading, std::mem::take(&mut is_new));
                    let place = |(after, kind): (Ticks, _)| (start + time(after.min(span)), kind);
                    self.marks.extend(marks.into_iter().map(place));
                }
                Head::Unknown => {}
            }
        }
        Ok(())
    }

    /// Gives the position at which the segment begins.
    fn add(&mut self, entry: Entry, heading: &Heading, is_new_chapter: bool) -> Duration {
        let (first, start) = (entry.first, self.duration());
        let follows = |chapter: &&mut Chapter| {
            !is_new_chapter
                && first > chapter.last()
                && time(first.since(chapter.last())) <= LONGEST_GAP
        };
        if let Some(chapter) = self.chapters.last_mut().filter(follows) {
            chapter.segments.push(entry);
            return chapter.position_of(first);
        }
        self.chapters.push(Chapter {
            heading: heading.clone(),
            start,
            segments: vec![entry],
        });
        start
    }
}

impl Chapter {
    /// The name of its level.
    pub fn title(&self) -> &str {
        self.heading.title.as_str()
    }

    pub fn start(&self) -> Duration {
        self.start
    }

    pub fn end(&self) -> Duration {
        self.position_of(self.last() + Ticks(1))
    }

    /// Where in the replay a tick of its server is. An earlier one gives the chapter's start.
    pub fn position_of(&self, tick: Tick) -> Duration {
        self.start + time(tick.since(self.first()))
    }

    pub(crate) fn vantage(&self) -> Vantage {
        self.heading.vantage
    }

    /// The first tick of its server that it has.
    pub fn first(&self) -> Tick {
        self.segments[0].first
    }

    pub(crate) fn last(&self) -> Tick {
        self.segments[self.segments.len() - 1].last
    }

    /// The index of the last segment that begins by `tick`, or of the first.
    pub(crate) fn segment_at(&self, tick: Tick) -> usize {
        (self.segments.partition_point(|entry| entry.first <= tick)).saturating_sub(1)
    }
}

fn time(ticks: Ticks) -> Duration {
    TICK_DURATION * ticks.0
}
