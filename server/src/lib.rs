pub mod bots;
pub mod game;
mod net;
pub mod save;
mod save_format;
mod script;
mod server;
pub mod signals;
pub mod solution;

pub use self::net::{BanOrder, PlayerInfo};
pub use self::server::{Server, ServerSetup};
