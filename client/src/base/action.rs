//! What a player can ask for, and the two sets of keys to ask with.

use serde::{Deserialize, Serialize};
use tugpond_shared::units::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Action {
    Up,
    Left,
    Down,
    Right,
    Tongue,
    Stomp,
    /// Between the two frogs of somebody who plays alone.
    Swap,
    /// Held, it takes the team back to its checkpoint.
    Checkpoint,
    Emote,
    Build,
    Map,
}

impl Action {
    pub(crate) const ALL: [Action; 11] = [
        Self::Up,
        Self::Left,
        Self::Down,
        Self::Right,
        Self::Tongue,
        Self::Stomp,
        Self::Swap,
        Self::Checkpoint,
        Self::Emote,
        Self::Build,
        Self::Map,
    ];

    pub(crate) fn hop(direction: Direction) -> Action {
        match direction {
            Direction::Up => Self::Up,
            Direction::Down => Self::Down,
            Direction::Left => Self::Left,
            Direction::Right => Self::Right,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Up => "Hop up",
            Self::Left => "Hop left",
            Self::Down => "Hop down",
            Self::Right => "Hop right",
            Self::Tongue => "Tongue",
            Self::Stomp => "Stomp",
            Self::Emote => "Emote",
            Self::Build => "Build",
            Self::Map => "Map",
            Self::Swap => "Swap frogs",
            Self::Checkpoint => "Back to checkpoint",
        }
    }
}

/// One of the two players' shares of the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeySet {
    Left,
    Right,
}

impl KeySet {
    pub(crate) const BOTH: [KeySet; 2] = [Self::Left, Self::Right];
}
