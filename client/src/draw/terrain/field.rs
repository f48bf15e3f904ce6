//! A chunk's part of the `terrain` texture. Blurring the tiles is what rounds shores and kerbs.

use bevy::math::{IVec2, Vec2, Vec4};
use tugpond_shared::map::{CHUNK_TILES, Ground, Terrain};
use tugpond_shared::units::TILE;
use tugpond_shared::water::CELL;

use super::SLOT_SIDE;
use super::tiles::{ChunkTiles, MARGIN};

/// World units over which each channel crosses an edge: wetness, depth, current and road.
/// `EDGE_WIDTH` in `ground.wgsl` is the first and last.
const BLUR: Vec4 = Vec4::new(32.0, 2.0 * TILE, 2.0 * TILE, 32.0);
/// The share of the greatest depth that water has unless its level says more.
const USUAL_DEPTH: f32 = 0.72;
/// How far the shore wanders from the edge of its tiles, as a share of its blur.
const WANDER: f32 = 0.045;

/// Rows from the bottom.
pub(super) fn bake(tiles: &ChunkTiles) -> Vec<[u8; 4]> {
    let taps: Vec<Tap> = (0..SLOT_SIDE).map(Tap::new).collect();
    let blur_row = |y| {
        let row: Vec<Vec4> = (-MARGIN..CHUNK_TILES + MARGIN)
            .map(|x| channels(tiles.ground(IVec2::new(x, y))))
            .collect();
        taps.iter().map(|tap| tap.blend(|x| row[x])).collect()
    };
    let rows: Vec<Vec<Vec4>> = (-MARGIN..CHUNK_TILES + MARGIN).map(blur_row).collect();
    let corner = tiles.tile(IVec2::ZERO).rect().min;
    let mut texels = Vec::with_capacity(taps.len() * taps.len());
    for up in &taps {
        for (x, along) in taps.iter().enumerate() {
            let mut value = up.blend(|y| rows[y][x]);
            if !tiles.style.is_paved && value.x > 0.01 && value.x < 0.99 {
                value.x += WANDER * wander(corner + Vec2::new(along.offset, up.offset));
            }
            // Half way up its blur is the shore, where the depth must be nothing.
            value.y = (value.y - 0.3) / 0.7;
            let value = value * 255.0 + 0.5;
            texels.push([value.x as u8, value.y as u8, value.z as u8, value.w as u8]);
        }
    }
    texels
}

fn channels(ground: Ground) -> Vec4 {
    let wet = f32::from(ground.terrain.is_wet());
    let depth = 0.3 + 0.7 * (USUAL_DEPTH + (1.0 - USUAL_DEPTH) * ground.depth.fraction());
    let is_river = matches!(ground.terrain, Terrain::River(_));
    Vec4::new(
        wet,
        wet * depth,
        is_river.into(),
        (ground.terrain == Terrain::Road).into(),
    )
}

fn wander(at: Vec2) -> f32 {
    (at.x * 0.071 + at.y * 0.053).sin() + 0.6 * (at.x * 0.157 - at.y * 0.139).sin()
}

/// How one row or column of texels draws on the three nearest rows or columns of tiles.
struct Tap {
    /// World units from the chunk's edge.
    offset: f32,
    /// Counted from the margin.
    first: usize,
    weights: [Vec4; 3],
}

impl Tap {
    fn new(texel: u32) -> Tap {
        let offset = (texel as f32 - 0.5) * CELL;
        let tile = (offset / TILE).floor();
        let share = |distance: f32| (0.5 - distance / BLUR).max(Vec4::ZERO);
        let (before, after) = (
            share(offset - tile * TILE),
            share((tile + 1.0) * TILE - offset),
        );
        Tap {
            offset,
            first: (tile as i32 - 1 + MARGIN) as usize,
            weights: [before, 1.0 - before - after, after],
        }
    }

    #[inline(always)]
    fn blend(&self, value: impl Fn(usize) -> Vec4) -> Vec4 {
        value(self.first) * self.weights[0]
            + value(self.first + 1) * self.weights[1]
            + value(self.first + 2) * self.weights[2]
    }
}
