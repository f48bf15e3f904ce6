//! Finds things by id, by place and by capability, at wire precision.

use bevy::prelude::*;
use tugpond_shared::component::{Capabilities, Capability, Position, Replicated};
use tugpond_shared::state::{Thing, ThingId};
use tugpond_shared::units::{Point, TILE};

use super::Dormant;
use super::capability_grid::{CapabilityGrid, Listing};
use super::grid::{CELL, cells_of, span_of};
use super::records::{Record, Records, Slot, touches};
use crate::game::schedule::{GameSystems, Step, run_once};

/// World units that a thing may move before the coarse grid has to hear of it.
const LEEWAY: f32 = 1.5 * TILE;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SpatialIndex>();
    app.add_systems(Step, publish.in_set(GameSystems::Publish));
    app.add_observer(note_new_thing).add_observer(forget);
}

#[derive(Resource, Default)]
pub(in crate::game) struct SpatialIndex {
    next_id: u32,
    /// New things, in the order of their spawning. A query would give them in a hash map's order.
    unnumbered: Vec<Entity>,
    records: Records,
    /// Rows of cells, as far out as anything has been. A thing is in every cell that its bounds touch.
    rows: Vec<Vec<Cell>>,
    by_capability: CapabilityGrid,
    /// What has been put or removed, once anyone has asked.
    changes: Option<Vec<Slot>>,
}

/// Sorted by id.
type Cell = Vec<Entry>;

#[derive(Clone, Copy)]
struct Entry {
    id: ThingId,
    loose_bounds: Rect,
    slot: Slot,
}

impl SpatialIndex {
    pub(in crate::game) fn entity(&self, id: ThingId) -> Option<Entity> {
        Some(self.records.get(id)?.entity)
    }

    pub(in crate::game) fn thing(&self, id: ThingId) -> Option<&Thing> {
        Some(&self.records.get(id)?.thing)
    }

    pub(in crate::game) fn slot(&self, id: ThingId) -> Option<Slot> {
        self.records.slot(id)
    }

    pub(in crate::game) fn occupant(&self, slot: Slot) -> (ThingId, &Thing, Option<Rect>) {
        let record = &self.records[slot];
        let bounds = (!record.is_gone).then_some(record.bounds);
        (record.id, &record.thing, bounds)
    }

    /// Sorted, each once. The first call gives every slot.
    pub(in crate::game) fn take_changes(&mut self) -> Vec<Slot> {
        let changes = self.changes.replace(Vec::new());
        let mut changes = changes.unwrap_or_else(|| self.records.slots().collect());
        changes.sort_unstable();
        changes.dedup();
        changes
    }

    /// Each thing whose bounds touch `area`, once, in an order that every machine agrees on.
    pub(in crate::game) fn things_in(&self, area: Rect) -> impl Iterator<Item = (ThingId, &Thing)> {
        let span = span_of(area);
        cells_of(span).flat_map(move |cell| {
            let is_first_meeting = move |bounds: Rect| {
                let corner = cell.as_vec2() * CELL;
                (cell.x == span.min.x || bounds.min.x >= corner.x)
                    && (cell.y == span.min.y || bounds.min.y >= corner.y)
            };
            (self.cell(cell).iter())
                .filter(move |entry| touches(entry.loose_bounds, area))
                .map(|entry| &self.records[entry.slot])
                .filter(move |record| record.touches(area) && is_first_meeting(record.bounds))
                .map(|record| (record.id, &record.thing))
        })
    }

    /// Those of [`SpatialIndex::things_in`] that have `C`, in another order, but not all of a pile.
    pub(super) fn things_with<C: Capability>(
        &self,
        area: Rect,
    ) -> impl Iterator<Item = (ThingId, &Thing)> {
        (self.by_capability.find::<C>(area, &self.records)).map(|it| (it.id, &it.thing))
    }

