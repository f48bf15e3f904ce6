//! Which chunks are awake: those with waves in them, and those that a wave is about to reach.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;

use fearless_simd::{f32x8, prelude::*};

use super::bed::{Bed, DammedBasin};
use super::chunk::{Chunk, Key, Own, Row, SIDE, Turn};
use super::{STEPS_PER_RADIAN, Surface};
use crate::simd::Vector;

/// Steps between surveys. Nothing measurable crosses `MARGIN` in that time.
pub(super) const SURVEY_INTERVAL: u64 = 8;
/// Waves within this many cells of a neighbour wake it.
const MARGIN: usize = 8;

/// For this many steps after a splash its waves are followed down to `FAINT`, so that a ring is
/// exact for as long as it matters. Afterwards they are followed only down to `CALM`.
const FRESH_STEPS: u64 = 160;
const FAINT: f32 = 1e-6;
/// Waves lower than this bend the picture of the bed by about a tenth of a texel.
const CALM: f32 = 0.12;
/// Thrifty water follows waves down to `CALM` for all their life, and those of a rough splash only
/// down to this, which is half the height that stirs a pad.
const SLIGHT: f32 = 0.5;
/// Marks the chunks that only rough splashes have stirred.
const NEVER_FRESH: u64 = 0;
/// Anything smaller is zeroed before it can decay into the slow denormal floats.
const NOTHING: f32 = 1e-12;

/// A calm chunk keeps this share of its motion in each step, for this many surveys, before it is
/// freed. Zeroing it at once would leave a ledge along its edge.
const FADE: f32 = 0.92;
const FADING_SURVEYS: u8 = 3;

/// How closely new waves are followed.
#[derive(Clone, Copy)]
pub(super) enum Detail {
    Fine,
    /// Only for as long as they can push things.
    Rough,
}

/// Stills a calm chunk a little, after its step.
#[inline(always)]
pub(super) fn fade(chunk: &mut Turn) {
    if chunk.own.calm_surveys > 0 {
        for row in chunk
            .double_height
            .iter_mut()
            .chain(chunk.next_ahead.iter_mut())
        {
            row.0.iter_mut().for_each(|cell| *cell *= FADE);
        }
    }
}

/// Measures the waves that a chunk has just been stepped to.
#[inline(always)]
pub(super) fn survey<S: Simd>(simd: S, chunk: &mut Turn) {
    let [zero, one] = [Vector::<S>::splat(simd, 0.0), Vector::<S>::splat(simd, 1.0)];
    let mut peaks = [Row::default(); SIDE / MARGIN];
    for (band, peaks) in peaks.iter_mut().enumerate() {
        for strip in 0..SIDE / Vector::<S>::LEN {
            let (x, mut peak) = (strip * Vector::<S>::LEN, zero);
            for y in band * MARGIN..(band + 1) * MARGIN {
                let doubled = chunk.double_height[y].load(simd, x);
                let height = doubled * 0.5;
                let ahead = chunk.next_ahead[y].load(simd, x);
                let size = height.abs().max((ahead - height).abs() * STEPS_PER_RADIAN);
                // Selecting the cells themselves compiles to masked stores, which are slow on AMD.
                let kept = size.simd_lt(NOTHING).select(zero, one);
                chunk.double_height[y].store::<S>(x, doubled * kept);
                chunk.next_ahead[y].store::<S>(x, ahead * kept);
                peak = peak.max(size);
            }
            peaks.store::<S>(x, peak);
        }
    }
    let mut swell = [0.0_f32; 9];
    for (band, peaks) in peaks.iter().enumerate() {
        for (column, peaks) in peaks.0.as_chunks::<MARGIN>().0.iter().enumerate() {
            let peak = f32x8::load_array_ref(simd, peaks).reduce_max();
            for y in near(band) {
                for x in near(column) {
                    swell[3 * y + x] = swell[3 * y + x].max(peak);
                }
            }
        }
    }
    chunk.own.swell = swell;
}

/// Of three chunks in a line, those that the middle one's nth `MARGIN` of cells is in or next to.
#[inline(always)]
fn near(nth: usize) -> Range<usize> {
    usize::from(nth > 0)..2 + usize::from(nth == SIDE / MARGIN - 1)
}

impl Surface {
    /// The step until which waves that are made now are followed closely.
    pub(super) fn fresh_until(&self, detail: Detail) -> u64 {
        match detail {
            Detail::Fine => self.steps + FRESH_STEPS,
            Detail::Rough => NEVER_FRESH,
        }
    }

    /// The chunk at `key`, awake and fresh until that step at least, unless it is all land.
    pub(super) fn wake(
        &mut self,
        key: Key,
        fresh_until: u64,
        ground: &DammedBasin,
    ) -> Option<&mut Chunk> {
        let chunk = match self.chunks.entry(key) {
            Entry::Occupied(awake) => awake.into_mut(),
            Entry::Vacant(asleep) => {
                let bed = Bed::under(key.cells().min, ground)?;
                self.linked = false;
                asleep.insert(Chunk::calm(bed))
            }
        };
        chunk.own.fresh_until = chunk.own.fresh_until.max(fresh_until);
        chunk.own.calm_surveys = 0;
        Some(chunk)
    }

    pub(super) fn keep(&mut self, mut keep: impl FnMut(Key, &mut Own) -> bool) {
        let before = self.chunks.len();
        self.chunks.retain(|&key, chunk| keep(key, &mut chunk.own));
        self.linked &= self.chunks.len() == before;
    }

    /// Acts on a survey.
    pub(super) fn wake_and_sleep(&mut self, ground: &DammedBasin) {
        let mut needed = vec![false; self.chunks.len()];
        let mut reached = BTreeMap::new();
        for (key, Chunk { own, .. }) in &mut self.chunks {
            let least = match self.is_thrifty {
                false if self.steps < own.fresh_until => FAINT,
                true if own.fresh_until == NEVER_FRESH => SLIGHT,
                _ => CALM,
            };
            for index in 0..9 {
                if own.land[index] || own.swell[index] < least {
                    continue;
                }
                if let Some(needed) = needed.get_mut(own.around[index] as usize) {
                    *needed = true;
                } else if Bed::under(key.around(index).cells().min, ground).is_none() {
                    own.land[index] = true;
                } else {
                    let fresh_until = reached.entry(key.around(index)).or_insert(0);
                    *fresh_until = own.fresh_until.max(*fresh_until);
                }
            }
        }
        let mut needed = needed.into_iter();
        self.keep(|_, own| {
            own.calm_surveys = if needed.next() == Some(true) {
                0
            } else {
                own.calm_surveys + 1
            };
            own.calm_surveys <= FADING_SURVEYS
        });
        for (key, fresh_until) in reached {
            self.wake(key, fresh_until, ground);
        }
    }
}
