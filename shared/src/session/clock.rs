//! A client shows two times at once. Its own frogs and the lanes are ahead of the server, by just
//! enough for inputs to arrive before their tick. All else is behind the newest snapshot, by just
//! enough to have a snapshot on either side. Both follow from measurements of the link.

use std::collections::VecDeque;
use std::time::Duration;

use crate::message::{Echo, Snapshot, Stamp};
use crate::traffic::Moment;
use crate::units::{TICK_DURATION, Tick, Ticks};

/// Prediction stops this far past the newest snapshot, and the scene stands still.
pub(super) const MAX_LEAD: Ticks = Ticks(120);
/// Ticks from one packet to the next, either way.
const INTERVAL: f64 = Snapshot::INTERVAL.0 as f64;
/// Ticks allowed for rounding to whole frames and ticks.
const SLACK: f64 = 1.0;
/// Once loss is seen, room is left for it for this long.
const LOSS_MEMORY: Duration = Duration::from_secs(10);

/// Where a client is in the server's time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Times {
    pub past: Moment,
    /// Before the link has been measured, this is the newest snapshot.
    pub ahead: Moment,
    /// The newest tick that needs an input, once that is known.
    pub input: Option<Tick>,
}

#[derive(Default)]
pub(super) struct Clock {
    elapsed: Duration,
    /// The latest update, in ticks.
    frame_ticks: f64,
    newest: Option<Tick>,
    lossy_until: Duration,
    /// How far our time is ahead of each snapshot as it arrives.
    snapshot_lag: Estimate,
    /// How far the server's tick, as an action arrives, is ahead of our time as it left.
    action_lag: Estimate,
    /// With a server in the same process: how far it is on the way to its next tick.
    local_fraction: f64,
}

impl Clock {
    pub(super) fn advance(&mut self, dt: Duration, sees_loss: bool) {
        self.elapsed = self.elapsed.saturating_add(dt);
        self.frame_ticks = ticks_in(dt);
        self.local_fraction += self.frame_ticks;
        if sees_loss {
            self.lossy_until = self.elapsed.saturating_add(LOSS_MEMORY);
        }
    }

    pub(super) fn stamp(&self) -> Stamp {
        Stamp::at(self.elapsed)
    }

    /// Takes note of the newest snapshot that has arrived in this update.
    pub(super) fn observe(&mut self, tick: Tick) {
        let now = ticks_in(self.elapsed);
        let before = self.newest.replace(tick).unwrap_or(tick);
        self.local_fraction -= f64::from(tick.since(before).0);
        self.snapshot_lag.add(now - tick.0 as f64);
    }

    /// Takes note of the echo in the snapshot of `tick`. Each is sent once, so none may be passed over.
    pub(super) fn receive_echo(&mut self, tick: Tick, echo: Echo) {
        let sent = ticks_in(self.elapsed) - ticks_in(self.stamp().since(echo.stamp));
        self.action_lag.add((tick - echo.age).0 as f64 - sent);
    }

    /// The times for a server in the same process, whose snapshots are never late.
    pub(super) fn local_times(&mut self) -> Option<Times> {
        let newest = self.newest?;
        self.local_fraction = self.local_fraction.clamp(0.0, 1.0);
        let fraction = self.local_fraction as f32;
        Some(Times {
            past: Moment {
                tick: newest - Ticks(1),
                fraction,
            },
            ahead: Moment {
                tick: newest,
                fraction,
            },
            input: Some(newest + Ticks(1)),
        })
    }

    pub(super) fn remote_times(&mut self) -> Option<Times> {
        let (newest, now) = (self.newest?, ticks_in(self.elapsed));
        // A lost snapshot only blurs a movement, but a lost input changes the game.
        let (snapshots_lost, actions_lost) = if self.elapsed < self.lossy_until {
            (1.0, 2.0)
        } else {
            (0.0, 1.0)
        };
        let margin = |lost: f64| INTERVAL * (1.0 + lost) + SLACK;
        let behind = self
            .snapshot_lag
            .follow(margin(snapshots_lost), self.frame_ticks)?;
        let lead = self
            .action_lag
            .follow(margin(actions_lost), self.frame_ticks);
        let ahead = lead.map(|lead| moment(now + lead, newest, newest + MAX_LEAD));
        Some(Times {
            past: moment(now - behind, newest - MAX_LEAD, newest),
            ahead: ahead.unwrap_or(newest.into()),
            input: ahead.map(|ahead| ahead.tick + Ticks(1)),
        })
    }
}

