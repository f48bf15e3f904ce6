//! Calling a vote, casting ballots and closing it. One poll is open at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use tugpond_shared::link::ConnectionId;
use tugpond_shared::room::{Ballot, Motion, Outcome, Poll, PollId, RoomNews};
use tugpond_shared::text::Sentence;
use tugpond_shared::units::{Tick, Ticks};

use super::Refusal;
use super::machine::{Machine, MachineId, Voice};
use super::poll::{Electorate, early_outcome, final_outcome};
use super::proposal::Proposal;
use crate::game::Game;
use crate::net::lobby::Lobby;
use crate::net::rate_limit::RateLimit;

const POLL_TIME: Duration = Duration::from_secs(20);
/// A team that has just agreed to go back needs only this long to object to doing so again.
const RETRY_POLL_TIME: Duration = Duration::from_millis(2500);
const RETRY_CONSENT: Duration = Duration::from_secs(180);
/// A request to go back that comes this soon after doing so was meant for that same time.
const RETRY_ECHO: Duration = Duration::from_secs(1);
/// Every vote but the checkpoint's, since each may load a level for everyone.
const CALLS: RateLimit = RateLimit::new(Duration::from_secs(10), 3);
const PAUSE_AFTER_FAILING: Duration = Duration::from_secs(30);
/// Shorter, since a friend's no often means "not yet".
const PAUSE_AFTER_FAILED_RETRY: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct Votes {
    open: Option<OpenPoll>,
    last_id: PollId,
    /// By voice, so that a new connection or key gains nothing.
    callers: BTreeMap<Voice, Caller>,
    retry: Option<RetryConsent>,
}

struct OpenPoll {
    /// As last announced, but for each client's own part.
    poll: Poll,
    proposal: Proposal,
    caller: Voice,
    electorate: Electorate,
    closes_at: Duration,
    /// When the level that it was called in began.
    level: Tick,
}

struct Caller {
    calls: RateLimit,
    paused_until: Duration,
}

/// Those who last went back to the checkpoint together.
struct RetryConsent {
    team: BTreeSet<MachineId>,
    at: Duration,
}

impl Votes {
    fn admit(&mut self, voice: Voice, proposal: &Proposal, now: Duration) -> Result<(), Refusal> {
        (self.callers).retain(|_, caller| now < caller.paused_until || !caller.calls.is_full(now));
        let caller = self.caller(voice);
        let mut wait = caller.paused_until.saturating_sub(now);
        if wait.is_zero() && !proposal.is_checkpoint() && !caller.calls.spend(now) {
            wait = caller.calls.wait(now);
        }
        match wait.as_secs_f32().ceil() {
            0.0 => Ok(()),
            seconds => Err(format!("Wait {seconds} s before calling another vote.")),
        }
    }

    fn caller(&mut self, voice: Voice) -> &mut Caller {
        self.callers.entry(voice).or_insert(Caller {
            calls: CALLS,
            paused_until: Duration::ZERO,
        })
    }

    fn is_retry(&self, electorate: &Electorate, now: Duration) -> bool {
        self.retry.as_ref().is_some_and(|retry| {
            now < retry.at + RETRY_CONSENT
                && electorate.machines().all(|id| retry.team.contains(&id))
        })
    }

    fn note_outcome(&mut self, closed: &OpenPoll, outcome: Outcome, now: Duration) {
        let is_checkpoint = closed.proposal.is_checkpoint();
        if is_checkpoint {
            let was_agreed = outcome == Outcome::Passed && closed.poll.count.no == 0;
            self.retry = was_agreed.then(|| RetryConsent {
                team: closed.electorate.machines().collect(),
                at: now,
            });
        }
        if outcome == Outcome::Failed {
            self.caller(closed.caller).paused_until = now
                + match is_checkpoint {
                    true => PAUSE_AFTER_FAILED_RETRY,
                    false => PAUSE_AFTER_FAILING,
                };
        }
    }
}

