//! What the screens show differently for each game.

use tugpond_shared::party::PartyGame;

use super::demo::{self, Demo};

#[derive(Clone, Copy)]
pub(super) struct GameStyle {
    /// What its scores count, as a reminder during play.
    pub(super) scoring: &'static str,
    /// What is shouted when a side scores, if that is rare enough to shout about.
    pub(super) shout: Option<&'static str>,
    pub(super) demo: &'static Demo,
}

impl GameStyle {
    pub(super) fn of(game: PartyGame) -> GameStyle {
        match game {
            PartyGame::Sumo => GameStyle {
                scoring: "Most knock-outs wins",
                shout: None,
                demo: &demo::SUMO,
            },
            PartyGame::Heist => GameStyle {
                scoring: "Most metal wins",
                shout: None,
                demo: &demo::HEIST,
            },
            PartyGame::Polo => GameStyle {
                scoring: "Most goals wins",
                shout: Some("Goal!"),
                demo: &demo::POLO,
            },
        }
    }
}
