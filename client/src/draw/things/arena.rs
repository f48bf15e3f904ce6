//! What only arenas have: lilies, the ball, goals and team ponds.

use bevy::math::Vec2;
use tugpond_shared::scene::GameScene;
use tugpond_shared::state::{Lily, Side};
use tugpond_shared::surroundings::Prop;
use tugpond_shared::units::{TILE, Tile};

use super::floats::{float, swell};
use super::ripple::radiate;
use crate::draw::canvas::{Canvas, Layer};
use crate::draw::palette;
use crate::draw::scatter::Scatter;
use crate::draw::side::SideStyle;
use crate::draw::stamp::Stamp;

/// A lily that is sinking stays on the surface for this share of its time, to be seen.
const WARNING_SHARE: f32 = 0.65;
/// World units that the ball drifts for each radian that it turns.
const DRIFT_PER_RADIAN: f32 = 22.0;

pub(super) fn draw_lily(canvas: &mut Canvas, scene: &GameScene, prop: &Prop, lily: Lily) {
    if lily.is_under() {
        return;
    }
    let mut scatter = Scatter::of(Tile::containing(prop.position));
    let (sprite, shiver) = match lily.is_firm() {
        true => ("pad", 0.05 * swell(canvas, prop)),
        false => ("pad_withered", 0.12 * (canvas.seconds * 24.0).sin()),
    };
    let lift = 1.0 + 0.05 * scene.water.height(prop.position).clamp(-2.0, 2.0);
    let stamp = Stamp::new(sprite, prop.position)
        .bright()
        .turned(scatter.radians() + shiver)
        .scaled(lift * scatter.between(0.88, 0.96));
    let depth = ((lily.sunk_share() - WARNING_SHARE) / (1.0 - WARNING_SHARE)).max(0.0);
    float(canvas, prop, stamp.faded(1.0 - 0.5 * depth), depth);
}

pub(super) fn draw_ball(canvas: &mut Canvas, scene: &GameScene, prop: &Prop) {
    let at = prop.position;
    let lift = 1.0 + 0.06 * scene.water.height(at).clamp(-2.0, 3.0);
    let stamp = |sprite| Stamp::new(sprite, at).bright().scaled(lift);
    let ball = stamp("ball").turned((at.y - at.x) / DRIFT_PER_RADIAN);
    radiate(canvas, Layer::Shadows, stamp("ring").scaled(0.7));
    canvas.shadow(Layer::Shadows, ball, 7.0);
    // Above the frogs, so that a scrum never hides it.
    canvas.stamp(Layer::Traffic, ball);
    canvas.stamp(Layer::Traffic, stamp("ball_shine"));
}

pub(super) fn draw_net(canvas: &mut Canvas, prop: &Prop, side: Side, tiles: u8) {
    let (style, mouth) = (SideStyle::of(side), prop.state.heading().vector());
    let half_width = f32::from(tiles) * TILE / 2.0;
    let piece = |sprite, across: f32| {
        let at = prop.position + mouth.perp() * across;
        let stamp = Stamp::new(sprite, at).heading(mouth);
        stamp.bright().tinted(style.fill)
    };
    for tile in (0..tiles).map(f32::from) {
        canvas.stamp(
            Layer::Floors,
            piece("net", (tile + 0.5) * TILE - half_width),
        );
    }
    let badge = Stamp::new(style.badge, prop.position + mouth * 2.0).bright();
    canvas.stamp(Layer::Floors, badge.scaled(0.95));
    for end in [-half_width, half_width] {
        let rope = piece("net_side", end);
        canvas.stamp(Layer::Floors, rope);
        let post = rope.at + mouth * 0.45 * TILE;
        let buoy = Stamp::new("badge", post).bright().tinted(palette::CREAM);
        canvas.stamp(Layer::Floors, buoy.scaled(0.9));
        draw_flag(canvas, post, style);
    }
}

pub(super) fn draw_team_pond(canvas: &mut Canvas, prop: &Prop, side: Side) {
    let style = SideStyle::of(side);
    let stamp = |sprite| Stamp::new(sprite, prop.position).bright();
    let pond = stamp(style.pond).turned(0.08 * canvas.seconds);
    canvas.shadow(Layer::Decals, pond, 4.0);
    canvas.stamp(Layer::Floors, pond);
    radiate(canvas, Layer::Floors, stamp("ring").scaled(0.9));
    canvas.stamp(Layer::Floors, stamp(style.badge).scaled(1.5));
}

/// Its pole stands on `foot`.
fn draw_flag(canvas: &mut Canvas, foot: Vec2, style: SideStyle) {
    const SIZE: f32 = 0.8;
    let flutter = 1.0 + 0.07 * (canvas.seconds * 5.0 + foot.y).sin();
    let flag = Stamp::new(style.flag, foot + Vec2::new(11.0 * flutter, 19.0) * SIZE);
    canvas.stamp(Layer::Things, flag.bright().stretched(SIZE * flutter, SIZE));
}
