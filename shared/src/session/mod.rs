//! One machine's part in a game, without graphics: it sends inputs, keeps a replica of what is in
//! view, predicts its own frogs and fills a [`GameScene`]. `docs/protocol.md` explains the design.

mod clock;
mod connection;
mod controls;
mod drawn;
mod early_effects;
mod forecast;
mod head_start;
mod landscape;
mod level_state;
mod party;
mod play;
mod playback;
mod pose;
mod predicted_world;
mod prediction;
mod receive;
mod recording;
mod replica;
mod room;
mod scene_builder;
mod shove;
mod smoothing;
mod stats;
mod track;
mod water;

use std::collections::BTreeMap;
use std::time::Duration;

use self::clock::{Clock, Times};
use self::connection::Connection;
pub use self::connection::{SessionEnd, SessionState};
use self::controls::Controls;
pub use self::landscape::{LandscapeCache, view_area};
use self::level_state::LevelState;
pub use self::playback::{Perspective, Playback};
pub use self::predicted_world::{Frog, PredictedWorld};
use self::scene_builder::SceneBuilder;
use self::stats::Meter;
pub use self::stats::SessionStats;
use crate::effect::Effect;
use crate::input::Input;
use crate::link::{ClientLink, Ending};
use crate::message::{Announcement, LevelSerial, Request, Seat};
use crate::outfit::Outfit;
use crate::party::PartyStatus;
pub use crate::released::session::*;
use crate::replay::Recorder;
use crate::room::{Room, Viewpoint};
use crate::scene::GameScene;
use crate::state::PlayerId;
use crate::text::Sentence;
use crate::units::Tick;

/// Events that nobody takes are dropped beyond this many.
const MAX_EVENTS: usize = 4096;
const NOTICEABLE_LOSS: f32 = 0.005;

#[derive(Clone, Debug, PartialEq)]
pub enum SessionEvent {
    Announced(Announcement),
    Happened(Effect),
    StateChanged(SessionState),
}

#[derive(Clone)]
pub struct SessionOptions {
    /// Whether to keep a scene, with its water, and events. Bots do without, but for a party's events.
    pub draws: bool,
    /// Without prediction, frogs and lanes are shown in the past like everything else.
    pub predicts: bool,
    pub landscapes: LandscapeCache,
}

impl Default for SessionOptions {
    fn default() -> SessionOptions {
        SessionOptions {
            draws: true,
            predicts: true,
            landscapes: LandscapeCache::default(),
        }
    }
}

/// A seat's turn to choose its input for the tick after the one that it sees.
pub struct Turn<'a> {
    pub seat: Seat,
    /// The tick that the input will be sent for.
    pub tick: Tick,
    pub frog: Frog,
    pub outlook: PredictedWorld<'a>,
}

pub struct Session {
    options: SessionOptions,
    predicts_only_hops: bool,
    keeps_events: bool,
    connection: Connection,
    reported_state: SessionState,
    clock: Clock,
    times: Times,
    controls: [Controls; 4],
    /// The newest tick that has inputs.
    decided: Tick,
    since_action: Duration,
    serial: LevelSerial,
    level: Option<LevelState>,
    builder: Option<SceneBuilder>,
    /// As the server has announced them.
    outfits: BTreeMap<PlayerId, Outfit>,
    party: Option<PartyStatus>,
    room: Room,
    /// What the server has been told that this spectator looks at.
    viewpoint: Option<Viewpoint>,
    events: Vec<SessionEvent>,
    meter: Meter,
    recorder: Option<Recorder>,
}

impl Session {
    pub fn new(link: ClientLink) -> Session {
        Session::with_options(link, SessionOptions::default())
    }

    pub fn with_options(link: ClientLink, options: SessionOptions) -> Session {
        Session {
            keeps_events: options.draws,
            options,
            predicts_only_hops: false,
            connection: Connection::new(link),
            reported_state: SessionState::Connecting,
            clock: Clock::default(),
            times: Times::default(),
            controls: Default::default(),
            decided: Tick::default(),
            since_action: Duration::ZERO,
            serial: LevelSerial::default(),
            level: None,
            builder: None,
            outfits: BTreeMap::new(),
            party: None,
            room: Room::default(),
            viewpoint: None,
            events: Vec::new(),
            meter: Meter::default(),
            recorder: None,
        }
    }

