//! The points of a round, who leads it, and the party points that it is worth.

use bevy::prelude::*;
use tugpond_shared::effect::{Effect, EffectKind};
use tugpond_shared::party::{DecidingMoment, Member, PartyStatus, RoundResult, Side};
use tugpond_shared::state::PlayerId;
use tugpond_shared::status::Score;
use tugpond_shared::units::{Point, Tick};

use super::state::{Contender, PartyState};
use crate::game::team::Points;
use crate::game::world::{Now, Outbox};

const WINNER_POINTS: u16 = 3;
/// For the best scorer among those who did not win.
const RUNNER_UP_POINTS: u16 = 1;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(award);
}

/// Points for each of `scorers`, and for `side` in a game that has sides.
#[derive(Event)]
pub(super) struct Award {
    pub(super) scorers: Vec<PlayerId>,
    pub(super) side: Option<Side>,
    pub(super) points: i8,
    pub(super) at: Vec2,
}

fn award(
    award: On<Award>,
    now: Res<Now>,
    mut party: ResMut<PartyState>,
    mut outbox: ResMut<Outbox>,
) {
    let is_doubled = award.points > 0 && party.status.is_final_stretch(**now);
    let points = award.points.saturating_mul(1 + i8::from(is_doubled));
    let add = |score: &mut u16| *score = score.saturating_add_signed(points.into());
    for scorer in &award.scorers {
        if let Some(member) = party.member_mut(*scorer) {
            add(&mut member.score);
        }
    }
    if let Some(side) = award.side {
        add(&mut party.status.side_scores[side.index()]);
    }
    let (at, side) = (Point::nearest(award.at), award.side);
    // First, since a client hears of only a few of a tick's effects.
    let (kind, by) = (
        EffectKind::Scored { side, points },
        award.scorers.first().copied(),
    );
    outbox.effects.insert(0, Effect { kind, at, by });

    let leader = sole_leader(&party.status);
    if leader != party.lead.map(|(leader, _)| leader) {
        party.lead = leader.map(|leader| (leader, DecidingMoment { tick: **now, at }));
    }
}

fn sole_leader(status: &PartyStatus) -> Option<Contender> {
    let scores: Vec<(Contender, u16)> = match status.game.has_sides() {
        true => (Side::ALL
            .map(Contender::Side)
            .into_iter()
            .zip(status.side_scores))
        .collect(),
        false => (status
            .members
            .iter()
            .map(|it| (Contender::Frog(it.player), it.score)))
        .collect(),
    };
    let best = scores.iter().map(|(_, score)| *score).max()?;
    let mut leaders = scores.into_iter().filter(|(_, score)| *score == best);
    let (first, _) = leaders.next()?;
    leaders.next().is_none().then_some(first)
}

pub(super) fn settle_round(world: &mut World) {
    let PartyState { status, lead, .. } = world.resource_mut::<PartyState>().into_inner();
    let lead = *lead;
    let has_won = |member: &Member| match lead {
        Some((Contender::Frog(player), _)) => member.player == player,
        Some((Contender::Side(side), _)) => member.side == Some(side),
        None => false,
    };
    let mut result = RoundResult::default();
    result.moment = lead.map(|(_, moment)| moment);
    let losers = (status.members.iter()).filter(|it| !has_won(it) && !it.is_substitute);
    let best_of_the_rest = losers.map(|member| member.score).max();
    for member in &mut status.members {
        if has_won(member) {
            result.winners.push(member.player);
            result.side = member.side;
        }
        member.points_won = match member.score {
            _ if member.is_substitute => 0,
            _ if has_won(member) => WINNER_POINTS,
            score @ 1.. if Some(score) == best_of_the_rest => RUNNER_UP_POINTS,
            _ => 0,
        };
        member.points += member.points_won;
    }
    status.result = Some(result);
    show_in_player_list(world);
}

pub(super) fn clear_round(party: &mut PartyState) {
    (party.status.side_scores, party.status.result, party.lead) = ([0; 2], None, None);
    for member in &mut party.status.members {
        (member.score, member.points_won) = (0, 0);
        (member.side, member.safe_until) = (None, Tick(0));
    }
}

pub(super) fn clear_party(world: &mut World) {
    for member in &mut world.resource_mut::<PartyState>().status.members {
        member.points = 0;
    }
    show_in_player_list(world);
}

fn show_in_player_list(world: &mut World) {
    world.resource_scope(|world, party: Mut<PartyState>| {
        for (player, mut points) in world.query::<(&PlayerId, &mut Points)>().iter_mut(world) {
            let won = party.status.member(*player).map_or(0, |it| it.points);
            points.0 = Score(won.into());
        }
    });
}
