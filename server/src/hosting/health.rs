//! Logs what is going badly, as summaries, so that no flood of trouble becomes a flood of lines.

use std::time::{Duration, Instant};

use tugpond_server::Server;
use tugpond_shared::link::LinkCounters;
use tugpond_shared::units::{TICK_DURATION, TICKS_PER_SECOND};

const REFUSALS_INTERVAL: Duration = Duration::from_secs(60);
const DROPPED_LINES_INTERVAL: Duration = Duration::from_secs(5);
/// The tick rate is averaged over this much play.
const LOAD_WINDOW: Duration = Duration::from_secs(5);
/// A server that runs less than this share of the ticks that are due is overloaded.
const LOWEST_HEALTHY_SPEED: f64 = 0.95;
/// While it stays overloaded, it says so once in this many windows.
const WINDOWS_BETWEEN_WARNINGS: u32 = 12;

pub(super) struct HealthLog {
    load: LoadMeter,
    refusals: (Instant, LinkCounters),
    dropped_lines: (Instant, u64),
}

impl HealthLog {
    pub(super) fn new() -> HealthLog {
        HealthLog {
            load: LoadMeter::default(),
            refusals: (Instant::now(), LinkCounters::default()),
            dropped_lines: (Instant::now(), 0),
        }
    }

    /// Takes note that `server`, with players on it, ran `ticks` ticks for `elapsed` of real time.
    pub(super) fn record_play(&mut self, server: &Server, elapsed: Duration, ticks: u64) {
        match self.load.record(elapsed, ticks) {
            Some(LoadChange::Overloaded { ticks_per_second }) => {
                let status = server.status();
                tracing::warn!(
                    players = status.players,
                    tick_median_ms = format_args!("{:.1}", status.tick_ms.median),
                    tick_p99_ms = format_args!("{:.1}", status.tick_ms.p99),
                    "the server is overloaded: it runs {ticks_per_second} of {TICKS_PER_SECOND} \
                     ticks a second, so the game is slow"
                );
            }
            Some(LoadChange::Recovered) => tracing::info!("the server is keeping time again"),
            None => {}
        }
    }

    pub(super) fn report(&mut self, link: LinkCounters, dropped_lines: u64) {
        if self.refusals.0.elapsed() >= REFUSALS_INTERVAL {
            log_refusals(self.refusals.1, link);
            self.refusals = (Instant::now(), link);
        }
        // If this line is dropped too, the count grows and it is tried again.
        if self.dropped_lines.0.elapsed() >= DROPPED_LINES_INTERVAL {
            if dropped_lines > self.dropped_lines.1 {
                tracing::warn!(
                    "{dropped_lines} lines of output have been dropped since the start, because \
                     they were not read in time or could not be written"
                );
            }
            self.dropped_lines = (Instant::now(), dropped_lines);
        }
    }
}

fn log_refusals(before: LinkCounters, now: LinkCounters) {
    let bad_packets = now.bad_packets - before.bad_packets;
    let rate_limited = now.rate_limited_packets - before.rate_limited_packets;
    let bad_messages = now.bad_messages - before.bad_messages;
    let refused_joins = now.refused_joins - before.refused_joins;
    let wrong_passwords = now.wrong_passwords - before.wrong_passwords;
    if bad_packets + rate_limited + bad_messages + refused_joins + wrong_passwords > 0 {
        tracing::info!(
            bad_packets,
            rate_limited,
            bad_messages,
            refused_joins,
            wrong_passwords,
            "turned away in the last minute"
        );
    }
}

#[derive(Debug, PartialEq)]
enum LoadChange {
    Overloaded { ticks_per_second: u32 },
    Recovered,
}

/// Compares the ticks that were run with those that real time made due.
#[derive(Default)]
struct LoadMeter {
    elapsed: Duration,
    ticks: u64,
    slow_windows: u32,
}

impl LoadMeter {
    fn record(&mut self, elapsed: Duration, ticks: u64) -> Option<LoadChange> {
        self.elapsed += elapsed;
        self.ticks += ticks;
        if self.elapsed < LOAD_WINDOW {
            return None;
        }
        let speed = self.ticks as f64 / self.elapsed.div_duration_f64(TICK_DURATION);
        let slow_windows = std::mem::take(self).slow_windows;
        if speed >= LOWEST_HEALTHY_SPEED {
            return (slow_windows > 0).then_some(LoadChange::Recovered);
        }
        self.slow_windows = slow_windows + 1;
        let ticks_per_second = (speed * f64::from(TICKS_PER_SECOND)).round() as u32;
        (slow_windows.is_multiple_of(WINDOWS_BETWEEN_WARNINGS))
            .then_some(LoadChange::Overloaded { ticks_per_second })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overload_is_reported_once_a_minute_and_its_end_once() {
        let mut meter = LoadMeter::default();
        let mut play = |seconds, ticks_per_second| -> Vec<LoadChange> {
            (0..seconds)
                .filter_map(|_| meter.record(Duration::from_secs(1), ticks_per_second))
                .collect()
        };
        let overloaded = || LoadChange::Overloaded {
            ticks_per_second: 7,
        };
        assert_eq!(play(100, 59), []);
        assert_eq!(play(100, 7), [overloaded(), overloaded()]);
        assert_eq!(play(100, 60), [LoadChange::Recovered]);
    }
}
