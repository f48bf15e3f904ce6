//! One tick of a rope's sub-steps. A short rope that touches no post stays in registers for the
//! whole tick. Any other goes through memory, with the same operations and so the same bits.

use bevy::math::Vec2;
use fearless_simd::prelude::*;

use super::chain::{Block, Chain};
use super::forces::{Axes, Strip, length, moved, pull};
use super::posts::Contacts;
use super::spec::{RopeSpec, SUB_STEPS};
use crate::simd::{LANES, Lanes, Vector, leading};

/// Returns the mean force of the springs on the first point and on the last.
#[inline(always)]
pub(super) fn tick<S: Simd>(
    simd: S,
    chain: &mut Chain,
    spec: &RopeSpec,
    contacts: &mut Contacts,
) -> [Vec2; 2] {
    // A copy, which the compiler can tell that no store changes.
    let spec = &{ *spec };
    let is_free = const { Vector::<S>::LEN == LANES } && contacts.is_empty();
    let sums = match chain.blocks.len() {
        1 if is_free => in_registers::<S, 1>(simd, chain, spec),
        2 if is_free => in_registers::<S, 2>(simd, chain, spec),
        3 if is_free => in_registers::<S, 3>(simd, chain, spec),
        4 if is_free => in_registers::<S, 4>(simd, chain, spec),
        5 if is_free => in_registers::<S, 5>(simd, chain, spec),
        _ => in_memory(simd, chain, spec, contacts),
    };
    sums.map(|sum| sum / SUB_STEPS as f32)
}

/// For a rope of `N` blocks, where a register holds a block.
#[inline(always)]
fn in_registers<S: Simd, const N: usize>(simd: S, chain: &mut Chain, spec: &RopeSpec) -> [Vec2; 2] {
    let last_spring = chain.last() - 1;
    let blocks = &mut chain.blocks[..N];
    let nothing = [Vector::<S>::splat(simd, 0.0); 3];
    let (mut positions, mut velocities) = ([nothing; N], [nothing; N]);
    for (index, block) in blocks.iter().enumerate() {
        positions[index] = load(simd, &block.position, 0);
        velocities[index] = load(simd, &block.velocity, 0);
    }
    let (mut on_first, mut on_last) = (nothing, nothing);
    for _ in 0..SUB_STEPS {
        let strip = |index: usize| Strip {
            simd,
            spec,
            block: &blocks[index],
            lane: 0,
        };
        // Work that does not depend on the square roots and divisions is done while they run.
        let (mut pulls, mut lengths) = ([nothing; N], [nothing[0]; N]);
        for index in 0..N {
            pulls[index] = to_next::<S>(positions[index], positions[(index + 1).min(N - 1)]);
            lengths[index] = length::<S>(pulls[index]);
        }
        let mut dampings = [nothing; N];
        let mut coastings = [strip(0).coast(positions[0][2], velocities[0]); N];
        for index in 0..N {
            let parting = to_next::<S>(velocities[index], velocities[(index + 1).min(N - 1)]);
            dampings[index] = strip(index).damping(parting);
        }
        let mut tautness = lengths;
        for index in 0..N {
            tautness[index] = strip(index).tautness(lengths[index]);
        }
        for index in 0..N {
            coastings[index] = strip(index).coast(positions[index][2], velocities[index]);
        }
        for index in 0..N {
            pulls[index] = pull::<S>(pulls[index], tautness[index], dampings[index]);
        }
        let mut before = nothing;
        for index in 0..N {
            let mut springs = pulls[index];
            for axis in 0..3 {
                springs[axis] -= leading::<S>(before[axis], springs[axis])[2];
            }
            before = pulls[index];
            velocities[index] = strip(index).accelerate(coastings[index], springs);
            positions[index] = moved::<S>(positions[index], velocities[index]);
        }
        // The last point may be alone in its block.
        let last = match last_spring / LANES + 1 == N {
            true => pulls[N - 1],
            false => pulls[N.saturating_sub(2)],
        };
        for axis in 0..2 {
            on_first[axis] += pulls[0][axis];
            on_last[axis] -= last[axis];
        }
    }
    for (index, block) in blocks.iter_mut().enumerate() {
        store::<S>(&mut block.position, 0, positions[index]);
        store::<S>(&mut block.velocity, 0, velocities[index]);
    }
    [(on_first, 0), (on_last, last_spring % LANES)]
        .map(|([x, y, _], lane)| Vec2::new(x.as_slice()[lane], y.as_slice()[lane]))
}

/// From each point of a block to the one after it.
#[inline(always)]
fn to_next<S: Simd>(own: Axes<S>, mut next: Axes<S>) -> Axes<S> {
    for axis in 0..3 {
        next[axis] = own[axis].slide::<1>(next[axis]) - own[axis];
    }
    next
}

