//! Turns a level's objects into entities.

use bevy::prelude::*;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::level::{Level, Object};
use tugpond_shared::state::ThingState;
use tugpond_shared::units::TILE;

use crate::game::body::{Nugget, NuggetSank, floater, nugget, stone_box};
use crate::game::creature::{crocodile, snake};
use crate::game::frog::Starts;
use crate::game::rope::{Line, Tie};
use crate::game::world::{Around, Look, Outbox, Position};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(put_back_sunken_nuggets);
}

/// Where a level placed a nugget. It reappears there if it sinks, so the level can still be won.
#[derive(Component, Clone, Copy)]
struct Origin(Vec2);

/// Where a level placed a floater, and how. It goes back there with a nugget that it has lost.
#[derive(Component, Clone, Copy)]
struct Berth(Vec2, ThingState);

pub(super) fn place_objects(
    InRef(level): InRef<Level>,
    mut commands: Commands,
    mut starts: ResMut<Starts>,
) {
    starts.0.clear();
    for object in &level.objects {
        if let Object::Start { at } = object {
            starts.0.push(*at);
        }
        let Some((position, state)) = object.appearance() else {
            continue;
        };
        match (object, state) {
            (Object::Snake { to, .. }, _) => commands.spawn(snake(position, to.position())),
            (_, ThingState::StoneBox) => commands.spawn(stone_box(position)),
            (_, ThingState::Pad { .. } | ThingState::Raft { .. } | ThingState::Log { .. }) => {
                commands.spawn((floater(position, state), Berth(position, state)))
            }
            (_, ThingState::Nugget { density, .. }) => {
                commands.spawn((nugget(position, density), Origin(position)))
            }
            (_, ThingState::Crocodile { heading, .. }) => {
                commands.spawn(crocodile(position, heading, Some(position)))
            }
            _ => commands.spawn((Position(position), Look(state))),
        };
    }
}

/// Runs once the things that ropes are tied to have been published.
pub(super) fn moor_ropes(InRef(level): InRef<Level>, mut commands: Commands, around: Around) {
    let tie_at = |point: Vec2| {
        let takes_rope = |state| {
            matches!(
                state,
                ThingState::Post
                    | ThingState::StoneBox
                    | ThingState::Nugget { .. }
                    | ThingState::Pad { .. }
                    | ThingState::Raft { .. }
                    | ThingState::Log { .. }
            )
        };
        let holder = (around.within(0.0, point))
            .filter(|prop| {
                takes_rope(prop.state)
                    && around.entity(prop.handle).is_some()
                    && prop.shape().distance(point) <= 0.0
            })
            .min_by(|a, b| {
                a.position
                    .distance(point)
                    .total_cmp(&b.position.distance(point))
            });
        (
            holder.map_or(Tie::Peg(point), |holder| Tie::To {
                handle: holder.handle,
                offset: point - holder.position,
            }),
            point,
        )
    };
    for object in &level.objects {
        if let Object::Rope { from, to, slack } = object {
            let (from, to) = (from.position(), to.position());
            commands.spawn(Line::new(
                [tie_at(from), tie_at(to)],
                from.distance(to) + slack * TILE,
            ));
        }
    }
}

fn put_back_sunken_nuggets(
    sank: On<NuggetSank>,
    mut commands: Commands,
    mut outbox: ResMut<Outbox>,
    nuggets: Query<(&Nugget, &Origin, &Position)>,
    floaters: Query<(Entity, &Berth, &Position, &Look)>,
) {
    let Ok((lost, &origin, lost_at)) = nuggets.get(sank.entity) else {
        return;
    };
    commands.spawn((nugget(origin.0, lost.density), origin));
    outbox.effect(EffectKind::Spawned, origin.0, None);
    for (entity, &berth, position, look) in &floaters {
        let Berth(place, state) = berth;
        let began_under_it = state.shape(place).distance(origin.0) < 0.0;
        let sank_with_it = !look.carries() && position.0.distance(lost_at.0) < 2.0 * TILE;
        if began_under_it || sank_with_it {
            commands.entity(entity).try_despawn();
            commands.spawn((floater(place, state), berth));
        }
    }
}