    fn cell(&self, at: UVec2) -> &[Entry] {
        let row = self.rows.get(at.y as usize);
        row.and_then(|row| row.get(at.x as usize))
            .map_or(&[], Vec::as_slice)
    }

    fn cell_mut(&mut self, at: UVec2) -> &mut Cell {
        grown_to(grown_to(&mut self.rows, at.y), at.x)
    }

    fn put(&mut self, mut record: Record) {
        let (id, bounds, listing) = (record.id, record.bounds, Listing::of(&record));
        let old = self.records.get(id);
        let (old_listing, old_span) = (old.and_then(Listing::of), old.map(|it| span_of(it.bounds)));
        let still_fitting = (old.map(|it| it.loose_bounds)).filter(|it| it.union(bounds) == *it);
        if old.is_some() {
            record.loose_bounds = still_fitting.unwrap_or(bounds.inflate(LEEWAY));
        }
        let slot = self.records.insert(record);
        self.note_change(slot);
        if listing != old_listing {
            (old_listing.into_iter()).for_each(|old| self.by_capability.remove(id, old));
            (listing.into_iter()).for_each(|new| self.by_capability.add(id, slot, new));
        }
        if still_fitting.is_none() || old_span != Some(span_of(bounds)) {
            self.enter_in_cells(slot, old_span);
        }
    }

    fn note_change(&mut self, slot: Slot) {
        if let Some(changes) = &mut self.changes {
            changes.push(slot);
        }
    }

    fn enter_in_cells(&mut self, slot: Slot, old_span: Option<URect>) {
        let record = &self.records[slot];
        let (id, loose_bounds, span) = (record.id, record.loose_bounds, span_of(record.bounds));
        for left in (old_span.into_iter().flat_map(cells_of)).filter(|cell| !span.contains(*cell)) {
            self.take_from(left, id);
        }
        let entry = Entry {
            id,
            loose_bounds,
            slot,
        };
        for at in cells_of(span) {
            let cell = self.cell_mut(at);
            match cell.binary_search_by_key(&id, |entry| entry.id) {
                Ok(found) => cell[found] = entry,
                Err(gap) => {
                    // Most cells of the open world hold one thing, and a `Vec` would start at four.
                    cell.reserve_exact(usize::from(cell.is_empty()));
                    cell.insert(gap, entry);
                }
            }
        }
    }

    fn remove(&mut self, id: ThingId) {
        let Some(slot) = self.records.remove(id) else {
            return;
        };
        let record = self.records[slot];
        self.note_change(slot);
        (Listing::of(&record).into_iter()).for_each(|old| self.by_capability.remove(id, old));
        cells_of(span_of(record.bounds)).for_each(|at| self.take_from(at, id));
    }

    fn take_from(&mut self, at: UVec2, id: ThingId) {
        let cell = self.cell_mut(at);
        if let Ok(found) = cell.binary_search_by_key(&id, |entry| entry.id) {
            cell.remove(found);
        }
        // Or every cell that a frog has passed through would keep room for it.
        cell.shrink_to(2 * cell.len());
    }
}

fn grown_to<T: Default>(items: &mut Vec<T>, index: u32) -> &mut T {
    let index = index as usize;
    if index >= items.len() {
        items.resize_with(index + 1, T::default);
    }
    &mut items[index]
}

/// A thing that never moves or changes its state.
#[derive(Component)]
pub(in crate::game) struct Fixture;

/// Spares [`publish`] most of the open world, in whole archetypes.
type MayChange = (Without<Fixture>, Without<Dormant>);

/// Brings the index and each thing's capabilities up to date. It runs wherever a phase must see
/// what the one before has moved.
pub(in crate::game) fn publish(world: &mut World) {
    // One system for all those places, or each would take in every change again.
    run_once(world, take_in_changes, ());
}

fn note_new_thing(added: On<Add, Replicated>, mut index: ResMut<SpatialIndex>) {
    index.unnumbered.push(added.entity);
}

