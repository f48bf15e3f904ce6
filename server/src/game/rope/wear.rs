//! What ropes do to the water, and what traffic does to ropes.

use bevy::prelude::*;
use tugpond_shared::component::Deadly;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::Tile;
use tugpond_shared::water::Splash;

use super::TiedRope;
use crate::game::world::{Outbox, SpatialQuery};

/// A rope makes at most one splash in this many ticks, since each one is sent to clients.
const RIPPLE_INTERVAL: u32 = 15;
/// World units that the middle of a rope must have moved since then.
const RIPPLE_TRAVEL: f32 = 8.0;
/// A rope runs this far in under a vehicle's outline before it meets a wheel, in world units.
const OVERHANG: f32 = 3.0;

/// Where the middle of a rope was when it was last looked at.
#[derive(Component)]
pub(super) struct LastMiddle(Vec2);

pub(super) fn cut_by_wheels(
    mut commands: Commands,
    around: SpatialQuery,
    mut outbox: ResMut<Outbox>,
    ropes: Query<(Entity, &TiedRope)>,
) {
    for (entity, tied) in &ropes {
        let cut = (around
            .landscape
            .traffic
            .items_in(tied.rope.bounds(), **around.now))
        .filter(|item| item.get() == Some(Deadly::Wheels))
        .find_map(|vehicle| {
            let shape = vehicle.shape();
            tied.rope
                .points()
                .map(Vec3::truncate)
                .find(|point| shape.distance(*point) < -OVERHANG)
        });
        if let Some(point) = cut {
            outbox.effect(EffectKind::RopeCut, point, None);
            commands.entity(entity).despawn();
        }
    }
}

pub(super) fn ripple(
    mut commands: Commands,
    around: SpatialQuery,
    mut outbox: ResMut<Outbox>,
    mut ropes: Query<(Entity, &TiedRope, Option<&mut LastMiddle>)>,
) {
    let age = around.now.since(around.landscape.traffic.clock().epoch);
    if !age.0.is_multiple_of(RIPPLE_INTERVAL) {
        return;
    }
    for (entity, tied, last) in &mut ropes {
        let mut points = tied.rope.points();
        let Some(middle) = points.nth(points.len() / 2).map(Vec3::truncate) else {
            continue;
        };
        let has_moved = match last {
            Some(mut last) => {
                std::mem::replace(&mut last.0, middle).distance(middle) > RIPPLE_TRAVEL
            }
            None => {
                commands.entity(entity).insert(LastMiddle(middle));
                true
            }
        };
        if has_moved
            && !around.is_dry(Tile::containing(middle))
            && around.carrier_under(middle).is_none()
        {
            outbox.splashes.push(Splash::ripple(middle));
        }
    }
}
