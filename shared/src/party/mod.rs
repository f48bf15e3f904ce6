//! Party as both sides see it: its games, where a party stands, and what players may ask of it.
//! `docs/party.md` has the rules.

mod game;
mod request;
mod ring;
mod status;

pub use self::game::{PartyGame, nugget_worth};
pub use self::request::PartyRequest;
pub use self::ring::Ring;
pub use self::status::{
    ArenaEntry, DecidingMoment, Member, PartySettings, PartyStage, PartyStatus, RoundResult,
    Strength,
};
pub use crate::state::Side;

/// The most frogs in a round, bots included.
pub const MAX_FROGS: usize = 8;
/// The most frogs on one side.
pub const MAX_PER_SIDE: usize = MAX_FROGS / 2;
