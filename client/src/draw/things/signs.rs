//! The indicators beside things: a frog's number and breath, and a nugget's worth.

use std::f32::consts::TAU;

use bevy::color::Srgba;
use bevy::math::Vec2;
use tugpond_shared::state::PlayerId;

use crate::draw::canvas::{Canvas, Layer};
use crate::draw::palette;
use crate::draw::stamp::Stamp;

pub(in crate::draw) const DIGITS: [&str; 10] = [
    "digit_0", "digit_1", "digit_2", "digit_3", "digit_4", "digit_5", "digit_6", "digit_7",
    "digit_8", "digit_9",
];
/// World units from one digit to the next.
const DIGIT_PITCH: f32 = 6.6;
const BREATH_BEADS: u8 = 12;

/// Signs grow in a small or distant view, to stay legible.
pub(super) fn sign_scale(canvas: &Canvas) -> f32 {
    (0.8 * canvas.view.units_per_pixel).clamp(0.9, 1.6)
}

pub(super) fn draw_number(canvas: &mut Canvas, frog: Vec2, player: PlayerId, colour: Srgba) {
    let (number, scale) = ((u32::from(player.0) + 1).to_string(), sign_scale(canvas));
    let (centre, extra) = (frog + Vec2::new(16.0, 18.0), (number.len() - 1) as f32);
    let disc = Stamp::new("badge", centre)
        .scaled(scale)
        .stretched(1.0 + 0.33 * extra, 1.0);
    canvas.stamp(Layer::Air, disc.tinted(colour));
    for (place, digit) in number.bytes().enumerate() {
        let at = centre + Vec2::X * (place as f32 - extra / 2.0) * DIGIT_PITCH * scale;
        canvas.stamp(
            Layer::Air,
            Stamp::new(DIGITS[usize::from(digit - b'0')], at).scaled(scale),
        );
    }
}

/// What a nugget scores in a heist, from 0 to 9.
pub(super) fn draw_worth(canvas: &mut Canvas, nugget: Vec2, worth: u8) {
    let (at, scale) = (nugget + Vec2::splat(11.0), 1.15 * sign_scale(canvas));
    let disc = Stamp::new("badge", at).tinted(palette::CREAM);
    let digit = Stamp::new(DIGITS[usize::from(worth.min(9))], at);
    for stamp in [disc, digit] {
        canvas.stamp(Layer::Air, stamp.scaled(scale));
    }
}

/// A ring of beads that pop one by one. `air` is from 0 to 1.
pub(super) fn draw_breath(canvas: &mut Canvas, frog: Vec2, air: f32) {
    let colour = if air < 0.4 {
        palette::RED
    } else {
        palette::WHITE
    };
    for bead in (0..BREATH_BEADS).map(f32::from) {
        let fullness = (air * f32::from(BREATH_BEADS) - bead).clamp(0.0, 1.0);
        let at = frog + Vec2::from_angle(bead / f32::from(BREATH_BEADS) * TAU).perp() * 28.0;
        canvas.stamp(
            Layer::Air,
            Stamp::new("badge", at)
                .scaled(0.5 * fullness.sqrt())
                .tinted(colour),
        );
    }
}
