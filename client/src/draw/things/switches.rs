//! Plates, pull rings and bell buoys.

use bevy::math::Vec2;
use tugpond_shared::machine::{Link, Switch};
use tugpond_shared::scene::GameScene;
use tugpond_shared::surroundings::Prop;

use super::floats::{float, swell};
use super::gauge;
use crate::draw::canvas::{Canvas, Layer};
use crate::draw::link;
use crate::draw::stamp::Stamp;

/// Wide enough to show round a box, in world units.
const GAUGE_RADIUS: f32 = 26.0;
/// A rope that ends within this many world units of a ring is tied to it.
const TIED_WITHIN: f32 = 16.0;

pub(super) fn draw_plate(canvas: &mut Canvas, prop: &Prop, switch: Switch) {
    let frame = Stamp::new("plate_frame", prop.position);
    let pressed = travel(switch);
    let slab = painted(
        "plate",
        prop.position + Vec2::Y * (1.0 - 3.0 * pressed),
        switch.link,
    )
    .scaled(1.0 - 0.06 * pressed);
    let symbol = Stamp::new(link::symbol(switch.link), slab.at + Vec2::Y * 1.7);
    canvas.shadow(Layer::Decals, frame, 2.0);
    for part in [frame, slab, symbol.bright()] {
        canvas.stamp(Layer::Floors, part);
    }
    draw_status(canvas, prop, switch);
}

pub(super) fn draw_pull_ring(canvas: &mut Canvas, scene: &GameScene, prop: &Prop, switch: Switch) {
    let towards = pull_on(scene, prop.position).unwrap_or(Vec2::new(0.6, -0.8));
    let ring = Stamp::new(
        "pull_ring",
        prop.position + towards * (13.0 + 11.0 * travel(switch)),
    );
    for part in [
        ring.heading(towards).bright(),
        Stamp::new("pull_post", prop.position),
    ] {
        canvas.shadow(Layer::Shadows, part, 6.0);
        canvas.stamp(Layer::Things, part);
    }
    for part in emblem(prop.position, switch.link) {
        canvas.stamp(Layer::Things, part);
    }
    draw_status(canvas, prop, switch);
}

/// The way that the tautest rope leads off from `ring`.
fn pull_on(scene: &GameScene, ring: Vec2) -> Option<Vec2> {
    let pulls = scene.ropes.iter().filter_map(|rope| {
        let ([first, second, ..], [.., last_but_one, last]) = (&*rope.points, &*rope.points) else {
            return None;
        };
        let (_, next) = [(first, second), (last, last_but_one)]
            .into_iter()
            .find(|(end, _)| end.truncate().distance(ring) < TIED_WITHIN)?;
        Some((rope.tension, (next.truncate() - ring).try_normalize()?))
    });
    Some(pulls.max_by(|a, b| a.0.total_cmp(&b.0))?.1)
}

pub(super) fn draw_bell(canvas: &mut Canvas, scene: &GameScene, prop: &Prop, switch: Switch) {
    let heave = scene.water.height(prop.position).clamp(-2.0, 2.0);
    let base = prop.position + Vec2::Y * (1.5 * heave - 3.0);
    let tilt = 0.05 * swell(canvas, prop) + 0.12 * heave;
    let up = Vec2::from_angle(tilt).perp();
    let swing = if switch.is_on {
        0.55 * (canvas.seconds * 12.0).sin()
    } else {
        -2.0 * tilt
    };
    float(canvas, prop, painted("buoy", base, switch.link), 0.0);
    let frame = Stamp::new("bell_frame", base + up * 16.0).turned(tilt);
    let bell = Stamp::new("bell", base + up * 27.5).turned(tilt + swing);
    let symbol = Stamp::new(link::symbol(switch.link), base - Vec2::Y * 4.0).scaled(0.8);
    for part in [frame, bell, symbol] {
        canvas.stamp(Layer::Things, part.bright());
    }
    draw_status(canvas, prop, switch);
}

/// A part in the colour of its link.
pub(super) fn painted(sprite: &'static str, at: Vec2, link: Link) -> Stamp {
    Stamp::new(sprite, at).tinted(link::colour(link)).bright()
}

/// The link's symbol on a disc of its colour.
pub(super) fn emblem(at: Vec2, link: Link) -> [Stamp; 2] {
    let symbol = Stamp::new(link::symbol(link), at).bright();
    [painted("machine_cap", at, link), symbol.scaled(0.85)]
}

/// How far its moving part has gone, from 0 to 1. It goes the last half at once, with the click.
fn travel(switch: Switch) -> f32 {
    if switch.is_on {
        1.0
    } else {
        0.5 * switch.gauge.fraction()
    }
}

/// The gauge while there is anything to read, and a glow while it is on.
fn draw_status(canvas: &mut Canvas, prop: &Prop, switch: Switch) {
    let (at, fullness) = (prop.position, switch.gauge.fraction());
    if switch.is_on {
        let pulse = 3.6 + 0.2 * (canvas.seconds * 6.0).sin();
        let glow = painted("glow", at, switch.link).scaled(pulse);
        canvas.stamp(Layer::Decals, glow);
        canvas.stamp(Layer::Decals, glow.bleached(0.5));
    }
    if fullness > 0.0 {
        let colour = link::colour(switch.link);
        gauge::draw(canvas, Layer::Shadows, at, GAUGE_RADIUS, fullness, colour);
    }
}
