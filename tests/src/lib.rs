//! What the integration tests and the benchmarks have in common. None of it is shipped.

pub mod arbitrary;
pub mod autopilot;
pub mod fuzz;
pub mod haulers;
pub mod levels;
pub mod party;
pub mod plain_rope;
pub mod plain_water;
pub mod ponds;
pub mod process;
pub mod relay;
pub mod stepper;
pub mod trials;
