//! What is done to people: kicks, bans and mutes, by a vote or by a moderator.

use std::collections::VecDeque;
use std::time::Duration;

use tugpond_shared::link::{ConnectionId, Farewell};
use tugpond_shared::room::{Moderation, Motion, Person, RoomNews};
use tugpond_shared::text::{ChatLine, PlayerName, Sentence};

use super::proposal::Proposal;
use super::{Machine, Refusal};
use crate::game::Game;
use crate::net::lobby::Lobby;

/// Or whoever is kicked would be straight back.
const KICK_BAR: Duration = Duration::from_secs(10 * 60);
pub(super) const USUAL_MUTE: Duration = Duration::from_secs(30 * 60);
const MAX_SANCTIONS: usize = 1024;

/// Somebody who is to be kicked, banned or muted. Leaving does not get them out of it.
pub(super) struct Target {
    pub name: PlayerName,
    /// Without its address if others here share that, so that they are spared.
    pub machine: Machine,
}

/// Machines, each with the time at which it is let off. The latest is first.
#[derive(Default)]
pub(super) struct Sanctions(VecDeque<(Machine, Duration)>);

impl Sanctions {
    fn impose(&mut self, machine: Machine, until: Duration) {
        self.lift(&machine);
        self.0.push_front((machine, until));
        self.0.truncate(MAX_SANCTIONS);
    }

    fn lift(&mut self, machine: &Machine) {
        self.0.retain(|(known, _)| !known.may_be(machine));
    }

    /// Rounded up.
    pub(super) fn minutes_left(&self, machine: &Machine, now: Duration) -> Option<u64> {
        let (_, until) =
            (self.0.iter()).find(|(known, until)| now < *until && known.may_be(machine))?;
        Some((*until - now).as_secs().div_ceil(60).max(1))
    }
}

impl Lobby {
    pub(super) fn moderate(
        &mut self,
        game: &mut Game,
        by: ConnectionId,
        moderation: Moderation,
    ) -> Result<(), Refusal> {
        match moderation {
            Moderation::Enact(motion) => self.enact(game, by, &motion, ""),
            Moderation::Ban { who, minutes } => {
                let span = minutes.map(|minutes| Duration::from_secs(u64::from(minutes) * 60));
                self.ban_person(game, by, who, span, "")
            }
            Moderation::Mute(who) => self.mute(by, who, Some(USUAL_MUTE)),
            Moderation::Unmute(who) => self.mute(by, who, None),
        }
    }

    /// `reason` is for whoever is kicked.
    pub(super) fn enact(
        &mut self,
        game: &mut Game,
        by: ConnectionId,
        motion: &Motion,
        reason: &str,
    ) -> Result<(), Refusal> {
        self.check_moderator(by)?;
        let proposal = self.resolve(game, by, motion)?;
        self.overrule_poll(game, &proposal);
        self.report_deed(by, &format!("decided: {proposal}"));
        match (proposal, reason) {
            (Proposal::Kick(target), "") => self.throw_out(game, &target, "a moderator kicked you"),
            (Proposal::Kick(target), reason) => self.throw_out(game, &target, reason),
            (proposal, _) => self.carry_out(game, proposal),
        }
        Ok(())
    }

    pub(super) fn ban_person(
        &mut self,
        game: &mut Game,
        by: ConnectionId,
        who: Person,
        span: Option<Duration>,
        reason: &str,
    ) -> Result<(), Refusal> {
        self.check_moderator(by)?;
        let Target { name, .. } = self.target(by, who)?;
        let id = (self.connection_of_person(who))
            .ok_or_else(|| format!("{name} has lost the connection, and can only be kicked."))?;
        self.report_deed(by, &format!("banned {name}"));
        self.ban(game, id, name, span, ChatLine::new(reason));
        Ok(())
    }

