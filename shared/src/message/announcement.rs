//! What the server tells a client, reliably and in order.

use serde::{Deserialize, Serialize};

use super::Emote;
use crate::outfit::Outfit;
use crate::party::PartyStatus;
use crate::room::RoomNews;
use crate::state::PlayerId;
use crate::status::{Mode, Rank, Score, Summary, Zoom};
use crate::text::{ChatLine, PlayerName, Sentence};
use crate::traffic::LaneClock;
use crate::units::Ticks;
use crate::wilds::{News, Seed};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Announcement {
    LoadedNewLevel(LoadedNewLevel),
    AddPlayer {
        player: PlayerId,
        name: PlayerName,
    },
    RemovePlayer {
        player: PlayerId,
    },
    LevelComplete {
        time: Ticks,
        score: Score,
    },
    GameOver {
        score: Score,
    },
    ChangeZoomLevel(Zoom),
    /// The players whose scores have changed, for the player list.
    Scores(Vec<(PlayerId, Score)>),
    Chat {
        player: PlayerId,
        text: ChatLine,
    },
    Emote {
        player: PlayerId,
        emote: Emote,
    },
    /// From the server or its host: the message of the day, or why something was refused.
    Notice(Sentence),
    Wilds(News),
    /// Everyone who was there before this client.
    Roster(Vec<(PlayerId, PlayerName, Score)>),
    /// The last nugget that the goal of the open world asks for has been banked.
    LodeWon,
    /// Follows the `AddPlayer` or `Roster` that names the player, and comes again on each change.
    Dressed {
        player: PlayerId,
        outfit: Outfit,
    },
    /// Comes just before `LevelComplete` in Together.
    Summary(Summary),
    /// Follows each level of Party, and comes again on every change.
    Party(PartyStatus),
    Renamed {
        player: PlayerId,
        name: PlayerName,
    },
    Room(RoomNews),
    /// Follows `LevelComplete` on a server that keeps records, once the time is on its disk.
    Ranked(Rank),
}

/// Everything from before it is gone: things, water and lanes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoadedNewLevel {
    pub mode: Mode,
    pub stage: Stage,
    /// Its epoch is the tick at which the level began.
    pub clock: LaneClock,
    pub zoom: Zoom,
    /// The Arcade round, or the level's place in the rotation, from 1.
    pub round: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    /// The level as the text of its file, so that one parser guards both the disk and the wire.
    Level {
        toml: String,
    },
    Wilds {
        seed: Seed,
    },
}
