//! What the Tugpond client and server have in common. It holds no rules and draws nothing.

pub mod rope;
mod simd;
pub mod units;
pub mod water;
