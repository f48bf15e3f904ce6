//! Deals the members out to the two sides.

use std::cmp::Reverse;

use bevy::prelude::*;
use tugpond_shared::party::Side;

use super::members::add_bot;
use super::state::{BotRole, PartyState};

/// Those who chose a side have it. The rest are dealt so that the leaders meet, and substitutes
/// even up the numbers.
pub(super) fn deal(world: &mut World) {
    let PartyState {
        status,
        random,
        plan,
        ..
    } = world.resource_mut::<PartyState>().into_inner();
    let (has_sides, strength) = (status.game.has_sides(), plan.strength);
    // Each side's frogs, and their party points.
    let mut totals = [(0, 0); 2];
    let mut members = Vec::from_iter(&mut status.members);
    random.shuffle(&mut members);
    members.sort_by_key(|member| (member.choice.is_none(), Reverse(member.points)));
    let mut sides = Side::ALL;
    random.shuffle(&mut sides);
    for member in members {
        let weaker = sides.into_iter().min_by_key(|side| totals[side.index()]);
        member.side = member.choice.or(weaker).filter(|_| has_sides);
        if let Some(side) = member.side {
            let (frogs, points) = &mut totals[side.index()];
            (*frogs, *points) = (*frogs + 1, *points + member.points);
        }
    }
    for side in Side::ALL {
        for _ in totals[side.index()].0..totals[side.other().index()].0 {
            if let Some(bot) = add_bot(world, strength, BotRole::Substitute)
                && let Some(member) = world.resource_mut::<PartyState>().member_mut(bot)
            {
                member.side = Some(side);
            }
        }
    }
}
