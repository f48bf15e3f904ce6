//! What the Tugpond client and server have in common. It holds no rules and draws nothing.

pub mod aim;
pub mod codec;
pub mod disk;
pub mod effect;
pub mod hop;
pub mod input;
pub mod level;
pub mod link;
pub mod machine;
pub mod map;
pub mod message;
pub mod outfit;
mod released;
pub mod rope;
pub mod scene;
pub mod session;
pub mod shape;
mod simd;
pub mod solo;
pub mod state;
pub mod status;
pub mod surroundings;
pub mod text;
pub mod traffic;
pub mod units;
pub mod water;
pub mod wilds;
