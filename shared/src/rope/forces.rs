//! One sub-step of a rope's springs, gravity and friction, for as many points as fill a register.

use fearless_simd::prelude::*;

use super::chain::Block;
use super::spec::{RopeSpec, SUB_STEP_SECONDS};
use crate::simd::{Lanes, Vector};

/// A spring shorter than this many metres has no direction to speak of.
const SHORTEST: f32 = 1e-6;
/// A point slower than this many metres a second stands still. Ahead of a wave, speeds would
/// otherwise dwindle to denormal numbers, on which a processor is many times slower.
const SLOWEST: f32 = 1e-12;

/// One vector for each axis.
pub(super) type Axes<S> = [Vector<S>; 3];

/// The points of `block` from `lane` on, and the springs that follow them.
#[derive(Clone, Copy)]
pub(super) struct Strip<'a, S> {
    pub simd: S,
    pub spec: &'a RopeSpec,
    pub block: &'a Block,
    pub lane: usize,
}

#[inline(always)]
pub(super) fn length<S: Simd>([x, y, z]: Axes<S>) -> Vector<S> {
    (x * x + y * y + z * z).sqrt().max(SHORTEST)
}

/// What a sub-step does to a strip's points whatever their springs do.
#[derive(Clone, Copy)]
pub(super) struct Coasting<S: Simd> {
    velocity: Axes<S>,
    /// Downwards.
    floor: Vector<S>,
}

impl<S: Simd> Strip<'_, S> {
    /// The force of each spring for each metre of its span.
    #[inline(always)]
    pub(super) fn tautness(self, length: Vector<S>) -> Vector<S> {
        let (rest, stiffness) = (
            self.load(&self.block.rest),
            self.load(&self.block.stiffness),
        );
        ((length - rest) * stiffness).max(-self.spec.max_push) / length
    }

    /// The friction in springs whose spans grow by `parting`.
    #[inline(always)]
    pub(super) fn damping(self, [x, y, z]: Axes<S>) -> Axes<S> {
        let friction = self.load(&self.block.friction);
        [x * friction, y * friction, z * friction]
    }

    #[inline(always)]
    pub(super) fn coast(self, height: Vector<S>, mut velocity: Axes<S>) -> Coasting<S> {
        let (spec, block) = (self.spec, self.block);
        let (zero, sunk) = (Vector::<S>::splat(self.simd, 0.0), height.simd_lt(0.0));
        let air = self.yielding() * spec.air_friction;
        let grip = sunk.select(self.load(&block.grip) * self.yielding(), zero);
        for (velocity, current) in velocity.iter_mut().zip(&block.current) {
            *velocity -= *velocity * (air + grip) - self.load(current) * grip;
        }
        let rising = velocity[2];
        velocity[2] -= rising * air;
        let floor = height * spec.repulsion + rising.min(0.0) * spec.absorption;
        Coasting {
            velocity,
            floor: sunk.select(floor, zero),
        }
    }

    /// The new velocity, under the sum of each point's two `springs`.
    #[inline(always)]
    pub(super) fn accelerate(self, coasting: Coasting<S>, springs: Axes<S>) -> Axes<S> {
        let ([x, y, z], response) = (coasting.velocity, self.load(&self.block.response));
        let up = springs[2] - self.spec.mass * self.spec.gravity - coasting.floor;
        [
            self.flushed(x + springs[0] * response),
            self.flushed(y + springs[1] * response),
            z + up * self.yielding(),
        ]
    }

    #[inline(always)]
    fn flushed(self, speed: Vector<S>) -> Vector<S> {
        let zero = Vector::<S>::splat(self.simd, 0.0);
        speed.abs().simd_lt(SLOWEST).select(zero, speed)
    }

    #[inline(always)]
    fn yielding(self) -> Vector<S> {
        self.load(&self.block.loose) * self.load(&self.block.response)
    }

    #[inline(always)]
    fn load(self, lanes: &Lanes) -> Vector<S> {
        lanes.load(self.simd, self.lane)
    }
}

/// The force of each spring on the point before it.
#[inline(always)]
pub(super) fn pull<S: Simd>(span: Axes<S>, tautness: Vector<S>, mut damping: Axes<S>) -> Axes<S> {
    for axis in 0..3 {
        damping[axis] += span[axis] * tautness;
    }
    damping
}

#[inline(always)]
pub(super) fn moved<S: Simd>(mut position: Axes<S>, velocity: Axes<S>) -> Axes<S> {
    for axis in 0..3 {
        position[axis] += velocity[axis] * SUB_STEP_SECONDS;
    }
    position
}
