//! What a player's screen highlighted as they shot, and how far the server takes their word for it.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use crate::aim::{TONGUE_REACH, is_in_sight, may_grab, sticking_point};
use crate::component::Sticky;
use crate::state::{FrogState, PropId, ThingState};
use crate::surroundings::{Prop, Surroundings};
use crate::units::{Point, TILE, Ticks};

/// The server looks no farther back than this for what a screen showed.
pub const MAX_HINDSIGHT: Ticks = Ticks::from_seconds(0.6);
/// World units beyond the tongue's reach that are allowed for errors of prediction.
pub const REACH_ALLOWANCE: f32 = 0.75 * TILE;
/// However near a target was, it is not caught once it is this far off, in world units.
pub const FARTHEST_CATCH: f32 = 8.0 * TILE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Highlight {
    Nothing,
    Thing(PropId),
    /// With the point to be grabbed.
    Rope(PropId, Point),
}

impl Highlight {
    pub fn of(target: Option<Prop>) -> Highlight {
        match target {
            None => Highlight::Nothing,
            Some(rope) if rope.get() == Some(Sticky::Line) => {
                Highlight::Rope(rope.handle, Point::nearest(rope.position))
            }
            Some(thing) => Highlight::Thing(thing.handle),
        }
    }

    /// The target as it is now, if a tongue can still stick to it. A rope has its position at the
    /// point of it that is nearest to the highlight.
    pub(crate) fn find(self, around: &impl Surroundings) -> Option<Prop> {
        let (handle, spot) = match self {
            Highlight::Nothing => return None,
            Highlight::Thing(handle) => (handle, None),
            Highlight::Rope(handle, spot) => (handle, Some(spot.vector())),
        };
        let target = around.prop(handle).filter(Prop::has::<Sticky>)?;
        let ThingState::Rope(rope) = target.state else {
            return Some(target);
        };
        let spot = spot?;
        let points =
            (rope.points).map(|point| target.position + Vec2::new(point.x.into(), point.y.into()));
        let nearest = points.array_windows().map(|&[from, to]| {
            let span = to - from;
            from + span * ((spot - from).dot(span) / span.length_squared().max(1.0)).clamp(0.0, 1.0)
        });
        let position = nearest.min_by(|a, b| a.distance(spot).total_cmp(&b.distance(spot)))?;
        Some(Prop { position, ..target })
    }

    /// The target, if `frog` at `from` may have it: it is in reach and in sight, or was so at one of
    /// the places that `trail` gives for it. `is_neighbour` says who plays on the same machine.
    pub fn honour<Trail: Iterator<Item = Vec2>>(
        self,
        from: Vec2,
        frog: &FrogState,
        around: &impl Surroundings,
        is_neighbour: impl Fn(&FrogState) -> bool,
        trail: impl FnOnce(PropId) -> Trail,
    ) -> Option<Prop> {
        let target = self.find(around)?;
        let may_have = match target.state {
            ThingState::Frog(other) => {
                other.player != frog.player && (other.pullable || is_neighbour(&other))
            }
            ThingState::Rope(rope) => may_grab(frog, &rope, around),
            _ => frog
                .gait
                .ride
                .is_none_or(|ride| ride.carrier != target.handle),
        };
        let was_in_reach = |position| {
            let seen = Prop { position, ..target };
            seen.shape().distance(from) <= TONGUE_REACH + REACH_ALLOWANCE
                && is_in_sight(from, sticking_point(&seen, from), around)
        };
        let mut places = std::iter::once(target.position).chain(trail(target.handle));
        (may_have && target.shape().distance(from) <= FARTHEST_CATCH && places.any(was_in_reach))
            .then_some(target)
    }
}
