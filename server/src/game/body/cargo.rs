//! Nuggets: dragged over land, ferried on floaters, and lost in the water unless they are light.

use bevy::prelude::*;
use tugpond_shared::component::{Position, Replicated};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::state::{Density, ThingState};
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::Ticks;
use tugpond_shared::water::Splash;

use super::Body;
use crate::game::world::{Dormant, Outbox, SpatialQuery};

/// The densest nugget that floats.
const FLOATS_UP_TO: Density = Density(64);
/// Long enough to be dragged from a bank on to a pad beside it, and too short to cross a pond.
const SINKS_AFTER: Ticks = Ticks::from_seconds(0.6);

#[derive(Component)]
pub(in crate::game) struct Nugget {
    pub(in crate::game) density: Density,
    /// From its carrier's centre, while it has one.
    offset: Vec2,
    sinking: Ticks,
}

/// Triggered just before the nugget is despawned.
#[derive(EntityEvent)]
pub(in crate::game) struct NuggetSank {
    pub(in crate::game) entity: Entity,
}

pub(in crate::game) fn nugget(position: Vec2, density: Density) -> impl Bundle {
    (
        Position(position),
        Replicated(ThingState::Nugget {
            density,
            afloat: false,
        }),
        Nugget {
            density,
            offset: Vec2::ZERO,
            sinking: Ticks(0),
        },
        Body::default(),
    )
}

pub(super) fn ride(
    around: SpatialQuery,
    mut nuggets: Query<(&mut Nugget, &mut Body, &mut Position), Without<Dormant>>,
) {
    for (mut nugget, mut body, mut position) in &mut nuggets {
        if let Some(at) = body.ride(position.0, &mut nugget.offset, &around) {
            position.set_if_neq(Position(at));
            // Keeps it from sinking in the gap between the carrier and the bank.
            nugget.sinking = Ticks(0);
        }
    }
}

pub(super) fn sink(
    mut commands: Commands,
    around: SpatialQuery,
    mut outbox: ResMut<Outbox>,
    mut nuggets: Query<(Entity, &mut Nugget, &Body, &Position, &mut Replicated), Without<Dormant>>,
) {
    for (entity, mut nugget, body, position, mut state) in &mut nuggets {
        let afloat = body.is_afloat(position.0, &around);
        state.set_if_neq(Replicated(ThingState::Nugget {
            density: nugget.density,
            afloat,
        }));
        nugget.sinking.0 = if afloat && nugget.density > FLOATS_UP_TO {
            nugget.sinking.0 + 1
        } else {
            0
        };
        if nugget.sinking > SINKS_AFTER || !around.map().bounds().contains(position.0) {
            outbox.effect(EffectKind::Sank, position.0, None);
            outbox.splashes.push(Splash::plunge(position.0));
            commands
                .entity(entity)
                .trigger(|entity| NuggetSank { entity })
                .try_despawn();
        }
    }
}
