//! The tiles that decide how a chunk looks: its own, and a margin of its neighbours'.

use bevy::math::{IVec2, UVec2};
use tugpond_shared::map::{CHUNK_TILES, Ground, Map, Terrain};
use tugpond_shared::units::Tile;

use crate::draw::theme::ThemeStyle;

pub(super) const MARGIN: i32 = 2;
const SIDE: i32 = CHUNK_TILES + 2 * MARGIN;

/// Its tiles are counted from the chunk's bottom left.
#[derive(PartialEq)]
pub(super) struct ChunkTiles {
    pub(super) style: &'static ThemeStyle,
    corner: Tile,
    map_size: UVec2,
    tiles: Vec<Ground>,
}

impl ChunkTiles {
    pub(super) fn read(map: &Map, style: &'static ThemeStyle, corner: Tile) -> ChunkTiles {
        let last = map.size().as_ivec2() - 1;
        let ground = |index: i32| {
            let tile = IVec2::new(corner.x + index % SIDE, corner.y + index / SIDE) - MARGIN;
            // Roads and rivers run on under the hedge round the map.
            map.ground(tile.min(last).max(IVec2::ZERO).to_array().into())
        };
        ChunkTiles {
            style,
            corner,
            map_size: map.size(),
            tiles: (0..SIDE * SIDE).map(ground).collect(),
        }
    }

    pub(super) fn ground(&self, local: IVec2) -> Ground {
        self.tiles[((local.y + MARGIN) * SIDE + local.x + MARGIN) as usize]
    }

    pub(super) fn tile(&self, local: IVec2) -> Tile {
        Tile::new(self.corner.x + local.x, self.corner.y + local.y)
    }

    pub(super) fn is_wall(&self, local: IVec2) -> bool {
        self.tiles_outside(local) > 0 || self.ground(local).terrain == Terrain::Wall
    }

    /// Whether it is in the map or in the hedge round it.
    pub(super) fn is_in_drawn_area(&self, local: IVec2) -> bool {
        self.tiles_outside(local) <= 1
    }

    /// The chunk's own tiles, but for those that lie beyond the hedge round the map.
    pub(super) fn drawn_tiles(&self) -> impl Iterator<Item = IVec2> {
        (0..CHUNK_TILES * CHUNK_TILES)
            .map(|index| IVec2::new(index % CHUNK_TILES, index / CHUNK_TILES))
            .filter(|local| self.is_in_drawn_area(*local))
    }

    fn tiles_outside(&self, local: IVec2) -> i32 {
        let tile = IVec2::from_array(self.tile(local).into());
        (-tile)
            .max(tile + 1 - self.map_size.as_ivec2())
            .max_element()
    }
}
