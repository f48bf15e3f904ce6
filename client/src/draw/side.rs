//! The colours and sprites of Party's two sides. Sun is light and spiky, and Moon dark and round.

use bevy::color::Srgba;
use tugpond_shared::party::Side;

use super::palette::{self, rgb};

#[derive(Clone, Copy)]
pub(crate) struct SideStyle {
    pub(crate) fill: Srgba,
    /// For text on the fill.
    pub(crate) ink: Srgba,
    /// A pale tint, for a card that holds ordinary text.
    pub(crate) wash: Srgba,
    pub(crate) badge: &'static str,
    /// What the side's frogs sit on.
    pub(crate) collar: &'static str,
    pub(crate) flag: &'static str,
    pub(crate) pond: &'static str,
}

impl SideStyle {
    pub(crate) const fn of(side: Side) -> SideStyle {
        match side {
            Side::Sun => SideStyle {
                fill: palette::GOLD,
                ink: palette::INK,
                wash: rgb(0xffe99c),
                badge: "side_sun",
                collar: "collar_sun",
                flag: "flag_sun",
                pond: "pond_sun",
            },
            Side::Moon => SideStyle {
                fill: rgb(0x5a54d9),
                ink: palette::CREAM,
                wash: rgb(0xc9c6ff),
                badge: "side_moon",
                collar: "collar_moon",
                flag: "flag_moon",
                pond: "pond_moon",
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_side_has_sprites_of_its_own() {
        let sprites = (Side::ALL.map(SideStyle::of))
            .map(|style| [style.badge, style.collar, style.flag, style.pond]);
        crate::draw::tests::assert_distinct_sprites(sprites.as_flattened());
    }
}
