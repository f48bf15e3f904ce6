//! When to send again what a client has not acknowledged yet.

use tugpond_shared::units::{Tick, Ticks};

/// Twice in a row gets past a single loss at once.
const PROMPT_SENDS: u8 = 2;
/// After that the acknowledgement is most likely on its way.
const RESEND_INTERVAL: Ticks = Ticks(12);

#[derive(Clone, Copy, Default)]
pub(super) struct Resend {
    sends: u8,
    last: Tick,
}

impl Resend {
    pub(super) fn is_due(self, now: Tick) -> bool {
        self.sends < PROMPT_SENDS || now.since(self.last) >= RESEND_INTERVAL
    }

    pub(super) fn note_sent(&mut self, now: Tick) {
        *self = Resend {
            sends: self.sends.saturating_add(1),
            last: now,
        };
    }
}
