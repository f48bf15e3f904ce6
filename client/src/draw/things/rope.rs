//! Tongues and lines, as smooth ribbons through their control points.

use bevy::color::Mix;
use bevy::math::cubic_splines::{CubicCardinalSpline, CubicGenerator};
use bevy::math::{Vec2, Vec3};
use tugpond_shared::scene::DrawnRope;
use tugpond_shared::units::TILE;
use tugpond_shared::wilds::MAST_HEIGHT;

use super::works::aloft;
use crate::draw::canvas::{Canvas, Layer, as_shadow, shadow_offset};
use crate::draw::palette;
use crate::draw::stamp::Stamp;

/// World units along one twist of a line, which is also one piece of the ribbon.
const PIECE: f32 = 6.0;
const MOST_PIECES: usize = 160;
/// Half the height of the sprites, in world units.
const HALF_WIDTH: f32 = 4.0;

pub(super) fn draw(canvas: &mut Canvas, rope: &DrawnRope) {
    if !rope
        .points
        .iter()
        .any(|point| canvas.sees(point.truncate(), 2.0 * TILE))
    {
        return;
    }
    let curve = smooth(&rope.points);
    let Some((first, last)) = curve.first().zip(curve.last()) else {
        return;
    };
    if first.z.min(last.z) > MAST_HEIGHT - 1.0 {
        return draw_cable(canvas, &curve);
    }
    let sprite = if rope.is_tongue { "tongue" } else { "rope" };
    // A taut rope thins and blushes.
    let tint = palette::WHITE.mix(&palette::TONGUE, 0.5 * rope.tension);
    let (stamp, half_width) = (
        Stamp::new(sprite, Vec2::ZERO).tinted(tint),
        HALF_WIDTH * (1.0 - 0.3 * rope.tension),
    );
    let on_the_ground =
        |point: Vec3| point.truncate() + shadow_offset(2.5 + 0.6 * point.z.max(0.0));
    ribbon(
        canvas,
        Layer::Shadows,
        as_shadow(stamp),
        &curve.iter().copied().map(on_the_ground).collect::<Vec<_>>(),
        half_width,
    );
    ribbon(
        canvas,
        Layer::Ropes,
        stamp,
        &curve
            .iter()
            .map(|point| point.truncate())
            .collect::<Vec<_>>(),
        half_width,
    );
    if rope.is_tongue {
        let tip = last.truncate() + (*first - *last).truncate().clamp_length_max(7.0);
        canvas.stamp(Layer::Frogs, Stamp::new("tongue_tip", tip).scaled(1.15));
    } else {
        for end in [first, last] {
            canvas.stamp(Layer::Ropes, Stamp::new("peg", end.truncate()));
        }
    }
}

/// A rope that is held at the height of masts belongs to a ropeway, and passes over everything.
fn draw_cable(canvas: &mut Canvas, curve: &[Vec3]) {
    let (spine, shadow): (Vec<_>, Vec<_>) = curve.iter().copied().map(aloft).unzip();
    let (stamp, half_width) = (Stamp::new("rope", Vec2::ZERO), 0.7 * HALF_WIDTH);
    ribbon(
        canvas,
        Layer::Shadows,
        as_shadow(stamp),
        &shadow,
        half_width,
    );
    ribbon(canvas, Layer::Hedges, stamp, &spine, half_width);
}

/// With no shadow and no ends.
pub(super) fn draw_bare(canvas: &mut Canvas, rope: &DrawnRope, stamp: Stamp) {
    let spine = Vec::from_iter(smooth(&rope.points).into_iter().map(Vec3::truncate));
    ribbon(canvas, Layer::Ropes, stamp, &spine, HALF_WIDTH);
}

/// Points about a piece apart on the curve through `points`, with the same two ends.
fn smooth(points: &[Vec3]) -> Vec<Vec3> {
    let length: f32 = points
        .array_windows()
        .map(|[from, to]| from.distance(*to))
        .sum();
    let pieces = ((length / PIECE) as usize).clamp(1, MOST_PIECES);
    let curve = CubicCardinalSpline::new_catmull_rom(points.iter().copied()).to_curve();
    curve
        .map(|curve| curve.iter_positions(pieces).collect())
        .unwrap_or_default()
}

fn ribbon(canvas: &mut Canvas, layer: Layer, stamp: Stamp, spine: &[Vec2], half_width: f32) {
    let rib = |index: usize| {
        let along = spine[(index + 1).min(spine.len() - 1)] - spine[index.saturating_sub(1)];
        let across = along.normalize_or_zero().perp() * half_width;
        (spine[index] - across, spine[index] + across)
    };
    for index in 1..spine.len() {
        let ((back_right, back_left), (front_right, front_left)) = (rib(index - 1), rib(index));
        canvas.warp(
            layer,
            stamp,
            [back_right, front_right, front_left, back_left],
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_keeps_its_ends_and_rounds_its_corners() {
        let points = [
            Vec3::ZERO,
            Vec3::new(60.0, 0.0, 0.0),
            Vec3::new(60.0, 60.0, 0.0),
        ];
        let curve = smooth(&points);
        assert!(
            curve[0].distance(points[0]) < 0.01
                && curve[curve.len() - 1].distance(points[2]) < 0.01
        );
        let turns = curve
            .array_windows()
            .map(|[a, b, c]| (*b - *a).angle_between(*c - *b));
        assert!(turns.fold(0.0, f32::max) < 0.6);
        assert!(smooth(&points[..1]).is_empty());
    }
}
