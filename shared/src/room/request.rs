//! What a client asks of the room.

use serde::{Deserialize, Serialize};

use crate::state::PlayerId;
use crate::text::{Line, PlayerName};
use crate::units::Point;

/// A level's id, or the name of a mode that has no levels.
pub type ChoiceId = Line<60>;

/// Keeps a ballot that comes late out of the next poll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PollId(pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SpectatorId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Person {
    Player(PlayerId),
    Spectator(SpectatorId),
}

/// These speak for the whole machine, so they name no seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum RoomRequest {
    /// Calls a vote. If that very vote is under way, it is a yes.
    Propose(Motion),
    Vote {
        poll: PollId,
        ballot: Ballot,
    },
    Moderate(Moderation),
    /// Gives up any seats, to watch. Taking a seat ends it.
    Spectate {
        name: PlayerName,
    },
    LookAt(Viewpoint),
    /// Somebody has pressed something that the server would not otherwise hear of.
    StillHere,
    /// Leaves the poll to the others, as if this machine were not there.
    Abstain(PollId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Motion {
    Restart,
    Checkpoint,
    NextLevel,
    Play(ChoiceId),
    Kick(Person),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ballot {
    Yes,
    No,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Moderation {
    /// Carries it out with no vote.
    Enact(Motion),
    /// Without `minutes`, for good.
    Ban {
        who: Person,
        minutes: Option<u32>,
    },
    Mute(Person),
    Unmute(Person),
}

/// What a spectator is sent the surroundings of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Viewpoint {
    Player(PlayerId),
    Place(Point),
}
