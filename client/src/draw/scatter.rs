//! Random numbers seeded from a key, so that a thing varies in the same way every frame.

use std::hash::{BuildHasher, Hash};

use bevy::math::Vec2;
use bevy::platform::hash::FixedHasher;

pub(super) struct Scatter(fastrand::Rng);

impl Scatter {
    pub(super) fn of(key: impl Hash) -> Scatter {
        Scatter(fastrand::Rng::with_seed(FixedHasher.hash_one(key)))
    }

    pub(super) fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.f32()
    }

    pub(super) fn chance(&mut self, probability: f32) -> bool {
        self.0.f32() < probability
    }

    pub(super) fn pick<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.0.usize(..N)]
    }

    /// Up to `reach` along each axis.
    pub(super) fn offset(&mut self, reach: f32) -> Vec2 {
        Vec2::new(self.between(-reach, reach), self.between(-reach, reach))
    }

    pub(super) fn radians(&mut self) -> f32 {
        self.between(0.0, std::f32::consts::TAU)
    }

    pub(super) fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.radians())
    }
}
