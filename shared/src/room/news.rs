//! What the server tells a client of the room.

use serde::{Deserialize, Serialize};

use super::{Ballot, ChoiceId, PollId, SpectatorId};
use crate::text::{ChatLine, Line, PlayerName, Sentence};
use crate::units::Ticks;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum RoomNews {
    /// On joining, and whenever the host changes them.
    Rules(Rules),
    /// Whether this client may moderate.
    Moderator(bool),
    PollOpened {
        poll: Poll,
        time_left: Ticks,
    },
    Counted(Count),
    /// This client's ballot has been taken.
    Voted(Ballot),
    PollClosed {
        question: Sentence,
        outcome: Outcome,
    },
    /// Everyone who was watching before this client came.
    Spectators(Vec<(SpectatorId, PlayerName)>),
    /// It comes again if the name changes.
    SpectatorJoined {
        spectator: SpectatorId,
        name: PlayerName,
    },
    SpectatorLeft {
        spectator: SpectatorId,
        name: PlayerName,
    },
    SpectatorChat {
        spectator: SpectatorId,
        name: PlayerName,
        text: ChatLine,
    },
    /// This client has no seats, and none that it asked for is coming.
    Watching {
        spectator: SpectatorId,
        why: WhyWatching,
    },
    /// How long until this client loses its seats, or `None` once it has shown life.
    IdleWarning(Option<Ticks>),
}

/// What may be voted on. Going back to the checkpoint always may.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rules {
    pub may_restart: bool,
    pub may_choose: bool,
    pub may_kick: bool,
    /// Moderators choose among these even where votes may not.
    pub choices: Vec<Choice>,
}

/// Something to play.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choice {
    pub id: ChoiceId,
    pub title: Line<60>,
    /// The mode's name, so that a client can list one that it does not know.
    pub mode: Line<20>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Poll {
    pub id: PollId,
    pub caller: PlayerName,
    /// What would be done, such as "Restart the level".
    pub question: Sentence,
    /// Who would have to leave, if anybody.
    pub warning: Option<Sentence>,
    pub is_for_checkpoint: bool,
    /// It is carried when its time is up, unless somebody has said no.
    pub passes_unopposed: bool,
    pub count: Count,
    pub part: Part,
}

/// In voices, of which a machine has one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Count {
    pub yes: u16,
    pub no: u16,
    pub voices: u16,
}

/// One client's part in a poll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Part {
    /// It was not playing when the poll opened, or the poll is about it.
    #[default]
    Onlooker,
    Undecided,
    Voted(Ballot),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Passed,
    Failed,
    /// The level that it was about is over, or a moderator has decided.
    Dropped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WhyWatching {
    Asked,
    Idle,
    NoSeat,
}

impl Count {
    /// How many yeses carry it at once.
    pub fn majority(self) -> u16 {
        self.voices / 2 + 1
    }
}

impl Outcome {
    pub fn headline(self) -> &'static str {
        match self {
            Self::Passed => "Vote passed",
            Self::Failed => "Vote failed",
            Self::Dropped => "Vote dropped",
        }
    }
}

impl RoomNews {
    /// The same in a sentence, for a client that can show nothing else.
    pub(crate) fn as_notice(&self) -> Option<Sentence> {
        let text = match self {
            Self::PollOpened { poll, time_left } => {
                let warning = poll.warning.clone().unwrap_or_default();
                let how = match poll.part {
                    Part::Undecided => {
                        format!("Chat /yes or /no within {:.0} s. ", time_left.seconds())
                    }
                    Part::Onlooker | Part::Voted(_) => String::new(),
                };
                format!("{} asks: {}? {how}{warning}", poll.caller, poll.question)
            }
            Self::Voted(Ballot::Yes) => "You voted yes.".into(),
            Self::Voted(Ballot::No) => "You voted no.".into(),
            Self::PollClosed { question, outcome } => {
                format!("{}: {question}.", outcome.headline())
            }
            Self::SpectatorChat { name, text, .. } => format!("Spectator {name}: {text}"),
            Self::IdleWarning(Some(time_left)) => format!(
                "Still there? Move, chat or emote within {:.0} s, or your frog sits out.",
                time_left.seconds()
            ),
            Self::Rules(_)
            | Self::Moderator(_)
            | Self::Counted(_)
            | Self::Spectators(_)
            | Self::SpectatorJoined { .. }
            | Self::SpectatorLeft { .. }
            | Self::Watching { .. }
            | Self::IdleWarning(None) => return None,
        };
        Some(Sentence::new(&text))
    }
}
