//! The two kinds of bed as the step reads them, so that it is compiled once for each.

use fearless_simd::prelude::*;

use super::bed::{Band, Losses, MixedBed};
use crate::simd::Vector;

pub(super) trait Shape {
    fn row(&self, felt_row: usize) -> &impl RowShape;
}

pub(super) trait RowShape {
    fn where_wet<S: Simd>(&self, value: Vector<S>, x: usize) -> Vector<S>;
    fn losses<S: Simd>(&self, simd: S, x: usize) -> Losses<Vector<S>>;
}

impl Shape for Losses<f32> {
    #[inline(always)]
    fn row(&self, _: usize) -> &impl RowShape {
        self
    }
}

impl RowShape for Losses<f32> {
    #[inline(always)]
    fn where_wet<S: Simd>(&self, value: Vector<S>, _: usize) -> Vector<S> {
        value
    }

    #[inline(always)]
    fn losses<S: Simd>(&self, simd: S, _: usize) -> Losses<Vector<S>> {
        Losses {
            of_double_height: Vector::<S>::splat(simd, self.of_double_height),
            of_ahead: Vector::<S>::splat(simd, self.of_ahead),
        }
    }
}

impl Shape for MixedBed {
    #[inline(always)]
    fn row(&self, row: usize) -> &impl RowShape {
        self.band(row)
    }
}

impl RowShape for Band {
    #[inline(always)]
    fn where_wet<S: Simd>(&self, value: Vector<S>, x: usize) -> Vector<S> {
        value * self.wet.load(value.token(), x)
    }

    #[inline(always)]
    fn losses<S: Simd>(&self, simd: S, x: usize) -> Losses<Vector<S>> {
        Losses {
            of_double_height: self.losses.of_double_height.load(simd, x),
            of_ahead: self.losses.of_ahead.load(simd, x),
        }
    }
}
