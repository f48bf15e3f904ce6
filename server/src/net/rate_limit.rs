//! A rate limit that allows a burst: a token bucket.

use std::time::Duration;

pub(super) struct RateLimit {
    interval: Duration,
    burst: u32,
    /// When the bucket will be full again.
    full_at: Duration,
}

impl RateLimit {
    /// One every `interval`, and `burst` at once after a pause.
    pub(super) const fn new(interval: Duration, burst: u32) -> RateLimit {
        RateLimit {
            interval,
            burst,
            full_at: Duration::ZERO,
        }
    }

    pub(super) fn has_room(&self, now: Duration) -> bool {
        self.wait(now).is_zero()
    }

    /// How long until there is room.
    pub(super) fn wait(&self, now: Duration) -> Duration {
        (self.full_at.saturating_sub(now)).saturating_sub(self.interval * (self.burst - 1))
    }

    pub(super) fn is_full(&self, now: Duration) -> bool {
        self.full_at <= now
    }

    pub(super) fn spend(&mut self, now: Duration) -> bool {
        let has_room = self.has_room(now);
        if has_room {
            self.full_at = self.full_at.max(now).saturating_add(self.interval);
        }
        has_room
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_passes_and_then_one_in_each_interval() {
        let mut rate_limit = RateLimit::new(Duration::from_secs(2), 3);
        let passed = [100, 101, 102, 900].map(|second| {
            (0..10)
                .filter(|_| rate_limit.spend(Duration::from_secs(second)))
                .count()
        });
        assert_eq!(passed, [3, 0, 1, 3]);
    }
}
