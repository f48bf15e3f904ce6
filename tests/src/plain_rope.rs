//! The rope model as an array of masses, one spring at a time: the oracle for tests and the
//! baseline for speed. It is in metres, with the ground at height zero.

use bevy::math::{Vec2, Vec3};
use tugpond_shared::rope::{Rope, RopeEnd, RopeSpec, Surroundings};
use tugpond_shared::units::{TICK_SECONDS, TILE};

/// Flat land with nothing on it.
pub const LAWN: Surroundings = Surroundings {
    posts: &[],
    water: &|_| None,
};

const MASSES: usize = 80;

#[derive(Clone, Copy, Default)]
struct Mass {
    position: Vec3,
    velocity: Vec3,
    force: Vec3,
}

#[derive(Clone)]
pub struct PlainRope {
    spec: RopeSpec,
    masses: Vec<Mass>,
}

impl PlainRope {
    /// The reference rope, laid out level along x from an anchor `height` metres above the origin.
    pub fn level(height: f32) -> PlainRope {
        let spec = RopeSpec::REFERENCE;
        let masses = (0..MASSES).map(|index| Mass {
            position: Vec3::new(index as f32 * spec.segment, 0.0, height),
            ..Mass::default()
        });
        PlainRope {
            spec,
            masses: masses.collect(),
        }
    }

    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        self.masses.iter().map(|mass| mass.position)
    }

    pub fn step(&mut self, anchor_velocity: Vec2) {
        let sub_steps = (TICK_SECONDS / 0.002) as u32 + 1;
        let dt = TICK_SECONDS / sub_steps as f32;
        self.masses[0].velocity = anchor_velocity.extend(0.0);
        for _ in 0..sub_steps {
            self.find_forces();
            for mass in &mut self.masses[1..] {
                mass.velocity += mass.force * (dt / self.spec.mass);
            }
            for mass in &mut self.masses {
                mass.position += mass.velocity * dt;
            }
        }
    }

    fn find_forces(&mut self) {
        let spec = &self.spec;
        for mass in &mut self.masses {
            mass.force =
                Vec3::NEG_Z * (spec.gravity * spec.mass) - mass.velocity * spec.air_friction;
            if mass.position.z < 0.0 {
                mass.force -= mass.velocity.with_z(0.0) * spec.ground_friction;
                mass.force.z -= mass.position.z * spec.repulsion;
                if mass.velocity.z < 0.0 {
                    mass.force.z -= mass.velocity.z * spec.absorption;
                }
            }
        }
        for index in 1..self.masses.len() {
            let (from, to) = (self.masses[index - 1], self.masses[index]);
            let span = to.position - from.position;
            let length = span.length();
            let mut pull = (to.velocity - from.velocity) * spec.inner_friction;
            if length > 0.0 {
                pull += span * (spec.stiffness * (length - spec.segment) / length);
            }
            self.masses[index - 1].force += pull;
            self.masses[index].force -= pull;
        }
    }
}

/// The shipped rope, set up and driven like a [`PlainRope`].
#[derive(Clone)]
pub struct AnchoredRope {
    pub rope: Rope,
    anchor: RopeEnd,
}

impl AnchoredRope {
    /// `at` is in world units.
    pub fn level(at: Vec2, height: f32) -> AnchoredRope {
        let length = (MASSES - 1) as f32 * RopeSpec::REFERENCE.segment * TILE;
        let anchor = RopeEnd {
            position: at,
            height: height * TILE,
            ..RopeEnd::default()
        };
        let tip = RopeEnd {
            position: at + Vec2::X * length,
            ..anchor
        };
        let mut rope = Rope::new(RopeSpec::REFERENCE, &[anchor, tip], length);
        rope.let_go();
        AnchoredRope { rope, anchor }
    }

    pub fn step(&mut self, anchor_velocity: Vec2) {
        self.anchor.velocity = anchor_velocity * TILE;
        self.rope.step(&[self.anchor; 2], &LAWN);
        self.anchor.position += self.anchor.velocity * TICK_SECONDS;
    }

    /// The greatest distance in metres from any point to its like in `plain`.
    pub fn distance_from(&self, plain: &PlainRope) -> f32 {
        let pairs = self.rope.points().zip(plain.points());
        let distances = pairs.map(|(own, other)| other.distance(own / TILE));
        distances.max_by(f32::total_cmp).unwrap_or(0.0)
    }
}
