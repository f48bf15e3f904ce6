//! Stone boxes and metal.

use std::f32::consts::PI;

use bevy::math::Vec2;
use tugpond_shared::party::{PartyGame, nugget_worth};
use tugpond_shared::scene::GameScene;
use tugpond_shared::state::{Density, Seam, SeamKind};
use tugpond_shared::surroundings::Prop;
use tugpond_shared::units::Tile;

use super::ripple::radiate;
use super::signs;
use crate::base::current_scene::arena;
use crate::draw::canvas::{Canvas, Layer};
use crate::draw::palette;
use crate::draw::scatter::Scatter;
use crate::draw::stamp::Stamp;

const NUGGETS: [&str; 3] = ["nugget_1", "nugget_2", "nugget_3"];
/// A deposit shows one speck for this much density.
const DENSITY_PER_SPECK: u8 = 17;

pub(super) fn draw_box(canvas: &mut Canvas, prop: &Prop) {
    let stamp = Stamp::new("box", prop.position).bright();
    canvas.shadow(Layer::Shadows, stamp, 7.0);
    canvas.stamp(Layer::Things, stamp);
}

pub(super) fn nugget_stamp(at: Vec2, density: Density) -> Stamp {
    let size = 0.82 + 0.3 * f32::from(density.0) / 255.0;
    (Stamp::new(NUGGETS[palette::metal(density)], at).bright()).scaled(size)
}

pub(super) fn draw_nugget(
    canvas: &mut Canvas,
    scene: &GameScene,
    prop: &Prop,
    density: Density,
    afloat: bool,
) {
    let rock = if afloat {
        0.09 * (canvas.seconds * 2.1).sin()
    } else {
        0.0
    };
    let stamp = nugget_stamp(prop.position, density).turned(rock);
    canvas.shadow(Layer::Shadows, stamp, 4.0);
    canvas.stamp(Layer::Things, stamp);
    twinkle(canvas, prop, 10.0 * stamp.scale.x);
    if arena(scene).is_some_and(|arena| arena.game == PartyGame::Heist) {
        signs::draw_worth(canvas, prop.position, nugget_worth(density));
    }
}

/// The specks keep their places as it is dug, and the last ones go first.
pub(super) fn draw_deposit(canvas: &mut Canvas, prop: &Prop, density: Density) {
    let mut scatter = Scatter::of(Tile::containing(prop.position));
    let pit = Stamp::new("deposit", prop.position).turned(scatter.between(-0.7, 0.7));
    canvas.shadow(Layer::Decals, pit, 3.0);
    canvas.stamp(Layer::Floors, pit);
    let turn = scatter.radians();
    let specks = density.0.div_ceil(DENSITY_PER_SPECK);
    // A few specks are drawn larger, or poor ore would pass for an empty hole.
    let boost = 1.0 + 0.9 / f32::from(specks.max(1)).sqrt();
    for speck in (0..specks).map(f32::from) {
        // The golden angle, so that no speck hides another.
        let place =
            Vec2::from_angle(turn + 2.4 * speck) * 4.2 * (speck + 0.3).sqrt() + scatter.offset(1.0);
        let stamp = Stamp::new(NUGGETS[palette::metal(density)], prop.position + place);
        canvas.stamp(
            Layer::Floors,
            stamp
                .scaled(boost * scatter.between(0.24, 0.32))
                .turned(scatter.between(-0.6, 0.6)),
        );
    }
    twinkle(canvas, prop, 12.0);
}

/// It shows each nugget that it has left.
pub(super) fn draw_seam(canvas: &mut Canvas, prop: &Prop, seam: Seam) {
    let mut scatter = Scatter::of(Tile::containing(prop.position));
    let is_boulder = seam.kind == SeamKind::Boulder;
    if !is_boulder {
        let islet = Stamp::new("islet", prop.position);
        let swell = 1.07 + 0.01 * (canvas.seconds * 2.6).sin();
        canvas.shadow(Layer::Surface, islet, 7.0);
        canvas.silhouette(Layer::Collars, islet.scaled(swell).tinted(palette::SPRAY));
        canvas.stamp(Layer::Decals, islet);
    }
    let size = if is_boulder { 1.3 } else { 1.0 };
    let outcrop = Stamp::new("seam", prop.position).scaled(size);
    canvas.shadow(Layer::Decals, outcrop, 6.0);
    canvas.stamp(Layer::Floors, outcrop);
    let (turn, full) = (scatter.radians(), f32::from(seam.kind.nuggets()));
    for nugget in (0..seam.left.min(seam.kind.nuggets())).map(f32::from) {
        let out = 14.0 * size * ((nugget + 0.3) / full).sqrt();
        let at = prop.position + Vec2::from_angle(turn + 2.4 * nugget) * out;
        let stamp = nugget_stamp(at, seam.worth).scaled(1.55 * size / full.sqrt());
        canvas.stamp(Layer::Floors, stamp.turned(scatter.between(-0.6, 0.6)));
    }
    if seam.left > 0 {
        let halo = Stamp::new("ring", prop.position).tinted(palette::GOLD);
        radiate(canvas, Layer::Decals, halo.scaled(1.1 * size));
        twinkle(canvas, prop, 18.0);
    }
}

pub(super) fn draw_mother_lode(canvas: &mut Canvas, prop: &Prop) {
    let swell = (canvas.seconds * 0.5).fract();
    let halo = Stamp::new("ring", prop.position).tinted(palette::GOLD);
    canvas.stamp(
        Layer::Decals,
        halo.scaled(1.0 + 1.4 * swell).faded(1.0 - swell),
    );
    let lode = Stamp::new("mother_lode", prop.position);
    canvas.shadow(Layer::Decals, lode, 5.0);
    canvas.stamp(Layer::Floors, lode);
    twinkle(canvas, prop, 26.0);
}

fn twinkle(canvas: &mut Canvas, prop: &Prop, reach: f32) {
    let turns = canvas.seconds * 0.9 + Scatter::of(prop.handle).between(0.0, 1.0);
    let at = prop.position + Scatter::of((prop.handle, turns as u32)).offset(reach);
    let size = ((turns.fract() * 2.0).min(1.0) * PI).sin();
    canvas.stamp(
        Layer::Things,
        Stamp::new("sparkle", at).scaled(size).turned(turns),
    );
}
