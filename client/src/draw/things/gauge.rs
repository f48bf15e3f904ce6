//! A ring that fills clockwise from the top: a machine's load or a dazed frog's time.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::color::Srgba;
use bevy::math::Vec2;

use crate::draw::canvas::{Canvas, Layer};
use crate::draw::stamp::Stamp;

const STEPS: u8 = 16;
/// Of the `gauge_track` sprite, in world units.
const TRACK_RADIUS: f32 = 25.0;

/// `radius` is in world units and `fullness` from 0 to 1.
pub(super) fn draw(
    canvas: &mut Canvas,
    layer: Layer,
    centre: Vec2,
    radius: f32,
    fullness: f32,
    colour: Srgba,
) {
    let stamp = |sprite| {
        Stamp::new(sprite, centre)
            .scaled(radius / TRACK_RADIUS)
            .bright()
    };
    canvas.stamp(layer, stamp("gauge_track"));
    for step in (0..STEPS).map(f32::from) {
        let outwards = Vec2::from_angle(FRAC_PI_2 - (step + 0.5) / f32::from(STEPS) * TAU);
        let lit = (fullness * f32::from(STEPS) - step).clamp(0.0, 1.0);
        let segment = stamp("gauge_step")
            .moved(outwards * radius)
            .heading(outwards);
        canvas.stamp(layer, segment.tinted(colour).faded(lit.max(0.16)));
    }
}
