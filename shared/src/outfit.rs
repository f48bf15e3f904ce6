//! How a player has chosen to look. It changes nothing in play.

use serde::{Deserialize, Serialize};

use crate::state::PlayerId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Outfit {
    pub colour: Colour,
    pub hat: Hat,
}

impl Outfit {
    /// What a player wears who has not chosen: one of the first four colours, and no hat.
    pub fn default_for(player: PlayerId) -> Outfit {
        Outfit {
            colour: Colour::ALL[usize::from(player.0) % 4],
            hat: Hat::None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Colour {
    #[default]
    Lime,
    Orange,
    Sky,
    Pink,
    Cherry,
    Violet,
    Snow,
    Teal,
}

impl Colour {
    pub const ALL: &[Colour] = &[
        Self::Lime,
        Self::Orange,
        Self::Sky,
        Self::Pink,
        Self::Cherry,
        Self::Violet,
        Self::Snow,
        Self::Teal,
    ];

    /// Its place in [`Colour::ALL`].
    pub fn index(self) -> usize {
        self as usize
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Hat {
    #[default]
    None,
    Straw,
    Lily,
    Beanie,
    Party,
    Sailor,
    Top,
    Crown,
}

impl Hat {
    pub const ALL: &[Hat] = &[
        Self::None,
        Self::Straw,
        Self::Lily,
        Self::Beanie,
        Self::Party,
        Self::Sailor,
        Self::Top,
        Self::Crown,
    ];

    /// Its place in [`Hat::ALL`].
    pub fn index(self) -> usize {
        self as usize
    }
}
