//! Runs one of the client's own frogs ahead of the server, as far as it hops, and starts again from
//! each snapshot. It stands in where there is no `forecast`.

use std::collections::VecDeque;

use super::controls::Controls;
use super::predicted_world::{Frog, PredictedWorld};
use crate::effect::{Effect, EffectKind};
use crate::hop::Footfall;
use crate::input::Input;
use crate::state::Condition;
use crate::units::{Tick, Ticks};

pub(super) struct Prediction {
    /// The tick of the newest snapshot.
    base: Tick,
    /// The frog as the server had it then, and as it is expected to be in each tick after.
    path: VecDeque<Frog>,
    /// The first snapshot that had the frog off its feet, while it is.
    driven_since: Option<Tick>,
    /// Changes whenever the path is not what it was, so that the scene can fade the jump.
    pub revision: u32,
}

impl Prediction {
    pub(super) fn new(tick: Tick, frog: Frog) -> Prediction {
        Prediction {
            base: tick,
            path: [frog].into(),
            driven_since: (!frog.is_afoot()).then_some(tick),
            revision: 0,
        }
    }

    /// The frog at `tick`, or as near to that as is known.
    pub(super) fn at(&self, tick: Tick) -> Frog {
        self.path[(tick.since(self.base).0 as usize).min(self.path.len() - 1)]
    }

    pub(super) fn driven_since(&self) -> Option<Tick> {
        self.driven_since
    }

    /// Starts again from the server's `frog` at the world's tick, and replays the inputs up to
    /// `until`. True if the frog had been expected somewhere else.
    pub(super) fn reconcile(
        &mut self,
        frog: Frog,
        world: PredictedWorld,
        controls: &Controls,
        until: Tick,
    ) -> bool {
        let was_predicted = self.driven_since.is_none() && world.tick <= self.end();
        let missed = was_predicted && differs(&self.at(world.tick), &frog);
        let shown = self.at(until);
        self.driven_since = (!frog.is_afoot()).then(|| self.driven_since.unwrap_or(world.tick));
        self.base = world.tick;
        self.path.clear();
        self.path.push_back(frog);
        for ahead in 1..=until.since(world.tick).0 {
            let world = world.later(Ticks(ahead));
            self.step(controls.at(world.tick), &world);
        }
        self.revision = self
            .revision
            .wrapping_add(differs(&shown, &self.at(until)).into());
        missed
    }

    /// Predicts the world's tick for the first time, and tells what to play for it.
    pub(super) fn extend(
        &mut self,
        input: Input,
        world: &PredictedWorld,
    ) -> (Option<Footfall>, Option<Effect>) {
        let known = world.tick.since(self.base).0.max(1) as usize;
        let before = self.at(world.tick - Ticks(1));
        self.path.resize(known, before);
        let footfall = self.step(input, world);
        let frog = self.at(world.tick);
        let kind = match (footfall, frog.state.condition) {
            _ if !before.is_afoot() => None,
            (_, Condition::Dead(fate)) => Some(EffectKind::Died(fate)),
            (Some(Footfall::TookOff), _) => Some(EffectKind::Hop),
            (Some(Footfall::Pushed { .. }), _) => Some(EffectKind::Push),
            (Some(Footfall::Blocked | Footfall::Strained), _) => Some(EffectKind::Bump),
            (Some(Footfall::Landed), _) => Some(EffectKind::Land),
            (Some(Footfall::FellIn), Condition::Skimming) => Some(EffectKind::Launched),
            (Some(Footfall::FellIn), _) => Some(EffectKind::FellIn),
            (None, _) => frog.stomps(input, world.mode).then_some(EffectKind::Stomp),
        };
        let (at, by) = (frog.position, Some(frog.state.player));
        (footfall, kind.map(|kind| Effect { kind, at, by }))
    }

    fn end(&self) -> Tick {
        self.base + Ticks(self.path.len() as u32 - 1)
    }

    fn step(&mut self, input: Input, world: &PredictedWorld) -> Option<Footfall> {
        let mut frog = self.path[self.path.len() - 1];
        let footfall = frog.step(input, world);
        self.path.push_back(frog);
        footfall
    }
}

/// Whether a player could tell the two apart.
fn differs(expected: &Frog, actual: &Frog) -> bool {
    match (expected.is_afoot(), actual.is_afoot()) {
        (true, true) => match (expected.state.gait.ride, actual.state.gait.ride) {
            // A rider is drawn on its carrier, wherever that has drifted.
            (Some(expected), Some(actual)) => expected != actual,
            _ => expected.position != actual.position,
        },
        // Leaving play, as on filling a bay, undoes no hop.
        (true, false) => actual.state.condition != Condition::Away,
        (false, true) => true,
        (false, false) => false,
    }
}
