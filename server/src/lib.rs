pub mod bots;
pub mod game;
mod net;
mod recorder;
pub mod records;
pub mod save;
mod save_format;
mod script;
mod server;
pub mod signals;
pub mod solution;

pub use self::net::{AllowedVotes, BanOrder, LevelPool, PlayerInfo, RoomSettings, SpectatorInfo};
pub use self::server::{Server, ServerSetup};
