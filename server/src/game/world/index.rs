//! Finds things by id and by place, at wire precision.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use tugpond_shared::state::{State, Thing, ThingId};
use tugpond_shared::units::{Point, TILE};

use super::{Dormant, Id, Look, Position};
use crate::game::schedule::{GameSystems, Step};

/// World units along one side of a cell.
const CELL: f32 = 8.0 * TILE;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Index>();
    app.add_systems(Step, publish.in_set(GameSystems::Publish));
    app.add_observer(forget);
}

#[derive(Resource, Default)]
pub(in crate::game) struct Index {
    next_id: u32,
    places: HashMap<ThingId, (Entity, IRect)>,
    /// A thing is in every cell that its bounds touch.
    cells: HashMap<IVec2, Vec<Entry>>,
}

#[derive(Clone, Copy)]
struct Entry {
    id: ThingId,
    bounds: Rect,
    thing: Thing,
}

impl Index {
    pub(in crate::game) fn entity(&self, id: ThingId) -> Option<Entity> {
        self.places.get(&id).map(|(entity, _)| *entity)
    }

    pub(in crate::game) fn thing(&self, id: ThingId) -> Option<&Thing> {
        let (_, span) = self.places.get(&id)?;
        let cell = self.cells.get(&span.min)?;
        cell.binary_search_by_key(&id, |entry| entry.id)
            .ok()
            .map(|found| &cell[found].thing)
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
            (self.cells.get(&cell).into_iter().flatten())
                .filter(move |entry| {
                    entry.bounds.min.cmple(area.max).all()
                        && entry.bounds.max.cmpge(area.min).all()
                        && is_first_meeting(entry.bounds)
                })
                .map(|entry| (entry.id, &entry.thing))
        })
    }

    fn put(&mut self, id: ThingId, entity: Entity, thing: Thing) {
        let entry = Entry {
            id,
            bounds: bounds_of(&thing),
            thing,
        };
        let span = span_of(entry.bounds);
        if self.places.get(&id).is_some_and(|(_, old)| *old != span) {
            self.remove(id);
        }
        self.places.insert(id, (entity, span));
        for cell in cells_of(span) {
            let entries = self.cells.entry(cell).or_default();
            match entries.binary_search_by_key(&id, |entry| entry.id) {
                Ok(found) => entries[found] = entry,
                Err(gap) => entries.insert(gap, entry),
            }
        }
    }

    fn remove(&mut self, id: ThingId) {
        let Some((_, span)) = self.places.remove(&id) else {
            return;
        };
        for cell in cells_of(span) {
            let Some(entries) = self.cells.get_mut(&cell) else {
                continue;
            };
            entries.retain(|entry| entry.id != id);
            if entries.is_empty() {
                self.cells.remove(&cell);
            }
        }
    }
}

/// A thing that never moves or changes its look.
#[derive(Component)]
pub(in crate::game) struct Fixture;

/// Spares [`publish`] most of the open world, in whole archetypes.
type MayChange = Or<(Without<Id>, (Without<Fixture>, Without<Dormant>))>;

/// Brings the index up to date. It runs wherever a phase must see what the one before has moved.
pub(in crate::game) fn publish(world: &mut World) {
    // One system for all those places, or each would take in every change again.
    crate::game::run(world, take_in_changes, ());
}

fn take_in_changes(
    mut commands: Commands,
    mut index: ResMut<Index>,
    changed: Query<
        (Entity, Option<&Id>, &Position, &Look),
        (Or<(Changed<Position>, Changed<Look>)>, MayChange),
    >,
) {
    for (entity, id, position, look) in &changed {
        let id = id.map_or_else(
            || {
                let id = ThingId(index.next_id);
                index.next_id = index.next_id.wrapping_add(1);
                commands.entity(entity).insert(Id(id));
                id
            },
            |id| id.0,
        );
        index.put(
            id,
            entity,
            Thing {
                position: Point::nearest(position.0),
                state: look.0,
            },
        );
    }
}

fn forget(removed: On<Remove, Id>, ids: Query<&Id>, mut index: ResMut<Index>) {
    if let Ok(id) = ids.get(removed.entity) {
        index.remove(id.0);
    }
}

fn bounds_of(thing: &Thing) -> Rect {
    let position = thing.position.vector();
    let bounds = thing.state.shape(position).bounds();
    let State::Rope(rope) = thing.state else {
        return bounds;
    };
    rope.points.iter().fold(bounds, |bounds, point| {
        bounds.union_point(position + Vec2::new(point.x.into(), point.y.into()))
    })
}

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
    use tugpond_shared::units::Angle;

    use super::*;

    #[test]
    fn each_thing_in_an_area_is_found_once_as_things_move_and_go() {
        let mut dice = fastrand::Rng::with_seed(1);
        let mut index = Index::default();
        let mut truth = std::collections::BTreeMap::new();
        let anywhere =
            |dice: &mut fastrand::Rng| Vec2::new(dice.f32(), dice.f32()) * 4.0 * CELL - CELL;
        for _ in 0..1_000 {
            let state = State::Log {
                tiles: dice.u8(1..=8),
                heading: Angle(dice.u8(..)),
            };
            let (id, thing) = (
                ThingId(dice.u32(..40)),
                Thing {
                    position: Point::nearest(anywhere(&mut dice)),
                    state,
                },
            );
            index.put(id, Entity::PLACEHOLDER, thing);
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
            assert!(touching.map(|(id, thing)| (*id, thing)).eq(found));
        }
    }
}
