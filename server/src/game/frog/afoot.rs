//! A frog on its own feet: it hops, stomps, and holds its ground against ropes while it can.

use bevy::prelude::*;
use tugpond_shared::component::Position;
use tugpond_shared::hop::Footfall;
use tugpond_shared::physics::{Skim, Wind, Yanked};
use tugpond_shared::state::{Condition, PropId, ThingId};
use tugpond_shared::units::Point;

use super::life::kill;
use super::{Controls, Frog, Tongue};
use crate::game::body::{Body, Shoved};
use crate::game::rope::TiedRope;
use crate::game::world::{Outbox, SpatialQuery};

/// A frog has it from its first stomp on.
#[derive(Component)]
pub(super) struct Recovering(Wind);

#[derive(Event)]
pub(in crate::game) struct Stomped {
    pub(in crate::game) frog: Entity,
    pub(in crate::game) at: Vec2,
}

pub(super) fn feel_ropes(
    around: SpatialQuery,
    mut frogs: Query<(&mut Frog, &mut Yanked, &Tongue, &Body, &ThingId)>,
    mut reeled: Local<Vec<PropId>>,
) {
    reeled.clear();
    reeled.extend(
        frogs
            .iter()
            .filter(|(_, _, tongue, ..)| tongue.is_reeling())
            .filter_map(|(frog, ..)| frog.tongue),
    );
    for (mut frog, mut yanked, tongue, body, id) in &mut frogs {
        let is_reeled = tongue.is_reeling() || reeled.contains(&PropId::Thing(*id));
        yanked.feel_ropes(&mut frog, body.pull, is_reeled, &around);
    }
}

pub(super) fn hop(
    mut commands: Commands,
    around: SpatialQuery,
    ropes: Query<&TiedRope>,
    mut outbox: ResMut<Outbox>,
    mut frogs: Query<(
        Entity,
        &mut Frog,
        &mut Position,
        &mut Body,
        &mut Skim,
        &Controls,
        &ThingId,
        Option<&Recovering>,
    )>,
    mut roped: Local<Vec<PropId>>,
) {
    roped.clear();
    roped.extend(ropes.iter().flat_map(TiedRope::ends).flatten());
    roped.sort_unstable();
    for (entity, mut frog, mut position, mut body, mut skim, controls, id, recovering) in &mut frogs
    {
        if frog.condition != Condition::Afoot {
            continue;
        }
        let mut point = Point::nearest(position.0);
        let is_roped = roped.binary_search(&PropId::Thing(*id)).is_ok();
        let step = frog.step_afoot(&mut point, controls.0, is_roped, &around);
        position.set_if_neq(Position(point.vector()));
        let at = position.0;
        step.follow_through(&mut frog, at, (&mut body, &mut skim), &around, &mut outbox);
        if let Some(Footfall::Pushed { stone, to }) = step.footfall
            && let Some(entity) = around.entity(stone)
        {
            commands.trigger(Shoved { entity, to });
        }
        if let Some(fate) = step.fate {
            commands.queue(kill(entity, fate));
        }
        let mut wind = recovering.map(|it| it.0).unwrap_or_default();
        if step.stomped && wind.spend(**around.now, around.rules.moves) {
            commands.entity(entity).insert(Recovering(wind));
            outbox.stomp(frog.player, at);
            commands.trigger(Stomped { frog: entity, at });
        }
    }
}
