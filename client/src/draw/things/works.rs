//! The open world's machines: water wheels, and ropeways with their cables and buckets.

use bevy::math::{Vec2, Vec3};
use tugpond_shared::state::{Density, Ropeway, Wheel};
use tugpond_shared::surroundings::Prop;
use tugpond_shared::wilds::MAST_HEIGHT;

use super::cargo::nugget_stamp;
use super::ripple::radiate;
use super::signs::sign_scale;
use crate::draw::canvas::{Canvas, Layer, shadow_offset};
use crate::draw::palette;
use crate::draw::stamp::Stamp;

/// Radians a second.
const PULLEY_SPEED: f32 = 5.0;
/// Seen from straight above, a cable would not sag. So it is drawn this share of its sag nearer to
/// its shadow.
const SAG_SHOWN: f32 = 0.55;
/// The share of their heights at which cables and buckets cast shadows, to keep those beside them.
const SHADOW_HEIGHT: f32 = 0.6;

pub(super) fn draw_wheel(canvas: &mut Canvas, prop: &Prop, wheel: Wheel) {
    let speed = wheel.speed.fraction();
    let foam = Stamp::new("ring", prop.position).faded((3.0 * speed).min(1.0));
    radiate(canvas, Layer::Collars, foam);
    let stamp = Stamp::new("mill_wheel", prop.position)
        .scaled(0.8)
        .turned(-wheel.turn.radians());
    canvas.shadow(Layer::Shadows, stamp, 8.0);
    canvas.stamp(Layer::Things, stamp);
    for drop in (0..6_u8).map(f32::from) {
        let flown = (canvas.seconds * 1.7 + drop * 0.37).fract();
        let way = Vec2::from_angle(drop * 1.05 - flown * 0.6);
        let spray = Stamp::new(
            "droplet",
            prop.position + way * (24.0 + 22.0 * speed * flown),
        );
        let opacity = (1.0 - flown) * (2.0 * speed).min(1.0);
        canvas.stamp(Layer::Things, spray.tinted(palette::SPRAY).faded(opacity));
    }
}

/// With an arrow that shows which way it carries, and a sign if it lacks a wheel.
pub(super) fn draw_head(canvas: &mut Canvas, prop: &Prop, ropeway: Ropeway) {
    draw_pulley(canvas, prop, ropeway.is_running);
    let way = Vec2::from(ropeway.span.map(f32::from)).normalize_or(Vec2::X);
    let arrow = Stamp::new("arrow", prop.position + way * 32.0).heading(way);
    canvas.stamp(Layer::Air, arrow.scaled(0.6).tinted(palette::GOLD));
    if !ropeway.is_running {
        let at = prop.position + Vec2::new(18.0, 26.0 + 2.0 * (canvas.seconds * 3.0).sin());
        let scale = sign_scale(canvas);
        let sign = Stamp::new("badge", at).tinted(palette::CREAM);
        canvas.stamp(Layer::Air, sign.scaled(2.1 * scale));
        canvas.stamp(
            Layer::Air,
            Stamp::new("mill_wheel", at).scaled(0.36 * scale),
        );
    }
}

pub(super) fn draw_pulley(canvas: &mut Canvas, prop: &Prop, is_running: bool) {
    let turn = canvas.seconds * PULLEY_SPEED * f32::from(is_running);
    let stamp = Stamp::new("pulley", prop.position).turned(turn);
    canvas.shadow(Layer::Shadows, stamp, 12.0);
    canvas.stamp(Layer::Air, stamp);
}

pub(super) fn draw_bucket(canvas: &mut Canvas, prop: &Prop, density: Density, height: u8) {
    let (at, shadow) = aloft(prop.position.extend(height.into()));
    let bucket = Stamp::new("bucket", at);
    canvas.shadow(Layer::Shadows, bucket.moved(shadow - at), 0.0);
    canvas.stamp(Layer::Hedges, bucket);
    canvas.stamp(Layer::Hedges, nugget_stamp(at, density).scaled(0.85));
}

/// Where a point of a cable is drawn, and where its shadow is.
pub(super) fn aloft(point: Vec3) -> (Vec2, Vec2) {
    let drawn = point.truncate() + shadow_offset((MAST_HEIGHT - point.z) * SAG_SHOWN);
    (
        drawn,
        drawn + shadow_offset(point.z.max(0.0) * SHADOW_HEIGHT),
    )
}
