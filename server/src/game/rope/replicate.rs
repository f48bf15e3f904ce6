//! Boils a rope down to the few points that travel in a snapshot.

use bevy::prelude::*;
use tugpond_shared::component::{Position, Replicated};
use tugpond_shared::state::{ROPE_POINTS, RopePoint, RopeState, ThingState};

use super::TiedRope;

/// Newtons at which a rope looks as taut as it gets.
const FULL_TENSION: f32 = 150.0;
/// Tension is told in steps this coarse, so that a rope which only trembles sends nothing.
const TENSION_STEP: u8 = 15;

pub(super) fn replicate(
    mut commands: Commands,
    mut ropes: Query<(Entity, &TiedRope, &mut Position, Option<&mut Replicated>)>,
    mut points: Local<Vec<Vec3>>,
) {
    for (entity, tied, mut position, replicated) in &mut ropes {
        points.clear();
        points.extend(tied.rope.points());
        let origin = points[0].truncate().round();
        let tension = (tied.tension() / FULL_TENSION * f32::from(u8::MAX)) as u8;
        let state = Replicated(ThingState::Rope(RopeState {
            is_tongue: tied.is_tongue,
            ends: tied.ends(),
            points: std::array::from_fn(|index| control_point(&points, index, origin)),
            tension: tension - tension % TENSION_STEP,
        }));
        position.set_if_neq(Position(origin));
        match replicated {
            Some(mut replicated) => _ = replicated.set_if_neq(state),
            None => _ = commands.entity(entity).insert(state),
        }
    }
}

fn control_point(points: &[Vec3], index: usize, origin: Vec2) -> RopePoint {
    let last = points.len() - 1;
    let along = (index * last) as f32 / (ROPE_POINTS - 1) as f32;
    let before = along as usize;
    let point = (points[before].lerp(points[(before + 1).min(last)], along.fract())
        - origin.extend(0.0))
    .round();
    RopePoint {
        x: point.x as i16,
        y: point.y as i16,
        height: point.z as u8,
    }
}
