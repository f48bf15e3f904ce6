//! How well a session is going.

use std::time::Duration;

use crate::link::LinkStats;

/// Rates are averaged over this time.
const WINDOW: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, Default)]
pub struct SessionStats {
    pub ping: Duration,
    /// The share of packets lost, from 0 to 1.
    pub loss: f32,
    /// With the IP and UDP headers.
    pub down_bytes_per_s: f32,
    pub up_bytes_per_s: f32,
    /// Hops predicted so far.
    pub hops: u64,
    /// Times that the server had a frog somewhere else than predicted.
    pub misses: u64,
    pub snapshots: u64,
    /// How far behind the newest snapshot other players are drawn.
    pub interpolation_delay: Duration,
    pub link: LinkStats,
}

#[derive(Default)]
pub(super) struct Meter {
    pub stats: SessionStats,
    window: Duration,
    at_window_start: LinkStats,
}

impl Meter {
    pub(super) fn measure(&mut self, link: LinkStats, dt: Duration) {
        let stats = &mut self.stats;
        (stats.ping, stats.loss, stats.link) = (link.round_trip, link.loss, link);
        self.window = self.window.saturating_add(dt);
        if self.window >= WINDOW {
            let seconds = std::mem::take(&mut self.window).as_secs_f32();
            let before = std::mem::replace(&mut self.at_window_start, link);
            let rate = |now: u64, before: u64| now.saturating_sub(before) as f32 / seconds;
            stats.down_bytes_per_s = rate(link.received.bytes, before.received.bytes);
            stats.up_bytes_per_s = rate(link.sent.bytes, before.sent.bytes);
        }
    }
}
