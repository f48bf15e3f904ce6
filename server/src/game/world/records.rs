//! The index's one copy of each thing. Its grids hold only slots, since a thing is as large as a rope.

use std::ops::Index;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use tugpond_shared::component::CapabilitySet;
use tugpond_shared::state::{Thing, ThingId, ThingState};

/// A thing's place among the records. Another thing may get it once that one is gone.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Slot(pub(crate) u32);

#[derive(Clone, Copy)]
pub(super) struct Record {
    pub id: ThingId,
    pub entity: Entity,
    pub thing: Thing,
    pub bounds: Rect,
    /// What the coarse grid has for its bounds. It holds them, with room to move.
    pub loose_bounds: Rect,
    pub capabilities: CapabilitySet,
    pub is_gone: bool,
}

#[derive(Default)]
pub(super) struct Records {
    slots: HashMap<ThingId, Slot>,
    records: Vec<Record>,
    free: Vec<Slot>,
}

impl Record {
    pub(super) fn new(id: ThingId, entity: Entity, thing: Thing) -> Record {
        let bounds = bounds_of(&thing);
        Record {
            id,
            entity,
            thing,
            bounds,
            loose_bounds: bounds,
            capabilities: thing.state.capabilities().set(),
            is_gone: false,
        }
    }

    pub(super) fn touches(&self, area: Rect) -> bool {
        touches(self.bounds, area)
    }
}

impl Records {
    pub(super) fn get(&self, id: ThingId) -> Option<&Record> {
        Some(&self[self.slot(id)?])
    }

    pub(super) fn slot(&self, id: ThingId) -> Option<Slot> {
        self.slots.get(&id).copied()
    }

    /// All that have ever been used.
    pub(super) fn slots(&self) -> impl Iterator<Item = Slot> {
        (0..self.records.len() as u32).map(Slot)
    }

    /// A thing that has a record keeps its slot.
    pub(super) fn insert(&mut self, record: Record) -> Slot {
        let unused = || self.free.pop().unwrap_or(Slot(self.records.len() as u32));
        let slot = *self.slots.entry(record.id).or_insert_with(unused);
        match self.records.get_mut(slot.0 as usize) {
            Some(old) => *old = record,
            None => self.records.push(record),
        }
        slot
    }

    pub(super) fn remove(&mut self, id: ThingId) -> Option<Slot> {
        let slot = self.slots.remove(&id)?;
        self.free.push(slot);
        self.records[slot.0 as usize].is_gone = true;
        Some(slot)
    }
}

impl Index<Slot> for Records {
    type Output = Record;

    fn index(&self, slot: Slot) -> &Record {
        &self.records[slot.0 as usize]
    }
}

pub(super) fn touches(bounds: Rect, area: Rect) -> bool {
    bounds.min.cmple(area.max).all() && bounds.max.cmpge(area.min).all()
}

pub(super) fn bounds_of(thing: &Thing) -> Rect {
    let position = thing.position.vector();
    let bounds = thing.state.shape(position).bounds();
    let ThingState::Rope(rope) = &thing.state else {
        return bounds;
    };
    rope.points.iter().fold(bounds, |bounds, point| {
        bounds.union_point(position + Vec2::new(point.x.into(), point.y.into()))
    })
}
