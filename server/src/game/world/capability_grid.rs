//! A fine grid for each capability that rules look for on every tick. A search takes a bounded
//! time however many things are piled up, which keeps the cost of a tick linear in their number.

use std::collections::BTreeMap;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use tugpond_shared::component::{
    BlocksRopes, Bollard, Capability, CapabilitySet, Cargo, Carries, Dam, Deadly, Floor, Goal,
    Hull, Obstacle, Snack, Solid,
};
use tugpond_shared::state::ThingId;
use tugpond_shared::units::TILE;

use super::records::{Record, Records, Slot};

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
    /// Apart, so that the small ones, such as what is deadly, stay in the cache.
    layers: BTreeMap<CapabilitySet, Layer>,
}

/// Each list is sorted. A thing is in every cell that its bounds touch.
type Layer = HashMap<IVec2, Vec<(ThingId, Slot)>>;

/// All that decides where a thing is listed.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Listing {
    capabilities: CapabilitySet,
    span: IRect,
}

impl CapabilityGrid {
    /// Each thing with `C` whose bounds touch `area`, once.
    pub(super) fn find<'a, C: Capability>(
        &'a self,
        area: Rect,
        records: &'a Records,
    ) -> impl Iterator<Item = &'a Record> {
        const {
            assert!(
                !INDEXED.intersection(C::SET).is_empty(),
                "add the capability to INDEXED"
            )
        };
        let (span, layer) = (span_of(area), self.layers.get(&C::SET));
        cells_of(span).flat_map(move |cell| {
            let entries = layer.and_then(|layer| layer.get(&cell));
            (entries
                .map_or(&[][..], Vec::as_slice)
                .iter()
                .take(MAX_PER_CELL))
            .map(|(_, slot)| &records[*slot])
            .filter(move |record| {
                record.touches(area) && span_of(record.bounds).min.max(span.min) == cell
            })
        })
    }

    pub(super) fn add(&mut self, id: ThingId, slot: Slot, listing: Listing) {
        for capability in listing.capabilities.members() {
            let layer = self.layers.entry(capability).or_default();
            for cell in cells_of(listing.span) {
                // Most cells hold one thing.
                let entries = layer.entry(cell).or_insert_with(|| Vec::with_capacity(1));
                entries.insert(
                    entries.partition_point(|(other, _)| *other < id),
                    (id, slot),
                );
            }
        }
    }

    pub(super) fn remove(&mut self, id: ThingId, listing: Listing) {
        for capability in listing.capabilities.members() {
            let layer = self.layers.entry(capability).or_default();
            for cell in cells_of(listing.span) {
                if let Some(entries) = layer.get_mut(&cell) {
                    entries.retain(|(other, _)| *other != id);
                    if entries.is_empty() {
                        layer.remove(&cell);
                    }
                }
            }
        }
    }
}

impl Listing {
    /// `None` for a thing that nobody searches for.
    pub(super) fn of(record: &Record) -> Option<Listing> {
        let capabilities = record.capabilities.intersection(INDEXED);
        (!capabilities.is_empty()).then(|| Listing {
            capabilities,
            span: span_of(record.bounds),
        })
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
    use tugpond_shared::state::{Thing, ThingState};
    use tugpond_shared::units::{Angle, Point};

    use super::*;

    #[test]
    fn a_search_of_a_pile_is_bounded_and_still_finds_what_lies_under_it() {
        let (mut grid, mut records) = (CapabilityGrid::default(), Records::default());
        let mut listed = Vec::new();
        let at = Vec2::splat(CELL / 2.0);
        let raft = ThingState::Raft {
            heading: Angle(0),
            load: 0,
        };
        for (id, state) in (0..).zip([raft; 500].into_iter().chain([ThingState::Post])) {
            let position = Point::nearest(at);
            let (id, thing) = (ThingId(id), Thing { position, state });
            let record = Record::new(id, Entity::PLACEHOLDER, thing);
            let listing = Listing::of(&record).unwrap();
            grid.add(id, records.insert(record), listing);
            listed.push((id, listing));
        }
        let area = Rect::from_center_size(at, Vec2::ONE);
        assert_eq!(grid.find::<Hull>(area, &records).count(), MAX_PER_CELL);
        assert_eq!(grid.find::<Obstacle>(area, &records).count(), 1);
        (listed.into_iter()).for_each(|(id, listing)| grid.remove(id, listing));
        assert!(grid.layers.values().all(Layer::is_empty));
    }
}