    /// Without a `span`, it lifts a mute.
    pub(super) fn mute(
        &mut self,
        by: ConnectionId,
        who: Person,
        span: Option<Duration>,
    ) -> Result<(), Refusal> {
        self.check_moderator(by)?;
        let Target { name, machine, .. } = self.target(by, who)?;
        let deed = match span {
            Some(span) => {
                (self.room.muted).impose(machine, self.now.saturating_add(span));
                format!("muted {name} for {}", humantime::format_duration(span))
            }
            None => {
                self.room.muted.lift(&machine);
                format!("unmuted {name}")
            }
        };
        self.report_deed(by, &deed);
        Ok(())
    }

    pub(super) fn target(&self, by: ConnectionId, who: Person) -> Result<Target, Refusal> {
        let found = self.group_of(who).zip(self.name_of_person(who));
        let (group, name) = found.ok_or("That is no player on another machine.")?;
        let mut machine = group.machine;
        let on_machine =
            || (self.clients.iter()).filter(|(_, client)| client.group.machine.id == machine.id);
        if on_machine().any(|(id, _)| *id == by) {
            return Err(format!("{name} is on your own machine."));
        }
        if on_machine().any(|(id, _)| self.is_moderator(*id)) {
            return Err(format!("{name} is a moderator."));
        }
        if (self.groups())
            .any(|other| other.machine.id != machine.id && other.machine.may_be(&machine))
        {
            machine.origin = None;
        }
        Ok(Target { name, machine })
    }

    /// Removes all that the machine has here, and keeps it out for a while.
    pub(super) fn throw_out(&mut self, game: &mut Game, target: &Target, why: &str) {
        (self.room.barred).impose(target.machine, self.now + KICK_BAR);
        let minutes = KICK_BAR.as_secs() / 60;
        let words = format!("{why}. You can come back in {minutes} minutes.");
        let farewell = Farewell::Kicked(Sentence::new(&words));
        let theirs: Vec<ConnectionId> = (self.clients.iter())
            .filter(|(id, client)| {
                target.machine.may_be(&client.group.machine) && !self.is_moderator(**id)
            })
            .map(|(id, _)| *id)
            .collect();
        for id in theirs {
            self.dismiss(game, id, farewell.clone());
        }
        self.release_held_seats(game, |group| target.machine.may_be(&group.machine));
    }

    /// Sends away a machine that was kicked a short while ago, and says whether it did.
    pub(in crate::net) fn turn_away_if_barred(
        &mut self,
        game: &mut Game,
        id: ConnectionId,
        machine: &Machine,
    ) -> bool {
        let minutes = self.room.barred.minutes_left(machine, self.now);
        let Some(minutes) = minutes.filter(|_| !self.is_moderator(id)) else {
            return false;
        };
        let words = format!("you were kicked, and can come back in {minutes} min.");
        self.dismiss(game, id, Farewell::Kicked(Sentence::new(&words)));
        true
    }

    /// Tells those whose role has changed, as it does on joining or when the host reloads.
    pub(super) fn announce_moderators(&mut self) {
        let changed: Vec<ConnectionId> = (self.clients.iter())
            .filter(|(id, client)| client.knows_it_moderates != self.is_moderator(**id))
            .map(|(id, _)| *id)
            .collect();
        for id in changed {
            let is_moderator = self.is_moderator(id);
            (self.clients.entry(id)).and_modify(|client| client.knows_it_moderates = is_moderator);
            self.tell_news(id, RoomNews::Moderator(is_moderator));
        }
    }

    pub(super) fn check_moderator(&self, id: ConnectionId) -> Result<(), Refusal> {
        (self.is_moderator(id).then_some(())).ok_or("Only moderators can do that.".into())
    }

    fn report_deed(&mut self, by: ConnectionId, deed: &str) {
        let report = format!("Moderator {} {deed}.", self.name_of(by));
        let key = self.link.key(by).map(tracing::field::display);
        tracing::info!(key, "{report}");
        self.proclaim(&report);
    }
}