impl Lobby {
    pub(super) fn propose(
        &mut self,
        game: &mut Game,
        id: ConnectionId,
        motion: &Motion,
    ) -> Result<(), Refusal> {
        let client = (self.clients.get(&id)).filter(|client| !client.group.is_empty());
        let client = client.ok_or("Only players call votes. Take a seat first.")?;
        let (machine, is_local) = (client.group.machine, client.is_local);
        let proposal = self.resolve(game, id, motion)?;
        self.check_allowed(&proposal)?;
        if let Some(open) = &self.room.votes.open {
            return match open.proposal.is(&proposal) {
                true => self.cast(id, None, Ballot::Yes),
                false => Err("Another vote is under way.".into()),
            };
        }

        let retry = self.room.votes.retry.as_ref();
        if proposal.is_checkpoint() && retry.is_some_and(|retry| self.now < retry.at + RETRY_ECHO) {
            return Ok(());
        }

        let mut electorate = Electorate::of(&self.voting_machines(id));
        if let Proposal::Kick(target) = &proposal
            && electorate.accuse(target.machine.id)
            && electorate.count().voices < 3
        {
            return Err("It takes two machines, at other addresses, to vote a player out.".into());
        }
        if !is_local {
            (self.room.votes).admit(machine.voice(), &proposal, self.now)?;
        }
        if proposal.is_checkpoint()
            && let Some(client) = self.clients.get_mut(&id)
            && !client.group.rewinds.spend(self.now)
        {
            return Err("Wait a moment before going back again.".into());
        }
        electorate.cast(machine.id, Ballot::Yes);
        match electorate.count().voices {
            1 => self.decide_alone(game, id, proposal),
            _ => self.open_poll(game, id, machine.voice(), proposal, electorate),
        }
        Ok(())
    }

    /// Without `poll`, in whichever is open.
    pub(super) fn cast(
        &mut self,
        id: ConnectionId,
        poll: Option<PollId>,
        ballot: Ballot,
    ) -> Result<(), Refusal> {
        let open = self.room.votes.open.as_mut();
        let open = match (open, poll) {
            (Some(open), _) if poll.is_none_or(|poll| poll == open.poll.id) => open,
            // It crossed the result on its way.
            (_, Some(_)) => return Ok(()),
            (_, None) => return Err("No vote is under way.".into()),
        };
        let machine = self.clients.get(&id).map(|client| client.group.machine.id);
        if !machine.is_some_and(|machine| open.electorate.cast(machine, ballot)) {
            return Err("You have no say in this vote.".into());
        }
        self.tell_news(id, RoomNews::Voted(ballot));
        Ok(())
    }

    pub(super) fn abstain(&mut self, id: ConnectionId, poll: PollId) {
        if let Some((open, client)) = self.room.votes.open.as_mut().zip(self.clients.get(&id))
            && open.poll.id == poll
        {
            (open.electorate).retain(|voter| voter != client.group.machine.id);
        }
    }

    pub(super) fn review_poll(&mut self, game: &mut Game) {
        let Some(mut open) = self.room.votes.open.take() else {
            return;
        };
        // A voter whose link has only faltered is waited for.
        let groups = self.groups().filter(|group| group.is_playing());
        let playing = BTreeSet::from_iter(groups.map(|group| group.machine.id));
        open.electorate.retain(|voter| playing.contains(&voter));
        let count = open.electorate.count();
        if std::mem::replace(&mut open.poll.count, count) != count {
            self.tell_room(RoomNews::Counted(count));
        }
        let is_stale = open.level != game.level_began() && open.proposal.is_about_this_level();
        let is_due = self.now >= open.closes_at;
        let outcome = (is_stale.then_some(Outcome::Dropped))
            .or(early_outcome(count))
            .or(is_due.then(|| final_outcome(count, open.poll.passes_unopposed)));
        match outcome {
            Some(outcome) => self.close_poll(game, open, outcome),
            None => self.room.votes.open = Some(open),
        }
    }

