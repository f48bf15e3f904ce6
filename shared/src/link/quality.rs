//! Measures a connection's round trip and loss, from reports that each end sends a few times a
//! second, as in RTCP.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::cipher::Arrivals;

const REPORT_INTERVAL: Duration = Duration::from_millis(250);
/// How much of the past is kept at each report: about a second of round trips, and five of losses.
const ROUND_TRIP_MEMORY: f32 = 0.75;
const LOSS_MEMORY: f32 = 0.95;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Report {
    /// The sender's clock, in wrapping milliseconds.
    stamp: u16,
    /// The receiver's latest stamp, plus the time that the sender has held it.
    echo: Option<u16>,
    /// Of the receiver's recent packets.
    lost_per_mille: u16,
}

#[derive(Default)]
pub(super) struct Quality {
    next_report: Duration,
    /// The peer's clock less ours, as its latest report arrived.
    clock_offset: Option<u16>,
    reported: Arrivals,
    recently_expected: f32,
    recently_missed: f32,
    round_trip: Option<Duration>,
    loss: f32,
}

impl Quality {
    pub(super) fn report_if_due(&mut self, now: Duration, arrivals: Arrivals) -> Option<Report> {
        if now < self.next_report {
            return None;
        }
        self.next_report = now.saturating_add(REPORT_INTERVAL);
        let before = std::mem::replace(&mut self.reported, arrivals);
        let expected = (arrivals.expected - before.expected) as f32;
        // Less than none if a packet that was counted as missing has come after all.
        let missed = expected - (arrivals.opened - before.opened) as f32;
        self.recently_expected = self.recently_expected * LOSS_MEMORY + expected;
        self.recently_missed = self.recently_missed * LOSS_MEMORY + missed;
        Some(Report {
            stamp: stamp(now),
            echo: (self.clock_offset).map(|offset| stamp(now).wrapping_add(offset)),
            lost_per_mille: (1000.0 * self.recently_missed / self.recently_expected) as u16,
        })
    }

    pub(super) fn receive(&mut self, report: Report, now: Duration) {
        self.clock_offset = Some(report.stamp.wrapping_sub(stamp(now)));
        self.loss = (f32::from(report.lost_per_mille) / 1000.0).min(1.0);
        if let Some(echo) = report.echo {
            // Two clocks that move in steps can make a short trip seem to end before it began.
            let millis = stamp(now).wrapping_sub(echo).cast_signed().max(0);
            let trip = Duration::from_millis(millis.cast_unsigned().into());
            let usual = self.round_trip.unwrap_or(trip).mul_f32(ROUND_TRIP_MEMORY);
            self.round_trip = Some(usual + trip.mul_f32(1.0 - ROUND_TRIP_MEMORY));
        }
    }

    pub(super) fn round_trip(&self) -> Duration {
        self.round_trip.unwrap_or_default()
    }

    /// The share of our recent packets that the peer did not get.
    pub(super) fn loss(&self) -> f32 {
        self.loss
    }
}

fn stamp(time: Duration) -> u16 {
    time.as_millis() as u16
}