fn ticks_in(time: Duration) -> f64 {
    time.div_duration_f64(TICK_DURATION)
}

fn moment(ticks: f64, earliest: Tick, latest: Tick) -> Moment {
    match Tick(ticks as u64) {
        tick if tick < earliest => earliest.into(),
        tick if tick >= latest => latest.into(),
        tick => Moment {
            tick,
            fraction: ticks.fract().max(0.0) as f32,
        },
    }
}

/// A lag, in ticks, that nearly all recent packets stay within. It changes too slowly to be seen.
#[derive(Default)]
struct Estimate {
    samples: VecDeque<f64>,
    high: f64,
    /// How many samples in a row were far from `high`.
    strays: usize,
    smoothed: Option<f64>,
}

impl Estimate {
    /// Two seconds of snapshots.
    const WINDOW: usize = 60;
    /// One sample in this many may be higher, so that a single hitch is ignored.
    const OUTLIER_ODDS: usize = 20;
    /// Ticks. A change this large is no jitter: the route or the server's clock has changed.
    const JUMP: f64 = 15.0;
    const STRAYS_TO_BELIEVE: usize = 5;
    /// Time runs at most this much fast or slow while it catches up.
    const MAX_SLEW: f64 = 0.1;
    /// The share of the remaining error that is made up in each tick.
    const EAGERNESS: f64 = 0.04;

    fn add(&mut self, sample: f64) {
        self.strays = if (sample - self.high).abs() > Self::JUMP {
            self.strays + 1
        } else {
            0
        };
        let keep = if self.strays == Self::STRAYS_TO_BELIEVE {
            self.strays
        } else {
            Self::WINDOW
        };
        self.samples.push_front(sample);
        self.samples.truncate(keep);
        let mut sorted = [0.0; Self::WINDOW];
        let sorted = &mut sorted[..self.samples.len()];
        sorted
            .iter_mut()
            .zip(&self.samples)
            .for_each(|(slot, sample)| *slot = *sample);
        let outliers = sorted.len() / Self::OUTLIER_ODDS;
        self.high = *sorted
            .select_nth_unstable_by(outliers, |a, b| b.total_cmp(a))
            .1;
    }

    fn follow(&mut self, margin: f64, frame_ticks: f64) -> Option<f64> {
        self.samples.front()?;
        let target = self.high + margin;
        let smoothed = self.smoothed.get_or_insert(target);
        let error = target - *smoothed;
        *smoothed += if error.abs() > Self::JUMP {
            error
        } else {
            let slew = (error * Self::EAGERNESS).clamp(-Self::MAX_SLEW, Self::MAX_SLEW);
            slew * frame_ticks.min(1.0 / Self::EAGERNESS)
        };
        Some(*smoothed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settled(mut estimate: Estimate, sample: impl Fn(u32) -> f64) -> Estimate {
        for index in 0..200 {
            estimate.add(sample(index));
            estimate.follow(0.0, INTERVAL);
        }
        estimate
    }

    #[test]
    fn an_estimate_covers_jitter_but_not_a_rare_hitch() {
        let jitter = |index| {
            if index % 50 == 49 {
                40.0
            } else {
                f64::from(index % 4)
            }
        };
        let lag = settled(Estimate::default(), jitter).smoothed.unwrap();
        assert!((lag - 3.0).abs() < 0.01, "{lag}");
    }

    #[test]
    fn a_lasting_jump_is_believed_at_once() {
        let mut estimate = settled(Estimate::default(), |_| 5.0);
        (0..Estimate::STRAYS_TO_BELIEVE).for_each(|_| estimate.add(-300.0));
        assert_eq!(estimate.follow(0.0, 1.0), Some(-300.0));
    }
}
