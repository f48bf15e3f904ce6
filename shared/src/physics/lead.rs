//! The stretch of a rope from one end to the first thing that bends it, which is what that end swings on.

use bevy::math::{Vec2, Vec3};

use super::TiedRope;
use crate::state::PropId;

/// Lengths are in world units.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lead {
    pub far_end: Option<PropId>,
    /// Whether a shut gate holds the rope, whatever is at its far end.
    pub is_pinched: bool,
    /// The unit vector towards the pivot: a gate, a post or else the far end.
    pub inward: Vec2,
    pub length: f32,
    /// How much farther from the pivot this end could go before the rope pulls.
    pub slack: f32,
    /// In newtons.
    pub pull: f32,
}

impl TiedRope {
    /// `None` unless it is tied to `thing`. It goes by the straight line to the pivot and not by
    /// the pull, since water bows a moving rope.
    pub(super) fn lead_from(&self, thing: PropId) -> Option<Lead> {
        let side = self.ends().iter().position(|end| *end == Some(thing))?;
        let mut points: Vec<Vec2> = self.rope.points().map(Vec3::truncate).collect();
        if side == 1 {
            points.reverse();
        }
        let last = points.len().checked_sub(1)?;
        let nearest_to = |bend: Vec2| {
            let distance = |index: &usize| points[*index].distance_squared(bend);
            (0..=last).min_by(|a, b| distance(a).total_cmp(&distance(b)))
        };
        let pinches =
            (self.pinches.iter()).filter_map(|(_, mark)| Some(self.rope.at_mark(*mark)?.position));
        let bends = pinches.chain(self.wraps.iter().copied());
        let pivot = bends.filter_map(nearest_to).min().unwrap_or(last);

        let span = points[pivot] - points[0];
        let length = self.rope.length() * pivot as f32 / last as f32;
        Some(Lead {
            far_end: self.ends()[1 - side],
            is_pinched: !self.pinches.is_empty(),
            inward: span.try_normalize()?,
            length,
            slack: (length - span.length()).max(0.0),
            pull: self.forces[side].length(),
        })
    }
}
