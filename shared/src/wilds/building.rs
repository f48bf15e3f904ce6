//! What banked metal can be made into.

use serde::{Deserialize, Serialize};

use crate::state::ThingState;
use crate::units::{Angle, Direction, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Building {
    Post,
    Bridge,
    StoneBox,
    Raft,
    HomePond,
}

impl Building {
    pub const ALL: [Building; 5] = [
        Self::Post,
        Self::Bridge,
        Self::StoneBox,
        Self::Raft,
        Self::HomePond,
    ];

    /// In metal.
    pub fn price(self) -> u64 {
        match self {
            Self::Post => 5,
            Self::Bridge => 6,
            Self::StoneBox => 10,
            Self::Raft => 20,
            Self::HomePond => 100,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Post => "post",
            Self::Bridge => "bridge",
            Self::StoneBox => "stone box",
            Self::Raft => "raft",
            Self::HomePond => "home pond",
        }
    }

    /// Where it goes when a frog on `tile` builds it.
    pub fn site(self, tile: Tile, facing: Direction) -> Tile {
        let ahead = tile.neighbour(facing);
        match self {
            Self::HomePond => ahead.neighbour(facing),
            _ => ahead,
        }
    }

    /// What it is when new.
    pub fn state(self) -> ThingState {
        match self {
            Self::Post => ThingState::Post,
            Self::Bridge => ThingState::Bridge,
            Self::StoneBox => ThingState::StoneBox,
            Self::Raft => ThingState::Raft {
                heading: Angle(0),
                load: 0,
            },
            Self::HomePond => ThingState::HomePond,
        }
    }
}
