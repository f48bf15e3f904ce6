//! Fixed things: posts, stepping stones, bridges, bays, home ponds and checkpoints.

use bevy::math::Vec2;
use tugpond_shared::outfit::Outfit;
use tugpond_shared::scene::GameScene;
use tugpond_shared::surroundings::Prop;

use super::frog::draw_hat;
use super::ripple::radiate;
use crate::base::current_scene::coop;
use crate::draw::canvas::{Canvas, Layer};
use crate::draw::stamp::Stamp;
use crate::draw::{outfit, palette};

pub(super) fn draw_post(canvas: &mut Canvas, scene: &GameScene, prop: &Prop) {
    let stamp = Stamp::new("post", prop.position);
    if scene.map.terrain_at(prop.position).is_wet() {
        radiate(
            canvas,
            Layer::Collars,
            Stamp::new("ring", prop.position).scaled(0.42),
        );
    }
    canvas.shadow(Layer::Shadows, stamp, 7.0);
    canvas.stamp(Layer::Things, stamp);
}

/// It is low enough for a raft to pass over.
pub(super) fn draw_pile(canvas: &mut Canvas, scene: &GameScene, prop: &Prop) {
    if scene.map.terrain_at(prop.position).is_wet() {
        let ring = Stamp::new("ring", prop.position).scaled(0.42);
        radiate(canvas, Layer::Collars, ring);
    }
    canvas.stamp(Layer::Decals, Stamp::new("pile", prop.position).bright());
}

pub(super) fn draw_stepping_stone(canvas: &mut Canvas, prop: &Prop) {
    let stamp = Stamp::new("stepping_stone", prop.position);
    canvas.shadow(Layer::Surface, stamp, 5.0);
    canvas.silhouette(
        Layer::Collars,
        stamp
            .scaled(1.1 + 0.02 * (canvas.seconds * 2.6).sin())
            .tinted(palette::SPRAY),
    );
    canvas.stamp(Layer::Floors, stamp);
}

pub(super) fn draw_bridge(canvas: &mut Canvas, prop: &Prop) {
    let stamp = Stamp::new("bridge", prop.position).scaled(1.005);
    canvas.shadow(Layer::Decals, stamp, 9.0);
    canvas.stamp(Layer::Floors, stamp);
}

pub(super) fn draw_bay(canvas: &mut Canvas, prop: &Prop, filled_by: Option<Outfit>) {
    let nest = Stamp::new("bay", prop.position);
    canvas.shadow(Layer::Decals, nest, 3.0);
    canvas.stamp(Layer::Floors, nest);
    match filled_by {
        Some(worn) => {
            let breath = 0.03 * (canvas.seconds * 2.5 + prop.position.x).sin();
            let frog = Stamp::new(outfit::portrait(worn.colour), prop.position)
                .heading(Vec2::NEG_Y)
                .stretched(0.82 - breath, 0.82 + breath);
            canvas.shadow(Layer::Shadows, frog, 3.0);
            canvas.stamp(Layer::Things, frog);
            draw_hat(canvas, frog, worn.hat);
        }
        None => radiate(
            canvas,
            Layer::Air,
            Stamp::new("ring", prop.position)
                .scaled(0.62)
                .tinted(palette::GOLD),
        ),
    }
}

pub(super) fn draw_home_pond(canvas: &mut Canvas, scene: &GameScene, prop: &Prop) {
    let mut pond = Stamp::new("home_pond", prop.position);
    if coop(scene).is_some() {
        draw_goal(canvas, prop.position);
        pond = pond.bright();
    }
    canvas.shadow(Layer::Decals, pond, 4.0);
    canvas.stamp(Layer::Floors, pond);
    radiate(
        canvas,
        Layer::Floors,
        Stamp::new("ring", prop.position).scaled(0.85),
    );
}

/// Bunting, a flag and a golden pulse, for a home pond that every frog must reach.
fn draw_goal(canvas: &mut Canvas, pond: Vec2) {
    let bunting = Stamp::new("bunting", pond).bright().scaled(1.04);
    let bunting = bunting.turned(0.06 * canvas.seconds);
    canvas.shadow(Layer::Decals, bunting, 3.0);
    canvas.stamp(Layer::Floors, bunting);
    let pulse = Stamp::new("ring", pond).bright().tinted(palette::GOLD);
    radiate(canvas, Layer::Decals, pulse.scaled(2.0));
    let flag = Stamp::new("home_flag", pond + Vec2::Y * 25.0).bright();
    let flag = flag.stretched(1.25 + 0.08 * (canvas.seconds * 5.0).sin(), 1.25);
    canvas.stamp(Layer::Things, flag);
}

pub(super) fn draw_checkpoint(canvas: &mut Canvas, prop: &Prop, reached: bool) {
    let stamp = Stamp::new(
        if reached {
            "checkpoint_on"
        } else {
            "checkpoint_off"
        },
        prop.position,
    )
    .bright();
    canvas.shadow(Layer::Decals, stamp, 2.0);
    canvas.stamp(Layer::Floors, stamp);
}
