//! Turns a level's objects into entities.

use bevy::prelude::*;
use tugpond_shared::component::{Mooring, Position, Replicated};
use tugpond_shared::level::{Level, Object};
use tugpond_shared::state::ThingState;
use tugpond_shared::units::TILE;

use crate::game::creature::{crocodile, snake};
use crate::game::frog::Starts;
use crate::game::machine::{Actuator, Sense, Sensor};
use crate::game::rope::{Tie, TiedRope};
use crate::game::spawn::spawn_thing;
use crate::game::world::SpatialQuery;

/// The object of the level that a thing was made from.
#[derive(Component, Clone)]
pub(in crate::game) struct Placed(pub(in crate::game) Object);

impl Placed {
    /// Makes the object's thing, at `position` and in `state`.
    pub(in crate::game) fn spawn(
        &self,
        commands: &mut Commands,
        position: Vec2,
        state: ThingState,
    ) -> Entity {
        let mut thing = spawn_thing(commands, position, state);
        let sensor = |sense, threshold, hold| Sensor::new(sense, threshold, hold, &state);
        match self.0 {
            Object::Snake { at, to } => thing.insert(snake(at.position(), to.position())),
            Object::Crocodile { at, .. } => thing.insert(crocodile(position, state.heading(), Some(at.position()))),
            Object::Plate { weight, hold, .. } => thing.insert(sensor(Sense::Weight, weight, hold)),
            Object::PullRing { pull, hold, .. } => thing.insert(sensor(Sense::Pull, pull, hold)),
            Object::Bell { wave, hold, .. } => thing.insert(sensor(Sense::Wave, wave, hold)),
            Object::Gate { opens, latch, .. }
            | Object::Drawbridge { opens, latch, .. }
            | Object::Sluice { opens, latch, .. } => thing.insert(Actuator { opens, latch }),
            // Their states say it all.
            Object::Bay { .. }
            | Object::HomePond { .. }
            | Object::Checkpoint { .. }
            | Object::StoneBox { .. }
            | Object::Post { .. }
            | Object::Pad { .. }
            | Object::Raft { .. }
            | Object::Log { .. }
            | Object::Nugget { .. }
            | Object::Fly { .. }
            | Object::Lily { .. }
            | Object::TeamPond { .. }
            | Object::Ball { .. }
            | Object::Goal { .. }
            // These have no appearance.
            | Object::Start { .. }
            | Object::Lane { .. }
            | Object::ColumnLane { .. }
            | Object::Rope { .. }
            | Object::Hint { .. }
            | Object::Clue { .. }
            | Object::Coop { .. }
            | Object::Arena { .. } => &mut thing,
        };
        thing
            .insert((self.clone(), Position(position), Replicated(state)))
            .id()
    }
}

pub(super) fn place_objects(
    InRef(level): InRef<Level>,
    mut commands: Commands,
    mut starts: ResMut<Starts>,
) {
    starts.0 = (level.objects.iter())
        .filter_map(|object| match object {
            Object::Start { at } => Some(*at),
            _ => None,
        })
        .collect();
    let mut objects: Vec<&Object> = level.objects.iter().collect();
    objects.sort_by_key(|object| spawning_rank(object));
    for object in objects {
        if let Some((position, state)) = object.appearance() {
            Placed(object.clone()).spawn(&mut commands, position, state);
        }
    }
}

/// Things are numbered in this order. Their numbers break ties between contacts and between
/// targets, so stored solutions depend on it.
fn spawning_rank(object: &Object) -> u8 {
    match object {
        Object::Crocodile { .. } => 0,
        Object::Nugget { .. } => 1,
        Object::Pad { .. } | Object::Raft { .. } | Object::Log { .. } => 2,
        Object::StoneBox { .. } => 3,
        Object::Snake { .. } => 5,
        _ => 4,
    }
}

/// Runs once the things that ropes are tied to have been published.
pub(super) fn moor_ropes(InRef(level): InRef<Level>, mut commands: Commands, around: SpatialQuery) {
    let tie_at = |point: Vec2| {
        let holder = (around.within(0.0, point))
            .filter(|prop| prop.has::<Mooring>() && around.entity(prop.handle).is_some())
            .filter(|prop| prop.shape().distance(point) <= 0.0)
            .min_by(|a, b| {
                a.position
                    .distance(point)
                    .total_cmp(&b.position.distance(point))
            });
        let tie = holder.map_or(Tie::Peg(point), |holder| Tie::To {
            handle: holder.handle,
            offset: point - holder.position,
        });
        (tie, point)
    };
    for object in &level.objects {
        if let Object::Rope { from, to, slack } = object {
            let (from, to) = (from.position(), to.position());
            commands.spawn(TiedRope::new(
                [tie_at(from), tie_at(to)],
                from.distance(to) + slack * TILE,
            ));
        }
    }
}
