//! One step of one chunk, in a single sweep.
//!
//! With `u = h + w`, the spring and the four rounds of exchange come down to `h' = F(u)` and
//! `u' = 2h' - (1 + k - m)h - mu`, where `F` is a separable filter. Each row is filtered along x as
//! it is read, and the last seven such rows, kept in registers, are filtered along y.

use fearless_simd::{f32x16, prelude::*};

use super::bed::{Bed, Losses, MixedBed};
use super::chunk::{Own, Plane, REACH, SIDE};
use crate::simd::{LANES, Lanes};

/// `[0.025, 0.95, 0.025]` applied four times, from the centre out. The fifth tap, 3.9e-7, is
/// shared out among these so that the sum and the wave speed stay what they were.
const TAPS: [f32; REACH + 1] = [0.821_275, 0.085_918_76, 0.003_382_031, 6.171_875e-5];

/// `around` holds the `ahead` planes of the chunk and its neighbours, row by row.
#[inline(always)]
pub(super) fn step<S: Simd>(simd: S, chunk: &mut Own, around: &[&Plane; 9]) {
    let (height, next) = (&mut *chunk.height, &mut *chunk.next_ahead);
    match &chunk.bed {
        Bed::Open(losses) => sweep(simd, losses, around, height, next),
        Bed::Mixed(bed) => sweep(simd, &**bed, around, height, next),
    }
}

/// What the sweep asks of a bed. Rows count from `REACH` below the chunk.
trait Shape {
    /// The chunk's own rows that hold water.
    fn wet_rows(&self) -> (usize, usize);
    fn where_wet<S: Simd>(&self, value: f32x16<S>, row: usize, strip: usize) -> f32x16<S>;
    fn losses<S: Simd>(&self, simd: S, row: usize, strip: usize) -> Losses<f32x16<S>>;
}

impl Shape for Losses<f32> {
    #[inline(always)]
    fn wet_rows(&self) -> (usize, usize) {
        (0, SIDE)
    }

    #[inline(always)]
    fn where_wet<S: Simd>(&self, value: f32x16<S>, _: usize, _: usize) -> f32x16<S> {
        value
    }

    #[inline(always)]
    fn losses<S: Simd>(&self, simd: S, _: usize, _: usize) -> Losses<f32x16<S>> {
        Losses {
            of_height: f32x16::splat(simd, self.of_height),
            of_ahead: f32x16::splat(simd, self.of_ahead),
        }
    }
}

impl Shape for MixedBed {
    #[inline(always)]
    fn wet_rows(&self) -> (usize, usize) {
        (self.wet_rows.start.min(SIDE), self.wet_rows.end.min(SIDE))
    }

    #[inline(always)]
    fn where_wet<S: Simd>(&self, value: f32x16<S>, row: usize, strip: usize) -> f32x16<S> {
        value * self.band(row).wet[strip].load(value.simd)
    }

    #[inline(always)]
    fn losses<S: Simd>(&self, simd: S, row: usize, strip: usize) -> Losses<f32x16<S>> {
        let losses = &self.band(row).losses;
        Losses {
            of_height: losses.of_height[strip].load(simd),
            of_ahead: losses.of_ahead[strip].load(simd),
        }
    }
}

#[inline(always)]
fn sweep<S: Simd>(
    simd: S,
    bed: &impl Shape,
    around: &[&Plane; 9],
    height: &mut Plane,
    next_ahead: &mut Plane,
) {
    let (first, end) = bed.wet_rows();
    let mut window = [[Lanes::ZERO.load(simd); 2 * REACH + 1]; SIDE / LANES];
    for row in first..first + 2 * REACH {
        take_in_row(simd, bed, around, row, &mut window);
    }
    for y in first..end {
        take_in_row(simd, bed, around, y + 2 * REACH, &mut window);
        for (strip, column) in window.iter().enumerate() {
            let smoothed = bed.where_wet(filter(*column), y + REACH, strip);
            let losses = bed.losses(simd, y + REACH, strip);
            let lost = losses.of_height * height[y][strip].load(simd)
                + losses.of_ahead * around[4][y][strip].load(simd);
            height[y][strip].store(smoothed);
            next_ahead[y][strip].store(smoothed + smoothed - lost);
        }
    }
}

/// Filters a row along x and moves the window up to it. Land is blanked here too, between the
/// two filters, or waves would pass between shores that touch only at a corner.
#[inline(always)]
fn take_in_row<S: Simd>(
    simd: S,
    bed: &impl Shape,
    around: &[&Plane; 9],
    row: usize,
    window: &mut [[f32x16<S>; 2 * REACH + 1]; SIDE / LANES],
) {
    let from_below = row + SIDE - REACH;
    let (planes, y) = (&around[from_below / SIDE * 3..], from_below % SIDE);
    let line = [
        planes[0][y][1].load(simd),
        planes[1][y][0].load(simd),
        planes[1][y][1].load(simd),
        planes[2][y][0].load(simd),
    ];
    for (strip, column) in window.iter_mut().enumerate() {
        let (left, own, right) = (line[strip], line[strip + 1], line[strip + 2]);
        let smoothed = filter([
            left.slide::<13>(own),
            left.slide::<14>(own),
            left.slide::<15>(own),
            own,
            own.slide::<1>(right),
            own.slide::<2>(right),
            own.slide::<3>(right),
        ]);
        let [_, a, b, c, d, e, f] = *column;
        *column = [a, b, c, d, e, f, bed.where_wet(smoothed, row, strip)];
    }
}

#[inline(always)]
fn filter<S: Simd>([a, b, c, centre, e, f, g]: [f32x16<S>; 2 * REACH + 1]) -> f32x16<S> {
    (centre * TAPS[0] + (c + e) * TAPS[1]) + ((b + f) * TAPS[2] + (a + g) * TAPS[3])
}
