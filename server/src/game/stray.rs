//! A log that is pulled, or a crocodile that is lured, leaves its lane and becomes a body.

use bevy::prelude::*;
use tugpond_shared::component::{Hull, Position, Replicated};
use tugpond_shared::state::{PropId, ThingId, ThingState};
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::traffic::LaneItemId;
use tugpond_shared::units::{TICK_SECONDS, Tick, Ticks};

use super::body::{Body, MayLeaveMap, floater};
use super::rope::TiedRope;
use super::schedule::{GameSystems, Step};
use super::world::{
    ActiveRegions, Dormant, Landscape, Now, SpatialQuery, StaysAwakeInSight, publish,
};

/// A stray that nothing has pulled for this long sinks, or a river would fill up with them.
const LIFETIME: Ticks = Ticks::from_seconds(90.0);
/// In the open world a gap lasts for many minutes, and moves only this often. Its place decides
/// no more than who is told of it.
const GAP_STRIDE_TICKS: u64 = 16;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Step,
        (take_tugged_logs, publish, retie, retire)
            .chain()
            .in_set(GameSystems::Stray),
    );
    app.add_systems(Step, follow_lanes.in_set(GameSystems::Gaps));
}

#[derive(Component)]
#[require(MayLeaveMap, StaysAwakeInSight)]
pub(super) struct Stray {
    from: LaneItemId,
    last_pulled: Tick,
}

/// Stands in for a stray, so that clients near its place in the lane leave that empty.
#[derive(Component)]
struct Gap(LaneItemId);

/// `bundle` makes the body from its position and state.
pub(super) fn take_from_lane<B: Bundle>(
    item: LaneItemId,
    bundle: fn(Vec2, ThingState) -> B,
) -> impl Command {
    move |world: &mut World| {
        let now = **world.resource::<Now>();
        let traffic = &mut world.resource_mut::<Landscape>().traffic;
        let Some(prop) = traffic.item(item, now) else {
            return;
        };
        traffic.set_taken(item, true);
        let velocity = traffic.velocity(item.lane);
        world.spawn((
            Position(prop.position),
            Replicated(ThingState::LaneGap(item)),
            Gap(item),
        ));
        // It has yet to make this tick's move.
        let position = prop.position - velocity * TICK_SECONDS;
        world.spawn(bundle(position, prop.state)).insert((
            Stray {
                from: item,
                last_pulled: now,
            },
            Body::moving(velocity),
        ));
    }
}

fn take_tugged_logs(mut commands: Commands, around: SpatialQuery, ropes: Query<&TiedRope>) {
    for item in ropes.iter().filter_map(TiedRope::tugged_lane_item) {
        if around
            .prop(PropId::Lane(item))
            .is_some_and(|prop| prop.has::<Hull>())
        {
            commands.queue(take_from_lane(item, floater));
        }
    }
}

fn retie(strays: Query<(&Stray, &ThingId), Added<ThingId>>, mut ropes: Query<&mut TiedRope>) {
    for (stray, id) in &strays {
        for mut tied in &mut ropes {
            tied.retie(PropId::Lane(stray.from), PropId::Thing(*id));
        }
    }
}

fn retire(
    mut commands: Commands,
    around: SpatialQuery,
    mut strays: Query<(
        Entity,
        &mut Stray,
        &Body,
        &Position,
        &Replicated,
        Has<Dormant>,
    )>,
) {
    for (entity, mut stray, body, position, state, is_dormant) in &mut strays {
        if body.ropes > 0 {
            stray.last_pulled = **around.now;
        }
        let has_left = state
            .shape(position.0)
            .bounds()
            .intersect(around.map().bounds())
            .is_empty();
        if has_left || is_dormant || around.now.since(stray.last_pulled) > LIFETIME {
            commands.entity(entity).despawn();
        }
    }
}

fn follow_lanes(
    mut commands: Commands,
    mut landscape: ResMut<Landscape>,
    now: Res<Now>,
    active: Res<ActiveRegions>,
    mut gaps: Query<(Entity, &Gap, &mut Position)>,
) {
    let is_open_world = matches!(*active, ActiveRegions::Regions(_));
    for (entity, gap, mut position) in &mut gaps {
        let turn = now.0.0.wrapping_add_signed(gap.0.index.into());
        if is_open_world && !turn.is_multiple_of(GAP_STRIDE_TICKS) {
            continue;
        }
        match landscape.traffic.scheduled(gap.0, **now) {
            Some(place) => position.0 = place.position,
            None => {
                landscape.traffic.set_taken(gap.0, false);
                commands.entity(entity).despawn();
            }
        }
    }
}
