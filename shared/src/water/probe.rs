//! What the water does at one place, for the things that float on it.

use bevy::math::{FloatExt, IRect, Vec2};

use super::{CELL, CELLS_PER_TILE, STEPS_PER_RADIAN, Water};

/// A tile's worth of cells, and a border from which to take their slopes.
const WINDOW: usize = CELLS_PER_TILE as usize + 2;
const INNER_CELLS: f32 = (CELLS_PER_TILE * CELLS_PER_TILE) as f32;

impl Water {
    /// The height above rest, interpolated between the centres of cells.
    pub fn height(&self, at: Vec2) -> f32 {
        let Some([[[a, _], [b, _]], [[c, _], [d, _]]]) = self.window(at) else {
            return 0.0;
        };
        let along = (at / CELL - 0.5).fract_gl();
        a.lerp(b, along.x).lerp(c.lerp(d, along.x), along.y)
    }

    /// The energy flux `-w * grad(h)`, averaged over the tile-sized square round `at`. It points
    /// the way that the waves travel, which the slope alone does not.
    pub fn flux(&self, at: Vec2) -> Vec2 {
        let Some(cells) = self.window::<WINDOW>(at) else {
            return Vec2::ZERO;
        };
        let flux = inner_cells().map(|(x, y)| {
            let fall_x = cells[y][x - 1][0] - cells[y][x + 1][0];
            let fall_y = cells[y - 1][x][0] - cells[y + 1][x][0];
            Vec2::new(fall_x, fall_y) * cells[y][x][1]
        });
        flux.sum::<Vec2>() / (2.0 * INNER_CELLS)
    }

    /// The amplitude of the waves in the tile-sized square round `at`, as a height.
    pub fn roughness(&self, at: Vec2) -> f32 {
        let Some(cells) = self.window::<WINDOW>(at) else {
            return 0.0;
        };
        let squares = inner_cells().map(|(x, y)| {
            let [height, velocity] = cells[y][x];
            Vec2::new(height, velocity * STEPS_PER_RADIAN).length_squared()
        });
        (squares.sum::<f32>() / INNER_CELLS).sqrt()
    }

    /// The `N` by `N` cells nearest to `at`, unless they are all asleep.
    fn window<const N: usize>(&self, at: Vec2) -> Option<[[[f32; 2]; N]; N]> {
        let min = (at / CELL + 0.5 - N as f32 / 2.0).floor();
        let (min, max) = (min.as_ivec2(), (min + N as f32).as_ivec2());
        let mut cells = [[[0.0; 2]; N]; N];
        (at.is_finite() && self.copy_awake(IRect { min, max }, cells.as_flattened_mut()))
            .then_some(cells)
    }
}

fn inner_cells() -> impl Iterator<Item = (usize, usize)> {
    (1..WINDOW - 1).flat_map(|y| (1..WINDOW - 1).map(move |x| (x, y)))
}
