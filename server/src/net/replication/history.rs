//! Every thing as it is, and as it was in each recent tick. This is the only copy: a client's
//! baseline is just the tick of a snapshot that it has acknowledged.

use std::collections::VecDeque;

use bevy::math::Vec2;
use tugpond_shared::state::{Thing, ThingId, ThingState};
use tugpond_shared::units::{Tick, Ticks};

use super::span::Span;
use crate::game::Game;
pub(super) use crate::game::Slot;

/// A state is kept for this long after it was replaced, which outlasts the worst round trip.
const MEMORY: Ticks = Ticks(96);
/// A client that has missed more than this many ticks' crossings looks round afresh.
const CROSSING_MEMORY: Ticks = Ticks(2);
/// A move shorter than this many world units is under a pixel.
const CREEP: f32 = 0.5;

/// What every client that sees a thing reads for each snapshot.
pub(super) struct Summary {
    /// `None` once it is gone.
    pub id: Option<ThingId>,
    pub changed: Tick,
    /// When it last did more than creep.
    pub visibly_changed: Tick,
    /// When it last did more than move.
    pub state_changed: Tick,
    pub position: Vec2,
    pub span: Span,
}

/// A thing that has appeared, or has moved across a line of the lattice.
pub(super) struct Crossing {
    pub tick: Tick,
    pub id: ThingId,
    pub slot: Slot,
    pub from: Span,
    pub to: Span,
}

struct Version {
    thing: Thing,
    since: Tick,
    /// The number of the version before, counting all that were ever replaced.
    previous: Option<u64>,
}

struct Record {
    newest: Version,
    /// Where it was at its last visible change.
    anchor: Vec2,
}

#[derive(Default)]
pub(super) struct History {
    /// These two are indexed by slot.
    summaries: Vec<Summary>,
    records: Vec<Record>,
    /// Oldest first, each with the tick at which it was replaced.
    replaced: VecDeque<(Tick, Version)>,
    forgotten: u64,
    /// Oldest first, and all that there were after `crossings_after`.
    crossings: Vec<Crossing>,
    crossings_after: Tick,
    /// For each slot, the low bits of its `changed`. These stay in the cache, as summaries do not.
    stamps: Vec<u8>,
    is_rope: Vec<bool>,
}

impl History {
    /// Takes in what has changed, as of `now`. No snapshot of that tick may have been made yet.
    pub(super) fn update(&mut self, game: &mut Game, now: Tick) {
        while (self
            .replaced
            .pop_front_if(|(at, _)| now.since(*at) > MEMORY))
        .is_some()
        {
            self.forgotten += 1;
        }
        self.crossings_after = now - CROSSING_MEMORY;
        (self.crossings).retain(|crossing| crossing.tick > self.crossings_after);
        for slot in game.take_changed_slots() {
            let (id, thing, bounds) = game.occupant(slot);
            let span = bounds.map_or(Span::NOWHERE, Span::covering);
            let is_known =
                (self.summaries.get(slot.0 as usize)).is_some_and(|it| it.id == Some(id));
            if !is_known {
                self.add(slot, id, thing, span, now);
            }
            match bounds {
                None => self.remove(slot, now),
                Some(_) if is_known => self.change(slot, id, thing, span, now),
                Some(_) => {}
            }
        }
    }

    pub(super) fn summary(&self, slot: Slot) -> &Summary {
        &self.summaries[slot.0 as usize]
    }

    /// It may be wrong only by saying yes.
    pub(super) fn may_have_changed(&self, slot: Slot, after: Tick, now: Tick) -> bool {
        let ticks_ago = (now.0 as u8).wrapping_sub(self.stamps[slot.0 as usize]);
        Ticks(ticks_ago.into()) < now.since(after)
    }

    pub(super) fn thing(&self, slot: Slot) -> &Thing {
        &self.records[slot.0 as usize].newest.thing
    }

    /// Quicker than asking the thing. A rope is one all its life.
    pub(super) fn is_rope(&self, slot: Slot) -> bool {
        self.is_rope[slot.0 as usize]
    }

    /// `None` if that is forgotten, or before the thing's time.
    pub(super) fn thing_at(&self, slot: Slot, tick: Tick) -> Option<&Thing> {
        let mut version = &self.records[slot.0 as usize].newest;
        while version.since > tick {
            let place = version.previous?.checked_sub(self.forgotten)?;
            version = &self.replaced.get(place as usize)?.1;
        }
        Some(&version.thing)
    }

    /// `None` if some of them are forgotten.
    pub(super) fn crossings_after(&self, tick: Tick) -> Option<&[Crossing]> {
        let first = (self.crossings).partition_point(|crossing| crossing.tick <= tick);
        (tick >= self.crossings_after).then(|| &self.crossings[first..])
    }

    fn add(&mut self, slot: Slot, id: ThingId, thing: &Thing, span: Span, now: Tick) {
        let position = thing.position.vector();
        let summary = Summary {
            id: Some(id),
            changed: now,
            visibly_changed: now,
            state_changed: now,
            position,
            span: Span::NOWHERE,
        };
        let record = Record {
            newest: Version {
                thing: *thing,
                since: now,
                previous: None,
            },
            anchor: position,
        };
        let place = slot.0 as usize;
        if place < self.records.len() {
            (self.summaries[place], self.records[place]) = (summary, record);
        } else {
            self.summaries.push(summary);
            self.records.push(record);
            self.stamps.push(0);
            self.is_rope.push(false);
        }
        self.is_rope[place] = matches!(thing.state, ThingState::Rope(_));
        self.stamps[place] = now.0 as u8;
        self.place(slot, id, span, now);
    }

    fn change(&mut self, slot: Slot, id: ThingId, thing: &Thing, span: Span, now: Tick) {
        let place = slot.0 as usize;
        let (summary, record) = (&mut self.summaries[place], &mut self.records[place]);
        let is_same_state = record.newest.thing.state == thing.state;
        if is_same_state && record.newest.thing.position == thing.position {
            return;
        }
        (summary.changed, summary.position) = (now, thing.position.vector());
        self.stamps[place] = now.0 as u8;
        if !is_same_state {
            summary.state_changed = now;
        }
        if !is_same_state || record.anchor.distance_squared(summary.position) >= CREEP * CREEP {
            (summary.visibly_changed, record.anchor) = (now, summary.position);
        }
        let newest = Version {
            thing: *thing,
            since: now,
            previous: Some(self.forgotten + self.replaced.len() as u64),
        };
        (self.replaced).push_back((now, std::mem::replace(&mut record.newest, newest)));
        self.place(slot, id, span, now);
    }

    fn place(&mut self, slot: Slot, id: ThingId, to: Span, tick: Tick) {
        let from = std::mem::replace(&mut self.summaries[slot.0 as usize].span, to);
        if from != to {
            self.crossings.push(Crossing {
                tick,
                id,
                slot,
                from,
                to,
            });
        }
    }

    fn remove(&mut self, slot: Slot, now: Tick) {
        let summary = &mut self.summaries[slot.0 as usize];
        (summary.id, summary.changed) = (None, now);
        self.stamps[slot.0 as usize] = now.0 as u8;
    }
}
