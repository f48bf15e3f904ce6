pub mod bots;
pub mod game;
mod net;
mod server;
pub mod solution;

pub use self::server::{PlayerInfo, Server, ServerSetup};
pub mod save;
