//! Telling when a rope has come to rest.

use bevy::math::Vec3;

use super::RopeEnd;
use super::chain::Chain;

/// A rope rests when, over this many ticks, nothing moved further than the limits below.
const WATCH_TICKS: u32 = 20;
const QUIET_WATCHES: u32 = 3;
/// Metres, for the rope's points.
const STILL_POINT: f32 = 0.002;
/// World units, and world units a second, for its ends.
const STILL_END: f32 = 0.02;
const STILL_END_SPEED: f32 = 0.2;

/// Goes by positions alone, since a body that friction holds against a taut rope gives a little
/// within every tick.
#[derive(Clone, Debug, Default)]
pub(super) struct Rest {
    ends: [Vec3; 2],
    points: Vec<Vec3>,
    ticks: u32,
    quiet_watches: u32,
}

impl Rest {
    pub(super) fn is_resting(&self) -> bool {
        self.quiet_watches >= QUIET_WATCHES
    }

    pub(super) fn disturb(&mut self) {
        (self.ticks, self.quiet_watches) = (0, 0);
        self.points.clear();
    }

    pub(super) fn watch_ends(&mut self, ends: &[RopeEnd]) {
        let place = |end: &RopeEnd| end.position.extend(end.height);
        let still = ends.iter().zip(self.ends).all(|(end, was)| {
            place(end).abs_diff_eq(was, STILL_END)
                && end.velocity.abs().max_element() < STILL_END_SPEED
        });
        if !still {
            self.disturb();
            for (was, end) in self.ends.iter_mut().zip(ends) {
                *was = place(end);
            }
        }
    }

    pub(super) fn watch_points(&mut self, chain: &Chain) {
        self.ticks += 1;
        if self.ticks < WATCH_TICKS {
            return;
        }
        let still = !self.points.is_empty()
            && (chain.positions().zip(&self.points))
                .all(|(now, &was)| now.abs_diff_eq(was, STILL_POINT));
        self.quiet_watches = if still { self.quiet_watches + 1 } else { 0 };
        self.ticks = 0;
        self.points.clear();
        self.points.extend(chain.positions());
    }
}