    /// Drops the open poll if `proposal`, which is about to be carried out, settles it.
    pub(super) fn overrule_poll(&mut self, game: &mut Game, proposal: &Proposal) {
        if let Some(open) = (self.room.votes.open).take_if(|open| proposal.settles(&open.proposal))
        {
            self.close_poll(game, open, Outcome::Dropped);
        }
    }

    pub(super) fn brief_on_poll(&mut self, id: ConnectionId) {
        let Some((open, client)) = self.room.votes.open.as_ref().zip(self.clients.get(&id)) else {
            return;
        };
        let mut poll = open.poll.clone();
        poll.part = open.electorate.part_of(client.group.machine.id);
        if open.proposal.turns_out(client) {
            let warning = "If it passes you will have to leave, since that needs a newer Tugpond.";
            poll.warning = Some(Sentence::new(warning));
        }
        let time_left = Ticks::from_seconds(open.closes_at.saturating_sub(self.now).as_secs_f32());
        self.tell_news(id, RoomNews::PollOpened { poll, time_left });
    }

    fn check_allowed(&self, proposal: &Proposal) -> Result<(), Refusal> {
        let allowed = self.room.settings.votes;
        let is_allowed = match proposal {
            Proposal::Restart => allowed.restart,
            Proposal::Checkpoint => true,
            Proposal::Play(_) => allowed.level,
            Proposal::Kick(_) => allowed.kick,
        };
        (is_allowed.then_some(())).ok_or("The host does not allow that kind of vote.".into())
    }

    /// Calling a vote wakes a dozing caller, though perhaps not yet.
    fn voting_machines(&self, caller: ConnectionId) -> Vec<Machine> {
        (self.clients.iter())
            .filter(|(id, client)| client.group.is_playing() || **id == caller)
            .map(|(_, client)| client.group.machine)
            .collect()
    }

    fn decide_alone(&mut self, game: &mut Game, id: ConnectionId, proposal: Proposal) {
        if self.clients.len() > 1 && !proposal.is_checkpoint() {
            self.proclaim(&format!("{} chose: {proposal}.", self.name_of(id)));
        }
        self.carry_out(game, proposal);
    }

    fn open_poll(
        &mut self,
        game: &Game,
        id: ConnectionId,
        caller: Voice,
        proposal: Proposal,
        electorate: Electorate,
    ) {
        let mut poll = Poll::default();
        poll.id = PollId(self.room.votes.last_id.0.wrapping_add(1));
        poll.caller = self.name_of(id);
        poll.question = Sentence::new(&proposal.to_string());
        poll.warning = self.warning_about(&proposal);
        poll.is_for_checkpoint = proposal.is_checkpoint();
        poll.passes_unopposed =
            proposal.is_checkpoint() && self.room.votes.is_retry(&electorate, self.now);
        poll.count = electorate.count();
        tracing::info!("{} called a vote: {proposal}", poll.caller);
        let time = match poll.passes_unopposed {
            true => RETRY_POLL_TIME,
            false => POLL_TIME,
        };
        self.room.votes.last_id = poll.id;
        self.room.votes.open = Some(OpenPoll {
            poll,
            proposal,
            caller,
            electorate,
            closes_at: self.now + time,
            level: game.level_began(),
        });
        for id in Vec::from_iter(self.clients.keys().copied()) {
            self.brief_on_poll(id);
        }
    }

    fn close_poll(&mut self, game: &mut Game, open: OpenPoll, outcome: Outcome) {
        self.room.votes.note_outcome(&open, outcome, self.now);
        let (question, count) = (open.poll.question, open.poll.count);
        let (yes, no, voices) = (count.yes, count.no, count.voices);
        tracing::info!(yes, no, voices, "{}: {question}", outcome.headline());
        self.tell_room(RoomNews::PollClosed { question, outcome });
        if outcome == Outcome::Passed {
            self.carry_out(game, open.proposal);
        }
    }
}
