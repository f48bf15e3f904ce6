//! Weights that hang from a rope and run along it, as a ropeway's buckets do.

use bevy::math::Vec3;

use super::Rope;
use super::spec::SUB_STEP_SECONDS;
use crate::units::TICK_SECONDS;

/// The share of its velocity that a weight keeps in a tick, or it would bounce for minutes.
const DAMPING: f32 = 0.94;

/// A weight on a rope.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Load {
    /// From 0 at the first end to 1 at the second.
    pub along: f32,
    pub kilograms: f32,
}

impl Load {
    pub fn new(along: f32, kilograms: f32) -> Load {
        Load { along, kilograms }
    }
}

impl Rope {
    /// Says what hangs from the rope in the coming tick, in place of any grips. Each weight is
    /// shared between the two points that it lies between, so it moves on without a jolt.
    pub fn hang(&mut self, loads: &[Load]) {
        let last = self.chain.last();
        for index in 1..last {
            let share = |load: &Load| {
                let off = (load.along * last as f32 - index as f32).abs();
                load.kilograms * (1.0 - off).max(0.0)
            };
            let kilograms: f32 = loads.iter().map(share).sum();
            let mass = self.spec.mass + kilograms;
            self.chain.set_weight(index, SUB_STEP_SECONDS / mass, true);
            if kilograms > 0.0 {
                // The step itself adds only the weight of the rope's own point.
                let fall = self.spec.gravity * TICK_SECONDS * kilograms / mass;
                let velocity = self.chain.velocity(index) * DAMPING - Vec3::Z * fall;
                self.chain.set_velocity(index, velocity);
                self.rest.disturb();
            }
        }
    }

    /// The place that is `along` the way from the first end to the second, with the height as z.
    pub fn point_along(&self, along: f32) -> Vec3 {
        let last = self.chain.last();
        let place = along.clamp(0.0, 1.0) * last as f32;
        let [before, after] = [0, 1].map(|on| self.point((place as usize + on).min(last)));
        before.lerp(after, place.fract())
    }
}
