//! Everything that a level can place. The editor builds its property panel from these types.

use bevy::math::Vec2;
use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::state::{Density, State};
use crate::units::{Angle, TILE, Tile};

/// A spot in tiles, where whole numbers are the centres of tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
pub struct Place(pub f32, pub f32);

impl Place {
    pub fn position(self) -> Vec2 {
        (Vec2::new(self.0, self.1) + 0.5) * TILE
    }
}

#[derive(Clone, Debug, PartialEq, Reflect)]
pub enum Object {
    /// Where frogs appear. Players take the starts in turn.
    Start {
        at: Tile,
    },
    Bay {
        at: Tile,
    },
    /// Where nuggets are brought.
    HomePond {
        at: Tile,
    },
    Checkpoint {
        at: Tile,
    },
    /// Columns `from` to `to` inclusive, or the whole row. `speed` is in tiles a second.
    Lane {
        row: i32,
        from: Option<i32>,
        to: Option<i32>,
        speed: f32,
        pattern: String,
    },
    StoneBox {
        at: Tile,
    },
    Post {
        at: Tile,
    },
    Pad {
        at: Place,
        degrees: f32,
    },
    Raft {
        at: Place,
        degrees: f32,
    },
    Log {
        at: Place,
        tiles: u8,
        degrees: f32,
    },
    Nugget {
        at: Place,
        density: u8,
    },
    /// Lurks here and swims to ripples.
    Crocodile {
        at: Place,
        degrees: f32,
    },
    /// Patrols to `to` and back, and goes for frogs that it sees.
    Snake {
        at: Place,
        to: Place,
    },
    Fly {
        at: Place,
    },
    /// Each end is tied to the thing at that place, or else pegged there. `slack` is in tiles.
    Rope {
        from: Place,
        to: Place,
        slack: f32,
    },
    /// Shown within `radius` tiles. `{hop}`, `{tongue}` and `{stomp}` name the player's buttons.
    Hint {
        at: Place,
        radius: f32,
        text: String,
    },
}

impl Object {
    /// Where it is and how it looks when the level begins, if it is a single visible thing.
    pub fn appearance(&self) -> Option<(Vec2, State)> {
        let heading = |degrees: f32| Angle::from_radians(degrees.to_radians());
        Some(match *self {
            Self::Bay { at } => (at.centre(), State::Bay { filled_by: None }),
            Self::HomePond { at } => (at.centre(), State::HomePond),
            Self::Checkpoint { at } => (at.centre(), State::Checkpoint { reached: false }),
            Self::StoneBox { at } => (at.centre(), State::StoneBox),
            Self::Post { at } => (at.centre(), State::Post),
            Self::Pad { at, degrees } => (
                at.position(),
                State::Pad {
                    heading: heading(degrees),
                    load: 0,
                },
            ),
            Self::Raft { at, degrees } => (
                at.position(),
                State::Raft {
                    heading: heading(degrees),
                    load: 0,
                },
            ),
            Self::Log { at, tiles, degrees } => (
                at.position(),
                State::Log {
                    tiles,
                    heading: heading(degrees),
                },
            ),
            Self::Nugget { at, density } => (
                at.position(),
                State::Nugget {
                    density: Density(density),
                    afloat: false,
                },
            ),
            Self::Crocodile { at, degrees } => (
                at.position(),
                State::Crocodile {
                    heading: heading(degrees),
                    jaws_open: false,
                },
            ),
            Self::Snake { at, to } => (
                at.position(),
                State::Snake {
                    heading: Angle::of(to.position() - at.position()),
                },
            ),
            Self::Fly { at } => (at.position(), State::Fly),
            Self::Start { .. } | Self::Lane { .. } | Self::Rope { .. } | Self::Hint { .. } => {
                return None;
            }
        })
    }
}
