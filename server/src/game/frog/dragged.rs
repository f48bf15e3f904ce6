//! A frog that is off its feet: skidding on the end of a rope, skimming, or in the water.

use bevy::prelude::*;
use tugpond_shared::component::Position;
use tugpond_shared::physics::{Lifelines, Skim, Topple};
use tugpond_shared::state::{Condition, Fate, PropId, ThingId};

use super::life::kill;
use super::{Controls, Frog, Tongue};
use crate::game::body::Body;
use crate::game::rope::TiedRope;
use crate::game::world::{Outbox, SpatialQuery};

/// A frog has been pulled out of the water, or woken, by the frog `by`.
#[derive(Event)]
pub(in crate::game) struct Rescued {
    pub(in crate::game) by: Entity,
    pub(in crate::game) at: Vec2,
}

pub(super) fn swing(
    around: SpatialQuery,
    mut outbox: ResMut<Outbox>,
    ropes: Query<(&ThingId, &TiedRope)>,
    mut frogs: Query<(
        &mut Frog,
        &mut Body,
        &mut Skim,
        &Tongue,
        &Position,
        &ThingId,
    )>,
) {
    let mut topples: Vec<Topple> = Vec::new();
    for (mut frog, mut body, mut skim, tongue, &Position(at), id) in &mut frogs {
        let ropes = ropes.iter().map(|(id, tied)| (*id, tied));
        let me = (*id, at, &mut frog.0, &mut *body);
        topples.extend(skim.drive(me, tongue.is_reeling(), ropes, &around, &mut outbox));
    }
    for topple in topples {
        if let Some(Ok((mut friend, mut body, ..))) = around
            .entity(topple.friend)
            .map(|friend| frogs.get_mut(friend))
        {
            topple.apply(&mut friend, &mut body);
        }
    }
}

pub(super) fn skid_and_swim(
    mut commands: Commands,
    around: SpatialQuery,
    mut outbox: ResMut<Outbox>,
    ropes: Query<&TiedRope>,
    mut frogs: Query<(
        Entity,
        &mut Frog,
        &mut Tongue,
        &mut Skim,
        &Body,
        &Position,
        &Controls,
        &ThingId,
    )>,
    mut holds: Local<Vec<(PropId, PropId)>>,
) {
    holds.clear();
    holds.extend(
        frogs
            .iter()
            .filter_map(|(_, frog, .., id)| Some((PropId::Thing(*id), frog.tongue?))),
    );
    for (entity, mut frog, mut tongue, mut skim, body, &Position(at), controls, id) in &mut frogs {
        if !frog.is_in_play() || frog.condition == Condition::Afoot {
            continue;
        }
        let (me, was_swimming) = (PropId::Thing(*id), frog.condition.needs_rescue());
        let friend = (holds.iter()).find_map(|(friend, held)| (*held == me).then_some(*friend));
        let lifelines = Lifelines::new(me, tongue.is_reeling(), friend, &ropes);
        let step = frog.step_dragged(
            at,
            controls.0,
            (body, &mut skim),
            lifelines,
            &around,
            &mut outbox,
        );
        if step.lets_go {
            tongue.let_go(&mut commands);
        }
        if step.has_drowned {
            commands.queue(kill(entity, Fate::Drowned));
        }
        if was_swimming
            && !frog.condition.needs_rescue()
            && let Some(by) = friend.and_then(|friend| around.entity(friend))
        {
            commands.trigger(Rescued { by, at });
        }
    }
}
