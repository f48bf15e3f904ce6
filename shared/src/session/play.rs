//! A session's update: it decides inputs, predicts, builds the scene and sends.

use std::time::Duration;

use super::clock::MAX_LEAD;
use super::level_state::LevelState;
use super::{Session, SessionEvent, Turn};
use crate::effect::{Effect, EffectKind};
use crate::highlight::Highlight;
use crate::input::Input;
use crate::link::Channel;
use crate::message::{PlayerAction, RecentInputs, Seat, Sight, Snapshot};
use crate::units::{TICK_DURATION, Tick, Ticks};

impl Session {
    /// Moves on to the clock's time. `has_changed` says that there is a new snapshot to start from.
    pub(super) fn play(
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
        let (Some(times), Some(newest)) = (times, self.level.as_ref().and_then(LevelState::newest))
        else {
            return;
        };
        // A level is never shown from before its first snapshot.
        let first = self
            .level
            .as_ref()
            .and_then(LevelState::first)
            .unwrap_or(newest);
        self.times = times;
        if times.past.tick < first {
            self.times.past = first.into();
        }
        // A spectator has no frog ahead, and sees the lanes as the frogs that it watches met them.
        if !self.options.predicts || self.room.watching.is_some() {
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
            && let Some(level) = &mut self.level
        {
            self.meter.stats.misses += level.reconcile(&self.controls, self.decided);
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
        let Some(level) = &mut self.level else { return };
        for seat in Seat::ALL {
            let controls = &mut self.controls[seat.index()];
            let pressed = if tick == last {
                controls.take_pressed()
            } else {
                controls.at(tick - Ticks(1)).held()
            };
            let turn = level.frog(seat, seen).map(|frog| Turn {
                seat,
                tick,
                frog,
                outlook: level.knowledge.predict(seen),
            });
            let input = turn.and_then(|turn| pilot(&turn)).unwrap_or(pressed);
            controls.decide(tick, input);
            if let Some(view) = self
                .builder
                .as_ref()
                .and_then(|builder| builder.scene.seat(seat))
            {
                controls.aim_at(Highlight::of(view.target));
            }
        }
        let events = level.predict(tick, &self.controls);
        if let Some(builder) = &mut self.builder {
            for splash in events.splashes {
                builder.water.splash_early(tick, splash, &mut builder.scene);
            }
        }
        for effect in events.effects {
            self.meter.stats.hops += u64::from(effect.kind == EffectKind::Hop);
            self.emit(SessionEvent::Happened(effect));
        }
    }

    pub(super) fn show(&mut self, dt: Duration) {
        let onlooker = self.scene().and_then(|scene| self.onlooker(scene));
        let Some(level) = &mut self.level else { return };
        if let Some(forecast) = &mut level.forecast {
            forecast.fade_corrections(dt);
        }
        let effects: Vec<Effect> = level.take_effects(self.times.past.tick).collect();
        if let Some(builder) = &mut self.builder {
            let aims = self
                .controls
                .each_ref()
                .map(|controls| controls.at(self.decided).aim);
            builder.onlooker = onlooker;
            builder.update(level, self.times, aims, dt);
        }
        effects
            .into_iter()
            .for_each(|effect| self.emit(SessionEvent::Happened(effect)));
    }

    pub(super) fn send_action(&mut self, dt: Duration) {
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
            .level
            .iter()
            .flat_map(LevelState::own_frogs)
            .map(|own| own.status.seat);
        let action = PlayerAction {
            stamp: self.clock.stamp(),
            receipt: self.level.as_ref().and_then(LevelState::receipt),
            tick: self.decided,
            seats: seats
                .map(|seat| (seat, self.controls[seat.index()].recent()))
                .collect(),
        };
        let sight = self.sight();
        let link = &mut self.connection.link;
        link.send(
            Channel::Unreliable,
            link.protocol().encode_action_with(&action, sight.as_ref()),
        );
        link.flush();
    }

    fn sight(&self) -> Option<Sight> {
        self.level.as_ref()?.forecast.as_ref()?;
        let shots = Seat::ALL.into_iter().flat_map(|seat| {
            (self.controls[seat.index()].recent_shots())
                .map(move |(tick, highlight)| (seat, tick, highlight))
        });
        Some(Sight {
            lag: self.decided.since(self.times.past.tick),
            shots: shots.collect(),
        })
    }
}
