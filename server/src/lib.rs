pub mod bots;
pub mod game;
mod net;
pub mod save;
mod script;
mod server;
pub mod signals;
pub mod solution;

pub use self::server::{PlayerInfo, Server, ServerSetup};
