//! What one client has been sent about one thing, and how urgently it needs to hear more.

use tugpond_shared::message::{Change, Delta, Snapshot};
use tugpond_shared::state::{Thing, ThingId};
use tugpond_shared::units::{TILE, Tick, Ticks};

use super::resend::Resend;
use super::view::{View, distance_to};

/// At this distance, in world units, a thing is sent half as often as one underfoot.
const HALF_PRIORITY_DISTANCE: f32 = 3.0 * TILE;
/// A thing that comes into view is treated as if it had waited this long already.
const NEWCOMER_HEAD_START: Ticks = Ticks(30);
/// A move shorter than this many world units is under a pixel, and may wait this long to be sent.
const CREEP: f32 = 0.5;
const CREEP_TIME: Ticks = Ticks(20);

/// One update as it was sent. Once acknowledged, it is a baseline.
#[derive(Clone, Copy)]
pub(super) struct SentThing {
    pub id: ThingId,
    tick: Tick,
    /// `None` said that it is gone.
    thing: Option<Thing>,
    /// How many updates about the thing came before it.
    number: u32,
}

/// The replication state of one thing that the client has, or is about to get.
pub(super) struct Baseline {
    pub id: ThingId,
    /// Acknowledgements from before this are about an earlier stay in view.
    entered: Tick,
    /// The last tick at which it was in view.
    pub seen: Tick,
    /// What the client was sent last, and when it was first sent that.
    sent_state: Option<Thing>,
    sent_since: Tick,
    last_sent: Tick,
    sends: u32,
    resend: Resend,
    /// Whether the client has acknowledged what it was sent last.
    is_acknowledged: bool,
    pub may_be_shown: bool,
    /// The newest update that arrived, which deltas are made against.
    acknowledged: Option<SentThing>,
}

pub(super) struct Urgency {
    /// Never negative.
    pub priority: f32,
    /// False if the thing would only be repeated.
    pub is_fresh: bool,
}

impl Baseline {
    /// For a thing that has just come into view.
    pub(super) fn new(id: ThingId, now: Tick) -> Baseline {
        Baseline {
            id,
            entered: now,
            seen: now,
            sent_state: None,
            sent_since: now,
            last_sent: now - NEWCOMER_HEAD_START,
            sends: 0,
            resend: Resend::default(),
            is_acknowledged: false,
            may_be_shown: false,
            acknowledged: None,
        }
    }

    /// `None` if there is nothing to say. Priority grows while a thing waits, so nothing starves.
    pub(super) fn urgency(
        &self,
        thing: Option<&Thing>,
        views: &[View],
        now: Tick,
    ) -> Option<Urgency> {
        let is_own = views.iter().any(|view| view.frog == Some(self.id));
        let has_crept = || {
            now.since(self.last_sent) < CREEP_TIME
                && thing
                    .zip(self.sent_state.as_ref())
                    .is_some_and(looks_the_same)
        };
        let is_fresh = thing != self.sent_state.as_ref() && (is_own || !has_crept());
        // Prediction starts from the client's own frog, so every snapshot must leave that right.
        if !is_fresh && (self.is_acknowledged || !(is_own || self.resend.is_due(now))) {
            return None;
        }
        let priority = if is_own {
            f32::INFINITY
        } else {
            let placed = thing.or(self.sent_state.as_ref());
            let distance = placed.map_or(HALF_PRIORITY_DISTANCE, |thing| distance_to(thing, views));
            now.since(self.last_sent).seconds() / (HALF_PRIORITY_DISTANCE + distance)
        };
        Some(Urgency { priority, is_fresh })
    }

    pub(super) fn change_to(&self, thing: Option<&Thing>, now: Tick) -> Change {
        let Some(thing) = thing else {
            return Change::Gone;
        };
        match &self.acknowledged {
            Some(SentThing {
                thing: Some(old),
                tick,
                number,
                ..
            }) if self.sends.wrapping_sub(*number) as usize <= Snapshot::BASELINE_DEPTH
                && now.since(*tick) < Ticks(u32::MAX) =>
            {
                Change::Delta {
                    age: now.since(*tick),
                    delta: Delta::between(old, thing),
                }
            }
            _ => Change::Whole(*thing),
        }
    }

    pub(super) fn note_seen(&mut self, now: Tick) {
        let was_sent_gone = self.sent_state.is_none() && self.sends > 0;
        if was_sent_gone {
            *self = Baseline {
                may_be_shown: self.may_be_shown,
                ..Baseline::new(self.id, now)
            };
        }
        self.seen = now;
    }

    pub(super) fn acknowledge(&mut self, sent: &SentThing) {
        if sent.tick >= self.entered {
            self.is_acknowledged = sent.tick >= self.sent_since;
            self.may_be_shown = !(self.is_acknowledged && sent.thing.is_none());
            self.acknowledged = Some(*sent);
        }
    }

    pub(super) fn note_sent(&mut self, thing: Option<Thing>, now: Tick) -> SentThing {
        let sent = SentThing {
            id: self.id,
            tick: now,
            thing,
            number: self.sends,
        };
        if thing != self.sent_state {
            (self.sent_state, self.sent_since) = (thing, now);
            (self.is_acknowledged, self.resend) = (false, Resend::default());
        }
        self.resend.note_sent(now);
        self.last_sent = now;
        self.may_be_shown = true;
        self.sends = self.sends.wrapping_add(1);
        sent
    }
}

fn looks_the_same((thing, other): (&Thing, &Thing)) -> bool {
    thing
        .position
        .vector()
        .distance_squared(other.position.vector())
        < CREEP * CREEP
        && thing.state == other.state
}
