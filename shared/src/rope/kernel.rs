//! One tick of a rope's springs, gravity and friction.

use bevy::math::Vec2;
use fearless_simd::prelude::*;

use super::chain::{Block, Chain};
use super::posts::Contacts;
use super::spec::{RopeSpec, SUB_STEP_SECONDS, SUB_STEPS};
use crate::simd::{LANES, Lanes, Vector, leading};

/// A spring shorter than this many metres has no direction to speak of.
const SHORTEST: f32 = 1e-6;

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
                integrate(simd, block, strip * width, &mut before, spec);
            }
        }
        on_first += chain.pull(0).truncate();
        on_last -= chain.pull(last_spring).truncate();
        contacts.resolve(chain);
    }
    [on_first / SUB_STEPS as f32, on_last / SUB_STEPS as f32]
}

/// Finds each spring's length, and leaves its span where its pull will be.
#[inline(always)]
fn measure_springs<S: Simd>(simd: S, blocks: &mut [Block], index: usize, lane: usize) {
    let next = next_block(blocks, index);
    let [x, y, z] = differences(simd, &blocks[index].position, &blocks[next].position, lane);
    let block = &mut blocks[index];
    block
        .length
        .store::<S>(lane, (x * x + y * y + z * z).sqrt().max(SHORTEST));
    for (span, along) in block.pull.iter_mut().zip([x, y, z]) {
        span.store::<S>(lane, along);
    }
}

#[inline(always)]
fn tense_springs<S: Simd>(
    simd: S,
    blocks: &mut [Block],
    index: usize,
    lane: usize,
    spec: &RopeSpec,
) {
    let next = next_block(blocks, index);
    let parting = differences(simd, &blocks[index].velocity, &blocks[next].velocity, lane);
    let block = &mut blocks[index];
    let length = block.length.load(simd, lane);
    let tension = (length - block.rest.load(simd, lane)) * block.stiffness.load(simd, lane);
    let along = tension.max(-spec.max_push) / length;
    let friction = block.friction.load(simd, lane);
    for (pull, parting) in block.pull.iter_mut().zip(parting) {
        pull.store::<S>(lane, pull.load(simd, lane) * along + parting * friction);
    }
}

/// The last block's last spring is never real, so any block will do for its far end.
#[inline(always)]
fn next_block(blocks: &[Block], index: usize) -> usize {
    (index + 1).min(blocks.len() - 1)
}

#[inline(always)]
fn differences<S: Simd>(
    simd: S,
    own: &[Lanes; 3],
    next: &[Lanes; 3],
    lane: usize,
) -> [Vector<S>; 3] {
    let mut differences = [Vector::<S>::splat(simd, 0.0); 3];
    for axis in 0..3 {
        let here = own[axis].load(simd, lane);
        let further = if lane + Vector::<S>::LEN < LANES {
            own[axis].load(simd, lane + 1)
        } else {
            here.slide::<1>(next[axis].load(simd, 0))
        };
        differences[axis] = further - here;
    }
    differences
}

/// `before` holds the pulls of the last strip, and is left with those of this one.
#[inline(always)]
fn integrate<S: Simd>(
    simd: S,
    block: &mut Block,
    lane: usize,
    before: &mut [Vector<S>; 3],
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

    let zero = Vector::<S>::splat(simd, 0.0);
    let (loose, response) = (
        block.loose.load(simd, lane),
        block.response.load(simd, lane),
    );
    let height = block.position[2].load(simd, lane);
    let rising = block.velocity[2].load(simd, lane);
    let sunk = height.simd_lt(0.0);

    // The share of its velocity that a point loses is worked out while its springs are on their way.
    let yielding = loose * response;
    let air = yielding * spec.air_friction;
    let grip = sunk.select(block.grip.load(simd, lane) * yielding, zero);
    for (axis, pull) in [springs[0], springs[1]].into_iter().enumerate() {
        let velocity = block.velocity[axis].load(simd, lane);
        let lost = velocity * (air + grip) - block.current[axis].load(simd, lane) * grip;
        advance(simd, block, axis, lane, velocity - lost + pull * response);
    }

    let floor = sunk.select(
        height * spec.repulsion + rising.min(0.0) * spec.absorption,
        zero,
    );
    let up = springs[2] - spec.mass * spec.gravity - floor;
    advance(simd, block, 2, lane, rising - rising * air + up * yielding);
}

#[inline(always)]
fn advance<S: Simd>(simd: S, block: &mut Block, axis: usize, lane: usize, velocity: Vector<S>) {
    let position = block.position[axis].load(simd, lane);
    block.velocity[axis].store::<S>(lane, velocity);
    block.position[axis].store::<S>(lane, position + velocity * SUB_STEP_SECONDS);
}
