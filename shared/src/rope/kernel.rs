//! One tick of a rope's springs, gravity and friction.

use bevy::math::Vec2;
use fearless_simd::{f32x16, prelude::*};

use super::chain::{Block, Chain};
use super::posts::Contacts;
use super::spec::{RopeSpec, SUB_STEP_SECONDS, SUB_STEPS};
use crate::simd::{LANES, Lanes};

/// A spring shorter than this many metres has no direction to speak of.
const SHORTEST: f32 = 1e-6;

/// Returns the mean force of the springs on the first point and on the last.
#[inline(always)]
pub(super) fn tick<S: Simd>(
    simd: S,
    chain: &mut Chain,
    spec: &RopeSpec,
    contacts: &Contacts,
) -> [Vec2; 2] {
    let zero = Lanes::ZERO.load(simd);
    let (mut on_first, mut on_last) = ([zero; 2], [zero; 2]);
    for _ in 0..SUB_STEPS {
        let blocks = &mut chain.blocks[..];
        let (mut before, mut force) = ([zero; 3], [zero; 3]);
        for index in 0..blocks.len() {
            // The last block's last spring is never real, so any block will do for its far end.
            let next = (index + 1).min(blocks.len() - 1);
            let pull = spring_pulls(simd, &blocks[index], &blocks[next], spec);
            for axis in 0..3 {
                force[axis] = pull[axis] - before[axis].slide::<15>(pull[axis]);
            }
            before = pull;
            integrate(simd, &mut blocks[index], force, spec);
            if index == 0 {
                on_first = [on_first[0] + force[0], on_first[1] + force[1]];
            }
        }
        on_last = [on_last[0] + force[0], on_last[1] + force[1]];
        contacts.resolve(chain);
    }
    let lane = chain.last() % LANES;
    [
        Vec2::new(on_first[0][0], on_first[1][0]) / SUB_STEPS as f32,
        Vec2::new(on_last[0][lane], on_last[1][lane]) / SUB_STEPS as f32,
    ]
}

/// The force with which each point is pulled by the spring to the next.
#[inline(always)]
fn spring_pulls<S: Simd>(simd: S, block: &Block, next: &Block, spec: &RopeSpec) -> [f32x16<S>; 3] {
    let [x, y, z] = differences(simd, &block.position, &next.position);
    let [vx, vy, vz] = differences(simd, &block.velocity, &next.velocity);
    let length = (x * x + y * y + z * z).sqrt().max(SHORTEST);
    let tension = (length - block.rest.load(simd)) * block.stiffness.load(simd);
    let along = tension.max(-spec.max_push) / length;
    let friction = block.friction.load(simd);
    [
        x * along + vx * friction,
        y * along + vy * friction,
        z * along + vz * friction,
    ]
}

#[inline(always)]
fn differences<S: Simd>(simd: S, own: &[Lanes; 3], next: &[Lanes; 3]) -> [f32x16<S>; 3] {
    let mut differences = [Lanes::ZERO.load(simd); 3];
    for axis in 0..3 {
        let own = own[axis].load(simd);
        differences[axis] = own.slide::<1>(next[axis].load(simd)) - own;
    }
    differences
}

#[inline(always)]
fn integrate<S: Simd>(simd: S, block: &mut Block, springs: [f32x16<S>; 3], spec: &RopeSpec) {
    let zero = Lanes::ZERO.load(simd);
    let (loose, response) = (block.loose.load(simd), block.response.load(simd));
    let (height, rising) = (block.position[2].load(simd), block.velocity[2].load(simd));
    let sunk = height.simd_lt(0.0);

    let air = loose * spec.air_friction;
    let grip = sunk.select(block.grip.load(simd) * loose, zero);
    for (axis, pull) in [springs[0], springs[1]].into_iter().enumerate() {
        let velocity = block.velocity[axis].load(simd);
        let drag = air * velocity + grip * (velocity - block.current[axis].load(simd));
        advance(block, axis, velocity + (pull - drag) * response);
    }

    let floor = sunk.select(
        height * spec.repulsion + rising.min(0.0) * spec.absorption,
        zero,
    );
    let down = air * rising + floor + spec.mass * spec.gravity;
    advance(block, 2, rising + (springs[2] - down) * (response * loose));
}

#[inline(always)]
fn advance<S: Simd>(block: &mut Block, axis: usize, velocity: f32x16<S>) {
    let position = block.position[axis].load(velocity.simd);
    block.velocity[axis].store(velocity);
    block.position[axis].store(position + velocity * SUB_STEP_SECONDS);
}
