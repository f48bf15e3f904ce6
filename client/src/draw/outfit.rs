//! The colours and sprites of players' outfits.

use bevy::color::{Color, Srgba};
use tugpond_shared::outfit::{Colour, Hat};

use super::palette::rgb;

/// A frog of one colour.
#[derive(Clone, Copy)]
pub(super) struct Skin {
    pub(super) fill: Srgba,
    pub(super) sit: &'static str,
    pub(super) hop: &'static str,
    pub(super) swim: &'static str,
    /// From the front, for menus: at rest, and cheering.
    front: [&'static str; 2],
}

macro_rules! skin {
    ($frog:literal, $fill:literal) => {
        Skin {
            fill: rgb($fill),
            sit: concat!($frog, "_sit"),
            hop: concat!($frog, "_hop"),
            swim: concat!($frog, "_swim"),
            front: [concat!("icon_", $frog), concat!("icon_", $frog, "_cheer")],
        }
    };
}

/// In the order of [`Colour::ALL`].
const SKINS: [Skin; Colour::ALL.len()] = [
    skin!("frog_1", 0xd2f73f),
    skin!("frog_2", 0xff9d2e),
    skin!("frog_3", 0x62cdfa),
    skin!("frog_4", 0xf57fd0),
    skin!("frog_5", 0xf7524f),
    skin!("frog_6", 0xa988fa),
    skin!("frog_7", 0xf6f3ea),
    skin!("frog_8", 0x27dbb4),
];

/// In the order of [`Hat::ALL`].
const HATS: [Option<&str>; Hat::ALL.len()] = [
    None,
    Some("hat_straw"),
    Some("hat_lily"),
    Some("hat_beanie"),
    Some("hat_party"),
    Some("hat_sailor"),
    Some("hat_top"),
    Some("hat_crown"),
];

impl Skin {
    pub(super) fn of(colour: Colour) -> Skin {
        SKINS[colour.index()]
    }
}

pub(crate) fn colour(colour: Colour) -> Color {
    Skin::of(colour).fill.into()
}

/// The sprite of a sitting frog, which faces right.
pub(crate) fn portrait(colour: Colour) -> &'static str {
    Skin::of(colour).sit
}

/// The sprite of a frog that faces the player.
pub(crate) fn front(colour: Colour, is_cheering: bool) -> &'static str {
    Skin::of(colour).front[usize::from(is_cheering)]
}

/// The hat's sprite, which stands upright.
pub(crate) fn hat(hat: Hat) -> Option<&'static str> {
    HATS[hat.index()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_colour_and_hat_has_sprites_of_its_own() {
        let skins = Colour::ALL.iter().map(|colour| Skin::of(*colour));
        let hats = Hat::ALL[1..].iter().map(|kind| hat(*kind).unwrap());
        let sprites: Vec<_> = skins
            .flat_map(|skin| [skin.sit, skin.hop, skin.swim])
            .chain(hats)
            .collect();
        crate::draw::tests::assert_distinct_sprites(&sprites);
    }
}