fn take_in_changes(
    mut commands: Commands,
    mut index: ResMut<SpatialIndex>,
    things: Query<(&Position, &Replicated)>,
    changed: Query<
        (Entity, &ThingId, &Position, &Replicated),
        (Or<(Changed<Position>, Changed<Replicated>)>, MayChange),
    >,
) {
    for entity in std::mem::take(&mut index.unnumbered) {
        if let Ok((position, state)) = things.get(entity) {
            let id = ThingId(index.next_id);
            index.next_id = index.next_id.wrapping_add(1);
            commands.entity(entity).insert(id);
            take_in(&mut commands, &mut index, (entity, &id, position, state));
        }
    }
    for thing in &changed {
        take_in(&mut commands, &mut index, thing);
    }
}

fn take_in(
    commands: &mut Commands,
    index: &mut SpatialIndex,
    (entity, &id, position, state): (Entity, &ThingId, &Position, &Replicated),
) {
    let thing = Thing {
        position: Point::nearest(position.0),
        state: state.0,
    };
    let before = index.thing(id);
    if before == Some(&thing) {
        return;
    }
    if before.is_none_or(|before| before.state != thing.state) {
        let before = before.map_or_else(Capabilities::default, |it| it.state.capabilities());
        let now = state.capabilities();
        if now != before {
            (commands.entity(entity))
                .queue(move |mut entity: EntityWorldMut| now.update(&mut entity, &before));
        }
    }
    index.put(Record::new(id, entity, thing));
}

fn forget(removed: On<Remove, ThingId>, ids: Query<&ThingId>, mut index: ResMut<SpatialIndex>) {
    if let Ok(id) = ids.get(removed.entity) {
        index.remove(*id);
    }
}

#[cfg(test)]
mod tests {
    use tugpond_shared::component::Hull;
    use tugpond_shared::state::ThingState;
    use tugpond_shared::units::Angle;

    use super::*;
    use crate::game::world::grid::CELLS_ACROSS;
    use crate::game::world::records::bounds_of;

    #[test]
    fn each_thing_in_an_area_is_found_once_as_things_move_and_go() {
        for corner in [-CELL, (CELLS_ACROSS - 2) as f32 * CELL] {
            churn_things_from(corner);
        }
    }

    fn churn_things_from(corner: f32) {
        let mut dice = fastrand::Rng::with_seed(1);
        let mut index = SpatialIndex::default();
        let mut truth = std::collections::BTreeMap::new();
        let anywhere =
            |dice: &mut fastrand::Rng| Vec2::new(dice.f32(), dice.f32()) * 4.0 * CELL + corner;
        for _ in 0..1_000 {
            let state = ThingState::Log {
                tiles: dice.u8(1..=8),
                heading: Angle(dice.u8(..)),
            };
            // Half of the moves are short, and stay within the loose bounds.
            let (id, far) = (ThingId(dice.u32(..40)), anywhere(&mut dice));
            let before = index.thing(id).filter(|_| dice.bool());
            let at = before.map_or(far, |it| it.position.vector().move_towards(far, TILE / 2.0));
            let (position, state) = (Point::nearest(at), before.map_or(state, |it| it.state));
            let thing = Thing { position, state };
            index.put(Record::new(id, Entity::PLACEHOLDER, thing));
            truth.insert(id, thing);
            let gone = ThingId(dice.u32(..80));
            index.remove(gone);
            truth.remove(&gone);

            let area = Rect::from_corners(anywhere(&mut dice), anywhere(&mut dice));
            let mut found: Vec<_> = index.things_in(area).collect();
            found.sort_by_key(|(id, _)| *id);
            let touching = truth
                .iter()
                .filter(|(_, thing)| !bounds_of(thing).intersect(area).is_empty());
            let mut hulls: Vec<_> = index.things_with::<Hull>(area).collect();
            hulls.sort_by_key(|(id, _)| *id);
            assert_eq!(hulls, found);
            assert!(touching.map(|(id, thing)| (*id, thing)).eq(found));
        }
    }
}
