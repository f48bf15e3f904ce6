//! A square of awake water.

use bevy::math::{IRect, IVec2};

use super::bed::Bed;
use crate::simd::{LANES, Lanes};

/// Cells along a chunk.
pub(super) const SIDE: usize = 32;
/// How many cells away a cell is felt in one step.
pub(super) const REACH: usize = 3;

pub(super) type Row = [Lanes; SIDE / LANES];
pub(super) type Plane = [Row; SIDE];

pub(super) static CALM_PLANE: Plane = [[Lanes::ZERO; SIDE / LANES]; SIDE];

/// Where a chunk lies, counted in chunks. They sort row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    pub y: i32,
    pub x: i32,
}

impl Key {
    fn containing(cell: IVec2) -> Key {
        let IVec2 { x, y } = cell.div_euclid(IVec2::splat(SIDE as i32));
        Key { y, x }
    }

    /// The chunks that hold any of `cells`.
    pub(super) fn covering(cells: IRect) -> impl Iterator<Item = Key> {
        let (low, high) = (Key::containing(cells.min), Key::containing(cells.max - 1));
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| Key { y, x }))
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
    /// The step until which even the faintest waves here are followed.
    pub fresh_until: u64,
}

impl Chunk {
    pub(super) fn calm(bed: Bed) -> Chunk {
        Chunk {
            ahead: Box::new(CALM_PLANE),
            own: Own {
                height: Box::new(CALM_PLANE),
                next_ahead: Box::new(CALM_PLANE),
                bed,
                around: [u32::MAX; 9],
                swell: [0.0; 9],
                fresh_until: 0,
            },
        }
    }

    /// The height and velocity of every cell in a row.
    pub(super) fn row(&self, y: usize) -> [[f32; 2]; SIDE] {
        let mut row = [[0.0; 2]; SIDE];
        for (strip, cells) in row.chunks_exact_mut(LANES).enumerate() {
            let (heights, aheads) = (&self.own.height[y][strip].0, &self.ahead[y][strip].0);
            for ((cell, &height), &ahead) in cells.iter_mut().zip(heights).zip(aheads) {
                *cell = [height, ahead - height];
            }
        }
        row
    }

    /// Dry cells stay at zero.
    pub(super) fn set(&mut self, x: usize, y: usize, [height, velocity]: [f32; 2]) {
        if self.own.bed.is_wet(x, y) {
            self.own.height[y][x / LANES].0[x % LANES] = height;
            self.ahead[y][x / LANES].0[x % LANES] = height + velocity;
        }
    }

    pub(super) fn add_velocity(&mut self, x: usize, y: usize, velocity: f32) {
        self.ahead[y][x / LANES].0[x % LANES] += velocity;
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