#[inline(always)]
fn in_memory<S: Simd>(
    simd: S,
    chain: &mut Chain,
    spec: &RopeSpec,
    contacts: &mut Contacts,
) -> [Vec2; 2] {
    let (width, last_spring) = (Vector::<S>::LEN, chain.last() - 1);
    let (mut on_first, mut on_last) = (Vec2::ZERO, Vec2::ZERO);
    for _ in 0..SUB_STEPS {
        // Short loops, since a long one would wait on each square root and division in turn.
        let blocks = &mut chain.blocks[..];
        for index in 0..blocks.len() {
            for strip in 0..LANES / width {
                measure_springs(simd, blocks, index, strip * width);
            }
        }
        for index in 0..blocks.len() {
            for strip in 0..LANES / width {
                tense_springs(simd, blocks, index, strip * width, spec);
            }
        }
        let mut before = [Vector::<S>::splat(simd, 0.0); 3];
        for block in blocks {
            for strip in 0..LANES / width {
                move_points(simd, block, strip * width, &mut before, spec);
            }
        }
        on_first += chain.pull(0).truncate();
        on_last -= chain.pull(last_spring).truncate();
        contacts.resolve(chain);
    }
    [on_first, on_last]
}

/// Finds each spring's length, and leaves its span where its pull will be.
#[inline(always)]
fn measure_springs<S: Simd>(simd: S, blocks: &mut [Block], index: usize, lane: usize) {
    let next = next_block(blocks, index);
    let span = differences(simd, &blocks[index].position, &blocks[next].position, lane);
    let block = &mut blocks[index];
    block.length.store::<S>(lane, length::<S>(span));
    store::<S>(&mut block.pull, lane, span);
}

#[inline(always)]
fn tense_springs<S: Simd>(
    simd: S,
    blocks: &mut [Block],
    index: usize,
    lane: usize,
    spec: &RopeSpec,
) {
    let (block, next) = (&blocks[index], &blocks[next_block(blocks, index)]);
    let parting = differences(simd, &block.velocity, &next.velocity, lane);
    let (span, length) = (load(simd, &block.pull, lane), block.length.load(simd, lane));
    let strip = Strip {
        simd,
        spec,
        block,
        lane,
    };
    let pull = pull::<S>(span, strip.tautness(length), strip.damping(parting));
    store::<S>(&mut blocks[index].pull, lane, pull);
}

/// The last block's last spring is never real, so any block will do for its far end.
#[inline(always)]
fn next_block(blocks: &[Block], index: usize) -> usize {
    (index + 1).min(blocks.len() - 1)
}

#[inline(always)]
fn differences<S: Simd>(simd: S, own: &[Lanes; 3], next: &[Lanes; 3], lane: usize) -> Axes<S> {
    let here = load(simd, own, lane);
    if lane + Vector::<S>::LEN == LANES {
        return to_next::<S>(here, load(simd, next, 0));
    }
    let mut further = load(simd, own, lane + 1);
    for axis in 0..3 {
        further[axis] -= here[axis];
    }
    further
}

/// `before` holds the pulls of the last strip, and is left with those of this one.
#[inline(always)]
fn move_points<S: Simd>(
    simd: S,
    block: &mut Block,
    lane: usize,
    before: &mut Axes<S>,
    spec: &RopeSpec,
) {
    let mut springs = *before;
    for axis in 0..3 {
        let pull = block.pull[axis].load(simd, lane);
        let pull_back = match lane {
            0 => leading::<S>(before[axis], pull)[2],
            _ => block.pull[axis].load(simd, lane - 1),
        };
        (springs[axis], before[axis]) = (pull - pull_back, pull);
    }
    let strip = Strip {
        simd,
        spec,
        block,
        lane,
    };
    let position = load(simd, &block.position, lane);
    let coasting = strip.coast(position[2], load(simd, &block.velocity, lane));
    let velocity = strip.accelerate(coasting, springs);
    let position = moved::<S>(position, velocity);
    store::<S>(&mut block.position, lane, position);
    store::<S>(&mut block.velocity, lane, velocity);
}

#[inline(always)]
fn load<S: Simd>(simd: S, [x, y, z]: &[Lanes; 3], lane: usize) -> Axes<S> {
    [x.load(simd, lane), y.load(simd, lane), z.load(simd, lane)]
}

#[inline(always)]
fn store<S: Simd>(axes: &mut [Lanes; 3], lane: usize, vectors: Axes<S>) {
    for axis in 0..3 {
        axes[axis].store::<S>(lane, vectors[axis]);
    }
}
