//! Rate limits.

use std::time::Duration;

/// One event every `interval` in the long run, and `burst` at once after a rest.
#[derive(Clone, Copy)]
pub(super) struct Rate {
    pub(super) interval: Duration,
    pub(super) burst: u32,
}

/// Kept as the time at which it will be full again.
#[derive(Clone, Copy, Default)]
pub(super) struct TokenBucket {
    full_at: Duration,
}

impl TokenBucket {
    pub(super) fn spend(&mut self, rate: Rate, now: Duration) -> bool {
        let full_at = self.full_at.max(now) + rate.interval;
        let can_afford = full_at - now <= rate.interval * rate.burst;
        if can_afford {
            self.full_at = full_at;
        }
        can_afford
    }

    pub(super) fn refund(&mut self, rate: Rate) {
        self.full_at = self.full_at.saturating_sub(rate.interval);
    }

    pub(super) fn is_full(self, now: Duration) -> bool {
        self.full_at <= now
    }
}
