//! How a rope and the bodies at its ends act on each other.

use bevy::math::{Vec2, Vec3};

use super::spec::SUB_STEP_SECONDS;
use super::{Rope, RopeEnd};
use crate::units::{TICK_SECONDS, TILE};

/// An end that is found this many metres from where the rope left it has jumped, not moved.
const JUMP: f32 = 0.75;
/// In metres a second.
const MAX_SPEED: f32 = 40.0;
/// Metres of stretch over which the friction between the ends sets in.
const FULLY_TAUT: f32 = 0.1;

impl RopeEnd {
    pub(super) fn is_sane(&self) -> bool {
        let place = self.position.extend(self.height);
        place.abs().cmplt(Vec3::splat(1e7)).all()
            && self.velocity.is_finite()
            && self.inverse_mass >= 0.0
    }

    /// In metres from `origin`, which is in world units.
    pub(super) fn place(&self, origin: Vec2) -> Vec3 {
        (self.position - origin).extend(self.height.max(0.0)) / TILE
    }

    /// In metres a second.
    pub(super) fn motion(&self) -> Vec2 {
        (self.velocity / TILE).clamp_length_max(MAX_SPEED)
    }
}

impl Rope {
    fn end_points(&self) -> [usize; 2] {
        [0, self.chain.last()]
    }

    pub(super) fn has_jumped(&self, tied: &[RopeEnd]) -> bool {
        tied.iter().zip(self.end_points()).any(|(end, index)| {
            end.place(self.origin)
                .distance_squared(self.chain.position(index))
                > JUMP * JUMP
        })
    }

    /// Makes the end points stand for their bodies. One that is not quite where its body is makes
    /// up the difference over the tick, as moving it at once would jerk its spring.
    pub(super) fn tie(&mut self, tied: &[RopeEnd]) {
        for (end, index) in tied.iter().zip(self.end_points()) {
            let behind = end.place(self.origin) - self.chain.position(index);
            self.chain
                .set_velocity(index, end.motion().extend(0.0) + behind / TICK_SECONDS);
            self.chain
                .set_weight(index, self.inverse_mass(end) * SUB_STEP_SECONDS, false);
        }
    }

    /// Slows the ends' parting or closing on a taut rope, and returns the forces that do it.
    pub(super) fn damp_bounce(&mut self, ends: &[RopeEnd; 2]) -> [Vec2; 2] {
        if self.loose_end || self.spec.end_friction == 0.0 {
            return [Vec2::ZERO; 2];
        }
        let stretch = (self.stretch() / TILE).max(0.0);
        let last = self.chain.last();
        let inwards = [(0, 1), (last, last - 1)].map(|(end, inner)| {
            (self.chain.position(inner) - self.chain.position(end))
                .normalize_or_zero()
                .truncate()
        });
        let parting = -inwards[0].dot(ends[0].motion()) - inwards[1].dot(ends[1].motion());
        let friction = self.spec.end_friction * (stretch / FULLY_TAUT).min(1.0);
        // At most this much stops the ends within the tick; and a rope cannot push.
        let mobility = self.inverse_mass(&ends[0]) + self.inverse_mass(&ends[1]);
        let tension = stretch * self.spec.stiffness / last as f32;
        let pull = (parting * friction / (1.0 + friction * mobility * TICK_SECONDS)).max(-tension);

        let forces = inwards.map(|direction| direction * pull);
        for ((end, index), force) in ends.iter().zip(self.end_points()).zip(forces) {
            let change = force * (self.inverse_mass(end) * TICK_SECONDS);
            self.chain
                .set_velocity(index, self.chain.velocity(index) + change.extend(0.0));
        }
        forces
    }

    /// The share of a force that moves a body just as the rope supposed, if it took the body to
    /// be heavier than it is.
    pub(super) fn felt_share(&self, end: &RopeEnd) -> f32 {
        let most = self.spec.max_inverse_mass();
        most / end.inverse_mass.max(most)
    }

    fn inverse_mass(&self, end: &RopeEnd) -> f32 {
        end.inverse_mass.min(self.spec.max_inverse_mass())
    }
}
