//! One step of one chunk, in a single sweep.
//!
//! With `u = h + w`, the spring and the four rounds of exchange come down to `h' = F(u)` and
//! `u' = 2h' - (1 + k - m)h - mu`, where `F` is a separable filter. Each row is filtered along x as
//! it is read, and the last seven such rows, kept in registers, are filtered along y.

use fearless_simd::{f32x16, prelude::*};

use super::bed::{Bed, Losses, MixedBed};
use super::chunk::{ASLEEP, BELOW, CENTRE, Own, Plane, REACH, SIDE, STRIPS};
use crate::simd::{LANES, Lanes};

/// `[0.025, 0.95, 0.025]` applied four times, from the centre out, in units of the outermost tap,
/// which saves multiplying by it. The fifth tap, 3.9e-7, is shared out among these so that the wave
/// speed stays what it was and the sum is exactly `TAP_SUM`.
const TAPS: [f32; REACH] = [
    13_778_776.0 / 1024.0,
    1_441_426.0 / 1024.0,
    56_770.0 / 1024.0,
];
const TAP_SUM: f32 = 16_384.0;
const SCALE: f32 = 1.0 / (TAP_SUM * TAP_SUM);

/// The last rows that were filtered along x, for each strip.
type Window<S> = [[f32x16<S>; 2 * REACH + 1]; STRIPS];

/// Steps chunks in turn, each column of them from the bottom up.
pub(super) struct Sweep<S: Simd> {
    simd: S,
    window: Window<S>,
    /// Whether the window holds the rows round the top edge of the last chunk.
    at_top: bool,
}

impl<S: Simd> Sweep<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let window = [[Lanes::ZERO.load(simd); 2 * REACH + 1]; STRIPS];
        Sweep {
            simd,
            window,
            at_top: false,
        }
    }

    /// `around` holds the `ahead` planes of the chunk and its neighbours, row by row. If the one
    /// below is awake, it must have been the last that this sweep stepped, if any was.
    #[inline(always)]
    pub(super) fn step(&mut self, chunk: &mut Own, around: &[&Plane; 9]) {
        self.at_top &= chunk.around[BELOW] != ASLEEP;
        let (height, next) = (&mut *chunk.height, &mut *chunk.next_ahead);
        match &chunk.bed {
            Bed::Open(losses) => self.climb(losses, around, height, next),
            Bed::Mixed(bed) => self.climb(&**bed, around, height, next),
        }
    }

    #[inline(always)]
    fn climb(
        &mut self,
        bed: &impl Shape,
        around: &[&Plane; 9],
        height: &mut Plane,
        next: &mut Plane,
    ) {
        let (simd, mut window) = (self.simd, self.window);
        let (first, end) = bed.wet_rows();
        if !(self.at_top && first == 0) {
            for row in first..first + 2 * REACH {
                take_in_row(simd, bed, around, row, &mut window);
            }
        }
        for y in first..end {
            take_in_row(simd, bed, around, y + 2 * REACH, &mut window);
            for (strip, column) in window.iter().enumerate() {
                let x = strip * LANES;
                let losses = bed.losses(simd, y + REACH, x);
                let lost = losses.of_height * height[y].load(simd, x)
                    + losses.of_ahead * around[CENTRE][y].load(simd, x);
                let smoothed = bed.where_wet(filter(*column), y + REACH, x);
                height[y].store(x, smoothed * SCALE);
                next[y].store(x, smoothed * (2.0 * SCALE) - lost);
            }
        }
        (self.window, self.at_top) = (window, end == SIDE);
    }
}

/// What the sweep asks of a bed. Rows count from `REACH` below the chunk.
trait Shape {
    /// The chunk's own rows that hold water.
    fn wet_rows(&self) -> (usize, usize);
    fn where_wet<S: Simd>(&self, value: f32x16<S>, row: usize, x: usize) -> f32x16<S>;
    fn losses<S: Simd>(&self, simd: S, row: usize, x: usize) -> Losses<f32x16<S>>;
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
    fn where_wet<S: Simd>(&self, value: f32x16<S>, row: usize, x: usize) -> f32x16<S> {
        value * self.band(row).wet.load(value.simd, x)
    }

    #[inline(always)]
    fn losses<S: Simd>(&self, simd: S, row: usize, x: usize) -> Losses<f32x16<S>> {
        let losses = &self.band(row).losses;
        Losses {
            of_height: losses.of_height.load(simd, x),
            of_ahead: losses.of_ahead.load(simd, x),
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
    window: &mut Window<S>,
) {
    let from_below = row + SIDE - REACH;
    let (planes, y) = (&around[from_below / SIDE * 3..], from_below % SIDE);
    let (left, own, right) = (
        planes[0][y].load(simd, LANES),
        &planes[1][y],
        planes[2][y].load(simd, 0),
    );
    let (low, high) = (own.load(simd, 0), own.load(simd, LANES));
    let smoothed = [
        filter([
            left.slide::<13>(low),
            left.slide::<14>(low),
            left.slide::<15>(low),
            low,
            own.load(simd, 1),
            own.load(simd, 2),
            own.load(simd, 3),
        ]),
        filter([
            own.load(simd, LANES - 3),
            own.load(simd, LANES - 2),
            own.load(simd, LANES - 1),
            high,
            high.slide::<1>(right),
            high.slide::<2>(right),
            high.slide::<3>(right),
        ]),
    ];
    for (strip, column) in window.iter_mut().enumerate() {
        let [_, a, b, c, d, e, f] = *column;
        *column = [
            a,
            b,
            c,
            d,
            e,
            f,
            bed.where_wet(smoothed[strip], row, strip * LANES),
        ];
    }
}

#[inline(always)]
fn filter<S: Simd>([a, b, c, centre, e, f, g]: [f32x16<S>; 2 * REACH + 1]) -> f32x16<S> {
    (centre * TAPS[0] + (c + e) * TAPS[1]) + ((b + f) * TAPS[2] + (a + g))
}
