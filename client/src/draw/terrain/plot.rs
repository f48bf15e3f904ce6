//! The tiles that decide how a chunk looks: its own, and a margin of its neighbours'.

use bevy::math::{IVec2, UVec2};
use tugpond_shared::map::{CHUNK_TILES, Ground, Map, Terrain};
use tugpond_shared::units::Tile;

pub(super) const MARGIN: i32 = 2;
const SIDE: i32 = CHUNK_TILES + 2 * MARGIN;

/// Its tiles are counted from the chunk's bottom left.
#[derive(PartialEq)]
pub(super) struct Plot {
    corner: Tile,
    map_size: UVec2,
    tiles: Vec<Ground>,
}

impl Plot {
    pub(super) fn survey(map: &Map, corner: Tile) -> Plot {
        let last = map.size().as_ivec2() - 1;
        let ground = |index: i32| {
            let tile = IVec2::new(corner.x + index % SIDE, corner.y + index / SIDE) - MARGIN;
            // Roads and rivers run on under the hedge round the map.
            map.ground(tile.min(last).max(IVec2::ZERO).to_array().into())
        };
        Plot {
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
    pub(super) fn is_charted(&self, local: IVec2) -> bool {
        self.tiles_outside(local) <= 1
    }

    fn tiles_outside(&self, local: IVec2) -> i32 {
        let tile = IVec2::from_array(self.tile(local).into());
        (-tile)
            .max(tile + 1 - self.map_size.as_ivec2())
            .max_element()
    }
}
