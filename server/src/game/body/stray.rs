//! A log that is pulled, or a crocodile that is lured, leaves its lane and becomes a body.

use bevy::prelude::*;
use tugpond_shared::state::{PropId, ThingState};
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::traffic::LaneItemId;
use tugpond_shared::units::{TICK_SECONDS, Tick, Ticks};

use super::{Body, floater};
use crate::game::creature::crocodile;
use crate::game::rope::Line;
use crate::game::schedule::{GameSystems, Step};
use crate::game::world::{Around, Dormant, Id, Land, Look, Now, Position, publish};

/// A stray that nothing has pulled for this long sinks, or a river would fill up with them.
const LIFETIME: Ticks = Ticks::from_seconds(90.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Step,
        (take_tugged_logs, publish, retie, retire)
            .chain()
            .in_set(GameSystems::Stray),
    );
}

#[derive(Component)]
pub(in crate::game) struct Stray {
    from: LaneItemId,
    last_pulled: Tick,
}

/// Stands in for a stray, so that clients near its place in the lane leave that empty.
#[derive(Component)]
pub(super) struct Gap(LaneItemId);

pub(in crate::game) fn take_from_lane(item: LaneItemId) -> impl Command {
    move |world: &mut World| {
        let now = **world.resource::<Now>();
        let traffic = &mut world.resource_mut::<Land>().traffic;
        let Some(prop) = traffic.item(item, now) else {
            return;
        };
        traffic.set_taken(item, true);
        let velocity = traffic.velocity(item.lane);
        world.spawn((
            Position(prop.position),
            Look(ThingState::LaneGap(item)),
            Gap(item),
        ));
        // It has yet to make this tick's move.
        let position = prop.position - velocity * TICK_SECONDS;
        let mut stray = match prop.state {
            ThingState::Crocodile { heading, .. } => {
                world.spawn(crocodile(position, heading, None))
            }
            state => world.spawn(floater(position, state)),
        };
        stray.insert((
            Stray {
                from: item,
                last_pulled: now,
            },
            Body {
                velocity,
                ..default()
            },
        ));
    }
}

fn take_tugged_logs(mut commands: Commands, around: Around, lines: Query<&Line>) {
    for item in lines.iter().filter_map(Line::tugged_lane_item) {
        if around
            .prop(PropId::Lane(item))
            .is_some_and(|prop| matches!(prop.state, ThingState::Log { .. }))
        {
            commands.queue(take_from_lane(item));
        }
    }
}

fn retie(strays: Query<(&Stray, &Id), Added<Id>>, mut lines: Query<&mut Line>) {
    for (stray, id) in &strays {
        for mut line in &mut lines {
            line.retie(PropId::Lane(stray.from), PropId::Thing(**id));
        }
    }
}

fn retire(
    mut commands: Commands,
    around: Around,
    mut strays: Query<(Entity, &mut Stray, &Body, &Position, &Look, Has<Dormant>)>,
) {
    for (entity, mut stray, body, position, look, is_dormant) in &mut strays {
        if body.ropes > 0 {
            stray.last_pulled = **around.now;
        }
        let has_left = look
            .shape(position.0)
            .bounds()
            .intersect(around.map().bounds())
            .is_empty();
        if has_left || is_dormant || around.now.since(stray.last_pulled) > LIFETIME {
            commands.entity(entity).despawn();
        }
    }
}

pub(super) fn follow_lanes(
    mut commands: Commands,
    mut land: ResMut<Land>,
    now: Res<Now>,
    mut gaps: Query<(Entity, &Gap, &mut Position)>,
) {
    for (entity, gap, mut position) in &mut gaps {
        match land.traffic.scheduled(gap.0, **now) {
            Some(place) => position.0 = place.position,
            None => {
                land.traffic.set_taken(gap.0, false);
                commands.entity(entity).despawn();
            }
        }
    }
}
