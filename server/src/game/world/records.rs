//! The index's one copy of each thing. Its grids hold only slots, since a thing is as large as a rope.

use std::ops::Index;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use tugpond_shared::component::CapabilitySet;
use tugpond_shared::state::{Thing, ThingId, ThingState};

/// A thing's place among the records, for as long as it exists.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Slot(u32);

#[derive(Clone, Copy)]
pub(super) struct Record {
    pub id: ThingId,
    pub entity: Entity,
    pub thing: Thing,
    pub bounds: Rect,
    pub capabilities: CapabilitySet,
}

#[derive(Default)]
pub(super) struct Records {
    slots: HashMap<ThingId, Slot>,
    records: Vec<Record>,
    free: Vec<Slot>,
}

impl Record {
    pub(super) fn new(id: ThingId, entity: Entity, thing: Thing) -> Record {
        Record {
            id,
            entity,
            thing,
            bounds: bounds_of(&thing),
            capabilities: thing.state.capabilities().set(),
        }
    }

    pub(super) fn touches(&self, area: Rect) -> bool {
        touches(self.bounds, area)
    }
}

impl Records {
    pub(super) fn get(&self, id: ThingId) -> Option<&Record> {
        Some(&self[*self.slots.get(&id)?])
    }

    /// In no order.
    pub(super) fn ids(&self) -> impl Iterator<Item = ThingId> {
        self.slots.keys().copied()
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

    pub(super) fn remove(&mut self, id: ThingId) -> Option<Record> {
        let slot = self.slots.remove(&id)?;
        self.free.push(slot);
        Some(self[slot])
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
