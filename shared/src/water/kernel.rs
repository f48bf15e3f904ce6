//! One step of one chunk.
//!
//! With `u = h + w`, the spring and the four rounds of exchange come down to `h' = F(u)` and
//! `u' = 2h' - (1 + k - m)h - mu`, where `F` is a separable filter. A chunk is filtered along x into
//! a scratch plane that stays in the first cache. Then each strip of it, one register wide, is
//! climbed with the filter along y in registers. No sum crosses lanes, so their number changes no bit.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::bed::Filling;
use super::chunk::{ASLEEP, BELOW, FELT_ROWS, LINE, Plane, REACH, Row, SIDE, Turn};
use super::shape::{RowShape, Shape};
use crate::simd::{Cache, Vector, leading, prefetch};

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

/// The `ahead` planes of a chunk and its neighbours, row by row from the bottom left.
pub(super) type Neighbours<'a> = [[&'a Plane; 3]; 3];
/// What the rows read so far add to the filter along y, for the next rows to be finished.
type Sums<S> = [Vector<S>; 2 * REACH];

/// Steps chunks in turn, each column of them from the bottom up. It is aligned as their planes are.
#[repr(C, align(4096))]
pub(super) struct Sweep {
    /// The rows that the chunk feels, filtered along x.
    across: [Row; FELT_ROWS],
    /// The sums of every strip, as the last chunk left them.
    sums: [Row; 2 * REACH],
    /// Whether that chunk was climbed to its top edge.
    at_top: bool,
}

impl Sweep {
    pub(super) fn new() -> Sweep {
        Sweep {
            across: [Row::default(); FELT_ROWS],
            sums: Default::default(),
            at_top: false,
        }
    }

    /// If the chunk below is awake, it must have been the last that this sweep stepped, if any was.
    #[inline(always)]
    pub(super) fn step<S: Simd>(&mut self, simd: S, chunk: &mut Turn, around: &Neighbours) {
        let bed = &chunk.own.bed;
        let (wet, rows) = (bed.felt_rows.clone(), bed.own_rows());
        let carries_on = self.at_top && chunk.own.around[BELOW] != ASLEEP && rows.start == 0;
        self.at_top = rows.end == SIDE;
        let first = if carries_on { 2 * REACH } else { rows.start };
        for dry in (first..wet.start).chain(wet.end..rows.end + 2 * REACH) {
            self.across[dry] = Row::default();
        }
        let wet = wet.start.max(first)..wet.end;
        let written = [&mut *chunk.double_height, &mut *chunk.next_ahead];
        match &bed.filling {
            &Filling::Even(losses) => {
                self.filter_rows(simd, &losses, wet, around, &written);
                self.climb(simd, &losses, first, rows, around, written);
            }
            Filling::Mixed(bed) => {
                self.filter_rows(simd, &**bed, wet, around, &written);
                self.climb(simd, &**bed, first, rows, around, written);
            }
        }
    }

    #[inline(always)]
    fn filter_rows<S: Simd>(
        &mut self,
        simd: S,
        bed: &impl Shape,
        felt: Range<usize>,
        around: &Neighbours,
        written: &[&mut Plane; 2],
    ) {
        let [below, beside, above] = *around;
        let within = |start: usize, length| {
            felt.start.saturating_sub(start)..felt.end.saturating_sub(start).min(length)
        };
        for row in within(0, REACH) {
            filter_along_x(
                simd,
                below,
                row + SIDE - REACH,
                bed.row(row),
                &mut self.across[row],
            );
        }
        for y in within(REACH, SIDE) {
            let row = y + REACH;
            filter_along_x(simd, beside, y, bed.row(row), &mut self.across[row]);
            for plane in written {
                plane[y].prefetch(simd, Cache::First);
            }
        }
        for y in within(REACH + SIDE, REACH) {
            let row = y + REACH + SIDE;
            filter_along_x(simd, above, y, bed.row(row), &mut self.across[row]);
        }
    }

