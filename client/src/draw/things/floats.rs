//! Logs, pads and rafts, and the look of anything afloat.

use bevy::math::Vec2;
use tugpond_shared::scene::GameScene;
use tugpond_shared::state::{PropId, ThingState};
use tugpond_shared::surroundings::Prop;
use tugpond_shared::units::TILE;

use crate::draw::canvas::{Canvas, Layer};
use crate::draw::palette;
use crate::draw::scatter::Scatter;
use crate::draw::stamp::Stamp;

/// World units from the surface down to where a shadow falls.
const BED_DEPTH: f32 = 11.0;

pub(super) fn draw_log(canvas: &mut Canvas, scene: &GameScene, prop: &Prop, tiles: u8) {
    let heading = prop.state.heading().vector();
    let is_reversed = canvas.style.has_bows && lane_velocity(scene, prop).dot(heading) < 0.0;
    let flip = if is_reversed { -1.0 } else { 1.0 };
    // The shortest log is its two ends, squeezed.
    let pieces = tiles.max(2);
    let length = TILE * f32::from(tiles) / f32::from(pieces);
    let bob = Vec2::Y * 0.7 * swell(canvas, prop);
    let mut scatter = Scatter::of(prop.handle);
    let [left, middle, right] = canvas.style.log;
    for piece in 0..pieces {
        let (sprite, mirror) = match piece {
            0 => (left, 1.0),
            last if last == pieces - 1 => (right, 1.0),
            _ => (middle, scatter.pick([1.0, -1.0])),
        };
        let along = (f32::from(piece) + 0.5 - f32::from(pieces) / 2.0) * length * flip;
        // The pieces overlap a little, so that rounding never opens a crack.
        let stamp = Stamp::new(sprite, prop.position + heading * along + bob)
            .heading(heading)
            .stretched(flip * mirror * (length + 0.1) / TILE, 1.0);
        float(canvas, prop, stamp, 0.0);
    }
    trail_wake(canvas, scene, prop, 1.0);
}

pub(super) fn draw_pad(canvas: &mut Canvas, scene: &GameScene, prop: &Prop, load: u8) {
    let mut scatter = Scatter::of(prop.handle);
    let pad = Stamp::new(scatter.pick(["pad", "pad", "pad_flower"]), prop.position);
    draw_loaded(
        canvas,
        scene,
        prop,
        pad.turned(scatter.radians() + 0.05 * swell(canvas, prop)),
        load,
    );
}

pub(super) fn draw_raft(canvas: &mut Canvas, scene: &GameScene, prop: &Prop, load: u8) {
    draw_loaded(
        canvas,
        scene,
        prop,
        Stamp::new(canvas.style.raft, prop.position).turned(0.015 * swell(canvas, prop)),
        load,
    );
}

fn draw_loaded(canvas: &mut Canvas, scene: &GameScene, prop: &Prop, stamp: Stamp, load: u8) {
    let depth = if load == ThingState::SWAMPED {
        0.85
    } else {
        0.42 * f32::from(load) / f32::from(ThingState::SWAMPED)
    };
    let lift = 1.0 + 0.04 * scene.water.height(prop.position).clamp(-2.0, 2.0);
    float(
        canvas,
        prop,
        stamp.turned(prop.state.heading().radians()).scaled(lift),
        depth,
    );
}

/// Draws `stamp` with a collar of foam and a shadow on the bed, `depth` under from 0 to 1.
pub(super) fn float(canvas: &mut Canvas, prop: &Prop, stamp: Stamp, depth: f32) {
    let layer = if matches!(prop.handle, PropId::Lane(_)) {
        Layer::Swimmers
    } else {
        Layer::Floors
    };
    canvas.shadow(
        Layer::Surface,
        stamp.faded(0.9 - 0.6 * depth),
        BED_DEPTH * (1.0 - 0.6 * depth),
    );
    let lap = 1.09 + 0.025 * (canvas.seconds * 2.6 + stamp.at.x * 0.06).sin();
    let collar = stamp.stretched(
        if matches!(
            prop.state,
            ThingState::Log { .. } | ThingState::Crocodile { .. }
        ) {
            1.02
        } else {
            lap
        },
        lap,
    );
    canvas.silhouette(
        Layer::Collars,
        collar.tinted(palette::SPRAY).faded(0.9 - 1.4 * depth),
    );
    canvas.stamp(layer, stamp.sunk(depth));
}

/// The streaks of foam behind an item that swims in a lane.
pub(super) fn trail_wake(canvas: &mut Canvas, scene: &GameScene, prop: &Prop, strength: f32) {
    let (ahead, speed) = lane_velocity(scene, prop).normalize_and_length();
    if speed == 0.0 {
        return;
    }
    let length = (speed / TILE).min(1.5).sqrt() * (1.0 + 0.08 * swell(canvas, prop));
    let stern = prop.position - ahead * (prop.shape().half_size.x + 24.0 * length - 10.0);
    canvas.stamp(
        Layer::Surface,
        Stamp::new("wake", stern)
            .heading(ahead)
            .stretched(length, 1.0)
            .faded(0.75 * strength),
    );
}

/// Zero for a thing that is in no lane.
fn lane_velocity(scene: &GameScene, prop: &Prop) -> Vec2 {
    match prop.handle {
        PropId::Lane(item) => scene.traffic.velocity(item.lane),
        PropId::Thing(_) => Vec2::ZERO,
    }
}

/// From -1 to 1, slowly, and out of step with its neighbours.
pub(super) fn swell(canvas: &Canvas, prop: &Prop) -> f32 {
    (canvas.seconds * 2.1 + Scatter::of(prop.handle).radians()).sin()
}

#[cfg(test)]
mod tests {
    use tugpond_shared::level::Theme;
    use tugpond_shared::traffic::{LaneClock, OrientedLane, Traffic};
    use tugpond_shared::units::{Tick, Tile};

    use super::*;
    use crate::draw::tests::{atlas, view_of, world};
    use crate::draw::theme::ThemeStyle;

    #[test]
    fn a_barge_sails_bow_first_and_its_wake_trails_behind() {
        let (atlas, mut scene) = (atlas(), world());
        let (style, view) = (ThemeStyle::of(Theme::Harbour), view_of(Tile::new(2, 5)));
        for speed in [1.0, -1.0] {
            let lane = OrientedLane::column(2, 0..10, speed, "===.......".parse().unwrap());
            scene.traffic = Traffic::oriented(vec![lane], LaneClock::starting(Tick(0)));
            let column = Tile::new(2, 1).rect();
            let barge = scene.traffic.items_in(column, scene.now).next().unwrap();
            let mut canvas = Canvas::new(&atlas, style, view, 0.0);
            draw_log(&mut canvas, &scene, &barge, 3);
            let ahead_of_barge = |layer| {
                let [a, _, c, _] = canvas.quads(layer).last().unwrap();
                (a.position[1].midpoint(c.position[1]) - barge.position.y) * speed
            };
            assert!(ahead_of_barge(Layer::Swimmers) > 0.0, "the bow at {speed}");
            assert!(ahead_of_barge(Layer::Surface) < 0.0, "the wake at {speed}");
        }
    }
}
