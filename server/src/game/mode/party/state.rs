//! All that is known of the party that is on.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use bevy::prelude::*;
use tugpond_shared::level::NamedLevel;
use tugpond_shared::party::{DecidingMoment, Member, PartyGame, PartyStatus, Side};
use tugpond_shared::state::PlayerId;
use tugpond_shared::units::{Ticks, Tile};

use crate::game::setup::PartyPlan;

/// It exists from the lobby to the podium, and outlasts each round's level.
#[derive(Resource)]
pub(in crate::game) struct PartyState {
    pub(in crate::game) status: PartyStatus,
    /// Its arenas are never empty.
    pub(super) plan: PartyPlan,
    /// Whether the lobby and the podium give way by themselves.
    pub(super) is_unattended: bool,
    pub(super) announced: Option<PartyStatus>,
    pub(super) random: fastrand::Rng,
    /// The arena of each round, as an index into the plan's.
    pub(super) order: Vec<usize>,
    /// The games whose rule cards have been shown to everyone who is here.
    pub(super) explained: BTreeSet<PartyGame>,
    /// Why each bot is here.
    pub(super) bots: BTreeMap<PlayerId, BotRole>,
    /// Humans without a place, longest waiting first.
    pub(super) waiting: VecDeque<PlayerId>,
    /// Humans whose connection is lost.
    pub(super) away: BTreeSet<PlayerId>,
    pub(super) starts: BTreeMap<PlayerId, Tile>,
    /// Who leads this round alone, and since when.
    pub(super) lead: Option<(Contender, DecidingMoment)>,
}

/// In the order in which they give up their places to humans.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum BotRole {
    /// It evens up the sides for one round.
    Substitute,
    /// It finishes the round for a player who has left.
    Replacement,
    /// It keeps a lone player company for one party.
    Filler,
    /// A player or the host asked for it.
    Invited,
}

/// Who can win a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Contender {
    Frog(PlayerId),
    Side(Side),
}

impl PartyState {
    pub(super) fn member_mut(&mut self, player: PlayerId) -> Option<&mut Member> {
        (self.status.members.iter_mut()).find(|member| member.player == player)
    }

    /// The members that somebody is playing right now.
    pub(super) fn humans(&self) -> impl Iterator<Item = &Member> {
        (self.status.members.iter()).filter(|member| member.bot.is_none())
    }

    pub(super) fn bots_in(&self, is_wanted: impl Fn(BotRole) -> bool) -> Vec<PlayerId> {
        let bots = self.bots.iter().filter(|(_, role)| is_wanted(**role));
        bots.map(|(bot, _)| *bot).collect()
    }

    /// That of this round, or in the lobby the first of the plan.
    pub(super) fn arena(&self) -> &NamedLevel {
        let round = usize::from(self.status.round).checked_sub(1);
        let index = round.and_then(|round| self.order.get(round));
        &self.plan.arenas[index.copied().unwrap_or(0)]
    }

    pub(super) fn round_length(&self) -> Ticks {
        let seconds = self.arena().level.arena().map_or(0, |arena| arena.seconds);
        Ticks::from_seconds(seconds.into())
    }
}

pub(super) fn game_of(arena: &NamedLevel) -> PartyGame {
    (arena.level.arena().map(|arena| arena.game)).unwrap_or_default()
}
