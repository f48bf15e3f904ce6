//! Where the leading crest of a stomp's wave is. The water cannot tell whose wave it carries.

use bevy::math::Vec2;

use crate::state::PlayerId;
use crate::units::{TILE, Tick, Ticks};

/// World units from the stomp at which the crest forms, and that it travels in a second.
const FIRST_RADIUS: f32 = 0.7 * TILE;
const SPEED: f32 = 2.0 * TILE;
/// World units to either side of the crest that count as the wave. It passes sooner than a hop.
const HALF_WIDTH: f32 = 0.1 * TILE;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ring {
    pub by: PlayerId,
    pub centre: Vec2,
    pub began: Tick,
}

impl Ring {
    /// World units within which a stomp can throw a braced frog.
    pub const REACH: f32 = 3.1 * TILE;
    /// World units within which it can throw any frog: the eight tiles round it.
    pub const CLOSE: f32 = 1.5 * TILE;

    pub fn new(by: PlayerId, centre: Vec2, began: Tick) -> Ring {
        Ring { by, centre, began }
    }

    /// In world units.
    pub fn radius(&self, now: Tick) -> f32 {
        FIRST_RADIUS + SPEED * now.since(self.began).seconds()
    }

    pub fn has_faded(&self, now: Tick) -> bool {
        self.radius(now) > Self::REACH + HALF_WIDTH
    }

    /// How long a crest takes to get so many world units from its stomp.
    pub fn travel_time(distance: f32) -> Ticks {
        Ticks::from_seconds((distance - FIRST_RADIUS).max(0.0) / SPEED)
    }

    pub fn is_passing(&self, point: Vec2, now: Tick) -> bool {
        let distance = self.centre.distance(point);
        distance <= Self::REACH
            && (distance.max(FIRST_RADIUS) - self.radius(now)).abs() <= HALF_WIDTH
    }
}
