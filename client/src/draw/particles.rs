//! Short-lived sprites that fly, grow and fade by themselves.

use bevy::prelude::*;

use super::DrawSystems;
use super::canvas::{Canvas, Layer};
use super::stamp::Stamp;

/// A crowded server must not bury the picture, or the frame rate.
const MOST_PARTICLES: usize = 1500;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Particles>()
        .add_systems(Update, age.in_set(DrawSystems::Animate));
}

#[derive(Resource, Default)]
pub(super) struct Particles(Vec<Particle>);

#[derive(Clone, Copy)]
pub(super) struct Particle {
    /// As it is born.
    pub(super) stamp: Stamp,
    pub(super) layer: Layer,
    pub(super) seconds: f32,
    /// How far it goes in its life, quickly at first.
    pub(super) travel: Vec2,
    /// World units at the top of its arc.
    pub(super) leap: f32,
    /// Its last size over its first.
    pub(super) growth: f32,
    /// Radians in its life.
    pub(super) spin: f32,
    /// Seconds since its birth. It waits unseen while this is negative.
    pub(super) age: f32,
}

impl Particle {
    pub(super) fn new(stamp: Stamp, seconds: f32) -> Particle {
        Particle {
            stamp,
            layer: Layer::Air,
            seconds,
            travel: Vec2::ZERO,
            leap: 0.0,
            growth: 1.0,
            spin: 0.0,
            age: 0.0,
        }
    }

    fn now(&self) -> Stamp {
        let lived = self.age / self.seconds;
        let eased = 1.0 - (1.0 - lived).powi(3);
        let height = self.leap * 4.0 * lived * (1.0 - lived);
        let stamp = self
            .stamp
            .moved(self.travel * eased + Vec2::Y * height)
            .turned(self.spin * lived);
        stamp
            .scaled(1f32.lerp(self.growth, eased))
            .faded(1.0 - lived * lived)
    }
}

impl Particles {
    pub(super) fn add(&mut self, particle: Particle) {
        if self.0.len() < MOST_PARTICLES {
            self.0.push(particle);
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        for particle in self.0.iter().filter(|particle| particle.age >= 0.0) {
            canvas.stamp(particle.layer, particle.now());
        }
    }
}

fn age(time: Res<Time<Real>>, mut particles: ResMut<Particles>) {
    particles.0.retain_mut(|particle| {
        particle.age += time.delta_secs();
        particle.age < particle.seconds
    });
}
