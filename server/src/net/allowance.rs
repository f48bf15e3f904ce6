//! A rate limit that allows a burst.

use std::time::Duration;

pub(super) struct Allowance {
    interval: Duration,
    burst: u32,
    /// When all that has been spent will have been earned back.
    paid_off: Duration,
}

impl Allowance {
    /// One every `interval`, and `burst` at once after a pause.
    pub(super) const fn new(interval: Duration, burst: u32) -> Allowance {
        Allowance {
            interval,
            burst,
            paid_off: Duration::ZERO,
        }
    }

    pub(super) fn has_room(&self, now: Duration) -> bool {
        self.paid_off.saturating_sub(now) <= self.interval * (self.burst - 1)
    }

    pub(super) fn spend(&mut self, now: Duration) -> bool {
        let has_room = self.has_room(now);
        if has_room {
            self.paid_off = self.paid_off.max(now).saturating_add(self.interval);
        }
        has_room
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_passes_and_then_one_in_each_interval() {
        let mut allowance = Allowance::new(Duration::from_secs(2), 3);
        let passed = [100, 101, 102, 900].map(|second| {
            (0..10)
                .filter(|_| allowance.spend(Duration::from_secs(second)))
                .count()
        });
        assert_eq!(passed, [3, 0, 1, 3]);
    }
}
