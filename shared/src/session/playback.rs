//! Plays a replay through a session that has no server, so that it is interpolated, its water is
//! stepped and its scene is built by the code that does so in live play.

use std::collections::BTreeSet;
use std::time::Duration;

use bevy::math::Vec2;

use super::clock::Times;
use super::{Session, SessionEvent, SessionOptions};
use crate::link::ClientLink;
use crate::message::{Announcement, Change, Hud, Seat, SeatStatus, Stage, Update};
use crate::replay::{Chapter, Frame, Frames, Replay, ReplayError, Vantage};
use crate::room::Viewpoint;
use crate::scene::GameScene;
use crate::state::{PlayerId, ThingId};
use crate::traffic::Moment;
use crate::units::{Point, TICK_DURATION, TILE, Tick, Ticks};

/// A replay has splashes and not waves. So a seek starts this much earlier, which is about as
/// long as a stomp's waves can be seen.
const RUN_UP: Ticks = Ticks::from_seconds(5.0);
/// No move decodes more than about so many segments, however short they are.
const MAX_RUN_UP_SEGMENTS: usize = 3;
/// On the way to a later moment the scene is built this often, so that the water follows the
/// frogs and the dams.
const STRIDE: Ticks = Ticks(8);
/// A perspective that moves this far at once, in world units, may find water that was not stepped.
const CUT_DISTANCE: f32 = 8.0 * TILE;
const WAVER: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Perspective {
    /// The scene has the seats of the machine that recorded it, or a host's first four players.
    #[default]
    AsPlayed,
    /// A spectator's: the scene has no seats, and its water moves round this point.
    At(Vec2),
    /// No seats and no water, which is all that a ghost needs.
    Nowhere,
}

pub struct Playback {
    replay: Replay,
    session: Session,
    perspective: Perspective,
    position: Duration,
    cursor: Cursor,
    /// As it was recorded.
    hud: Hud,
    failure: Option<ReplayError>,
}

/// How far the session has been fed.
#[derive(Default)]
struct Cursor {
    chapter: usize,
    next_segment: usize,
    frames: Option<Frames>,
    fed: Option<Tick>,
}

