//! The server's side of the protocol: who sits where, their inputs, and what each is sent.

mod announce;
mod client;
mod inputs;
mod lobby;
mod moderators;
mod rate_limit;
mod replication;
mod requests;
mod seating;
mod seats;
mod timer;

pub(crate) use self::lobby::Lobby;
pub use self::lobby::PlayerInfo;
pub use self::moderators::BanOrder;
pub(crate) use self::timer::TickTimer;
