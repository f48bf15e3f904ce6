//! What one seat or a spectator sees.

use bevy::math::{Rect, Vec2};
use tugpond_shared::state::{PlayerId, ThingId};

#[derive(Clone, Copy)]
pub(super) struct View {
    pub frog: Option<ThingId>,
    pub player: Option<PlayerId>,
    pub centre: Vec2,
    pub area: Rect,
}

/// From the nearest frog. Without any, zero.
pub(super) fn distance_to(position: Vec2, views: &[View]) -> f32 {
    let squares = (views.iter()).map(|view| view.centre.distance_squared(position));
    squares.reduce(f32::min).unwrap_or_default().sqrt()
}

pub(super) fn is_own(id: ThingId, views: &[View]) -> bool {
    views.iter().any(|view| view.frog == Some(id))
}
