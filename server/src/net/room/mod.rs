//! How the people on a server run it with nobody at the console. `docs/votes.md` gives the rules.

mod chat;
mod command;
mod idle;
mod level_pool;
mod machine;
mod moderation;
mod people;
mod poll;
mod proposal;
mod settings;
mod spectators;
mod votes;

use std::collections::VecDeque;
use std::time::Duration;

use tugpond_shared::link::ConnectionId;
use tugpond_shared::message::Announcement;
use tugpond_shared::room::{RoomNews, RoomRequest, SpectatorId};

pub(super) use self::idle::Activity;
use self::level_pool::Entry;
pub use self::level_pool::LevelPool;
pub(super) use self::machine::Machine;
use self::moderation::Sanctions;
use self::proposal::ComingChange;
pub use self::settings::{AllowedVotes, RoomSettings};
pub(super) use self::spectators::Spectator;
pub use self::spectators::SpectatorInfo;
use self::votes::Votes;
use super::lobby::Lobby;
use crate::game::{Game, Party};

/// Ballots and idle clocks are looked at this often, so a crowd's ballots make one announcement.
const REVIEW_INTERVAL: Duration = Duration::from_millis(100);
const MAX_REMEMBERED_VISITS: usize = 1024;

/// Why something was not done, as a sentence for whoever asked.
type Refusal = String;

#[derive(Default)]
pub(crate) struct RoomState {
    settings: RoomSettings,
    votes: Votes,
    coming: Option<ComingChange>,
    /// What was being played before the players first chose another mode.
    hosts_choice: Option<Entry>,
    barred: Sanctions,
    muted: Sanctions,
    last_spectator: SpectatorId,
    /// Machines that have left, the latest first.
    visits: VecDeque<(Machine, Party)>,
    next_review: Duration,
}

impl RoomState {
    /// A machine that comes back is the same party, so it gets back no lives that it has spent.
    pub(super) fn party_of(&self, machine: &Machine) -> Option<Party> {
        let visit = self.visits.iter().find(|(known, _)| known.is(machine));
        visit.map(|(_, party)| *party)
    }

    pub(super) fn remember_visit(&mut self, machine: Machine, party: Party) {
        self.visits.push_front((machine, party));
        self.visits.truncate(MAX_REMEMBERED_VISITS);
    }
}

impl Lobby {
    pub(crate) fn set_room_settings(&mut self, settings: RoomSettings) {
        let before = std::mem::replace(&mut self.room.settings, settings).rules();
        let rules = self.room.settings.rules();
        if rules != before {
            self.tell_room(RoomNews::Rules(rules));
        }
    }

    /// What a client that has just greeted the server must know.
    pub(super) fn brief_on_room(&mut self, id: ConnectionId) {
        self.tell_news(id, RoomNews::Rules(self.room.settings.rules()));
        self.brief_on_spectators(id);
        self.brief_on_poll(id);
        self.brief_on_coming_change(id);
    }

    pub(super) fn grant_room_request(
        &mut self,
        game: &mut Game,
        id: ConnectionId,
        request: RoomRequest,
    ) {
        let outcome = match request {
            RoomRequest::Propose(motion) => self.propose(game, id, &motion),
            RoomRequest::Vote { poll, ballot } => self.cast(id, Some(poll), ballot),
            RoomRequest::Abstain(poll) => return self.abstain(id, poll),
            RoomRequest::Moderate(moderation) => self.moderate(game, id, moderation),
            RoomRequest::Spectate { name } => self.spectate(game, id, name),
            RoomRequest::LookAt(viewpoint) => return self.look_at(id, viewpoint),
            // Every request counts as a sign of life.
            _ => return,
        };
        self.explain(id, outcome);
    }

    pub(super) fn review_room(&mut self, game: &mut Game) {
        if self.now >= self.room.next_review {
            self.room.next_review = self.now.saturating_add(REVIEW_INTERVAL);
            self.announce_moderators();
            self.review_idlers(game);
            self.review_poll(game);
            self.make_coming_change(game);
            self.restore_hosts_mode_if_empty(game);
        }
    }

    fn explain(&mut self, id: ConnectionId, outcome: Result<(), Refusal>) {
        if let Err(refusal) = outcome {
            self.notify(id, &refusal);
        }
    }

    fn tell_news(&mut self, id: ConnectionId, news: RoomNews) {
        self.tell(id, &Announcement::Room(news));
    }

    fn tell_room(&mut self, news: RoomNews) {
        self.broadcast(&Announcement::Room(news));
    }
}
