//! Shows where each tongue of this machine would stick.

use bevy::math::Vec2;
use tugpond_shared::aim::sticking_point;
use tugpond_shared::scene::{GameScene, SeatView};

use super::FrogAnimations;
use crate::draw::canvas::{Canvas, Layer};
use crate::draw::outfit;
use crate::draw::stamp::Stamp;

/// World units between the dots that lead to the target, and before the first.
const DOT_PITCH: f32 = 13.0;
const CLEARANCE: f32 = 24.0;

pub(super) fn draw(canvas: &mut Canvas, scene: &GameScene, frogs: &FrogAnimations) {
    for seat in canvas.view.seats.iter().filter_map(|seat| scene.seat(seat)) {
        draw_target(canvas, seat, frogs);
    }
}

fn draw_target(canvas: &mut Canvas, seat: &SeatView, frogs: &FrogAnimations) {
    let is_free = frogs
        .get(seat.player)
        .is_some_and(|frog| frog.is_alive() && frog.state.tongue.is_none());
    let Some(target) = seat.target.filter(|_| is_free) else {
        return;
    };
    let (spot, colour) = (
        sticking_point(&target, seat.position),
        outfit::colour(frogs.outfit(seat.player).colour),
    );
    let ring = Stamp::new("target", spot)
        .scaled(1.08 + 0.06 * (canvas.seconds * 6.0).sin())
        .heading(Vec2::from_angle(canvas.seconds));
    canvas.shadow(Layer::Air, ring, 2.0);
    canvas.stamp(Layer::Air, ring.tinted(colour));

    let (towards, distance) = (spot - seat.position).normalize_and_length();
    let march = (canvas.seconds * 2.0).fract();
    for along in (0..16).map(|dot| CLEARANCE + (dot as f32 + march) * DOT_PITCH) {
        let room = (along - CLEARANCE).min(distance - CLEARANCE - along);
        let dot = Stamp::new("dot", seat.position + towards * along)
            .scaled(0.36)
            .tinted(colour);
        canvas.stamp(Layer::Ropes, dot.faded(0.85 * (room / DOT_PITCH).min(1.0)));
    }
}
