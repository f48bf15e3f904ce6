//! A square of awake water.

use bevy::math::{IRect, IVec2};
use fearless_simd::{f32x16, prelude::*};

use super::bed::Bed;
use crate::simd::LANES;

/// Cells along a chunk.
pub(super) const SIDE: usize = 32;
/// How many cells away a cell is felt in one step.
pub(super) const REACH: usize = 3;

/// Among the nine chunks round one.
pub(super) const BELOW: usize = 1;
pub(super) const CENTRE: usize = 4;
/// The place of a chunk that has none among the awake ones.
pub(super) const ASLEEP: u32 = u32::MAX;
/// Vectors across a chunk.
pub(super) const STRIPS: usize = SIDE / LANES;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Row(pub [f32; SIDE]);

impl Row {
    /// The vector of cells from `x` on.
    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S, x: usize) -> f32x16<S> {
        f32x16::from_slice(simd, &self.0[x..x + LANES])
    }

    #[inline(always)]
    pub(super) fn store<S: Simd>(&mut self, x: usize, cells: f32x16<S>) {
        cells.store_slice(&mut self.0[x..x + LANES]);
    }
}

pub(super) type Plane = [Row; SIDE];

pub(super) static CALM_PLANE: Plane = [Row([0.0; SIDE]); SIDE];

/// Where a chunk lies, counted in chunks. They sort column by column, the way that the step sweeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    pub x: i32,
    pub y: i32,
}

impl Key {
    fn containing(cell: IVec2) -> Key {
        let IVec2 { x, y } = cell.div_euclid(IVec2::splat(SIDE as i32));
        Key { x, y }
    }

    /// The chunks that hold any of `cells`.
    pub(super) fn covering(cells: IRect) -> impl Iterator<Item = Key> {
        let (low, high) = (Key::containing(cells.min), Key::containing(cells.max - 1));
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| Key { x, y }))
    }

    /// One of the nine chunks round this one, numbered row by row from the bottom left.
    pub(super) fn around(self, index: usize) -> Key {
        Key {
            y: self.y + index as i32 / 3 - 1,
            x: self.x + index as i32 % 3 - 1,
        }
    }

    pub(super) fn cells(self) -> IRect {
        let min = IVec2::new(self.x, self.y) * SIDE as i32;
        IRect {
            min,
            max: min + SIDE as i32,
        }
    }
}

#[derive(Clone)]
pub(super) struct Chunk {
    /// Height plus velocity. It is stored in place of the velocity because it is what the step
    /// smooths, and so all that neighbours need to read.
    pub ahead: Box<Plane>,
    pub own: Own,
}

/// The part of a chunk that no neighbour reads, and that its step may therefore write.
#[derive(Clone)]
pub(super) struct Own {
    pub height: Box<Plane>,
    pub next_ahead: Box<Plane>,
    pub bed: Bed,
    /// The place of each of the nine chunks around in the order of all awake ones.
    pub around: [u32; 9],
    /// The size of the waves that are near each of those nine, as of the last survey.
    pub swell: [f32; 9],
    /// Which of them were found to be all land, and need not be looked at again.
    pub land: [bool; 9],
    /// The step until which even the faintest waves here are followed.
    pub fresh_until: u64,
    /// How many surveys in a row have found no waves in it or near it.
    pub calm_surveys: u8,
}

impl Chunk {
    pub(super) fn calm(bed: Bed) -> Chunk {
        Chunk {
            ahead: Box::new(CALM_PLANE),
            own: Own {
                height: Box::new(CALM_PLANE),
                next_ahead: Box::new(CALM_PLANE),
                bed,
                around: [ASLEEP; 9],
                swell: [0.0; 9],
                land: [false; 9],
                fresh_until: 0,
                calm_surveys: 0,
            },
        }
    }

    /// The height and velocity of every cell in a row.
    pub(super) fn row(&self, y: usize) -> [[f32; 2]; SIDE] {
        let (heights, aheads) = (&self.own.height[y].0, &self.ahead[y].0);
        std::array::from_fn(|x| [heights[x], aheads[x] - heights[x]])
    }

    /// Dry cells stay at zero.
    pub(super) fn set(&mut self, x: usize, y: usize, [height, velocity]: [f32; 2]) {
        if self.own.bed.is_wet(x, y) {
            self.own.height[y].0[x] = height;
            self.ahead[y].0[x] = height + velocity;
        }
    }

    pub(super) fn add_velocity(&mut self, x: usize, y: usize, velocity: f32) {
        self.ahead[y].0[x] += velocity;
    }

    /// Stills the cells that the new bed leaves dry.
    pub(super) fn replace_bed(&mut self, bed: Bed) {
        let cells = (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y)));
        for (x, y) in cells.filter(|&(x, y)| !bed.is_wet(x, y)) {
            self.set(x, y, [0.0; 2]);
        }
        // The step leaves dry rows as it finds them.
        *self.own.next_ahead = CALM_PLANE;
        self.own.bed = bed;
    }
}
