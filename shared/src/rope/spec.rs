//! What a rope is made of.

use crate::units::TICK_SECONDS;

/// No sub-step lasts longer than 2 ms.
pub(super) const SUB_STEPS: u32 = (TICK_SECONDS / 0.002) as u32 + 1;
pub(super) const SUB_STEP_SECONDS: f32 = TICK_SECONDS / SUB_STEPS as f32;

/// Reeling stops at this many metres.
pub(super) const MIN_LENGTH: f32 = 0.5;
/// How many times harder water holds a rope than the ground does.
pub(super) const WATER_GRIP: f32 = 1.5;
/// The share of the stability limit that a rope may use.
const MAX_LOAD: f32 = 0.9;

/// A rope's constants, in metres, kilograms and seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RopeSpec {
    /// Of each point.
    pub mass: f32,
    /// Of each spring, in N/m.
    pub stiffness: f32,
    /// The rest length of each spring.
    pub segment: f32,
    /// Between neighbouring points, in N·s/m like the other frictions.
    pub inner_friction: f32,
    pub gravity: f32,
    pub air_friction: f32,
    /// Of the ground, in N for each metre below it.
    pub repulsion: f32,
    pub ground_friction: f32,
    /// The friction of sinking into the ground.
    pub absorption: f32,
    /// The most newtons with which a squeezed spring pushes back.
    pub max_push: f32,
    /// The friction between the two ends of a taut rope, which keeps them from bouncing on it.
    pub end_friction: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum UnstableRope {
    #[error("a rope's {name} must be from {least} to {most}, not {value}")]
    OutOfRange {
        name: &'static str,
        value: f32,
        least: f32,
        most: f32,
    },
    #[error(
        "a rope of this stiffness and friction would blow up: its points must weigh at least {least_mass} kg, not {mass}"
    )]
    TooLight { mass: f32, least_mass: f32 },
}

impl RopeSpec {
    /// The rope of the reference table: heavy, fine and hardly damped.
    pub const REFERENCE: RopeSpec = RopeSpec {
        mass: 0.05,
        stiffness: 10_000.0,
        segment: 0.05,
        inner_friction: 0.2,
        gravity: 9.81,
        air_friction: 0.02,
        repulsion: 100.0,
        ground_friction: 0.2,
        absorption: 2.0,
        max_push: f32::MAX,
        end_friction: 0.0,
    };

    /// Light and elastic: 110 N/m over four metres.
    pub const TONGUE: RopeSpec = RopeSpec {
        mass: 0.02,
        stiffness: 3520.0,
        segment: 0.125,
        inner_friction: 1.2,
        gravity: 9.81,
        air_friction: 0.03,
        repulsion: 100.0,
        ground_friction: 0.1,
        absorption: 1.0,
        max_push: 0.5,
        end_friction: 8.0,
    };

    /// Refuses constants with which a rope would blow up or never come to rest.
    pub fn check(&self) -> Result<(), UnstableRope> {
        for (name, value, least, most) in [
            ("mass", self.mass, 0.001, 100.0),
            ("stiffness", self.stiffness, 1.0, 1e7),
            ("segment", self.segment, 0.01, MIN_LENGTH / 2.0),
            ("inner friction", self.inner_friction, 0.001, 1e4),
            ("gravity", self.gravity, 0.0, 100.0),
            ("air friction", self.air_friction, 0.001, 1e4),
            ("repulsion", self.repulsion, 1.0, 1e7),
            ("ground friction", self.ground_friction, 0.0, 1e4),
            ("absorption", self.absorption, 0.0, 1e4),
            ("max push", self.max_push, 0.0, f32::INFINITY),
            ("end friction", self.end_friction, 0.0, 1e4),
        ] {
            if !(least..=most).contains(&value) {
                return Err(UnstableRope::OutOfRange {
                    name,
                    value,
                    least,
                    most,
                });
            }
        }
        // The fastest motion, in which neighbours move against each other, is stable while
        // `spring * dt² + 2 * friction * dt < 4 * mass`.
        let spring = 4.0 * self.stiffness + self.repulsion;
        let contact = self.absorption.max(self.ground_friction * WATER_GRIP);
        let friction = 4.0 * self.inner_friction + self.air_friction + contact;
        let load = (spring * SUB_STEP_SECONDS + 2.0 * friction) * SUB_STEP_SECONDS;
        let (mass, least_mass) = (self.mass, load / (4.0 * MAX_LOAD));
        if mass < least_mass {
            return Err(UnstableRope::TooLight { mass, least_mass });
        }
        Ok(())
    }

    /// Bodies move once a tick, so one that the shortest rope could swing through more than a
    /// radian in that time would overshoot. It is taken to be as heavy as this allows.
    pub(super) fn max_inverse_mass(&self) -> f32 {
        let shortest = self.stiffness * self.segment / MIN_LENGTH;
        (0.5 / (shortest * TICK_SECONDS * TICK_SECONDS)).min(0.1 / self.mass)
    }
}
