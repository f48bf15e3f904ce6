//! Rectangles of the surface, copied out and in. Their `max` is exclusive, and their cells are
//! `[height, velocity]`, row by row from the bottom.

use bevy::math::{IRect, IVec2};

use super::bed::DammedBasin;
use super::chunk::{Key, SIDE};
use super::sleep::Detail;
use super::{Basin, Water};

/// Far beyond any world, and far from overflow.
const WORLD: IRect = IRect {
    min: IVec2::splat(-1 << 28),
    max: IVec2::splat(1 << 28),
};
/// Higher than any splashes can pile water.
const MAX_VALUE: f32 = 1e6;

impl Water {
    /// Fills `out` with `cells`, which are zero where the water sleeps. If it is too short for
    /// them it is all zeroed.
    pub fn read(&self, cells: IRect, out: &mut [[f32; 2]]) {
        out.fill([0.0; 2]);
        self.copy_awake(cells, out);
    }

    /// Overwrites the wet ones of `cells`. Does nothing if there are too few `values`, and takes
    /// any that is not a number as zero.
    pub fn write(&mut self, cells: IRect, values: &[[f32; 2]], basin: &impl Basin) {
        self.write_in_detail(cells, values, Detail::Fine, basin);
    }

    fn write_in_detail(
        &mut self,
        cells: IRect,
        values: &[[f32; 2]],
        detail: Detail,
        basin: &impl Basin,
    ) {
        self.follow_dams(basin);
        let ground = DammedBasin {
            basin,
            dams: &self.dams,
        };
        let tame = |value: f32| {
            if value.is_nan() {
                0.0
            } else {
                value.clamp(-MAX_VALUE, MAX_VALUE)
            }
        };
        for piece in pieces(cells, values.len()) {
            let moving = (piece.rows()).any(|(_, start)| {
                values[start..][..piece.width]
                    .iter()
                    .any(|&cell| cell != [0.0; 2])
            });
            let chunk = if moving {
                (self.surface).wake(piece.key, self.surface.fresh_until(detail), &ground)
            } else {
                self.surface.chunks.get_mut(&piece.key)
            };
            let Some(chunk) = chunk else { continue };
            for (y, start) in piece.rows() {
                for (x, cell) in (piece.left..).zip(&values[start..][..piece.width]) {
                    chunk.set(x, y, cell.map(tame));
                }
            }
        }
    }

    /// Like [`Water::write`], on top of the waves that are there.
    pub(crate) fn add(&mut self, cells: IRect, values: &[[f32; 2]], basin: &impl Basin) {
        self.add_in_detail(cells, values, Detail::Fine, basin);
    }

    pub(super) fn add_in_detail(
        &mut self,
        cells: IRect,
        values: &[[f32; 2]],
        detail: Detail,
        basin: &impl Basin,
    ) {
        let mut sums = vec![[0.0; 2]; values.len()];
        self.read(cells, &mut sums);
        for (sum, value) in sums
            .as_flattened_mut()
            .iter_mut()
            .zip(values.as_flattened())
        {
            *sum += value;
        }
        self.write_in_detail(cells, &sums, detail, basin);
    }

    /// The cells of each awake chunk, column by column from the left.
    pub fn awake_areas(&self) -> impl Iterator<Item = IRect> {
        self.surface.chunks.keys().map(|key| key.cells())
    }

    pub fn is_awake(&self, cells: IRect) -> bool {
        pieces(cells, usize::MAX).any(|piece| self.surface.chunks.contains_key(&piece.key))
    }

    pub fn awake_cells(&self) -> usize {
        self.surface.chunks.len() * SIDE * SIDE
    }

    /// Copies those of `cells` that are awake, and tells whether any is.
    pub(super) fn copy_awake(&self, cells: IRect, out: &mut [[f32; 2]]) -> bool {
        let mut any = false;
        for piece in pieces(cells, out.len()) {
            let Some(chunk) = self.surface.chunks.get(&piece.key) else {
                continue;
            };
            any = true;
            for (y, start) in piece.rows() {
                chunk.read_row(piece.left, y, &mut out[start..][..piece.width]);
            }
        }
        any
    }
}

/// The part of a rectangle that lies in one chunk.
struct Piece {
    key: Key,
    /// In the chunk's own cells.
    left: usize,
    bottom: usize,
    width: usize,
    height: usize,
    /// In the rectangle's values.
    start: usize,
    stride: usize,
}

impl Piece {
    /// Each row of the chunk, and where it starts among the rectangle's values.
    fn rows(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.height).map(|row| (self.bottom + row, self.start + row * self.stride))
    }
}

/// None if `cells` is empty, out of the world or more than `room`.
fn pieces(cells: IRect, room: usize) -> impl Iterator<Item = Piece> {
    let fits = WORLD.contains(cells.min)
        && WORLD.contains(cells.max)
        && !cells.is_empty()
        && cells.size().as_u64vec2().element_product() <= room as u64;
    let keys = fits.then(|| Key::covering(cells));
    keys.into_iter().flatten().map(move |key| {
        let part = key.cells().intersect(cells);
        let in_chunk = (part.min - key.cells().min).as_usizevec2();
        let in_cells = (part.min - cells.min).as_usizevec2();
        let stride = cells.width() as usize;
        Piece {
            key,
            left: in_chunk.x,
            bottom: in_chunk.y,
            width: part.width() as usize,
            height: part.height() as usize,
            start: in_cells.y * stride + in_cells.x,
            stride,
        }
    })
}