    /// Steps `rows`. The sums lack the felt rows from `first` on.
    #[inline(always)]
    fn climb<S: Simd>(
        &mut self,
        simd: S,
        bed: &impl Shape,
        first: usize,
        rows: Range<usize>,
        around: &Neighbours,
        [double_height, next_ahead]: [&mut Plane; 2],
    ) {
        let [_, [_, ahead, _], [above_left, above, above_right]] = *around;
        let next_needs = [
            (above, 0),
            (above, LINE),
            (above_right, 0),
            (above_left, LINE),
        ];
        for strip in 0..SIDE / Vector::<S>::LEN {
            let x = strip * Vector::<S>::LEN;
            let mut sums: Sums<S> = [Vector::<S>::splat(simd, 0.0); 2 * REACH];
            for (sum, row) in sums.iter_mut().zip(&self.sums) {
                *sum = row.load(simd, x);
            }
            for row in &self.across[first..rows.start + 2 * REACH] {
                filter_along_y::<S>(&mut sums, row.load(simd, x));
            }
            let (coming, line) = next_needs[strip % next_needs.len()];
            for y in rows.clone() {
                prefetch(simd, Cache::First, &coming[y].0[line]);
                let across = self.across[y + 2 * REACH].load(simd, x);
                let smoothed = filter_along_y::<S>(&mut sums, across);
                let shape = bed.row(y + REACH);
                let doubled = shape.where_wet::<S>(smoothed * (2.0 * SCALE), x);
                let losses = shape.losses(simd, x);
                let lost = losses.of_double_height * double_height[y].load(simd, x)
                    + losses.of_ahead * ahead[y].load(simd, x);
                double_height[y].store::<S>(x, doubled);
                next_ahead[y].store::<S>(x, doubled - lost);
            }
            for (sum, row) in sums.into_iter().zip(&mut self.sums) {
                row.store::<S>(x, sum);
            }
        }
    }
}

/// Land is blanked here as well as after the filter along y, or waves would pass between shores
/// that touch only at a corner.
#[inline(always)]
fn filter_along_x<S: Simd>(
    simd: S,
    [left, own, right]: [&Plane; 3],
    y: usize,
    shape: &impl RowShape,
    filtered: &mut Row,
) {
    let (lanes, row) = (Vector::<S>::LEN, &own[y]);
    for strip in 0..SIDE / lanes {
        let x = strip * lanes;
        let centre = row.load(simd, x);
        let [a, b, c] = if x == 0 {
            leading::<S>(left[y].load(simd, SIDE - lanes), centre)
        } else {
            [
                row.load(simd, x - 3),
                row.load(simd, x - 2),
                row.load(simd, x - 1),
            ]
        };
        let [e, f, g] = if x + lanes == SIDE {
            let after = right[y].load(simd, 0);
            [
                centre.slide::<1>(after),
                centre.slide::<2>(after),
                centre.slide::<3>(after),
            ]
        } else {
            [
                row.load(simd, x + 1),
                row.load(simd, x + 2),
                row.load(simd, x + 3),
            ]
        };
        let smoothed = (centre * TAPS[0] + (c + e) * TAPS[1]) + ((b + f) * TAPS[2] + (a + g));
        filtered.store::<S>(x, shape.where_wet::<S>(smoothed, x));
    }
}

/// Adds a row to the sums, and returns the one that it completes. Each sum moves down a place by
/// being added to, so no register is copied.
#[inline(always)]
fn filter_along_y<S: Simd>(sums: &mut Sums<S>, row: Vector<S>) -> Vector<S> {
    let [complete, a, b, c, d, e] = *sums;
    let (own, near, far) = (row * TAPS[0], row * TAPS[1], row * TAPS[2]);
    *sums = [a + far, b + near, c + own, d + near, e + far, row];
    complete + row
}
