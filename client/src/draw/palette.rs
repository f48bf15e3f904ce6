//! The colours of `docs/art.md` that the code needs.

use bevy::color::Srgba;
use tugpond_shared::state::Density;

pub(super) const WHITE: Srgba = Srgba::WHITE;
pub(super) const CREAM: Srgba = rgb(0xfff8e3);
pub(super) const INK: Srgba = rgb(0x2b2d42);
pub(super) const RED: Srgba = rgb(0xf2545b);
pub(super) const GOLD: Srgba = rgb(0xffd447);
pub(super) const TONGUE: Srgba = rgb(0xff7fa0);
pub(super) const SPRAY: Srgba = rgb(0xe2fbff);
pub(super) const DUST: Srgba = rgb(0xf3e8c6);
pub(super) const SOIL: Srgba = rgb(0x8a6240);
pub(super) const SHADOW: Srgba = rgb(0x0c2238);

const METALS: [Srgba; 3] = [rgb(0xf0935a), rgb(0xe4e9f7), GOLD];

/// Copper, silver or gold, from 0.
pub(super) fn metal(density: Density) -> usize {
    usize::from(density.0) * METALS.len() / 256
}

pub(super) fn metal_colour(density: Density) -> Srgba {
    METALS[metal(density)]
}

pub(super) const fn rgb(hex: u32) -> Srgba {
    let [_, red, green, blue] = hex.to_be_bytes();
    Srgba::rgb(
        red as f32 / 255.0,
        green as f32 / 255.0,
        blue as f32 / 255.0,
    )
}
