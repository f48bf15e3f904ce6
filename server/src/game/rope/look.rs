//! Boils a rope down to the few points that travel in a snapshot.

use bevy::prelude::*;
use tugpond_shared::state::{ROPE_POINTS, RopePoint, RopeState, ThingState};

use super::{Line, Tie};
use crate::game::world::{Look, Position};

/// Newtons at which a rope looks as taut as it gets.
const FULL_TENSION: f32 = 150.0;
/// Tension is told in steps this coarse, so that a rope which only trembles sends nothing.
const TENSION_STEP: u8 = 15;

pub(super) fn show(
    mut commands: Commands,
    mut lines: Query<(Entity, &Line, &mut Position, Option<&mut Look>)>,
    mut points: Local<Vec<Vec3>>,
) {
    for (entity, line, mut position, look) in &mut lines {
        points.clear();
        points.extend(line.rope.points());
        let origin = points[0].truncate().round();
        let tension = (line.tension() / FULL_TENSION * f32::from(u8::MAX)) as u8;
        let state = Look(ThingState::Rope(RopeState {
            is_tongue: line.is_tongue,
            ends: line.ties.map(Tie::handle),
            points: std::array::from_fn(|index| control_point(&points, index, origin)),
            tension: tension - tension % TENSION_STEP,
        }));
        position.set_if_neq(Position(origin));
        match look {
            Some(mut look) => _ = look.set_if_neq(state),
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
