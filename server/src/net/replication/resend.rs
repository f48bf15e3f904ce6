//! When to send again what a client has not acknowledged yet.

use tugpond_shared::units::{Tick, Ticks};

use super::deliveries::{Deliveries, Snapshots};

/// Twice in a row gets past a single loss at once.
const PROMPT_SENDS: u8 = 2;
/// After that the acknowledgement is most likely on its way.
const RESEND_INTERVAL: Ticks = Ticks(12);

pub(super) fn is_due(sends: u8, since_last: Ticks) -> bool {
    sends < PROMPT_SENDS || since_last >= RESEND_INTERVAL
}

/// For something that stays the same until it has arrived.
#[derive(Clone, Copy, Default)]
pub(super) struct Resend {
    sent_in: Snapshots,
    last: Tick,
}

impl Resend {
    /// To be called once for each new snapshot, before anything else.
    pub(super) fn has_arrived(&mut self, deliveries: &Deliveries) -> bool {
        self.sent_in.age();
        deliveries.has_any_arrived(self.sent_in)
    }

    pub(super) fn is_due(self, now: Tick) -> bool {
        is_due(self.sent_in.count(), now.since(self.last))
    }

    pub(super) fn note_sent(&mut self, now: Tick) {
        self.sent_in.add_this();
        self.last = now;
    }
}
