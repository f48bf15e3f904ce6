//! Turns what a server says into segments. It touches no disk, and does the same for a client
//! that hears it and for the server itself.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::mem;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::blocks::encode;
use super::segment::{Frame, Setting};
use super::standing::{self, Standing};
use super::{Replay, Segment};
use crate::codec;
use crate::message::{
    Announcement, Change, Delta, Hud, LoadedNewLevel, News, Snapshot, Stage, Update,
};
use crate::state::{Thing, ThingId};
use crate::status::Mode;
use crate::units::Tick;

/// A crowd's segment ends early, once it is reckoned to take this many bytes before packing.
const FULL_SEGMENT_BYTES: usize = 2 << 20;
/// That of a rope, which is the largest.
const UPDATE_BYTES: usize = 80;
/// Announcements that come between two frames are dropped beyond this.
const MAX_ANNOUNCED_BYTES: usize = 128 << 10;
/// So many are kept for clips, which is more than the longest round of a party.
const MAX_RECENT_SEGMENTS: usize = 48;

/// How much of the game a recording has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Vantage {
    /// What was in view of the seats in its HUD.
    Seats,
    WholeLevel,
}

pub struct Recorder {
    vantage: Vantage,
    setting: Option<Arc<Setting>>,
    standing: Standing,
    /// Each thing as it was last recorded, and when that was.
    things: BTreeMap<ThingId, (Tick, Thing)>,
    hud: Hud,
    last_frame: Option<Tick>,
    /// The recent ticks whose news has been recorded, since a server repeats it.
    heard: BTreeSet<Tick>,
    waiting: Waiting,
    open: Option<Segment>,
    open_bytes: usize,
    finished: Vec<Arc<Segment>>,
    /// Only in a party.
    recent: VecDeque<Arc<Segment>>,
}

/// What goes into the next frame.
#[derive(Default)]
struct Waiting {
    announcements: Vec<Announcement>,
    announced_bytes: usize,
    news: Vec<(Tick, News)>,
    has_hud_changed: bool,
}

impl Recorder {
    /// The open world is always recorded from [`Vantage::Seats`].
    pub fn new(vantage: Vantage) -> Recorder {
        Recorder {
            vantage,
            setting: None,
            standing: Standing::default(),
            things: BTreeMap::new(),
            hud: Hud::default(),
            last_frame: None,
            heard: BTreeSet::new(),
            waiting: Waiting::default(),
            open: None,
            open_bytes: 0,
            finished: Vec::new(),
            recent: VecDeque::new(),
        }
    }

    pub fn announce(&mut self, announcement: &Announcement) {
        self.standing.follow(announcement);
        if let Announcement::LoadedNewLevel(loaded) = announcement {
            // After a reconnection the same level is announced again, and its chapter goes on.
            let is_same = self.setting.as_ref().is_some_and(|setting| {
                (setting.loaded.clock, &setting.loaded.stage) == (loaded.clock, &loaded.stage)
            });
            if !is_same {
                self.begin_chapter(loaded.clone());
            }
        } else if standing::is_kept(announcement) {
            self.waiting.announced_bytes += codec::size_of(announcement);
            if self.waiting.announced_bytes <= MAX_ANNOUNCED_BYTES {
                self.waiting.announcements.push(announcement.clone());
            }
        }
    }

    /// Takes in the newest snapshot, but for its water patches and its updates. `things` gives all
    /// that there is, and is called as often as a remote client gets a snapshot.
    pub fn record(
        &mut self,
        snapshot: &Snapshot,
        things: impl FnOnce() -> BTreeMap<ThingId, Thing>,
    ) {
        let Some(setting) = &self.setting else { return };
        // Another process has taken the server's place, with an earlier time.
        if self.last_frame > Some(snapshot.tick) {
            self.begin_chapter(setting.loaded.clone());
        }
        self.record_news(snapshot);
        if let Some(hud) = snapshot.hud.as_ref().filter(|hud| **hud != self.hud) {
            (self.hud, self.waiting.has_hud_changed) = (hud.clone(), true);
        }
        // A level may end before the next frame would be due.
        let is_urgent = !self.waiting.announcements.is_empty();
        let is_due = self.last_frame.is_none_or(|last| {
            snapshot.tick >= last + Snapshot::INTERVAL || (snapshot.tick > last && is_urgent)
        });
        if is_due {
            self.add_frame(snapshot, things());
        }
    }

