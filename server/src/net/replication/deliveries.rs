//! Which of a client's latest snapshots have arrived. Whatever was sent remembers only the
//! snapshots that it was in, as a set of bits, so no list is kept of what each one held.

use std::collections::VecDeque;

use tugpond_shared::message::Receipt;
use tugpond_shared::units::Tick;

/// Bit `n` stands for the snapshot that is `n` before the one being made. An older one is lost.
#[derive(Clone, Copy, Default)]
pub(super) struct Snapshots(u64);

impl Snapshots {
    /// To be called once for each new snapshot, before anything else.
    pub(super) fn age(&mut self) {
        self.0 <<= 1;
    }

    /// Adds the one being made.
    pub(super) fn add_this(&mut self) {
        self.0 |= 1;
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn count(self) -> u8 {
        self.0.count_ones() as u8
    }
}

#[derive(Default)]
pub(super) struct Deliveries {
    /// Newest first.
    ticks: VecDeque<Tick>,
    /// How many of the newest no receipt has told of yet.
    in_flight: usize,
    arrived: Snapshots,
    lost: Snapshots,
    newest_arrived: Option<Tick>,
}

impl Deliveries {
    const REMEMBERED: usize = u64::BITS as usize;

    pub(super) fn begin_snapshot(&mut self, now: Tick) {
        self.ticks.truncate(Self::REMEMBERED - 1);
        self.ticks.push_front(now);
        self.in_flight = (self.in_flight + 1).min(Self::REMEMBERED);
        self.arrived.age();
        self.lost.age();
    }

    pub(super) fn acknowledge(&mut self, receipt: Receipt) {
        while let Some(oldest) = self.in_flight.checked_sub(1)
            && self.ticks[oldest] <= receipt.newest
        {
            self.in_flight = oldest;
            if receipt.covers(self.ticks[oldest]) {
                self.arrived.0 |= 1 << oldest;
                self.newest_arrived = Some(self.ticks[oldest]);
            } else {
                self.lost.0 |= 1 << oldest;
            }
        }
    }

    pub(super) fn newest_arrived(&self) -> Option<Tick> {
        self.newest_arrived
    }

    pub(super) fn has_any_arrived(&self, snapshots: Snapshots) -> bool {
        snapshots.0 & self.arrived.0 != 0
    }

    pub(super) fn is_any_lost(&self, snapshots: Snapshots) -> bool {
        snapshots.0 & self.lost.0 != 0
    }

    /// The tick of the newest of `snapshots` that has arrived. Only those after it are left.
    pub(super) fn take_newest_arrived(&self, snapshots: &mut Snapshots) -> Option<Tick> {
        let age = (snapshots.0 & self.arrived.0).trailing_zeros();
        let tick = *self.ticks.get(age as usize)?;
        snapshots.0 &= (1 << age) - 1;
        Some(tick)
    }
}
