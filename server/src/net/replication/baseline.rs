//! What one client has been sent about one thing, and whether it needs to hear more.

use tugpond_shared::message::Snapshot;
use tugpond_shared::state::ThingId;
use tugpond_shared::units::{Tick, Ticks};

use super::deliveries::{Deliveries, Snapshots};
use super::history::{Slot, Summary};
use super::resend;

/// A thing that comes into view is treated as if it had waited this long already.
const NEWCOMER_HEAD_START: Ticks = Ticks(30);
/// A move that is too short to see may wait this long to be sent.
const CREEP_TIME: Ticks = Ticks(20);
/// Before any snapshot, and so before any change.
const NEVER: Tick = Tick(0);

/// It holds no state of the thing, only ticks at which the history has them.
pub(super) struct Baseline {
    pub id: ThingId,
    /// Not to be read once the thing is leaving.
    pub slot: Slot,
    /// The newest snapshot with the thing in it that has arrived, which deltas are made against.
    acknowledged: Tick,
    /// Those that it has been in since, and how many, which may be more than the set holds.
    sent_in: Snapshots,
    unacknowledged: u8,
    last_sent: Tick,
    /// How often it has been sent since it last changed.
    sends: u8,
    may_be_shown: bool,
    /// It is gone or out of view, and the client is to be told so.
    is_leaving: bool,
    /// The client had all there was to know at the last snapshot.
    is_settled: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    /// The client has not been sent what there is to say.
    Fresh,
    Repeat,
}

impl Baseline {
    /// For a thing that has just come into view.
    pub(super) fn new(id: ThingId, slot: Slot, now: Tick) -> Baseline {
        Baseline {
            id,
            slot,
            acknowledged: NEVER,
            sent_in: Snapshots::default(),
            unacknowledged: 0,
            last_sent: now - NEWCOMER_HEAD_START,
            sends: 0,
            may_be_shown: false,
            is_leaving: false,
            is_settled: false,
        }
    }

    pub(super) fn is_leaving(&self) -> bool {
        self.is_leaving
    }

    pub(super) fn is_settled(&self) -> bool {
        self.is_settled
    }

    /// Whether the client is known not to show the thing any more.
    pub(super) fn has_left(&self) -> bool {
        self.is_leaving && (!self.may_be_shown || self.acknowledged != NEVER)
    }

    /// Acknowledgements of anything sent before this no longer count.
    pub(super) fn leave(&mut self, now: Tick) {
        if !self.is_leaving {
            self.start_again(self.slot, now);
            self.is_leaving = true;
        }
    }

    /// The thing is in view, at `slot`.
    pub(super) fn stay(&mut self, slot: Slot, now: Tick) {
        if self.is_leaving || slot != self.slot {
            self.start_again(slot, now);
        }
    }

    /// To be called once for each new snapshot.
    pub(super) fn learn(&mut self, deliveries: &Deliveries) {
        if self.sent_in.is_empty() {
            return;
        }
        self.sent_in.age();
        if let Some(tick) = deliveries.take_newest_arrived(&mut self.sent_in) {
            (self.acknowledged, self.unacknowledged) = (tick, self.sent_in.count());
        }
    }

    /// For a thing in view. Prediction starts from the client's own frog, so every snapshot must
    /// leave that right.
    pub(super) fn need(&mut self, thing: &Summary, is_own: bool, now: Tick) -> Option<Need> {
        self.is_settled = self.acknowledged >= thing.changed;
        let changed = match is_own || self.waited(now) >= CREEP_TIME {
            true => thing.changed,
            false => thing.visibly_changed,
        };
        if self.acknowledged >= changed {
            None
        } else if self.sends == 0 || self.last_sent < changed {
            Some(Need::Fresh)
        } else {
            // The last step of a slide is small, and is not worth a prompt repeat.
            let has_only_moved = self.acknowledged >= thing.state_changed;
            let sends = self.sends.saturating_add(has_only_moved.into());
            (is_own || resend::is_due(sends, self.waited(now))).then_some(Need::Repeat)
        }
    }

    pub(super) fn need_to_leave(&self, now: Tick) -> Option<Need> {
        match self.sends {
            0 => Some(Need::Fresh),
            sends => resend::is_due(sends, self.waited(now)).then_some(Need::Repeat),
        }
    }

    pub(super) fn waited(&self, now: Tick) -> Ticks {
        now.since(self.last_sent)
    }

    /// The tick to make a delta against, if the client is sure to have kept that state.
    pub(super) fn tick(&self) -> Option<Tick> {
        let is_kept = usize::from(self.unacknowledged) < Snapshot::BASELINE_DEPTH;
        (is_kept && self.acknowledged != NEVER).then_some(self.acknowledged)
    }

    pub(super) fn note_sent(&mut self, need: Need, now: Tick) {
        self.sends = match need {
            Need::Fresh => 1,
            Need::Repeat => self.sends.saturating_add(1),
        };
        self.sent_in.add_this();
        self.unacknowledged = self.unacknowledged.saturating_add(1);
        (self.last_sent, self.may_be_shown) = (now, true);
    }

    fn start_again(&mut self, slot: Slot, now: Tick) {
        *self = Baseline {
            may_be_shown: self.may_be_shown,
            ..Baseline::new(self.id, slot, now)
        };
    }
}
