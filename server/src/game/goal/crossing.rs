//! The goals of a classic crossing: new rows, checkpoints and bays.

use bevy::prelude::*;
use tugpond_shared::component::{Goal, Position, Replicated};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::state::ThingState;
use tugpond_shared::status::Score;
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{TILE, Ticks, Tile};

use crate::game::frog::{Frog, Life, Starts};
use crate::game::setup::Assists;
use crate::game::team::{InTeam, Scored, Team};
use crate::game::world::{Outbox, SpatialQuery};

const ROW_POINTS: u32 = 10;
const BAY_POINTS: u32 = 50;
const POINTS_PER_HALF_SECOND: u32 = 10;
const HALF_SECOND: Ticks = Ticks::from_seconds(0.5);
/// How long a frog that has filled a bay is out of play.
const REST: Ticks = Ticks::from_seconds(0.6);
/// A checkpoint is reached from this near, in world units.
const CHECKPOINT_REACH: f32 = 0.6 * TILE;

pub(super) fn reach_new_rows(
    mut commands: Commands,
    mut frogs: Query<(Entity, &Frog, &mut Life, &Position)>,
) {
    for (entity, frog, mut life, position) in &mut frogs {
        let row = Tile::containing(position.0).y;
        if let Some(best) = life
            .best_row
            .filter(|best| frog.is_standing() && row > *best)
        {
            commands.trigger(Scored {
                entity,
                points: Score(ROW_POINTS * row.abs_diff(best)),
            });
            life.best_row = Some(row);
        }
    }
}

pub(super) fn reach_checkpoints(
    around: SpatialQuery,
    mut starts: ResMut<Starts>,
    mut outbox: ResMut<Outbox>,
    frogs: Query<(&Frog, &Position)>,
    mut states: Query<&mut Replicated>,
) {
    for (frog, position) in frogs.iter().filter(|(frog, _)| frog.is_standing()) {
        for prop in around.within(CHECKPOINT_REACH, position.0) {
            if let Some(mut state) =
                (around.entity(prop.handle)).and_then(|entity| states.get_mut(entity).ok())
                && state.get() == Some(Goal::Checkpoint)
            {
                state.0 = ThingState::Checkpoint { reached: true };
                starts.0 = vec![Tile::containing(prop.position)];
                outbox.effect(EffectKind::CheckpointReached, prop.position, frog.player);
            }
        }
    }
}

pub(super) fn fill_bays(
    mut commands: Commands,
    around: SpatialQuery,
    assists: Res<Assists>,
    mut teams: Query<&mut Team>,
    mut outbox: ResMut<Outbox>,
    mut frogs: Query<(Entity, &mut Frog, &mut Life, &Position, &InTeam)>,
    mut states: Query<&mut Replicated>,
) {
    for (entity, mut frog, mut life, position, team) in &mut frogs {
        let Some(bay) = (around.props_on(Tile::containing(position.0)))
            .find(|prop| frog.is_standing() && matches!(prop.state, ThingState::Bay { .. }))
        else {
            continue;
        };
        let Some(mut state) = (around.entity(bay.handle)).and_then(|bay| states.get_mut(bay).ok())
        else {
            continue;
        };
        life.retire(&mut frog, **around.now + REST);
        // The second of two frogs that land together goes back unharmed.
        if state.get() != Some(Goal::Bay) {
            continue;
        }
        state.0 = ThingState::Bay {
            filled_by: Some(frog.player),
        };
        life.best_row = None;
        if let Ok(mut team) = teams.get_mut(team.0) {
            team.bays.done += 1;
        }
        let half_seconds = (life.countdown(&around.rules, &assists))
            .map_or(0, |timer| timer.left.0 / HALF_SECOND.0);
        commands.trigger(Scored {
            entity,
            points: Score(BAY_POINTS + half_seconds * POINTS_PER_HALF_SECOND),
        });
        outbox.effect(EffectKind::BayFilled, bay.position, frog.player);
    }
}
