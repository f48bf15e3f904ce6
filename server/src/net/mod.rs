//! The server's side of the protocol: who sits where, their inputs, and what each is sent.

mod allowance;
mod bulletins;
mod client;
mod feed;
mod inputs;
mod known;
mod lobby;
mod patches;
mod repeat;
mod requests;
mod seating;
mod table;
mod things;
mod timer;

pub(crate) use self::lobby::Lobby;
pub(crate) use self::timer::TickTimer;
