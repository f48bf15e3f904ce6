//! One machine's part in a game, without graphics: it sends inputs, keeps a replica of what is in
//! view, predicts its own frogs and fills a [`Scene`]. `docs/protocol.md` explains the design.

mod clock;
mod connection;
mod controls;
mod fade;
mod landscape;
mod outlook;
mod picture;
mod pond;
mod prediction;
mod receive;
mod replica;
mod shove;
mod stats;
mod track;
mod world;

use std::time::Duration;

use self::clock::{Clock, MAX_LEAD, Times};
use self::connection::Connection;
pub use self::connection::{SessionEnd, SessionState};
use self::controls::Controls;
pub use self::landscape::{LandscapeCache, view_area};
pub use self::outlook::{Frog, Outlook};
use self::picture::Picture;
use self::stats::Meter;
pub use self::stats::SessionStats;
use self::world::World;
use crate::codec;
use crate::effect::{Effect, EffectKind};
use crate::input::Input;
use crate::link::{Channel, ClientLink, Ending};
use crate::message::{
    Announcement, LevelSerial, PlayerAction, RecentInputs, Request, Seat, Snapshot,
};
use crate::scene::Scene;
use crate::units::{TICK_DURATION, Tick, Ticks};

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
    /// Whether to keep a scene, with its water, and events. Bots do without.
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
    pub outlook: Outlook<'a>,
}

pub struct Session {
    options: SessionOptions,
    connection: Connection,
    reported_state: SessionState,
    clock: Clock,
    times: Times,
    controls: [Controls; 4],
    /// The newest tick that has inputs.
    decided: Tick,
    since_action: Duration,
    level: LevelSerial,
    world: Option<World>,
    picture: Option<Picture>,
    events: Vec<SessionEvent>,
    meter: Meter,
}

impl Session {
    pub fn new(link: ClientLink) -> Session {
        Session::with_options(link, SessionOptions::default())
    }

    pub fn with_options(link: ClientLink, options: SessionOptions) -> Session {
        Session {
            options,
            connection: Connection::new(link),
            reported_state: SessionState::Connecting,
            clock: Clock::default(),
            times: Times::default(),
            controls: Default::default(),
            decided: Tick::default(),
            since_action: Duration::ZERO,
            level: LevelSerial::default(),
            world: None,
            picture: None,
            events: Vec::new(),
            meter: Meter::default(),
        }
    }

    /// May be called before the link is up. Seats are asked for again after a reconnection.
    pub fn request(&mut self, request: Request) {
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
            self.start_afresh();
        }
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

    pub fn scene(&self) -> Option<&Scene> {
        self.picture.as_ref().map(|picture| &picture.scene)
    }

    /// The tick that the scene's water is at.
    pub fn water_tick(&self) -> Option<Tick> {
        self.picture.as_ref().map(|picture| picture.pond.tick())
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
            && (self.world.as_ref()).is_some_and(|world| world.own_frogs().next().is_some())
    }

    pub fn stats(&self) -> SessionStats {
        self.meter.stats
    }

    pub fn is_local(&self) -> bool {
        self.connection.link.is_local()
    }

    pub fn link_mut(&mut self) -> &mut ClientLink {
        &mut self.connection.link
    }

    /// The server may be another process by now, with another time. The last picture stays up.
    fn start_afresh(&mut self) {
        (self.clock, self.times, self.controls) = Default::default();
        (self.decided, self.level, self.world) = Default::default();
    }

    fn play(
        &mut self,
        has_changed: bool,
        dt: Duration,
        pilot: &mut impl FnMut(&Turn) -> Option<Input>,
    ) {
        let times = if self.is_local() {
            self.clock.local_times()
        } else {
            self.clock.remote_times()
        };
        let (Some(times), Some(newest)) = (times, self.world.as_ref().and_then(World::newest))
        else {
            return;
        };
        // A level is never shown from before its first snapshot.
        let first = self.world.as_ref().and_then(World::first).unwrap_or(newest);
        self.times = times;
        if times.past.tick < first {
            self.times.past = first.into();
        }
        if !self.options.predicts {
            self.times.ahead = self.times.past;
        }
        let last = times
            .input
            .unwrap_or(newest)
            .clamp(newest, newest + MAX_LEAD);
        if self.decided > last + Ticks(1) {
            self.decided = last;
        }
        if has_changed
            && self.options.predicts
            && let Some(world) = &mut self.world
        {
            self.meter.stats.misses += world.reconcile(&self.controls, self.decided);
        }
        // After a stall, ticks that are too old to be sent are skipped.
        let from = self.decided.max(newest).max(last - RecentInputs::SPAN);
        for ahead in 1..=last.since(from).0 {
            self.decide(from + Ticks(ahead), last, pilot);
        }
        self.meter.stats.interpolation_delay = TICK_DURATION * newest.since(times.past.tick).0;
        self.show(dt);
    }

    /// What is pressed goes into the `last` tick of an update, which is the one that is drawn.
    fn decide(&mut self, tick: Tick, last: Tick, pilot: &mut impl FnMut(&Turn) -> Option<Input>) {
        self.decided = tick;
        let seen = if self.options.predicts {
            tick - Ticks(1)
        } else {
            self.times.past.tick
        };
        for seat in Seat::ALL {
            let Some(world) = &mut self.world else { return };
            let controls = &mut self.controls[seat.index()];
            let pressed = if tick == last {
                controls.take_pressed()
            } else {
                controls.at(tick - Ticks(1)).held()
            };
            let turn = world.frog(seat, seen).map(|frog| Turn {
                seat,
                tick,
                frog,
                outlook: world.knowledge.outlook(seen),
            });
            let input = turn.and_then(|turn| pilot(&turn)).unwrap_or(pressed);
            controls.decide(tick, input);
            if let Some(effect) = world.predict(seat, tick, input) {
                self.meter.stats.hops += u64::from(effect.kind == EffectKind::Hop);
                self.emit(SessionEvent::Happened(effect));
            }
        }
    }

    fn show(&mut self, dt: Duration) {
        let Some(world) = &mut self.world else { return };
        let effects: Vec<Effect> = world.take_effects(self.times.past.tick).collect();
        if let Some(picture) = &mut self.picture {
            let aims = self
                .controls
                .each_ref()
                .map(|controls| controls.at(self.decided).aim);
            picture.paint(world, self.times, aims, dt);
        }
        effects
            .into_iter()
            .for_each(|effect| self.emit(SessionEvent::Happened(effect)));
    }

    fn send_action(&mut self, dt: Duration) {
        let interval = TICK_DURATION * Snapshot::INTERVAL.0;
        self.since_action = self.since_action.saturating_add(dt);
        if !self.connection.is_open() || (self.since_action < interval && !self.is_local()) {
            return;
        }
        self.since_action = self
            .since_action
            .saturating_sub(interval)
            .min(TICK_DURATION);
        let seats = self
            .world
            .iter()
            .flat_map(World::own_frogs)
            .map(|own| own.status.seat);
        let action = PlayerAction {
            stamp: self.clock.stamp(),
            receipt: self.world.as_ref().and_then(World::receipt),
            tick: self.decided,
            seats: seats
                .map(|seat| (seat, self.controls[seat.index()].recent()))
                .collect(),
        };
        self.connection
            .link
            .send(Channel::Unreliable, codec::encode(&action));
        self.connection.link.flush();
    }

    fn emit(&mut self, event: SessionEvent) {
        if self.options.draws && self.events.len() < MAX_EVENTS {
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