    /// For a snapshot that has been overtaken. News that comes late is put back where it belongs.
    pub(crate) fn record_news(&mut self, snapshot: &Snapshot) {
        let oldest = self.last_frame.unwrap_or_default().max(snapshot.tick) - News::LIFE;
        self.heard = self.heard.split_off(&oldest);
        for news in &snapshot.news {
            let tick = snapshot.tick - news.age;
            if tick < oldest || !self.heard.insert(tick) {
                continue;
            }
            let mut news = news.clone();
            news.splashes.truncate(News::MAX_ITEMS);
            news.effects.truncate(News::MAX_ITEMS);
            let frames = self
                .open
                .as_mut()
                .map_or(&mut [][..], |open| &mut open.frames);
            let place = frames.partition_point(|frame| frame.snapshot.tick < tick);
            match frames.get_mut(place) {
                Some(frame) => frame.add_news(tick, news),
                None => self.waiting.news.push((tick, news)),
            }
        }
    }

    /// Finishes the segment that is under way, so that all so far can be taken.
    pub fn flush(&mut self) {
        let Some(segment) = self.open.take().map(Arc::new) else {
            return;
        };
        if segment.setting.loaded.mode == Mode::Party {
            if self.recent.len() == MAX_RECENT_SEGMENTS {
                self.recent.pop_front();
            }
            self.recent.push_back(Arc::clone(&segment));
        }
        self.finished.push(segment);
    }

    /// A replay's file, of all that has been recorded and not yet taken.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        self.flush();
        encode(self.take_segments().iter().map(Arc::as_ref))
    }

    /// Finished segments pile up until they are taken, or dropped with this.
    pub fn discard(&mut self) {
        self.finished.clear();
    }

    pub(super) fn take_segments(&mut self) -> Vec<Arc<Segment>> {
        mem::take(&mut self.finished)
    }

    /// A replay that covers `ticks` of this round of a party, as far as they were recorded.
    pub fn clip(&self, ticks: RangeInclusive<Tick>) -> Option<Replay> {
        let segments = self.recent.iter().map(Arc::as_ref).chain(&self.open);
        let overlaps = |it: &&Segment| it.last() >= *ticks.start() && it.first() <= *ticks.end();
        Replay::parse(encode(segments.filter(overlaps))).ok()
    }

    fn begin_chapter(&mut self, loaded: LoadedNewLevel) {
        self.flush();
        let vantage = match loaded.stage {
            Stage::Level { .. } => self.vantage,
            Stage::Wilds { .. } => Vantage::Seats,
        };
        *self = Recorder {
            setting: Some(Arc::new(Setting { loaded, vantage })),
            standing: mem::take(&mut self.standing),
            finished: mem::take(&mut self.finished),
            ..Recorder::new(self.vantage)
        };
    }

    fn add_frame(&mut self, source: &Snapshot, things: BTreeMap<ThingId, Thing>) {
        let Some(setting) = self.setting.clone() else {
            return;
        };
        let tick = source.tick;
        let is_full = |open: &Segment| {
            tick.since(open.first()) >= Segment::USUAL_LENGTH
                || self.open_bytes >= FULL_SEGMENT_BYTES
        };
        if self.open.as_ref().is_some_and(is_full) {
            self.flush();
        }
        let is_first = self.open.is_none();
        if is_first {
            self.things.clear();
            self.open_bytes = 0;
        }
        let waiting = mem::take(&mut self.waiting);
        let mut frame = Frame {
            announcements: waiting.announcements,
            snapshot: Snapshot {
                tick,
                hud: (is_first || waiting.has_hud_changed).then(|| self.hud.clone()),
                updates: self.changes(tick, &things),
                complete: source.complete,
                ..Snapshot::default()
            },
        };
        for (when, news) in waiting.news {
            frame.add_news(when, news);
        }
        self.open_bytes += waiting.announced_bytes.min(MAX_ANNOUNCED_BYTES)
            + UPDATE_BYTES * frame.snapshot.updates.len()
            + codec::size_of(&(&frame.snapshot.news, &frame.snapshot.hud));
        self.last_frame = Some(tick);
        let open = self.open.get_or_insert_with(|| Segment {
            setting,
            briefing: self.standing.briefing(),
            frames: Vec::new(),
        });
        open.frames.push(frame);
    }

    /// Each delta is against the thing's own last update.
    fn changes(&mut self, tick: Tick, things: &BTreeMap<ThingId, Thing>) -> Vec<Update> {
        let gone = self.things.extract_if(.., |id, _| !things.contains_key(id));
        let mut updates = Vec::from_iter(gone.map(|(id, _)| Update {
            id,
            change: Change::Gone,
        }));
        for (&id, thing) in things {
            let change = match self.things.get(&id) {
                Some((_, old)) if old == thing => continue,
                Some((when, old)) => Change::Delta {
                    age: tick.since(*when),
                    delta: Delta::between(old, thing),
                },
                None => Change::Whole(*thing),
            };
            self.things.insert(id, (tick, *thing));
            updates.push(Update { id, change });
        }
        updates
    }
}

impl Frame {
    fn add_news(&mut self, tick: Tick, news: News) {
        let age = self.snapshot.tick.since(tick);
        self.snapshot.news.push(News { age, ..news });
    }
}
