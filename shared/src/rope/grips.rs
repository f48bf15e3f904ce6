//! Holding a rope between its ends: fast, as a gate does, or with a pull, as a tongue does.

use bevy::math::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::spec::SUB_STEP_SECONDS;
use super::{Rope, RopeEnd};
use crate::units::{TICK_SECONDS, TILE};

/// A point that is pulled is taken to weigh this much. At its own weight, a force that changes only
/// once a tick would throw it about.
const GRIP_KILOGRAMS: f32 = 0.6;
/// The share of its velocity that such a point keeps in a tick.
const GRIP_DAMPING: f32 = 0.92;

/// One of a rope's inner points. It is counted from the second end, so reeling does not move it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RopeMark(pub(super) usize);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grip {
    pub(super) mark: RopeMark,
    /// In newtons, or `None` to hold the point still.
    pull: Option<Vec2>,
}

impl Grip {
    pub fn fast(mark: RopeMark) -> Grip {
        Grip { mark, pull: None }
    }

    pub fn pulling(mark: RopeMark, newtons: Vec2) -> Grip {
        let pull = Some(newtons);
        Grip { mark, pull }
    }
}

impl Rope {
    /// The inner point that is nearest to `place`.
    pub fn mark_near(&self, place: Vec2) -> RopeMark {
        let last = self.chain.last();
        let away = |(_, point): &(usize, Vec3)| point.truncate().distance_squared(place);
        let nearest = (self.points().enumerate().take(last).skip(1))
            .min_by(|a, b| away(a).total_cmp(&away(b)));
        RopeMark(nearest.map_or(1, |(index, _)| last - index))
    }

    /// The point at `mark`, as the end of a rope that grips it. `None` if the rope is too short for it.
    pub fn at_mark(&self, mark: RopeMark) -> Option<RopeEnd> {
        let index = self.index_of(mark)?;
        let position = self.chain.position(index) * TILE;
        Some(RopeEnd {
            position: position.truncate() + self.origin,
            velocity: self.chain.velocity(index).truncate() * TILE,
            height: position.z,
            inverse_mass: GRIP_KILOGRAMS.recip(),
        })
    }

    /// Says how the rope is held in the coming tick. The points of earlier grips go free.
    pub fn set_grips(&mut self, grips: &[Grip]) {
        if grips == self.grips {
            return;
        }
        for old in std::mem::replace(&mut self.grips, grips.to_vec()) {
            if let Some(index) = self.index_of(old.mark) {
                (self.chain).set_weight(index, SUB_STEP_SECONDS / self.spec.mass, true);
            }
        }
        self.wake();
    }

    pub(super) fn apply_grips(&mut self) {
        for grip in &self.grips {
            let Some(index) = self.index_of(grip.mark) else {
                continue;
            };
            let is_fast = self.grips.contains(&Grip::fast(grip.mark));
            let (velocity, response) = match grip.pull.filter(|_| !is_fast) {
                Some(pull) => (
                    self.chain.velocity(index).truncate() * GRIP_DAMPING
                        + pull * (TICK_SECONDS / GRIP_KILOGRAMS),
                    SUB_STEP_SECONDS / GRIP_KILOGRAMS,
                ),
                None => (Vec2::ZERO, 0.0),
            };
            self.chain.set_velocity(index, velocity.extend(0.0));
            self.chain.set_weight(index, response, false);
        }
    }

    fn index_of(&self, mark: RopeMark) -> Option<usize> {
        (self.chain.last().checked_sub(mark.0)).filter(|index| *index > 0)
    }
}
