//! The coarse grid by which things are found and regions are kept awake.

use bevy::prelude::*;
use tugpond_shared::units::TILE;
use tugpond_shared::wilds::WORLD_TILES;

/// World units along one side of a cell.
pub(super) const CELL: f32 = 8.0 * TILE;
pub(super) const CELLS_ACROSS: u32 = (WORLD_TILES as f32 * TILE / CELL).ceil() as u32;

/// The outermost cells also hold whatever lies beyond them.
pub(super) fn cell_of(point: Vec2) -> UVec2 {
    // The cast takes negative numbers to zero.
    (point / CELL)
        .as_uvec2()
        .min(UVec2::splat(CELLS_ACROSS - 1))
}

/// Its `max` is inclusive.
pub(super) fn span_of(area: Rect) -> URect {
    URect {
        min: cell_of(area.min),
        max: cell_of(area.max),
    }
}

pub(super) fn cells_of(span: URect) -> impl Iterator<Item = UVec2> {
    (span.min.y..span.max.y + 1)
        .flat_map(move |y| (span.min.x..span.max.x + 1).map(move |x| UVec2::new(x, y)))
}

/// The row and column of the first cell in which a search of `area` meets something with `bounds`.
pub(super) fn visiting_order(bounds: Rect, area: Rect) -> (u32, u32) {
    let cell = cell_of(bounds.min.max(area.min));
    (cell.y, cell.x)
}