    /// From the next level on, leaves tongues, ropes and waves to the server, as with a server of
    /// protocol 1. It is the baseline of the benchmarks.
    pub fn predict_only_hops(&mut self) {
        self.predicts_only_hops = true;
    }

    /// Keeps events even though it does not draw, for a bot that reads them.
    pub fn keep_events(&mut self) {
        self.keeps_events = true;
    }

    /// May be called before the link is up. Seats are asked for again after a reconnection.
    pub fn request(&mut self, request: Request) {
        // An outfit still shows on this machine, so it is not worth a notice.
        if self.connection.is_too_old_for(&request) && !matches!(request, Request::Dress { .. }) {
            let notice = Sentence::new("This server is too old for that.");
            self.emit(SessionEvent::Announced(Announcement::Notice(notice)));
        }
        self.connection.request(request);
    }

    /// Tells what a seat is pressing in this frame. It all goes into the next tick.
    pub fn press(&mut self, seat: Seat, input: Input) {
        self.controls[seat.index()].press(input);
    }

    pub fn update(&mut self, dt: Duration) {
        self.update_piloted(dt, |_| None);
    }

    /// Like [`Self::update`], but `pilot` may choose each tick's input in place of what is pressed.
    pub fn update_piloted(&mut self, dt: Duration, mut pilot: impl FnMut(&Turn) -> Option<Input>) {
        if self.connection.update(dt) {
            self.reset();
        }
        self.room.advance(dt);
        self.meter.measure(self.connection.link.stats(), dt);
        self.clock
            .advance(dt, self.meter.stats.loss > NOTICEABLE_LOSS);
        if self.connection.is_open() {
            self.receive_announcements();
            let has_changed = self.receive_snapshots();
            self.play(has_changed, dt, &mut pilot);
            self.send_action(dt);
        }
        self.report_state();
    }

    /// Says goodbye, which frees the seats at once.
    pub fn leave(&mut self) {
        self.connection.end(SessionEnd::Link(Ending::Left));
        self.report_state();
    }

    pub fn scene(&self) -> Option<&GameScene> {
        self.builder.as_ref().map(|builder| &builder.scene)
    }

    /// One's own choice shows at once, even on a server too old to pass it on.
    fn chosen_outfit(&self, player: PlayerId) -> Outfit {
        let mut seats = self.scene().into_iter().flat_map(|scene| &scene.seats);
        (seats.find(|view| view.player == player))
            .and_then(|view| self.connection.outfit(view.seat))
            .or_else(|| self.outfits.get(&player).copied())
            .unwrap_or_else(|| Outfit::default_for(player))
    }

    /// The tick that the scene's water is at.
    pub fn water_tick(&self) -> Option<Tick> {
        self.builder.as_ref().map(|builder| builder.water.tick())
    }

    pub fn take_events(&mut self) -> Vec<SessionEvent> {
        std::mem::take(&mut self.events)
    }

    pub fn state(&self) -> &SessionState {
        self.connection.state()
    }

    /// Whether the game is arriving and some seat has a frog in it.
    pub fn is_seated(&self) -> bool {
        *self.state() == SessionState::Playing
            && (self.level.as_ref()).is_some_and(|level| level.own_frogs().next().is_some())
    }

    pub fn stats(&self) -> SessionStats {
        self.meter.stats
    }

    pub fn is_local(&self) -> bool {
        self.connection.link.is_local()
    }

    pub fn link(&self) -> &ClientLink {
        &self.connection.link
    }

    pub fn link_mut(&mut self) -> &mut ClientLink {
        &mut self.connection.link
    }

    /// The server may be another process by now, with another time. The last scene stays up.
    fn reset(&mut self) {
        (self.clock, self.times, self.controls) = Default::default();
        (self.decided, self.serial, self.level) = Default::default();
        (self.room, self.viewpoint) = Default::default();
    }

    fn emit(&mut self, event: SessionEvent) {
        if (self.keeps_events || self.party.is_some()) && self.events.len() < MAX_EVENTS {
            self.events.push(event);
        }
    }

    fn report_state(&mut self) {
        if self.reported_state != *self.state() {
            self.reported_state = self.state().clone();
            self.emit(SessionEvent::StateChanged(self.reported_state.clone()));
        }
    }
}
