//! Plays a level by its plan, watching the game as people would. What is pressed becomes the
//! level's solution, so tuning the physics costs one command and not thirty perfect runs.

mod crew;
mod keyboard;
mod kind;
mod mishap;
mod online;
mod picture;
mod pilot;
mod plan;
mod route;
mod run;
mod trace;
mod variant;
mod view;

pub use self::mishap::{Failure, Mishap};
pub use self::online::{Connection, play_online};
pub use self::picture::picture;
pub use self::plan::Plan;
pub use self::run::{Autopilot, Event};
pub use self::trace::Tracer;
pub use self::variant::Variant;
