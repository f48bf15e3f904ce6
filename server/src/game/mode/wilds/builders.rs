//! Who built what, so that the log can say so and a host can undo it.

use std::collections::BTreeMap;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use tugpond_shared::component::{Position, Replicated};
use tugpond_shared::identity::Identity;
use tugpond_shared::units::{Point, Tile};
use tugpond_shared::wilds::Building;

use super::Wilds;
use super::persistence::lasting_at;
use super::treasury::Treasury;
use crate::game::body::BoxSank;
use crate::save_format::{Builder, Builders, Lasting};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(credit_stepping_stone);
}

/// A thing that a player built. Saves of format 1 do not say which player.
#[derive(Component, Clone)]
pub(super) struct Built {
    pub(super) by: Option<Builder>,
}

/// What undoing a player's building has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Undone {
    /// How many things were taken down.
    pub things: usize,
    /// What went back to the stock.
    pub metal: u64,
}

fn credit_stepping_stone(sank: On<BoxSank>, mut commands: Commands, boxes: Query<&Built>) {
    if let Ok(built) = boxes.get(sank.entity) {
        commands.entity(sank.stone).insert(built.clone());
    }
}

pub(in crate::game) fn capture(world: &World) -> Builders {
    let mut builders = Builders::default();
    let Some(mut things) = world.try_query::<(&Built, &Position, &Replicated)>() else {
        return builders;
    };
    for (built, position, state) in things.iter(world) {
        (builders.0.entry(built.by.clone()).or_default())
            .extend(lasting_at(world, position.0, state.0));
    }
    builders
}

/// For a world that has just been loaded, in which things are still where the save has them.
pub(in crate::game) fn restore(world: &mut World, builders: &Builders) {
    let mut unclaimed = HashMap::<Point, Vec<(Entity, Lasting)>>::new();
    for (entity, position, state) in world
        .query::<(Entity, &Position, &Replicated)>()
        .iter(world)
    {
        if let Some((at, what)) = lasting_at(world, position.0, state.0) {
            unclaimed.entry(at).or_default().push((entity, what));
        }
    }
    for (by, things) in &builders.0 {
        for (at, what) in things {
            if let Some(there) = unclaimed.get_mut(at)
                && let Some(found) = there.iter().rposition(|(_, kind)| kind == what)
            {
                world
                    .entity_mut(there.swap_remove(found).0)
                    .insert(Built { by: by.clone() });
            }
        }
    }
}

/// How many things stand that each player has built.
pub(in crate::game) fn count(world: &World) -> BTreeMap<Builder, usize> {
    (capture(world).0.into_iter())
        .filter_map(|(builder, things)| Some((builder?, things.len())))
        .collect()
}

/// Takes down all that `builder` has built, for its whole price.
pub(in crate::game) fn undo(world: &mut World, builder: &Identity) -> Undone {
    let things: Vec<_> = (world
        .query::<(Entity, &Built, &Position, &Replicated)>()
        .iter(world))
    .filter(|(_, built, ..)| built.by.as_ref().is_some_and(|by| by.identity == *builder))
    .filter_map(|(entity, _, at, state)| {
        Some((entity, Tile::containing(at.0), Building::of(state.0)?))
    })
    .collect();
    let mut undone = Undone::default();
    for (entity, tile, building) in things {
        world.despawn(entity);
        if building == Building::HomePond {
            world.resource_mut::<Wilds>().remove_pond(tile);
        }
        undone.things += 1;
        undone.metal += world.resource_mut::<Treasury>().refund(building.price());
    }
    tracing::info!(
        things = undone.things,
        metal = undone.metal,
        "the host took down all that {builder} built"
    );
    undone
}
