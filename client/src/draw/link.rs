//! The colour and symbol that mark the machines of a link. The symbol serves without colour vision.

use bevy::color::Srgba;
use tugpond_shared::machine::Link;

use super::palette::rgb;

/// In the order of [`Link::ALL`].
const MARKS: [(Srgba, &str); Link::ALL.len()] = [
    (rgb(0xff5058), "symbol_circle"),
    (rgb(0x4a94ff), "symbol_square"),
    (rgb(0xffe040), "symbol_triangle"),
    (rgb(0x2fdc78), "symbol_diamond"),
    (rgb(0xad6cff), "symbol_star"),
    (rgb(0xff9226), "symbol_moon"),
    (rgb(0xffffff), "symbol_cross"),
    (rgb(0xff9bd8), "symbol_heart"),
];

pub(crate) fn colour(link: Link) -> Srgba {
    MARKS[link as usize].0
}

/// The name of a white sprite.
pub(crate) fn symbol(link: Link) -> &'static str {
    MARKS[link as usize].1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_link_has_a_symbol_of_its_own() {
        crate::draw::tests::assert_distinct_sprites(&Link::ALL.map(symbol));
    }
}
