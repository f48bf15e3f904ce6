//! How long recent ticks took, with the sending and receiving that went with them.

use std::collections::VecDeque;
use std::time::Duration;

use tugpond_shared::link::TickTimes;
use tugpond_shared::units::Ticks;

const WINDOW: Ticks = Ticks::from_seconds(5.0);

#[derive(Default)]
pub(crate) struct TickTimer {
    recent: VecDeque<Duration>,
    /// Work since the last tick, which counts towards the next.
    carried: Duration,
}

impl TickTimer {
    pub(crate) fn add(&mut self, work: Duration) {
        self.carried += work;
    }

    pub(crate) fn end_tick(&mut self, work: Duration) {
        self.recent
            .push_front(std::mem::take(&mut self.carried) + work);
        self.recent.truncate(WINDOW.0 as usize);
    }

    pub(crate) fn summary(&self) -> TickTimes {
        let mut sorted = Vec::from(self.recent.clone());
        sorted.sort_unstable();
        let percentile = |percent: usize| {
            let time = sorted.get(sorted.len() * percent / 100);
            time.map_or(0.0, |time| time.as_secs_f32() * 1000.0)
        };
        TickTimes {
            median: percentile(50),
            p99: percentile(99),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_summary_counts_work_between_ticks_and_forgets_old_ones() {
        let mut timer = TickTimer::default();
        (0..50).for_each(|_| timer.end_tick(Duration::from_secs(9)));
        for tick in 0..WINDOW.0 {
            timer.add(Duration::from_millis(250));
            timer.end_tick(Duration::from_millis(if tick % 50 == 0 {
                750
            } else {
                250
            }));
        }
        let TickTimes { median, p99 } = timer.summary();
        assert_eq!((median, p99), (500.0, 1000.0));
    }
}
