//! What the water and rope kernels share. They use only operations that IEEE 754 rounds exactly,
//! in an order that no register width changes, so every instruction set gives the same bits.

use fearless_simd::{f32x16, prelude::*};

pub(crate) const LANES: usize = 16;

/// The numbers of one vector, on a cache line of their own.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Lanes(pub(crate) [f32; LANES]);

impl Lanes {
    pub(crate) const ZERO: Lanes = Lanes([0.0; LANES]);

    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub(crate) fn store<S: Simd>(&mut self, vector: f32x16<S>) {
        vector.store_array(&mut self.0);
    }
}

/// Asks for a cache line that will be needed soon. Other processors go without the hint.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(crate) fn prefetch<S: Simd>(simd: S, cell: &f32) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = simd.level().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn hint(sse2: Sse2, cell: &f32) {
                _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(cell).cast());
            }
        );
        hint(sse2, cell);
    }
}

/// Every instruction set that this processor can run.
#[cfg(test)]
pub(crate) fn levels() -> Vec<fearless_simd::Level> {
    use fearless_simd::Level;
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let between = [
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let between: [Option<Level>; 0] = [];
    let mut levels = vec![Level::baseline(), best];
    levels.extend(between.into_iter().flatten());
    levels
}