impl Playback {
    pub fn new(replay: Replay, perspective: Perspective) -> Result<Playback, ReplayError> {
        let options = SessionOptions {
            predicts: false,
            ..SessionOptions::default()
        };
        let mut playback = Playback {
            replay,
            session: Session::with_options(ClientLink::unconnected(), options),
            perspective,
            position: Duration::ZERO,
            cursor: Cursor::default(),
            hud: Hud::default(),
            failure: None,
        };
        playback.reload();
        match playback.failure.take() {
            Some(error) => Err(error),
            None => Ok(playback),
        }
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// For its scene, and all else that is drawn of a live one.
    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn scene(&self) -> Option<&GameScene> {
        self.session.scene()
    }

    pub fn position(&self) -> Duration {
        self.position
    }

    /// The chapter that is being shown.
    pub fn chapter(&self) -> &Chapter {
        &self.replay.chapters()[self.cursor.chapter]
    }

    pub fn is_at_end(&self) -> bool {
        self.position >= self.replay.duration()
    }

    /// What has happened in the time that [`Self::advance`] has covered.
    pub fn take_events(&mut self) -> Vec<SessionEvent> {
        self.session.take_events()
    }

    /// Why some part could not be shown. Play goes on after it.
    pub fn take_failure(&mut self) -> Option<ReplayError> {
        self.failure.take()
    }

    pub fn advance(&mut self, dt: Duration) {
        self.position = self.position.saturating_add(dt).min(self.replay.duration());
        let (chapter, moment) = self.target();
        let skips = || {
            let segment = self.replay.chapters()[chapter].segment_at(moment.tick);
            segment >= self.cursor.next_segment + MAX_RUN_UP_SEGMENTS
        };
        if chapter != self.cursor.chapter || skips() {
            self.reload();
        } else {
            self.play_to(moment, dt);
        }
    }

    /// What happens on the way is not told.
    pub fn seek(&mut self, position: Duration) {
        self.position = position.min(self.replay.duration());
        self.reload();
    }

    /// Goes on to a moment of this chapter, by the clock of the server that it was recorded from.
    /// A moment that is only just past is waited for, since a live clock can waver.
    pub fn move_to(&mut self, moment: Moment) {
        let fraction = TICK_DURATION.mul_f32(moment.fraction.clamp(0.0, 1.0));
        let position = self.chapter().position_of(moment.tick) + fraction;
        match position.checked_sub(self.position) {
            Some(dt) => self.advance(dt),
            None if self.position - position > WAVER => self.seek(position),
            None => {}
        }
    }

    /// Shows from the next advance on. After a cut the water is made afresh, since it is stepped
    /// only where it is seen.
    pub fn set_perspective(&mut self, perspective: Perspective) {
        let is_cut = match (
            std::mem::replace(&mut self.perspective, perspective),
            perspective,
        ) {
            (Perspective::At(before), Perspective::At(now)) => before.distance(now) > CUT_DISTANCE,
            (before, now) => before != now,
        };
        if is_cut {
            self.reload();
        }
    }

    /// False for a spectator's recording, which has nothing to show as played.
    pub fn has_seats(&self) -> bool {
        !self.hud.seats.is_empty()
    }

    /// Whether the recording has all that `player` could see. A client's has only what was near
    /// its own frogs.
    pub fn has_view_of(&self, player: PlayerId) -> bool {
        self.chapter().vantage() == Vantage::WholeLevel
            || self.hud.seats.iter().any(|seat| seat.player == player)
    }

    /// The chapter and the moment of the position.
    fn target(&self) -> (usize, Moment) {
        let index = self.replay.chapter_at(self.position);
        let chapter = &self.replay.chapters()[index];
        let ticks = (self.position - chapter.start()).div_duration_f64(TICK_DURATION);
        let moment = match chapter.first() + Ticks(ticks as u32) {
            tick if tick >= chapter.last() => chapter.last().into(),
            tick => Moment {
                tick,
                fraction: ticks.fract() as f32,
            },
        };
        (index, moment)
    }

    /// Starts the session afresh a little before the position, and runs it up to there.
    fn reload(&mut self) {
        let (index, moment) = self.target();
        let chapter = &self.replay.chapters()[index];
        let earliest = (chapter.segment_at(moment.tick)).saturating_sub(MAX_RUN_UP_SEGMENTS);
        let is_new = index != self.cursor.chapter || self.session.builder.is_none();
        self.cursor = Cursor {
            chapter: index,
            next_segment: chapter.segment_at(moment.tick - RUN_UP).max(earliest),
            ..Cursor::default()
        };
        let mut events = self.session.take_events();
        match self.load_level(is_new) {
            Ok(level) => events.extend(level.filter(|_| is_new).map(SessionEvent::Announced)),
            Err(error) => self.failure = Some(error),
        }
        self.play_to(moment, Duration::ZERO);
        let players = self.scene().into_iter().flat_map(|scene| &scene.players);
        let roster = players.map(|(player, entry)| (*player, entry.name.clone(), entry.score));
        events.push(SessionEvent::Announced(Announcement::Roster(
            roster.collect(),
        )));
        self.session.events = events;
    }

    /// Gives the announcement to pass on. The open world's is held back, since its maps and
    /// menus are not recorded.
    fn load_level(&mut self, is_new: bool) -> Result<Option<Announcement>, ReplayError> {
        let session = &mut self.session;
        session.reset();
        let loaded = self.replay.level(self.cursor.chapter)?;
        (session.options.landscapes.get(&loaded)).map_err(ReplayError::BadLevel)?;
        let before = session.builder.take().filter(|_| !is_new);
        let is_level = matches!(loaded.stage, Stage::Level { .. });
        let announcement = Announcement::LoadedNewLevel(loaded);
        session.handle_announcement(announcement.clone());
        // To the drawers it is the same scene, so they neither fade it in nor redo its ground.
        if let (Some(before), Some(builder)) = (before, &mut session.builder) {
            (builder.scene.id, builder.scene.map) = (before.scene.id, before.scene.map);
        }
        Ok(is_level.then_some(announcement))
    }

    /// Feeds frames until there is one after `moment` to interpolate towards, and shows that.
    fn play_to(&mut self, moment: Moment, dt: Duration) {
        if self.session.level.is_none() {
            return;
        }
        while self.cursor.fed.is_none_or(|fed| fed <= moment.tick) {
            if let Some(fed) = self.cursor.fed
                && fed.since(self.session.times.past.tick) >= STRIDE
            {
                self.show(fed.into(), TICK_DURATION * STRIDE.0);
            }
            let Some(frame) = self.next_frame() else {
                break;
            };
            self.feed(frame);
        }
        self.show(moment, dt);
    }

    /// `None` at the end of the chapter. A segment that cannot be read is passed over.
    fn next_frame(&mut self) -> Option<Frame> {
        let outcome = match self.cursor.frames.as_mut().map(Frames::next_frame) {
            None | Some(Ok(None)) => self.begin_segment()?,
            Some(Ok(Some(frame))) => Ok(frame),
            Some(Err(error)) => Err(error.into()),
        };
        outcome
            .map_err(|error| (self.failure, self.cursor.frames) = (Some(error), None))
            .ok()
    }

    /// Gives its first frame, which has every thing: whatever else the replica has is gone.
    fn begin_segment(&mut self) -> Option<Result<Frame, ReplayError>> {
        let segment = (self.replay).segment(self.cursor.chapter, self.cursor.next_segment)?;
        self.cursor.next_segment += 1;
        let first_frame = || {
            let (briefing, mut frames) = segment?;
            let mut frame = frames.next_frame()?.ok_or(ReplayError::Damaged)?;
            self.cursor.frames = Some(frames);
            let told = self.session.events.len();
            for announcement in briefing {
                self.session.handle_announcement(announcement);
            }
            self.session.events.truncate(told);
            let updates = &mut frame.snapshot.updates;
            let present: BTreeSet<ThingId> = updates.iter().map(|update| update.id).collect();
            let tracks =
                (self.session.level.iter()).flat_map(|level| level.knowledge.replica.tracks());
            let gone = tracks.filter(|(id, _)| !present.contains(id));
            updates.extend(gone.map(|(id, _)| Update {
                id,
                change: Change::Gone,
            }));
            Ok(frame)
        };
        Some(first_frame())
    }

    fn feed(&mut self, mut frame: Frame) {
        for announcement in frame.announcements {
            self.session.handle_announcement(announcement);
        }
        if let Some(hud) = frame.snapshot.hud.take() {
            self.hud = hud;
        }
        frame.snapshot.level = self.session.serial;
        self.cursor.fed = Some(frame.snapshot.tick);
        self.session.apply(&frame.snapshot);
    }

    fn show(&mut self, moment: Moment, dt: Duration) {
        let (seats, viewpoint) = match self.perspective {
            Perspective::AsPlayed => (&self.hud.seats[..], None),
            Perspective::At(centre) => (&[][..], Some(Viewpoint::Place(Point::nearest(centre)))),
            Perspective::Nowhere => (&[][..], None),
        };
        let seats = Seat::ALL.into_iter().zip(seats);
        let hud = Hud {
            team: self.hud.team,
            seats: Vec::from_iter(seats.map(|(seat, status)| SeatStatus { seat, ..*status })),
        };
        let session = &mut self.session;
        if let Some(level) = &mut session.level {
            level.apply_hud(&hud);
        }
        session.viewpoint = viewpoint;
        session.times = Times {
            past: moment,
            ahead: moment,
            input: None,
        };
        session.show(dt);
    }
}
