//! All the awake chunks, and the step that takes them forward together.

use std::collections::BTreeMap;

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

use super::chunk::{ASLEEP, CALM_PLANE, Chunk, Key, Plane, Turn};
use super::kernel::Sweep;
use super::sleep;

/// Chunks in one thread's share of a step: about 50 µs of work, well above the cost of handing
/// it over.
pub(super) const BATCH: usize = 128;

#[derive(Clone, Default)]
pub(super) struct Surface {
    pub chunks: BTreeMap<Key, Chunk>,
    /// Whether every chunk's `around` is up to date.
    pub linked: bool,
    pub steps: u64,
    /// Whether young waves are followed only as far as old ones are.
    pub is_thrifty: bool,
}

impl Surface {
    /// Chunks read only the old state of their neighbours, so their order makes no difference.
    pub(super) fn advance(&mut self, level: Level, parallel: bool, survey: bool) {
        if !self.linked {
            self.link();
        }
        let (planes, mut chunks): (Vec<&Plane>, Vec<Turn>) =
            self.chunks.values_mut().map(Chunk::turn).unzip();
        let advance = |batch: &mut [Turn]| {
            dispatch!(level, simd => advance_batch(simd, batch, &planes, survey));
        };
        if parallel && chunks.len() >= 2 * BATCH && rayon::current_num_threads() > 1 {
            chunks.par_chunks_mut(BATCH).for_each(advance);
        } else {
            advance(&mut chunks);
        }
    }

    /// Finds every chunk's neighbours. The keys are sorted, so each search only moves forward.
    fn link(&mut self) {
        let keys: Vec<Key> = self.chunks.keys().copied().collect();
        let mut cursors = [0; 9];
        for (key, chunk) in &mut self.chunks {
            for (index, cursor) in cursors.iter_mut().enumerate() {
                let wanted = key.around(index);
                while keys.get(*cursor).is_some_and(|&key| key < wanted) {
                    *cursor += 1;
                }
                let awake = keys.get(*cursor) == Some(&wanted);
                chunk.own.around[index] = if awake { *cursor as u32 } else { ASLEEP };
            }
        }
        self.linked = true;
    }
}

#[inline(always)]
fn advance_batch<S: Simd>(simd: S, batch: &mut [Turn], planes: &[&Plane], survey: bool) {
    let mut sweep = Sweep::new();
    for chunk in batch {
        let mut around = [[&CALM_PLANE; 3]; 3];
        for (plane, &index) in around.as_flattened_mut().iter_mut().zip(&chunk.own.around) {
            *plane = planes.get(index as usize).unwrap_or(plane);
        }
        sweep.step(simd, chunk, &around);
        sleep::fade(chunk);
        if survey {
            sleep::survey(simd, chunk);
        }
    }
}
