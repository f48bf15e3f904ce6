//! Turtles, crocodiles, snakes and flies.

use bevy::math::Vec2;
use tugpond_shared::scene::GameScene;
use tugpond_shared::state::{Dive, PropId, ThingState};
use tugpond_shared::surroundings::Prop;
use tugpond_shared::units::{TILE, Ticks};

use super::floats::{float, swell, trail_wake};
use crate::draw::canvas::{Canvas, Layer};
use crate::draw::palette;
use crate::draw::scatter::Scatter;
use crate::draw::stamp::Stamp;

/// How long a turtle takes to change its depth.
const DIVE_TICKS: u32 = 14;

pub(super) fn draw_turtles(
    canvas: &mut Canvas,
    scene: &GameScene,
    prop: &Prop,
    count: u8,
    dive: Dive,
) {
    let (heading, depth) = (prop.state.heading().vector(), dive_depth(scene, prop));
    for turtle in (0..count).map(f32::from) {
        let at = prop.position + heading * (turtle + 0.5 - f32::from(count) / 2.0) * TILE;
        let mut stamp = Stamp::new(
            cycle(
                ["turtle_1", "turtle_2"],
                canvas.seconds * 3.0 + turtle * 0.6,
            ),
            at,
        )
        .facing(heading);
        if dive == Dive::Warning {
            let shudder = (canvas.seconds * 19.0 + turtle).sin();
            stamp = stamp
                .turned(0.13 * shudder)
                .bleached(0.2 + 0.2 * (canvas.seconds * 19.0).sin());
        }
        float(canvas, prop, stamp, depth);
        if dive != Dive::Up {
            blow_bubbles(canvas, at, Scatter::of((prop.handle, turtle as u8)));
        }
    }
    trail_wake(canvas, scene, prop, 0.8 * (1.0 - depth));
}

/// Eases a dive by averaging the lane's schedule around now, which needs no stored state.
fn dive_depth(scene: &GameScene, prop: &Prop) -> f32 {
    let depth_at = |step: u32| {
        let then = match prop.handle {
            PropId::Lane(item) => scene
                .traffic
                .scheduled(item, scene.now.tick + Ticks(step) - Ticks(DIVE_TICKS / 2)),
            PropId::Thing(_) => None,
        };
        match then.unwrap_or(*prop).state {
            ThingState::Turtles {
                dive: Dive::Under, ..
            } => 1.0,
            ThingState::Turtles {
                dive: Dive::Warning,
                ..
            } => 0.25,
            _ => 0.0,
        }
    };
    (0..DIVE_TICKS).map(depth_at).sum::<f32>() / DIVE_TICKS as f32
}

pub(super) fn blow_bubbles(canvas: &mut Canvas, at: Vec2, mut scatter: Scatter) {
    for _ in 0..3 {
        let age = (canvas.seconds * 1.5 + scatter.between(0.0, 1.0)).fract();
        let bubble = Stamp::new("bubble", at + scatter.direction() * (12.0 + 7.0 * age));
        canvas.stamp(
            Layer::Decals,
            bubble.scaled(0.35 + 0.55 * age).faded(1.0 - age.powi(4)),
        );
    }
}

pub(super) fn draw_crocodile(canvas: &mut Canvas, scene: &GameScene, prop: &Prop, jaws_open: bool) {
    let sprite = if jaws_open {
        "crocodile_open"
    } else {
        "crocodile_shut"
    };
    let stamp = Stamp::new(sprite, prop.position).facing(prop.state.heading().vector());
    float(canvas, prop, stamp.turned(0.025 * swell(canvas, prop)), 0.0);
    trail_wake(canvas, scene, prop, 0.5);
}

pub(super) fn draw_snake(canvas: &mut Canvas, scene: &GameScene, prop: &Prop) {
    let sprite = cycle(
        ["snake_1", "snake_2"],
        canvas.seconds * 4.0 + Scatter::of(prop.handle).radians(),
    );
    let stamp = Stamp::new(sprite, prop.position).facing(prop.state.heading().vector());
    if scene.map.terrain_at(prop.position).is_wet() {
        let foam = stamp.stretched(1.08, 1.25).tinted(palette::SPRAY);
        canvas.silhouette(Layer::Collars, foam.bright());
    }
    canvas.shadow(Layer::Shadows, stamp, 2.5);
    canvas.stamp(Layer::Things, stamp.bright());
}

pub(super) fn draw_fly(canvas: &mut Canvas, prop: &Prop) {
    let phase = canvas.seconds * 2.5 + Scatter::of(prop.handle).radians();
    let hover = Vec2::new(3.5 * phase.sin(), 2.0 * (2.0 * phase).sin());
    let stamp = Stamp::new(
        cycle(["fly_1", "fly_2"], canvas.seconds * 18.0),
        prop.position + hover,
    );
    let stamp = stamp.bright().heading(Vec2::Y).turned(-0.4 * phase.cos());
    canvas.shadow(Layer::Shadows, stamp.scaled(0.8), 12.0);
    canvas.stamp(Layer::Traffic, stamp);
}

fn cycle(frames: [&'static str; 2], position: f32) -> &'static str {
    frames[position as usize % frames.len()]
}
