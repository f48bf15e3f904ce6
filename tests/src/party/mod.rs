//! Seeded rounds of Party with nobody at the keys, for tests, for the benchmark and for trying an arena.

mod contestant;
mod online;
mod round;

pub use self::contestant::Contestant;
pub use self::online::play_online;
pub use self::round::{Outcome, Placing, Round};
