//! One tick of bodies, of the ropes that pull them and of frogs on those ropes. The server's
//! systems call these steps on its ECS world, and a client calls them to predict.

mod body;
mod cargo;
mod collide;
mod dragged;
mod events;
mod lead;
mod motion;
mod pull;
mod stance;
mod swing;
mod tied_rope;
mod tongue;
mod wind;

use bevy::math::{Rect, Vec2};

pub use self::body::{Body, Support};
pub use self::dragged::{DraggedStep, Lifelines};
pub use self::events::TickEvents;
pub use self::motion::{FrogMotion, Motion, MotionUpdate, RopeMotion};
pub use self::pull::{Bodies, pull_ropes};
pub use self::stance::Yanked;
pub use self::swing::{Skim, Topple};
pub use self::tied_rope::{Tie, TiedRope};
pub use self::tongue::{Flick, Shot, TongueButton};
pub use self::wind::Wind;
use crate::component::Capability;
use crate::state::LaneId;
use crate::surroundings::{Prop, Surroundings};
use crate::units::Tick;

/// Surroundings in which things move.
pub trait PhysicsWorld: Surroundings {
    /// The tick that is being made.
    fn tick(&self) -> Tick;

    fn lane_velocity(&self, lane: LaneId) -> Vec2;

    /// Like `props_with`, without the lanes.
    fn things_with<C: Capability>(&self, area: Rect) -> impl Iterator<Item = Prop>;

    /// Puts things found in `area` in the order in which they are met, without repeats.
    fn sort_contacts(things: &mut Vec<Prop>, area: Rect);
}
