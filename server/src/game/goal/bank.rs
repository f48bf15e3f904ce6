//! Nuggets that reach a home pond.

use bevy::prelude::*;
use tugpond_shared::component::Position;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::state::{Density, PropId, ThingId};
use tugpond_shared::status::Score;

use crate::game::body::Nugget;
use crate::game::frog::Frog;
use crate::game::team::{InTeam, Scored, Team, Teams};
use crate::game::world::{Dormant, Outbox, SpatialQuery};

/// A nugget has reached a home pond. Triggered just before it is despawned.
#[derive(EntityEvent)]
pub(in crate::game) struct Banked {
    pub(in crate::game) entity: Entity,
    pub(in crate::game) density: Density,
}

/// A nugget counts for the team of those who haul it, or if it drifts in, for the first team.
pub(super) fn bank_nuggets(
    mut commands: Commands,
    around: SpatialQuery,
    all_teams: Res<Teams>,
    mut teams: Query<&mut Team>,
    mut outbox: ResMut<Outbox>,
    nuggets: Query<(Entity, &Nugget, &Position, &ThingId), Without<Dormant>>,
    frogs: Query<(Entity, &Frog, &InTeam)>,
) {
    for (entity, nugget, position, id) in
        nuggets.iter().filter(|(_, _, at, _)| around.is_home(at.0))
    {
        let haulers: Vec<_> = (frogs.iter())
            .filter(|(_, frog, _)| frog.tongue == Some(PropId::Thing(*id)))
            .collect();
        let density = nugget.density;
        for (place, (hauler, ..)) in (0..).zip(&haulers) {
            // The shares differ by at most one, and add up to the whole.
            commands.trigger(Scored {
                entity: *hauler,
                points: Score((u32::from(density.0) + place) / haulers.len() as u32),
            });
        }
        let team = haulers
            .first()
            .map(|(.., team)| &team.0)
            .or(all_teams.first());
        if let Some(mut team) = team.and_then(|team| teams.get_mut(*team).ok()) {
            team.nuggets.done = team.nuggets.done.saturating_add(1);
        }
        let by = haulers.first().map(|(_, frog, _)| frog.player);
        outbox.effect(EffectKind::Banked(density), position.0, by);
        commands
            .entity(entity)
            .trigger(move |entity| Banked { entity, density })
            .try_despawn();
    }
}
