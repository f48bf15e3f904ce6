//! What stays where it is: posts, stepping stones, bridges, bays, home ponds and checkpoints.

use bevy::math::Vec2;
use tugpond_shared::scene::GameScene;
use tugpond_shared::state::PlayerId;
use tugpond_shared::surroundings::Prop;

use super::frog::Pose;
use super::ripple::radiate;
use crate::draw::canvas::{Canvas, Layer};
use crate::draw::palette;
use crate::draw::stamp::Stamp;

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

pub(super) fn draw_bay(canvas: &mut Canvas, prop: &Prop, filled_by: Option<PlayerId>) {
    let nest = Stamp::new("bay", prop.position);
    canvas.shadow(Layer::Decals, nest, 3.0);
    canvas.stamp(Layer::Floors, nest);
    match filled_by {
        Some(player) => {
            let breath = 0.03 * (canvas.seconds * 2.5 + prop.position.x).sin();
            let frog = Stamp::new(Pose::Sit.sprite(player), prop.position)
                .heading(Vec2::NEG_Y)
                .stretched(0.82 - breath, 0.82 + breath);
            canvas.shadow(Layer::Shadows, frog, 3.0);
            canvas.stamp(Layer::Things, frog);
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

pub(super) fn draw_home_pond(canvas: &mut Canvas, prop: &Prop) {
    let pond = Stamp::new("home_pond", prop.position);
    canvas.shadow(Layer::Decals, pond, 4.0);
    canvas.stamp(Layer::Floors, pond);
    radiate(
        canvas,
        Layer::Floors,
        Stamp::new("ring", prop.position).scaled(0.85),
    );
}

pub(super) fn draw_checkpoint(canvas: &mut Canvas, prop: &Prop, reached: bool) {
    let stamp = Stamp::new(
        if reached {
            "checkpoint_on"
        } else {
            "checkpoint_off"
        },
        prop.position,
    );
    canvas.shadow(Layer::Decals, stamp, 2.0);
    canvas.stamp(Layer::Floors, stamp);
}
