//! A fine grid for each capability that rules look for on every tick. A search takes a bounded
//! time however many things are piled up, which keeps the cost of a tick linear in their number.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use tugpond_shared::component::{
    BlocksRopes, Bollard, Capability, CapabilitySet, Cargo, Carries, Dam, Deadly, Floor, Goal,
    Hull, Obstacle, Snack, Solid,
};
use tugpond_shared::state::{Thing, ThingId};
use tugpond_shared::units::TILE;

/// World units along one side of a cell.
const CELL: f32 = 2.0 * TILE;
/// A search sees only this many of the oldest things with one capability in one cell.
const MAX_PER_CELL: usize = 16;

const INDEXED: CapabilitySet = (BlocksRopes::SET)
    .union(Bollard::SET)
    .union(Cargo::SET)
    .union(Carries::SET)
    .union(Dam::SET)
    .union(Deadly::SET)
    .union(Floor::SET)
    .union(Goal::SET)
    .union(Hull::SET)
    .union(Obstacle::SET)
    .union(Snack::SET)
    .union(Solid::SET);

#[derive(Default)]
pub(super) struct CapabilityGrid {
    entries: HashMap<ThingId, Entry>,
    /// Each list is sorted. A thing is in every cell that its bounds touch.
    cells: HashMap<(CapabilitySet, IVec2), Vec<ThingId>>,
}

#[derive(Clone, Copy)]
struct Entry {
    capabilities: CapabilitySet,
    span: IRect,
    bounds: Rect,
    thing: Thing,
}

impl CapabilityGrid {
    /// Each thing with `C` whose bounds touch `area`, once.
    pub(super) fn find<C: Capability>(
        &self,
        area: Rect,
    ) -> impl Iterator<Item = (ThingId, &Thing)> {
        const {
            assert!(
                !INDEXED.intersection(C::SET).is_empty(),
                "add the capability to INDEXED"
            )
        };
        let span = span_of(area);
        cells_of(span).flat_map(move |cell| {
            let ids = self.cells.get(&(C::SET, cell)).into_iter().flatten();
            (ids.take(MAX_PER_CELL).map(|id| (*id, &self.entries[id])))
                .filter(move |(_, entry)| {
                    entry.span.min.max(span.min) == cell
                        && entry.bounds.min.cmple(area.max).all()
                        && entry.bounds.max.cmpge(area.min).all()
                })
                .map(|(id, entry)| (id, &entry.thing))
        })
    }

    pub(super) fn put(&mut self, id: ThingId, thing: Thing, bounds: Rect, has: CapabilitySet) {
        let entry = Entry {
            capabilities: has.intersection(INDEXED),
            span: span_of(bounds),
            bounds,
            thing,
        };
        if let Some(old) = self.entries.get_mut(&id)
            && (old.capabilities, old.span) == (entry.capabilities, entry.span)
        {
            *old = entry;
            return;
        }
        self.remove(id);
        if entry.capabilities.is_empty() {
            return;
        }
        for key in entry.keys() {
            let ids = self.cells.entry(key).or_default();
            ids.insert(ids.partition_point(|other| *other < id), id);
        }
        self.entries.insert(id, entry);
    }

    pub(super) fn remove(&mut self, id: ThingId) {
        for key in self.entries.remove(&id).into_iter().flat_map(Entry::keys) {
            let Some(ids) = self.cells.get_mut(&key) else {
                continue;
            };
            if let Ok(found) = ids.binary_search(&id) {
                ids.remove(found);
            }
            if ids.is_empty() {
                self.cells.remove(&key);
            }
        }
    }
}

impl Entry {
    fn keys(self) -> impl Iterator<Item = (CapabilitySet, IVec2)> {
        (self.capabilities.members())
            .flat_map(move |member| cells_of(self.span).map(move |cell| (member, cell)))
    }
}

/// Its `max` is inclusive.
fn span_of(area: Rect) -> IRect {
    IRect {
        min: (area.min / CELL).floor().as_ivec2(),
        max: (area.max / CELL).floor().as_ivec2(),
    }
}

fn cells_of(span: IRect) -> impl Iterator<Item = IVec2> {
    (span.min.y..=span.max.y)
        .flat_map(move |y| (span.min.x..=span.max.x).map(move |x| IVec2::new(x, y)))
}

#[cfg(test)]
mod tests {
    use tugpond_shared::state::ThingState;
    use tugpond_shared::units::{Angle, Point};

    use super::*;

    #[test]
    fn a_search_of_a_pile_is_bounded_and_still_finds_what_lies_under_it() {
        let mut grid = CapabilityGrid::default();
        let at = Vec2::splat(CELL / 2.0);
        let raft = ThingState::Raft {
            heading: Angle(0),
            load: 0,
        };
        for (id, state) in (0..).zip([raft; 500].into_iter().chain([ThingState::Post])) {
            let position = Point::nearest(at);
            let bounds = state.shape(at).bounds();
            grid.put(
                ThingId(id),
                Thing { position, state },
                bounds,
                state.capabilities().set(),
            );
        }
        let area = Rect::from_center_size(at, Vec2::ONE);
        assert_eq!(grid.find::<Hull>(area).count(), MAX_PER_CELL);
        assert_eq!(grid.find::<Obstacle>(area).count(), 1);
        (0..=500).for_each(|id| grid.remove(ThingId(id)));
        assert!(grid.cells.is_empty() && grid.entries.is_empty());
    }
}
