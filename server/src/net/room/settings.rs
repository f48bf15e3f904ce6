//! What a host decides about the room. All of it can change while the server runs.

use std::time::Duration;

use tugpond_shared::room::Rules;

use super::LevelPool;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RoomSettings {
    pub max_spectators: u16,
    /// How long a machine may press nothing before it loses its seats. `None` is for ever.
    pub idle_limit: Option<Duration>,
    pub votes: AllowedVotes,
    pub pool: LevelPool,
}

/// Going back to the checkpoint is always allowed, since levels count on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AllowedVotes {
    pub restart: bool,
    pub level: bool,
    pub kick: bool,
}

impl AllowedVotes {
    pub const ALL: AllowedVotes = AllowedVotes::each(true);
    pub const NONE: AllowedVotes = AllowedVotes::each(false);

    const fn each(is_allowed: bool) -> AllowedVotes {
        AllowedVotes {
            restart: is_allowed,
            level: is_allowed,
            kick: is_allowed,
        }
    }
}

impl Default for RoomSettings {
    fn default() -> RoomSettings {
        RoomSettings {
            max_spectators: 32,
            idle_limit: Some(Duration::from_secs(60)),
            votes: AllowedVotes::ALL,
            pool: LevelPool::default(),
        }
    }
}

impl RoomSettings {
    pub(super) fn rules(&self) -> Rules {
        let mut rules = Rules::default();
        rules.may_restart = self.votes.restart;
        rules.may_choose = self.votes.level;
        rules.may_kick = self.votes.kick;
        rules.choices = self.pool.choices().cloned().collect();
        rules
    }
}
