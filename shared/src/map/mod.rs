//! The tiles of a level or of the open world, kept in chunks that are filled when first read.

mod ground;
mod sluices;

use std::sync::{Arc, OnceLock};

use bevy::math::{Rect, UVec2, Vec2};

pub use self::ground::{Amount, Ground, Terrain};
use crate::units::{TILE, Tile};
use crate::water::{Basin, Medium};

/// Tiles along one side of a chunk.
pub const CHUNK_TILES: i32 = 16;
const CHUNK_UNITS: f32 = CHUNK_TILES as f32 * TILE;

const REED_VISCOSITY: f32 = 0.15;
const DUCKWEED_STIFFNESS: f32 = 0.01;
/// More than the stiffness that it adds, which keeps the water stable.
const DUCKWEED_VISCOSITY: f32 = 0.02;

/// Where a map's tiles come from. It must give the same answer in any order of asking.
pub trait GroundSource: Send + Sync {
    fn ground(&self, tile: Tile) -> Ground;
}

#[derive(Clone, Default)]
struct Chunk {
    tiles: OnceLock<Box<[Ground]>>,
    revision: u32,
}

#[derive(Clone)]
pub struct Map {
    size: UVec2,
    source: Arc<dyn GroundSource>,
    chunks: Vec<Chunk>,
    open_water: Medium,
    /// World units a second.
    river_speed: f32,
    sluices: sluices::Sluices,
}

impl Map {
    /// `size` is in tiles and `river_speed` in world units a second.
    pub fn new(
        size: UVec2,
        source: Arc<dyn GroundSource>,
        open_water: Medium,
        river_speed: f32,
    ) -> Map {
        let count = size.x.div_ceil(CHUNK_TILES as u32) * size.y.div_ceil(CHUNK_TILES as u32);
        Map {
            size,
            source,
            chunks: vec![Chunk::default(); count as usize],
            open_water,
            river_speed,
            sluices: sluices::Sluices::default(),
        }
    }

    /// Width and height in tiles.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    pub fn bounds(&self) -> Rect {
        Rect::from_corners(Vec2::ZERO, self.size.as_vec2() * TILE)
    }

    pub fn contains(&self, tile: Tile) -> bool {
        self.locate(tile).is_some()
    }

    /// Everything beyond the edge is wall.
    pub fn ground(&self, tile: Tile) -> Ground {
        match self.locate(tile) {
            Some((chunk, index)) => self.chunks[chunk].tiles.get_or_init(|| self.fill(tile))[index],
            None => Ground::plain(Terrain::Wall),
        }
    }

    pub fn terrain_at(&self, point: Vec2) -> Terrain {
        self.ground(Tile::containing(point)).terrain
    }

    /// The water's velocity in world units a second, or `None` on land.
    pub fn current_at(&self, point: Vec2) -> Option<Vec2> {
        match self.terrain_at(point) {
            Terrain::Water => Some(Vec2::ZERO),
            Terrain::River(direction) => Some(direction.vector() * self.river_speed),
            Terrain::Grass | Terrain::Road | Terrain::Wall => None,
        }
    }

    pub fn set_ground(&mut self, tile: Tile, ground: Ground) {
        let Some((chunk, index)) = self.locate(tile) else {
            return;
        };
        if self.ground(tile) == ground {
            return;
        }
        let chunk = &mut self.chunks[chunk];
        if let Some(tiles) = chunk.tiles.get_mut() {
            tiles[index] = ground;
            chunk.revision = chunk.revision.wrapping_add(1).max(1);
        }
    }

    /// Changes whenever a tile changes in the chunk that holds `tile`, so drawers redo only that.
    pub fn revision(&self, tile: Tile) -> u32 {
        self.locate(tile)
            .map_or(0, |(chunk, _)| self.chunks[chunk].revision)
    }

    /// Frees the chunks whose areas, in world units, are not wanted. They are made again when read.
    pub fn retain(&mut self, wanted: impl Fn(Rect) -> bool) {
        let across = self.size.x.div_ceil(CHUNK_TILES as u32);
        for (index, chunk) in (0..).zip(&mut self.chunks) {
            let corner = UVec2::new(index % across, index / across).as_vec2() * CHUNK_UNITS;
            let is_edited = chunk.revision != 0;
            if chunk.tiles.get().is_some()
                && !is_edited
                && !wanted(Rect::from_corners(corner, corner + CHUNK_UNITS))
            {
                chunk.tiles.take();
            }
        }
    }

    fn locate(&self, tile: Tile) -> Option<(usize, usize)> {
        const SIDE: u32 = CHUNK_TILES as u32;
        let x = u32::try_from(tile.x).ok().filter(|x| *x < self.size.x)?;
        let y = u32::try_from(tile.y).ok().filter(|y| *y < self.size.y)?;
        let chunk = y / SIDE * self.size.x.div_ceil(SIDE) + x / SIDE;
        Some((chunk as usize, (y % SIDE * SIDE + x % SIDE) as usize))
    }

    fn fill(&self, inside: Tile) -> Box<[Ground]> {
        let (left, bottom) = (
            inside.x / CHUNK_TILES * CHUNK_TILES,
            inside.y / CHUNK_TILES * CHUNK_TILES,
        );
        (0..CHUNK_TILES * CHUNK_TILES)
            .map(|index| Tile::new(left + index % CHUNK_TILES, bottom + index / CHUNK_TILES))
            .map(|tile| {
                if self.contains(tile) {
                    self.source.ground(tile)
                } else {
                    Ground::default()
                }
            })
            .collect()
    }
}

impl Basin for Map {
    fn medium(&self, tile: Tile) -> Option<Medium> {
        let ground = self.ground(tile);
        let (reeds, duckweed) = (ground.reeds.fraction(), ground.duckweed.fraction());
        ground.terrain.is_wet().then_some(Medium {
            stiffness: self.open_water.stiffness + duckweed * DUCKWEED_STIFFNESS,
            viscosity: self.open_water.viscosity
                + reeds * REED_VISCOSITY
                + duckweed * DUCKWEED_VISCOSITY,
        })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

    use super::*;

    /// Counts the tiles that it is asked for.
    #[derive(Default)]
    struct Lawn(AtomicU32);

    impl GroundSource for Lawn {
        fn ground(&self, _: Tile) -> Ground {
            self.0.fetch_add(1, Relaxed);
            Ground::default()
        }
    }

    #[test]
    fn only_chunks_that_are_neither_wanted_nor_edited_are_made_again() {
        let lawn = Arc::new(Lawn::default());
        let mut map = Map::new(UVec2::new(48, 32), lawn.clone(), Medium::POND, 0.0);
        let [wanted, edited, other] = [[40, 20], [0, 20], [20, 0]].map(Tile::from);
        map.set_ground(edited, Ground::plain(Terrain::Road));
        let read_all = |map: &Map| [wanted, edited, other].map(|tile| map.ground(tile));
        let before = read_all(&map);
        map.retain(|area| area.contains(wanted.centre()));
        lawn.0.store(0, Relaxed);
        assert_eq!(read_all(&map), before);
        assert_eq!(lawn.0.load(Relaxed), CHUNK_TILES.pow(2) as u32);
    }
}
