//! How the people on a server run it themselves: votes, spectators and idle players.
//! `docs/votes.md` gives the rules.

mod news;
mod request;

use std::collections::BTreeMap;
use std::time::Duration;

pub use self::news::{Choice, Count, Outcome, Part, Poll, RoomNews, Rules, WhyWatching};
pub use self::request::{
    Ballot, ChoiceId, Moderation, Motion, Person, PollId, RoomRequest, SpectatorId, Viewpoint,
};
use crate::text::PlayerName;
use crate::units::{TICK_DURATION, Ticks};

/// The highest limit that a host can set.
pub const MAX_SPECTATORS: u16 = 512;

/// What a client has been told of the room.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Room {
    /// `None` on a server that is too old to have votes.
    pub rules: Option<Rules>,
    pub is_moderator: bool,
    pub poll: Option<Poll>,
    pub poll_time_left: Duration,
    pub spectators: BTreeMap<SpectatorId, PlayerName>,
    /// Who this client is among the spectators, and why.
    pub watching: Option<(SpectatorId, WhyWatching)>,
    /// How long this client has to show that somebody is there.
    pub idle_time_left: Option<Duration>,
}

impl Room {
    pub fn apply(&mut self, news: &RoomNews) {
        let duration = |ticks: Ticks| TICK_DURATION * ticks.0;
        match news {
            RoomNews::Rules(rules) => self.rules = Some(rules.clone()),
            RoomNews::Moderator(is_moderator) => self.is_moderator = *is_moderator,
            RoomNews::PollOpened {
                poll, time_left, ..
            } => (self.poll, self.poll_time_left) = (Some(poll.clone()), duration(*time_left)),
            RoomNews::Counted(count) => (self.poll.iter_mut()).for_each(|poll| poll.count = *count),
            RoomNews::Voted(ballot) => {
                (self.poll.iter_mut()).for_each(|poll| poll.part = Part::Voted(*ballot));
            }
            RoomNews::PollClosed { .. } => self.poll = None,
            RoomNews::Spectators(everyone) => self.spectators = everyone.iter().cloned().collect(),
            RoomNews::SpectatorJoined { spectator, name } => {
                // Idle players may watch beyond the limit, but a server must not fill our memory.
                if self.spectators.len() < 4 * usize::from(MAX_SPECTATORS) {
                    self.spectators.insert(*spectator, name.clone());
                }
            }
            RoomNews::SpectatorLeft { spectator, .. } => {
                self.spectators.remove(spectator);
                self.watching.take_if(|(own, _)| own == spectator);
            }
            RoomNews::SpectatorChat { .. } => {}
            RoomNews::Watching { spectator, why } => {
                (self.watching, self.idle_time_left) = (Some((*spectator, *why)), None);
            }
            RoomNews::IdleWarning(time_left) => self.idle_time_left = time_left.map(duration),
        }
    }

    /// Runs the countdowns. Only the server ends them.
    pub fn advance(&mut self, dt: Duration) {
        self.poll_time_left = self.poll_time_left.saturating_sub(dt);
        self.idle_time_left = self.idle_time_left.map(|left| left.saturating_sub(dt));
    }
}
