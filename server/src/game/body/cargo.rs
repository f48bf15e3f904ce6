//! Nuggets: dragged over land, ferried on floaters, and lost in the water unless they are light.

use bevy::prelude::*;
use tugpond_shared::component::{Carries, Position, Replicated};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::state::{Density, ThingState};
use tugpond_shared::surroundings::{Prop, Surroundings};
use tugpond_shared::units::{TILE, Ticks, Tile};
use tugpond_shared::water::Splash;

use super::{Body, Support};
use crate::game::world::{Dormant, Outbox, SpatialQuery};

/// The densest nugget that floats.
const FLOATS_UP_TO: Density = Density(64);
/// Long enough to be dragged from a bank on to a pad beside it, and too short to cross a pond.
const SINKS_AFTER: Ticks = Ticks::from_seconds(0.6);
/// Newtons that drag a nugget off its carrier, if there is land to drag it on to.
const UNLOADING_PULL: f32 = 20.0;
/// World units a tick at which a nugget settles into the middle of its carrier.
const SETTLING_SPEED: f32 = 1.0;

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
        let carrier =
            match body.support {
                Support::Aboard(carrier) => around
                    .prop(carrier)
                    .filter(Prop::has::<Carries>)
                    .inspect(|carrier| {
                        let seat = carrier
                            .shape()
                            .nearest_inside(carrier.position + nugget.offset, TILE / 2.0)
                            - carrier.position;
                        nugget.offset = nugget.offset.move_towards(seat, SETTLING_SPEED);
                        position.set_if_neq(Position(carrier.position + nugget.offset));
                    }),
                _ if around.is_dry(Tile::containing(position.0)) && body.pull == Vec2::ZERO => None,
                _ => around
                    .carrier_under(position.0)
                    .filter(|carrier| {
                        !around.is_dry(Tile::containing(position.0))
                            || body.pull.dot(carrier.position - position.0) > 0.0
                    })
                    .inspect(|carrier| nugget.offset = position.0 - carrier.position),
            };
        body.support = carrier
            .filter(|carrier| !is_pulled_ashore(body.pull, position.0, carrier, &around))
            .map_or(Support::Loose, |carrier| Support::Aboard(carrier.handle));
        // Keeps it from sinking in the gap between the carrier and the bank.
        if carrier.is_some() {
            nugget.sinking = Ticks(0);
        }
    }
}

fn is_pulled_ashore(pull: Vec2, position: Vec2, carrier: &Prop, around: &SpatialQuery) -> bool {
    let edge = carrier
        .shape()
        .nearest_inside(position + pull.normalize_or_zero() * TILE, 0.0);
    pull.length() > UNLOADING_PULL
        && around.is_dry(Tile::containing(edge + pull.normalize() * TILE / 4.0))
}

pub(super) fn sink(
    mut commands: Commands,
    around: SpatialQuery,
    mut outbox: ResMut<Outbox>,
    mut nuggets: Query<(Entity, &mut Nugget, &Body, &Position, &mut Replicated), Without<Dormant>>,
) {
    for (entity, mut nugget, body, position, mut state) in &mut nuggets {
        let afloat = body.support == Support::Loose && !around.is_dry(Tile::containing(position.0));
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
