//! A bad network on demand. The same seed loses, doubles and delays the same datagrams.

use std::collections::BTreeMap;
use std::time::Duration;

/// How much later than its neighbours a reordered datagram comes: enough to be overtaken at 30 Hz.
const REORDERING_DELAY: Duration = Duration::from_millis(40);
/// Like a router, the simulated link drops what it has no room for.
const MAX_IN_FLIGHT: usize = 4096;

/// What a link does to datagrams. The chances hold for each direction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conditions {
    pub round_trip: Duration,
    /// The round trip varies by up to this much either way.
    pub jitter: Duration,
    pub loss: f32,
    pub duplicates: f32,
    pub reordering: f32,
}

impl Conditions {
    pub const PERFECT: Conditions = Conditions {
        round_trip: Duration::ZERO,
        jitter: Duration::ZERO,
        loss: 0.0,
        duplicates: 0.0,
        reordering: 0.0,
    };
    /// The link that the game is tuned to feel local on.
    pub const BAD: Conditions = Conditions {
        round_trip: Duration::from_millis(150),
        jitter: Duration::from_millis(30),
        loss: 0.05,
        duplicates: 0.01,
        reordering: 0.01,
    };
    pub const OUTAGE: Conditions = Conditions {
        loss: 1.0,
        ..Conditions::PERFECT
    };
}

/// One direction of a simulated link.
pub(super) struct DelayLine<T> {
    chance: fastrand::Rng,
    /// By time of arrival, then order of sending.
    in_flight: BTreeMap<(Duration, u64), T>,
    sent: u64,
}

impl<T: Clone> DelayLine<T> {
    pub(super) fn new(seed: u64) -> Self {
        DelayLine {
            chance: fastrand::Rng::with_seed(seed),
            in_flight: BTreeMap::new(),
            sent: 0,
        }
    }

    pub(super) fn push(&mut self, datagram: T, conditions: &Conditions, now: Duration) {
        if self.chance.f32() < conditions.loss || self.in_flight.len() >= MAX_IN_FLIGHT {
            return;
        }
        if self.chance.f32() < conditions.duplicates {
            self.schedule(datagram.clone(), conditions, now);
        }
        self.schedule(datagram, conditions, now);
    }

    pub(super) fn pop_due(&mut self, now: Duration) -> Option<T> {
        let first = self.in_flight.first_entry()?;
        (first.key().0 <= now).then(|| first.remove())
    }

    pub(super) fn clear(&mut self) {
        self.in_flight.clear();
    }

    fn schedule(&mut self, datagram: T, conditions: &Conditions, now: Duration) {
        let mut delay = conditions.round_trip.saturating_sub(conditions.jitter) / 2
            + conditions.jitter.mul_f32(self.chance.f32());
        if self.chance.f32() < conditions.reordering {
            delay += REORDERING_DELAY;
        }
        self.sent += 1;
        self.in_flight.insert((now + delay, self.sent), datagram);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Sends a datagram every 33 ms, and gives each arrival with its delay in milliseconds.
    fn arrivals(seed: u64) -> Vec<(u64, u64)> {
        let mut line = DelayLine::new(seed);
        let mut arrivals = Vec::new();
        for millisecond in 0..331_000 {
            let now = Duration::from_millis(millisecond);
            if millisecond % 33 == 0 && millisecond < 330_000 {
                line.push(millisecond, &Conditions::BAD, now);
            }
            while let Some(sent) = line.pop_due(now) {
                arrivals.push((sent, millisecond - sent));
            }
        }
        arrivals
    }

    #[test]
    fn the_bad_link_is_as_bad_as_it_says() {
        let arrivals = arrivals(1);
        let distinct = BTreeSet::from_iter(arrivals.iter().map(|(sent, _)| sent)).len();
        let mean = arrivals.iter().map(|(_, delay)| delay).sum::<u64>() / arrivals.len() as u64;
        let overtaken = arrivals.windows(2).filter(|two| two[0].0 > two[1].0);
        assert!((9_400..9_600).contains(&distinct), "{distinct} of 10,000");
        assert!((50..150).contains(&(arrivals.len() - distinct)));
        assert!((74..=77).contains(&mean), "{mean} ms");
        assert!(overtaken.count() > 30);
    }

    #[test]
    fn the_seed_decides_everything() {
        assert_eq!(arrivals(1), arrivals(1));
        assert_ne!(arrivals(1), arrivals(2));
    }
}
