//! Measurements of online play on the bad link. They run on the manual clock, so they give the same
//! figures on any machine: the tests hold short runs to the targets, and the benchmarks make long ones.

pub mod bytes;
pub mod crossings;
pub mod hops;
pub mod pace;
pub mod replays;
pub mod verbs;
pub mod water;

use tugpond_server::game::GameSetup;

use crate::stepper::Stepper;

/// A lake with islands, a river and a road, full of things that float and things to pull.
pub const BUSY_LEVEL: &str = include_str!("busy.toml");

/// A server whose game never ends for want of lives or time.
pub fn endless(mut game: GameSetup) -> Stepper {
    game.assists.unlimited_lives = true;
    game.unattended = true;
    Stepper::playing(game)
}
