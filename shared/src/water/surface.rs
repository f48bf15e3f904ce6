//! All the awake chunks, and the step that takes them forward together.

use std::collections::BTreeMap;

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

use super::bed::Filling;
use super::chunk::{ASLEEP, CALM_PLANE, Chunk, ITSELF, Key, Plane, RIGHT, Turn};
use super::kernel::Sweep;
use super::sleep;
use crate::simd::{Cache, prefetch};

/// Chunks in one thread's share of a step: about 50 µs of work, well above the cost of handing
/// it over.
pub(super) const BATCH: usize = 128;
/// About as many chunks as the second cache keeps from one step to the next.
const CACHED: usize = 100;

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
fn advance_batch<S: Simd>(simd: S, mut batch: &mut [Turn], planes: &[&Plane], survey: bool) {
    let mut sweep = Sweep::new();
    while let Some(chunk) = batch.split_off_first_mut() {
        if let Some(next) = batch.first().filter(|_| planes.len() > CACHED) {
            send_for(simd, next, planes);
        }
        let mut around = [[&CALM_PLANE; 3]; 3];
        for (plane, &index) in around.as_flattened_mut().iter_mut().zip(&chunk.own.around) {
            *plane = plane_at(planes, index);
        }
        sweep.step(simd, chunk, &around);
        sleep::fade(chunk);
        if survey {
            sleep::survey(simd, chunk);
        }
    }
}

/// That of the chunk at `place` among the awake ones, or a calm one if it sleeps.
#[inline(always)]
fn plane_at<'a>(planes: &[&'a Plane], place: u32) -> &'a Plane {
    planes.get(place as usize).unwrap_or(&&CALM_PLANE)
}

/// Prefetches what a chunk's step needs and earlier steps have not touched. The processor cannot
/// guess it, since chunks lie anywhere in memory.
#[inline(always)]
fn send_for<S: Simd>(simd: S, chunk: &Turn, planes: &[&Plane]) {
    if let Filling::Mixed(bed) = &chunk.own.bed.filling {
        bed.prefetch(simd);
    }
    let ahead = plane_at(planes, chunk.own.around[ITSELF]);
    let right = plane_at(planes, chunk.own.around[RIGHT]);
    for y in chunk.own.bed.own_rows() {
        prefetch(simd, Cache::Second, &right[y]);
        for plane in [ahead, chunk.double_height, chunk.next_ahead] {
            plane[y].prefetch(simd, Cache::Second);
        }
    }
}
