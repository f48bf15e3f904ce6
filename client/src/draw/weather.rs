//! Rain, fireflies and drifting seeds. The world is cut into cells that hold one each, placed by
//! the clock alone, so nothing is stored and all views agree.

use std::f32::consts::PI;

use bevy::color::Srgba;
use bevy::math::{IVec2, Vec2};
use tugpond_shared::units::TILE;

use super::canvas::{Canvas, Layer};
use super::palette::{CREAM, SPRAY, rgb};
use super::scatter::Scatter;
use super::stamp::Stamp;
use super::theme::Weather;

/// From this many world units to a pixel on, weather is only noise.
const TOO_FAR: f32 = 3.5;
/// Nothing strays farther than this from its cell, in world units.
const REACH: f32 = 2.0 * TILE;
const FIREFLY_GLOW: Srgba = rgb(0xeaff7a);

/// One raindrop, firefly or seed.
struct Mote {
    origin: Vec2,
    /// From 0 to 1.
    age: f32,
    scatter: Scatter,
}

pub(super) fn draw(canvas: &mut Canvas) {
    if canvas.view.units_per_pixel > TOO_FAR {
        return;
    }
    match canvas.style.weather {
        Weather::Clear => {}
        Weather::Seeds => for_each_mote(canvas, 5.5 * TILE, 7.5, draw_seed),
        Weather::Fireflies => for_each_mote(canvas, 3.0 * TILE, 5.0, draw_firefly),
        Weather::Rain => for_each_mote(canvas, 1.8 * TILE, 0.8, draw_raindrop),
    }
}

fn for_each_mote(
    canvas: &mut Canvas,
    cell_size: f32,
    life_seconds: f32,
    draw: fn(&mut Canvas, Mote),
) {
    let area = canvas.area.inflate(REACH);
    let [low, high] = [area.min, area.max].map(|corner| (corner / cell_size).floor().as_ivec2());
    for cell in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y))) {
        let lives = canvas.seconds / life_seconds + Scatter::of(cell).between(0.0, 1.0);
        let mut scatter = Scatter::of((cell, lives as u32));
        let mote = Mote {
            origin: (cell.as_vec2() + 0.5 + scatter.offset(0.5)) * cell_size,
            age: lives.fract(),
            scatter,
        };
        draw(canvas, mote);
    }
}

fn draw_seed(canvas: &mut Canvas, mut mote: Mote) {
    let sway = (9.0 * mote.age + mote.scatter.radians()).sin();
    let drift = Vec2::new(140.0, 40.0) * (mote.age - 0.5) + Vec2::Y * 7.0 * sway;
    let seed = Stamp::new("seed", mote.origin + drift).turned(0.3 * sway - 0.3);
    canvas.stamp(Layer::Air, seed.faded(0.85 * (mote.age * PI).sin()));
}

fn draw_firefly(canvas: &mut Canvas, mut mote: Mote) {
    let wander = mote.scatter.direction() * 50.0 * (mote.age - 0.5)
        + Vec2::from_angle(6.0 * mote.age + mote.scatter.radians()) * 9.0;
    let blink = 0.8 + 0.2 * (25.0 * mote.age).sin();
    let glow = Stamp::new("glow", mote.origin + wander).faded((mote.age * PI).sin() * blink);
    canvas.stamp(Layer::Air, glow.tinted(FIREFLY_GLOW).scaled(0.75));
    canvas.stamp(Layer::Air, glow.tinted(CREAM).scaled(0.2));
}

/// It falls for the first part of its life, and then spreads as a ring.
fn draw_raindrop(canvas: &mut Canvas, Mote { origin, age, .. }: Mote) {
    const FALLING: f32 = 0.35;
    const DOWN: Vec2 = Vec2::new(-0.28, -0.96);
    if age < FALLING {
        let height = 10.0 + 70.0 * (1.0 - age / FALLING);
        let drop = Stamp::new("raindrop", origin - DOWN * height).heading(DOWN);
        canvas.stamp(Layer::Air, drop.tinted(SPRAY).faded(0.25 + age));
    } else {
        let spread = (age - FALLING) / (1.0 - FALLING);
        let ring = Stamp::new("ring", origin).scaled(0.06 + 0.24 * spread.sqrt());
        canvas.stamp(Layer::Decals, ring.faded(0.8 * (1.0 - spread)));
    }
}
