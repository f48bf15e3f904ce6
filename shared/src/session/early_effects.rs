//! The effects that were played when they were predicted, and must not be played again.

use std::collections::VecDeque;
use std::mem::discriminant;

use crate::effect::Effect;
use crate::units::{Tick, Ticks};

/// An effect from the server within this time of a predicted one is taken to be the same.
const SAME_EFFECT: Ticks = Ticks(10);
/// An effect that is predicted again this soon has only been put off by a correction.
const PUT_OFF: Ticks = Ticks(5);
const REMEMBERED: usize = 256;

#[derive(Default)]
pub(super) struct EarlyEffects(VecDeque<(Tick, Effect)>);

impl EarlyEffects {
    /// False if it is not to be played.
    pub(super) fn predict(&mut self, tick: Tick, effect: Effect) -> bool {
        let was_put_off = self.take(tick, effect, PUT_OFF);
        self.0.truncate(REMEMBERED - 1);
        self.0.push_front((tick, effect));
        !was_put_off
    }

    /// Whether an effect that the server reports has been played already. Each counts once.
    pub(super) fn confirm(&mut self, tick: Tick, effect: Effect) -> bool {
        self.take(tick, effect, SAME_EFFECT)
    }

    fn take(&mut self, tick: Tick, effect: Effect, within: Ticks) -> bool {
        let found = self.0.iter().rposition(|(when, early)| {
            (early.by, discriminant(&early.kind)) == (effect.by, discriminant(&effect.kind))
                && when.since(tick).max(tick.since(*when)) <= within
        });
        found.and_then(|index| self.0.remove(index)).is_some()
    }
}
