//! A square of awake water.

use bevy::math::{IRect, IVec2};
use fearless_simd::prelude::*;

use super::bed::Bed;
use crate::simd::{Cache, Vector, prefetch};

/// Cells along a chunk.
pub(super) const SIDE: usize = 32;
/// How many cells away a cell is felt in one step.
pub(super) const REACH: usize = 3;
/// The rows that a chunk feels in one step, counted from `REACH` below it.
pub(super) const FELT_ROWS: usize = SIDE + 2 * REACH;
/// Cells in a cache line, which is half a row.
pub(super) const LINE: usize = 16;

// Among the nine chunks round one.
pub(super) const BELOW: usize = 1;
pub(super) const ITSELF: usize = 4;
pub(super) const RIGHT: usize = 5;
/// The place of a chunk that has none among the awake ones.
pub(super) const ASLEEP: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Row(pub [f32; SIDE]);

impl Row {
    /// The vector of cells from `x` on.
    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S, x: usize) -> Vector<S> {
        Vector::<S>::from_slice(simd, &self.0[x..x + Vector::<S>::LEN])
    }

    #[inline(always)]
    pub(super) fn store<S: Simd>(&mut self, x: usize, cells: Vector<S>) {
        cells.store_slice(&mut self.0[x..x + Vector::<S>::LEN]);
    }

    #[inline(always)]
    pub(super) fn prefetch<S: Simd>(&self, simd: S, cache: Cache) {
        prefetch(simd, cache, &self.0[0]);
        prefetch(simd, cache, &self.0[LINE]);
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

/// Each plane is one page, so that a cell has the same place in all of them. Otherwise a processor
/// would take reads of the next row for reads of what it has just written to another plane, and wait.
#[derive(Clone, Default)]
#[repr(C, align(4096))]
struct Planes {
    /// Twice the height, which saves the step a multiplication and a register.
    double_height: Plane,
    /// Height plus velocity, now and after the next step. It is stored in place of the velocity
    /// because it is what the step smooths, and so all that neighbours need to read.
    ahead: [Plane; 2],
}

#[derive(Clone)]
pub(super) struct Chunk {
    planes: Box<Planes>,
    /// Which of the `ahead` planes is the present.
    now: usize,
    pub own: Own,
}

/// The part of a chunk that no neighbour reads, and that its step may therefore write.
pub(super) struct Turn<'a> {
    pub double_height: &'a mut Plane,
    pub next_ahead: &'a mut Plane,
    pub own: &'a mut Own,
}

/// All of a chunk but its cells.
#[derive(Clone)]
pub(super) struct Own {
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
            planes: Box::default(),
            now: 0,
            own: Own {
                bed,
                around: [ASLEEP; 9],
                swell: [0.0; 9],
                land: [false; 9],
                fresh_until: 0,
                calm_surveys: 0,
            },
        }
    }

    /// Begins a step: gives the plane for it to read, and what it must write.
    pub(super) fn turn(&mut self) -> (&Plane, Turn<'_>) {
        let Planes {
            double_height,
            ahead: [even, odd],
        } = &mut *self.planes;
        let (ahead, next_ahead) = if self.now == 0 {
            (even, odd)
        } else {
            (odd, even)
        };
        self.now = 1 - self.now;
        (
            ahead,
            Turn {
                double_height,
                next_ahead,
                own: &mut self.own,
            },
        )
    }

    /// Fills `out` with the heights and velocities of row `y`, from `left` on.
    pub(super) fn read_row(&self, left: usize, y: usize, out: &mut [[f32; 2]]) {
        let doubled = &self.planes.double_height[y].0[left..];
        let aheads = &self.planes.ahead[self.now][y].0[left..];
        for ((cell, doubled), ahead) in out.iter_mut().zip(doubled).zip(aheads) {
            let height = doubled / 2.0;
            // The sign of a zero depends on how the step was shared among threads. Adding drops it.
            *cell = [height + 0.0, ahead - height + 0.0];
        }
    }

    /// Dry cells stay at zero.
    pub(super) fn set(&mut self, x: usize, y: usize, [height, velocity]: [f32; 2]) {
        if self.own.bed.is_wet(x, y) {
            self.planes.double_height[y].0[x] = 2.0 * height;
            self.planes.ahead[self.now][y].0[x] = height + velocity;
        }
    }

    pub(super) fn add_velocity(&mut self, x: usize, y: usize, velocity: f32) {
        self.planes.ahead[self.now][y].0[x] += velocity;
    }

    /// Stills the cells that the new bed leaves dry.
    pub(super) fn replace_bed(&mut self, bed: Bed) {
        let cells = (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y)));
        for (x, y) in cells.filter(|&(x, y)| !bed.is_wet(x, y)) {
            self.set(x, y, [0.0; 2]);
        }
        // The step leaves dry rows as it finds them.
        self.planes.ahead[1 - self.now] = CALM_PLANE;
        self.own.bed = bed;
    }
}
