//! What a vote or a moderator can have done: checking that it makes sense, and doing it.

use std::fmt;
use std::time::Duration;

use tugpond_shared::link::ConnectionId;
use tugpond_shared::room::Motion;
use tugpond_shared::status::Mode;
use tugpond_shared::text::Sentence;

use super::Refusal;
use super::level_pool::Entry;
use super::moderation::Target;
use crate::game::Game;
use crate::net::client::Client;
use crate::net::lobby::Lobby;

/// Between telling released clients that they must leave, and the level that makes them.
const NOTICE_PERIOD: Duration = Duration::from_secs(6);
const MAX_NAMES_LISTED: usize = 3;

/// A motion with its names looked up, since they may mean something else by the end of a poll.
pub(super) enum Proposal {
    Restart,
    Checkpoint,
    Play(Entry),
    Kick(Target),
}

/// A change of level that waits until those whom it turns out have been able to read why.
pub(super) struct ComingChange {
    entry: Entry,
    at: Duration,
}

impl Proposal {
    pub(super) fn is_checkpoint(&self) -> bool {
        matches!(self, Self::Checkpoint)
    }

    pub(super) fn is_about_this_level(&self) -> bool {
        matches!(self, Self::Restart | Self::Checkpoint)
    }

    pub(super) fn is(&self, other: &Proposal) -> bool {
        match (self, other) {
            (Self::Restart, Self::Restart) | (Self::Checkpoint, Self::Checkpoint) => true,
            (Self::Play(one), Self::Play(other)) => one.choice.id == other.choice.id,
            (Self::Kick(one), Self::Kick(other)) => one.machine.id == other.machine.id,
            _ => false,
        }
    }

    /// Whether doing this leaves no point in voting on `other`.
    pub(super) fn settles(&self, other: &Proposal) -> bool {
        self.is(other) || matches!((self, other), (Self::Play(_), Self::Play(_)))
    }

    pub(super) fn turns_out(&self, client: &Client) -> bool {
        matches!(self, Self::Play(entry) if !client.protocol.can_play(entry.mode))
    }
}

impl fmt::Display for Proposal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Restart => write!(formatter, "Start again"),
            Self::Checkpoint => write!(formatter, "Back to the checkpoint"),
            Self::Play(entry) => write!(formatter, "Play “{}”", entry.choice.title),
            Self::Kick(target) => write!(formatter, "Kick {}", target.name),
        }
    }
}

impl Lobby {
    pub(super) fn resolve(
        &self,
        game: &Game,
        by: ConnectionId,
        motion: &Motion,
    ) -> Result<Proposal, Refusal> {
        let proposal = match (motion, game.mode()) {
            (Motion::Kick(person), _) => return self.target(by, *person).map(Proposal::Kick),
            _ if self.room.coming.is_some() => return Err("The level is about to change.".into()),
            (Motion::Restart, Mode::Wilds) => return Err("The Wilds never start again.".into()),
            (Motion::Restart, _) => Proposal::Restart,
            (Motion::Checkpoint, Mode::Together) => Proposal::Checkpoint,
            (Motion::Checkpoint, _) => return Err("Only Together has checkpoints.".into()),
            (Motion::NextLevel, Mode::Party) => return Err("A party goes on by itself.".into()),
            (Motion::NextLevel, _) => {
                let next = self.room.settings.pool.after(game.level_id());
                let next = next.ok_or("There is no next level. /levels lists what there is.")?;
                return self.resolve(game, by, &Motion::Play(next));
            }
            (Motion::Play(id), mode) => {
                let entry = self.room.settings.pool.get(id);
                let entry =
                    entry.ok_or("The host does not offer that. /levels lists what there is.")?;
                match (entry.mode, mode) {
                    (Mode::Wilds, Mode::Wilds) => return Err("You are in the Wilds.".into()),
                    (Mode::Wilds, _) if !game.has_left_wilds() => {
                        return Err("This server has no Wilds open.".into());
                    }
                    _ => Proposal::Play(entry.clone()),
                }
            }
        };
        match (self.clients.get(&by)).is_some_and(|client| proposal.turns_out(client)) {
            true => Err("That needs a newer Tugpond than yours, so please update first.".into()),
            false => Ok(proposal),
        }
    }

    /// Names those whom `proposal` would turn out.
    pub(super) fn warning_about(&self, proposal: &Proposal) -> Option<Sentence> {
        let leavers: Vec<ConnectionId> = (self.clients.iter())
            .filter(|(_, client)| proposal.turns_out(client))
            .map(|(id, _)| *id)
            .collect();
        let listed = leavers.iter().take(MAX_NAMES_LISTED);
        let mut names = listed
            .map(|id| self.name_of(*id).to_string())
            .reduce(|names, name| format!("{names}, {name}"))?;
        if leavers.len() > MAX_NAMES_LISTED {
            names += &format!(" and {} more", leavers.len() - MAX_NAMES_LISTED);
        }
        let warning = format!("{names} must leave for that, having an older Tugpond.");
        Some(Sentence::new(&warning))
    }

    pub(super) fn carry_out(&mut self, game: &mut Game, proposal: Proposal) {
        let warning = self.warning_about(&proposal);
        match (proposal, warning) {
            (Proposal::Restart, _) => game.restart(),
            (Proposal::Checkpoint, _) => game.back_to_checkpoint(),
            (Proposal::Kick(target), _) => {
                self.throw_out(game, &target, "the others voted you out")
            }
            (Proposal::Play(entry), None) => self.change_level(game, &entry),
            (Proposal::Play(entry), Some(warning)) => {
                let (title, seconds) = (&entry.choice.title, NOTICE_PERIOD.as_secs());
                self.proclaim(&format!("“{title}” begins in {seconds} s. {warning}"));
                let at = self.now + NOTICE_PERIOD;
                self.room.coming = Some(ComingChange { entry, at });
                for id in Vec::from_iter(self.clients.keys().copied()) {
                    self.brief_on_coming_change(id);
                }
            }
        }
    }

    pub(super) fn brief_on_coming_change(&mut self, id: ConnectionId) {
        if let Some((coming, client)) = self.room.coming.as_ref().zip(self.clients.get(&id))
            && !client.protocol.can_play(coming.entry.mode)
        {
            let notice = "The next level needs a newer Tugpond, so you are about to leave. \
                          Update the game and come back!";
            self.notify(id, notice);
        }
    }

    pub(super) fn make_coming_change(&mut self, game: &mut Game) {
        if let Some(coming) = self.room.coming.take_if(|coming| self.now >= coming.at) {
            self.change_level(game, &coming.entry);
        }
    }

    /// Or a server that was left in a new mode would turn released clients away for good.
    pub(super) fn restore_hosts_mode_if_empty(&mut self, game: &mut Game) {
        if self.is_empty()
            && self.held.is_empty()
            && let Some(entry) = self.room.hosts_choice.take()
            && entry.mode != game.mode()
        {
            entry.play(game);
        }
    }

    fn change_level(&mut self, game: &mut Game, entry: &Entry) {
        if entry.mode != game.mode() && self.room.hosts_choice.is_none() {
            self.room.hosts_choice = self.room.settings.pool.nearest_to(game).cloned();
        }
        entry.play(game);
    }
}
