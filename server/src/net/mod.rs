//! The server's side of the protocol: who sits where, their inputs, and what each is sent.

mod announce;
mod client;
mod inputs;
mod lobby;
mod moderators;
mod names;
mod rate_limit;
mod replication;
mod requests;
mod room;
mod seating;
mod seats;
mod timer;
mod witness;

pub(crate) use self::lobby::Lobby;
pub use self::lobby::PlayerInfo;
pub use self::moderators::BanOrder;
pub use self::room::{AllowedVotes, LevelPool, RoomSettings, SpectatorInfo};
pub(crate) use self::timer::TickTimer;
