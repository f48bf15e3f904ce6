//! Where a party stands. The server announces all of it whenever any of it changes.

use serde::{Deserialize, Serialize};

use super::{PartyGame, Side};
use crate::state::PlayerId;
use crate::text::Line;
use crate::units::{Point, Tick, Ticks};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PartyStatus {
    pub stage: PartyStage,
    /// When the stage began.
    pub since: Tick,
    /// When it ends by itself, if it does.
    pub until: Option<Tick>,
    /// From 1 up to `settings.rounds`, or 0 in the lobby.
    pub round: u8,
    /// That of the arena which is loaded.
    pub game: PartyGame,
    /// In the order of their coming. A player who is not among them waits for a place.
    pub members: Vec<Member>,
    /// This round's points in a game with sides, by [`Side::index`].
    pub side_scores: [u16; 2],
    /// From the end of a round until the next one.
    pub result: Option<RoundResult>,
    /// The human whose machine may add bots and change the settings.
    pub leader: Option<PlayerId>,
    pub settings: PartySettings,
    /// What `settings.arenas` chooses from. Empty outside the lobby.
    pub arenas: Vec<ArenaEntry>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum PartyStage {
    #[default]
    Lobby,
    /// The rule card, over the arena.
    Card,
    Countdown,
    Playing,
    /// Time is up and nobody leads. The first to lead alone wins.
    SuddenDeath,
    /// The winner is named, and the deciding moment is shown again.
    RoundOver,
    Scoreboard,
    Podium,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Member {
    pub player: PlayerId,
    /// `Some` while a bot plays this frog.
    pub bot: Option<Strength>,
    /// A bot that is here for one round, to even up the sides. It wins no party points.
    pub is_substitute: bool,
    /// The side that it asked for in the lobby.
    pub choice: Option<Side>,
    /// The side that it is on in this round, if the game has sides.
    pub side: Option<Side>,
    pub is_ready: bool,
    /// What it has scored in this round.
    pub score: u16,
    /// Its party points, and how many of them the last round gave.
    pub points: u16,
    pub points_won: u16,
    /// Until then it cannot be hit, having just come back.
    pub safe_until: Tick,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum Strength {
    Easy,
    #[default]
    Medium,
    Hard,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RoundResult {
    /// Empty if even sudden death did not decide it.
    pub winners: Vec<PlayerId>,
    pub side: Option<Side>,
    pub moment: Option<DecidingMoment>,
}

/// When and where the winner took the lead for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DecidingMoment {
    pub tick: Tick,
    pub at: Point,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PartySettings {
    /// From 1 to [`PartySettings::MAX_ROUNDS`].
    pub rounds: u8,
    /// The arenas to play, round and round, as indices into [`PartyStatus::arenas`]. Never empty.
    pub arenas: Vec<u8>,
    /// Whether they come in a random order, in which the games take turns.
    pub is_shuffled: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ArenaEntry {
    pub name: Line<40>,
    pub game: PartyGame,
}

impl PartyStatus {
    /// Points count double for this long at the end of a round.
    pub const FINAL_STRETCH: Ticks = Ticks::from_seconds(15.0);

    pub fn member(&self, player: PlayerId) -> Option<&Member> {
        self.members.iter().find(|member| member.player == player)
    }

    /// The time left in the stage, if it ends by itself.
    pub fn time_left(&self, now: Tick) -> Option<Ticks> {
        self.until.map(|until| until.since(now))
    }

    /// Whether points count double.
    pub fn is_final_stretch(&self, now: Tick) -> bool {
        self.stage == PartyStage::Playing
            && (self.time_left(now)).is_some_and(|left| left <= Self::FINAL_STRETCH)
    }

    /// Whether the two play against each other in this round.
    pub fn are_rivals(&self, one: PlayerId, other: PlayerId) -> bool {
        let side = |player| self.member(player)?.side;
        one != other && (side(one).is_none() || side(one) != side(other))
    }

    /// The members by party points, best first, each with its place from 1. Equals share a place.
    pub fn standings(&self) -> Vec<(usize, &Member)> {
        let ranked = || self.members.iter().filter(|member| !member.is_substitute);
        let place = |member: &Member| 1 + ranked().filter(|it| it.points > member.points).count();
        let mut standings = Vec::from_iter(ranked().map(|member| (place(member), member)));
        standings.sort_by_key(|(place, _)| *place);
        standings
    }

    /// Those in first place, unless nobody has a point.
    pub fn champions(&self) -> impl Iterator<Item = &Member> {
        (self.standings().into_iter())
            .filter(|(place, member)| *place == 1 && member.points > 0)
            .map(|(_, member)| member)
    }
}

impl PartyStage {
    /// Whether the frogs can move.
    pub fn is_live(self) -> bool {
        matches!(self, Self::Playing | Self::SuddenDeath)
    }
}

impl Member {
    pub fn new(player: PlayerId, bot: Option<Strength>) -> Member {
        Member {
            player,
            bot,
            is_substitute: false,
            choice: None,
            side: None,
            is_ready: false,
            score: 0,
            points: 0,
            points_won: 0,
            safe_until: Tick(0),
        }
    }
}

impl Strength {
    pub const ALL: [Strength; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// As it appears in configuration and commands.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}

impl PartySettings {
    pub const DEFAULT_ROUNDS: u8 = 6;
    pub const MAX_ROUNDS: u8 = 30;
    /// The most arenas that a party chooses from.
    pub const MAX_ARENAS: usize = 64;
}

impl Default for PartySettings {
    fn default() -> PartySettings {
        PartySettings {
            rounds: Self::DEFAULT_ROUNDS,
            arenas: vec![0],
            is_shuffled: true,
        }
    }
}
