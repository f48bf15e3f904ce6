//! The states of the open world's rich ore and machines.

use serde::{Deserialize, Serialize};

use super::Density;
use crate::machine::Gauge;
use crate::units::{Angle, Direction, Tile};

/// What stands between a frog and a seam's ore.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SeamKind {
    /// It is on an islet far out in a lake.
    Island,
    /// It is on an islet across a river.
    Race,
    /// It is on an islet that crocodiles guard.
    Lair,
    /// It is on open grass, but too heavy for one frog without a winch.
    Boulder,
}

/// Rich ore: `left` nuggets, each of the same `worth`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Seam {
    pub kind: SeamKind,
    pub worth: Density,
    pub left: u8,
    /// The way from its islet to the shore.
    pub landing: Direction,
    /// The tiles of water on that way.
    pub crossing: u8,
}

/// A water wheel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Wheel {
    pub turn: Angle,
    /// Against the fastest that it can go.
    pub speed: Gauge,
}

/// The head of a ropeway, on the post at which it loads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ropeway {
    /// Tiles from here to the post at which it unloads.
    pub span: [i8; 2],
    pub is_running: bool,
}

impl Ropeway {
    pub fn spanning(span: [i8; 2]) -> Ropeway {
        Ropeway {
            span,
            is_running: false,
        }
    }

    /// Its far post, if its head is on `head`.
    pub fn tail(self, head: Tile) -> Tile {
        let [x, y] = self.span.map(i32::from);
        Tile::new(head.x + x, head.y + y)
    }
}
