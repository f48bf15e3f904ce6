//! The records as they are listed. These are also the objects of `records --json`.

use serde::{Deserialize, Serialize};
use tugpond_shared::text::{PlayerName, Sentence};
use tugpond_shared::units::Ticks;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Listing {
    /// By level, then by the number of frogs, then fastest first.
    pub times: Vec<BestTime>,
    /// Most wins first.
    pub party: Vec<PartyWins>,
}

/// One team's best on one level.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BestTime {
    /// The id and the name that the level had when it was last finished.
    pub level: Sentence,
    pub level_name: Sentence,
    pub fingerprint: Sentence,
    pub frogs: u16,
    /// From 1. Equal times share a rank.
    pub rank: u32,
    pub ticks: Ticks,
    pub seconds: f64,
    pub players: Vec<Member>,
    /// RFC 3339, in UTC.
    pub date: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Member {
    pub name: PlayerName,
    /// The text of an `Identity`.
    pub identity: Sentence,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PartyWins {
    #[serde(flatten)]
    pub player: Member,
    pub wins: u32,
    /// Played to the end.
    pub parties: u32,
}
