//! The tiles of a level.

use bevy::math::UVec2;

use crate::map::{Amount, Ground, GroundSource, Terrain};
use crate::units::Tile;

/// The tiles of a level, row by row from the bottom.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    size: UVec2,
    tiles: Vec<Ground>,
}

impl Grid {
    /// The most tiles across, and up.
    pub const MAX_SIDE: u32 = 128;

    /// Each side is brought within 1 to [`Grid::MAX_SIDE`].
    pub fn from_fn(size: UVec2, ground: impl FnMut(Tile) -> Ground) -> Grid {
        let size = size.clamp(UVec2::ONE, UVec2::splat(Self::MAX_SIDE));
        let tiles = (0..size.y as i32).flat_map(|y| (0..size.x as i32).map(move |x| Tile { x, y }));
        Grid {
            size,
            tiles: tiles.map(ground).collect(),
        }
    }

    /// Width and height in tiles.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    pub fn get(&self, tile: Tile) -> Option<Ground> {
        self.index(tile).map(|index| self.tiles[index])
    }

    pub fn get_mut(&mut self, tile: Tile) -> Option<&mut Ground> {
        self.index(tile).map(|index| &mut self.tiles[index])
    }

    pub(super) fn rows_from_top(&self) -> impl Iterator<Item = &[Ground]> {
        self.tiles.chunks(self.size.x as usize).rev()
    }

    fn index(&self, tile: Tile) -> Option<usize> {
        let x = u32::try_from(tile.x).ok().filter(|x| *x < self.size.x)?;
        let y = u32::try_from(tile.y).ok().filter(|y| *y < self.size.y)?;
        Some((y * self.size.x + x) as usize)
    }
}

impl GroundSource for Grid {
    fn ground(&self, tile: Tile) -> Ground {
        self.get(tile).unwrap_or(Ground::plain(Terrain::Wall))
    }
}

/// One of the amounts that lie over the terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Grass,
    Reeds,
    Duckweed,
    Depth,
}

impl Layer {
    pub const ALL: [Layer; 4] = [Self::Grass, Self::Reeds, Self::Duckweed, Self::Depth];

    /// Its name in files.
    pub fn key(self) -> &'static str {
        match self {
            Self::Grass => "grass",
            Self::Reeds => "reeds",
            Self::Duckweed => "duckweed",
            Self::Depth => "depth",
        }
    }

    pub fn of(self, mut ground: Ground) -> Amount {
        *self.of_mut(&mut ground)
    }

    pub fn of_mut(self, ground: &mut Ground) -> &mut Amount {
        match self {
            Self::Grass => &mut ground.grass,
            Self::Reeds => &mut ground.reeds,
            Self::Duckweed => &mut ground.duckweed,
            Self::Depth => &mut ground.depth,
        }
    }

    /// Whether it has any effect on `terrain`.
    pub fn suits(self, terrain: Terrain) -> bool {
        match self {
            Self::Grass => terrain == Terrain::Grass,
            Self::Reeds | Self::Duckweed | Self::Depth => terrain.is_wet(),
        }
    }
}
