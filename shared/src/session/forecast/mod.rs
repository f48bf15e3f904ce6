//! Runs the client's frogs ahead of the server together with their ropes and the bodies near them,
//! and starts again from each snapshot.

mod index;
mod mover;
mod sandbox;
mod step;

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use bevy::math::Vec2;

use self::sandbox::{Frame, Sandbox};
pub(super) use self::step::{Command, Outcome};
use super::predicted_world::{Frog, Knowledge};
use super::track::{Blend, TELEPORT};
use crate::message::Seat;
use crate::state::{Condition, Thing, ThingId};
use crate::traffic::Moment;
use crate::units::{TILE, Tick, Ticks};

/// Half of a correction is made up in this time.
const HALF_LIFE: Duration = Duration::from_millis(50);
/// A hop that is corrected by more world units than this counts as a miss.
const NOTICEABLE: f32 = TILE / 4.0;

pub(super) struct Forecast {
    sandbox: Sandbox,
    /// The tick of the newest snapshot.
    base: Tick,
    /// One for that tick and for each since, up to the sandbox's.
    frames: VecDeque<Frame>,
    /// How far from its predicted place each thing is still drawn.
    corrections: BTreeMap<ThingId, Vec2>,
}

impl Forecast {
    pub(super) fn new(knowledge: &Knowledge) -> Forecast {
        Forecast {
            sandbox: Sandbox::empty(knowledge.landscape.map.clone()),
            base: Tick::default(),
            frames: [Frame::new()].into(),
            corrections: BTreeMap::new(),
        }
    }

    /// Starts again from the snapshot of `tick`, and replays the commands up to `until`. Gives how
    /// many of the `own` frogs had been shown hopping somewhere else.
    pub(super) fn reconcile(
        &mut self,
        tick: Tick,
        until: Tick,
        knowledge: &Knowledge,
        own: &[(Seat, ThingId)],
        commands: impl Fn(Tick) -> [Command; 4],
    ) -> u64 {
        let shown = self.frame(until).clone();
        let expected = self.frame(tick).clone();
        self.sandbox
            .restore(tick, knowledge, own, (&expected, tick.since(self.base)));
        (self.base, self.frames) = (tick, [self.sandbox.frame()].into());
        self.catch_up(until, knowledge, commands);

        let now = &self.frames[self.frames.len() - 1];
        self.corrections = (now.iter())
            .filter_map(|(id, now)| {
                let left = self.corrections.get(id).copied().unwrap_or_default();
                let jump = shown.get(id)?.position - now.position + left;
                (jump.length() < TELEPORT).then_some((*id, jump))
            })
            .collect();
        let frog = |frame: &Frame, id| Frog::of(&frame.get(id)?.thing);
        let pairs = own
            .iter()
            .filter_map(|(_, id)| frog(&shown, id).zip(frog(now, id)));
        pairs.filter(|(shown, now)| has_missed(shown, now)).count() as u64
    }

    /// Predicts `tick` for the first time.
    pub(super) fn extend(
        &mut self,
        tick: Tick,
        knowledge: &Knowledge,
        commands: impl Fn(Tick) -> [Command; 4],
    ) -> [Outcome; 4] {
        if self.sandbox.movers.is_empty() {
            return Default::default();
        }
        self.catch_up(tick, knowledge, commands)
    }

    pub(super) fn fade_corrections(&mut self, dt: Duration) {
        let left = libm::exp2f(-dt.div_duration_f32(HALF_LIFE));
        self.corrections
            .values_mut()
            .for_each(|correction| *correction *= left);
    }

    pub(super) fn thing(&self, id: ThingId, tick: Tick) -> Option<&Thing> {
        Some(&self.frame(tick).get(&id)?.thing)
    }

    /// Each mover and rope at `moment`, with the place at which to draw it.
    pub(super) fn at(&self, moment: Moment) -> impl Iterator<Item = (ThingId, Blend<'_>, Vec2)> {
        let before = self.frame(moment.tick);
        self.frame(moment.tick + Ticks(1))
            .iter()
            .map(move |(id, to)| {
                let from = before.get(id).unwrap_or(to);
                let blend = Blend {
                    from: &from.thing,
                    to: &to.thing,
                    share: moment.fraction,
                    elapsed: Ticks(0),
                };
                let correction = self.corrections.get(id).copied().unwrap_or_default();
                (
                    *id,
                    blend,
                    from.position + (to.position - from.position) * moment.fraction + correction,
                )
            })
    }

    /// That of `tick`, or as near to it as is known.
    fn frame(&self, tick: Tick) -> &Frame {
        &self.frames[(tick.since(self.base).0 as usize).min(self.frames.len() - 1)]
    }

    /// Gives the outcomes of the last tick that it had to step.
    fn catch_up(
        &mut self,
        until: Tick,
        knowledge: &Knowledge,
        commands: impl Fn(Tick) -> [Command; 4],
    ) -> [Outcome; 4] {
        let mut outcomes = Default::default();
        while self.sandbox.tick < until {
            outcomes = self
                .sandbox
                .step(commands(self.sandbox.tick + Ticks(1)), knowledge);
            self.frames.push_back(self.sandbox.frame());
        }
        outcomes
    }
}

fn has_missed(shown: &Frog, now: &Frog) -> bool {
    // Leaving play, as on filling a bay, undoes no hop.
    (shown.is_afoot() && now.state.condition != Condition::Away)
        && (!now.is_afoot() || shown.position.vector().distance(now.position.vector()) > NOTICEABLE)
}
