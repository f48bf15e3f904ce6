//! What the HUD shows.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::state::PlayerId;
use crate::units::Ticks;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Mode {
    #[default]
    Campaign,
    Arcade,
    Wilds,
    /// Levels of format 2, in which every frog must get home.
    Together,
    /// Frog against frog, in arenas.
    Party,
}

impl Mode {
    /// As it appears in JSON, logs and configuration.
    pub fn name(self) -> &'static str {
        match self {
            Self::Campaign => "campaign",
            Self::Arcade => "arcade",
            Self::Wilds => "wilds",
            Self::Together => "together",
            Self::Party => "party",
        }
    }
}

/// Points, or in the Wilds the metal that a player has banked.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Score(pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Phase {
    #[default]
    Playing,
    Complete,
    GameOver,
    /// Frogs are in their places, but cannot move.
    Waiting,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Progress {
    pub done: u16,
    pub needed: u16,
}

impl Progress {
    pub fn is_met(self) -> bool {
        self.done >= self.needed
    }
}

/// The same for everyone. It changes only when something happens, so it is cheap to send.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TeamStatus {
    pub phase: Phase,
    /// The pool, or `None` where lives are unlimited.
    pub lives: Option<u16>,
    pub score: Score,
    /// Bays filled, or in Together the frogs that are home.
    pub bays: Progress,
    pub nuggets: Progress,
}

/// What the results say of a level that a team has finished together.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    pub flies: Progress,
    pub players: Vec<(PlayerId, Tally)>,
}

/// What one player did in a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// Friends pulled out of the water or woken.
    pub rescues: u32,
    /// Tiles that loads have moved on this player's tongue.
    pub hauled: u32,
    /// Times in the water.
    pub falls: u32,
}

/// Where a team stands among all of its size that have finished a level on one server.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rank {
    /// Of the team's best time, from 1.
    pub place: u32,
    pub teams: u32,
    pub frogs: u16,
    /// The time in first place.
    pub record: Ticks,
    /// Whether the run that has just ended is the team's best.
    pub is_improved: bool,
}

impl fmt::Display for Rank {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (place, teams, record) = (self.place, self.teams, self.record.stopwatch());
        let size = match self.frogs {
            1 => "for one frog".into(),
            frogs => format!("for {frogs} frogs"),
        };
        match (place, self.is_improved) {
            (1, true) => write!(formatter, "A new server record {size}! Rank 1 of {teams}."),
            _ => write!(
                formatter,
                "Rank {place} of {teams} {size}. The server's record is {record}."
            ),
        }
    }
}

/// One player's own corner of the HUD.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PlayerStatus {
    pub score: Score,
    pub timer: Option<Countdown>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Countdown {
    /// Rounded up to a quarter of a second.
    pub left: Ticks,
    pub total: Ticks,
}

/// How much of the world a view shows: tiles along its shorter side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Zoom(u8);

#[derive(Debug, thiserror::Error)]
#[error("a zoom is from {} to {} tiles, not {}", Zoom::NEAREST.0, Zoom::FARTHEST.0, .0)]
pub struct ZoomOutOfRange(u8);

impl Zoom {
    pub const NEAREST: Zoom = Zoom(6);
    pub const FARTHEST: Zoom = Zoom(30);
    /// A view is at most this many times as wide as it is high, or the reverse.
    pub const MAX_ASPECT: f32 = 2.0;

    pub const fn tiles(self) -> u8 {
        self.0
    }
}

impl Default for Zoom {
    fn default() -> Zoom {
        Zoom(15)
    }
}

impl TryFrom<u8> for Zoom {
    type Error = ZoomOutOfRange;

    fn try_from(tiles: u8) -> Result<Zoom, ZoomOutOfRange> {
        if (Self::NEAREST.0..=Self::FARTHEST.0).contains(&tiles) {
            Ok(Zoom(tiles))
        } else {
            Err(ZoomOutOfRange(tiles))
        }
    }
}
