//! Cuts a chunk into rectangles of one material each, so that no pixel runs a shader it does not
//! need, and only shores are drawn twice.

use bevy::math::{IVec2, Rect, Vec2};
use tugpond_shared::map::{CHUNK_TILES, Terrain};
use tugpond_shared::units::TILE;

use super::tiles::ChunkTiles;
use crate::draw::canvas::Layer;
use crate::draw::theme::Walls;

/// No edge is blurred over more than half a tile each way, so the cutting is by half tiles.
const HALVES: i32 = 2 * CHUNK_TILES;

pub(super) struct Patch {
    pub(super) layer: Layer,
    pub(super) area: Rect,
}

pub(super) fn cut(tiles: &ChunkTiles) -> Vec<Patch> {
    let corner = tiles.tile(IVec2::ZERO).rect().min;
    let mut patches = Vec::<Patch>::new();
    for y in 0..HALVES {
        let row: Vec<_> = (0..HALVES)
            .map(|x| layers(tiles, IVec2::new(x, y)))
            .collect();
        let mut x = 0;
        for run in row.chunk_by(PartialEq::eq) {
            let min = corner + Vec2::new(x as f32, y as f32) * TILE / 2.0;
            let area = Rect::from_corners(min, min + Vec2::new(run.len() as f32, 1.0) * TILE / 2.0);
            for layer in run[0] {
                add(&mut patches, *layer, area);
            }
            x += run.len();
        }
    }
    patches
}

/// Grows the patch below if it is just as wide.
fn add(patches: &mut Vec<Patch>, layer: Layer, area: Rect) {
    let is_below = |patch: &&mut Patch| {
        patch.layer == layer
            && patch.area.min.x == area.min.x
            && patch.area.max == Vec2::new(area.max.x, area.min.y)
    };
    match patches.iter_mut().rev().find(is_below) {
        Some(below) => below.area.max = area.max,
        None => patches.push(Patch { layer, area }),
    }
}

/// What a half tile needs, going by the four tiles round its outer corner.
fn layers(tiles: &ChunkTiles, half: IVec2) -> &'static [Layer] {
    let around = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| (half + 1) / 2 - step);
    let count = |test: fn(Terrain) -> bool| {
        around
            .iter()
            .filter(|tile| test(tiles.ground(**tile).terrain))
            .count()
    };
    if !tiles.is_in_drawn_area(half / 2) {
        return &[];
    }
    // Bushes leave gaps, so the ground runs on under them. A built wall fills its tiles.
    let is_built = matches!(tiles.style.walls, Walls::Built { .. }) && tiles.is_wall(half / 2);
    if is_built || around.iter().all(|tile| tiles.is_wall(*tile)) {
        return &[Layer::Thicket];
    }
    match (
        count(Terrain::is_wet),
        count(|terrain| terrain == Terrain::Road),
    ) {
        (4, _) => &[Layer::Water],
        (0, 0) => &[Layer::Lawn],
        (0, 4) => &[Layer::Road],
        (0, _) => &[Layer::Verge],
        _ => &[Layer::Water, Layer::Verge],
    }
}
