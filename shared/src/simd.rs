//! What the water and rope kernels share. They use only operations that IEEE 754 rounds exactly,
//! in an order that no register width changes, so every instruction set gives the same bits.

use fearless_simd::prelude::*;

/// The lanes of the widest register.
pub(crate) const LANES: usize = 16;

/// As many numbers as fill one of the running processor's registers. Any more would spill.
pub(crate) type Vector<S> = <S as Simd>::f32s;

/// One cache line of numbers.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Lanes(pub(crate) [f32; LANES]);

impl Lanes {
    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S, lane: usize) -> Vector<S> {
        Vector::<S>::from_slice(simd, &self.0[lane..lane + Vector::<S>::LEN])
    }

    #[inline(always)]
    pub(crate) fn store<S: Simd>(&mut self, lane: usize, vector: Vector<S>) {
        vector.store_slice(&mut self.0[lane..lane + Vector::<S>::LEN]);
    }
}

/// The vectors that begin three, two and one lanes before `own`, which follows `before`.
#[inline(always)]
pub(crate) fn leading<S: Simd>(before: Vector<S>, own: Vector<S>) -> [Vector<S>; 3] {
    match Vector::<S>::LEN {
        4 => [
            before.slide::<1>(own),
            before.slide::<2>(own),
            before.slide::<3>(own),
        ],
        8 => [
            before.slide::<5>(own),
            before.slide::<6>(own),
            before.slide::<7>(own),
        ],
        16 => [
            before.slide::<13>(own),
            before.slide::<14>(own),
            before.slide::<15>(own),
        ],
        _ => unreachable!("no register is of another width"),
    }
}

/// Where a prefetch puts its line.
#[derive(Clone, Copy)]
pub(crate) enum Cache {
    First,
    /// It can wait for many more lines at once, so it suits those that come from main memory.
    Second,
}

/// Asks for a cache line that will be needed soon. Other processors go without the hint.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(crate) fn prefetch<S: Simd, T>(simd: S, cache: Cache, place: &T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = simd.level().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T0, _MM_HINT_T1, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn hint(sse2: Sse2, cache: Cache, place: *const i8) {
                match cache {
                    Cache::First => _mm_prefetch::<_MM_HINT_T0>(place),
                    Cache::Second => _mm_prefetch::<_MM_HINT_T1>(place),
                }
            }
        );
        hint(sse2, cache, std::ptr::from_ref(place).cast());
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
