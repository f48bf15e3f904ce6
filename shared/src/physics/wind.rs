//! How often a frog's stomps make waves. Any other stomp only braces.

use crate::move_rules::MoveRules;
use crate::units::{Tick, Ticks};

/// How many waves a rested frog can make in a row.
const BURST: u32 = 3;

#[derive(Clone, Copy, Debug, Default)]
pub struct Wind {
    next_wave: Tick,
    rested_at: Tick,
}

impl Wind {
    pub fn has_wave(self, now: Tick, rules: MoveRules) -> bool {
        now >= self.next_wave
            && self.rested_at.since(now) <= Ticks(rules.stomp_rest.0 * (BURST - 1))
    }

    /// False, with nothing spent, if a stomp makes no wave now.
    pub fn spend(&mut self, now: Tick, rules: MoveRules) -> bool {
        let has_wave = self.has_wave(now, rules);
        if has_wave {
            self.next_wave = now + rules.stomp_interval;
            self.rested_at = self.rested_at.max(now) + rules.stomp_rest;
        }
        has_wave
    }

    /// From 0 to 1, for a gauge.
    pub fn left(self, now: Tick, rules: MoveRules) -> f32 {
        1.0 - self.rested_at.since(now).0 as f32 / (rules.stomp_rest.0 * BURST).max(1) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::status::Mode;

    #[test]
    fn stomping_all_the_time_tires_a_frog_only_in_a_party() {
        let waves = |mode: Mode| {
            let mut wind = Wind::default();
            Vec::from_iter((0..600).filter(|tick| wind.spend(Tick(*tick), mode.move_rules())))
        };
        assert_eq!(waves(Mode::Party), [0, 36, 72, 150, 300, 450]);
        assert_eq!(waves(Mode::Together).len(), 50);
    }
}
