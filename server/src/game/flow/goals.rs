//! What counts as getting somewhere: new rows, checkpoints, bays, and nuggets brought home.

use bevy::prelude::*;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::state::{Density, PropId, ThingState};
use tugpond_shared::status::{Mode, Phase, Score};
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{TILE, Ticks, Tile};

use super::{Rules, Scored, Team};
use crate::game::Assists;
use crate::game::body::Nugget;
use crate::game::frog::{Frog, Life, Starts};
use crate::game::schedule::{GameSystems, Step};
use crate::game::world::{Around, Dormant, Id, Look, Outbox, Position};

const ROW_POINTS: u32 = 10;
const BAY_POINTS: u32 = 50;
const POINTS_PER_HALF_SECOND: u32 = 10;
const HALF_SECOND: Ticks = Ticks::from_seconds(0.5);
/// How long a frog that has filled a bay is out of play.
const REST: Ticks = Ticks::from_seconds(0.6);
/// A checkpoint is reached from this near, in world units.
const CHECKPOINT_REACH: f32 = 0.6 * TILE;

pub(super) fn plugin(app: &mut App) {
    let has_rows = |rules: Res<Rules>| rules.mode != Mode::Wilds;
    app.add_systems(
        Step,
        (
            (reach_new_rows, reach_checkpoints, fill_bays)
                .chain()
                .run_if(has_rows),
            bank_nuggets,
        )
            .chain()
            .run_if(|team: Res<Team>| team.phase == Phase::Playing)
            .in_set(GameSystems::Goals),
    );
}

/// A nugget has reached a home pond. Triggered just before it is despawned.
#[derive(EntityEvent)]
pub(in crate::game) struct Banked {
    pub(in crate::game) entity: Entity,
    pub(in crate::game) density: Density,
}

fn reach_new_rows(mut commands: Commands, mut frogs: Query<(Entity, &Frog, &mut Life, &Position)>) {
    for (entity, frog, mut life, position) in &mut frogs {
        let row = Tile::containing(position.0).y;
        if frog.is_standing() && row > life.best_row {
            commands.trigger(Scored {
                entity,
                points: Score(ROW_POINTS * row.abs_diff(life.best_row)),
            });
            life.best_row = row;
        }
    }
}

fn reach_checkpoints(
    around: Around,
    mut starts: ResMut<Starts>,
    mut outbox: ResMut<Outbox>,
    frogs: Query<(&Frog, &Position)>,
    mut looks: Query<&mut Look>,
) {
    for (frog, position) in frogs.iter().filter(|(frog, _)| frog.is_standing()) {
        for prop in around.within(CHECKPOINT_REACH, position.0) {
            if let Some(mut look) = around
                .entity(prop.handle)
                .and_then(|entity| looks.get_mut(entity).ok())
                && look.0 == (ThingState::Checkpoint { reached: false })
            {
                look.0 = ThingState::Checkpoint { reached: true };
                starts.0 = vec![Tile::containing(prop.position)];
                outbox.effect(EffectKind::CheckpointReached, prop.position, frog.player);
            }
        }
    }
}

fn fill_bays(
    mut commands: Commands,
    around: Around,
    rules: Res<Rules>,
    assists: Res<Assists>,
    mut team: ResMut<Team>,
    mut outbox: ResMut<Outbox>,
    mut frogs: Query<(Entity, &mut Frog, &mut Life, &Position)>,
    mut looks: Query<&mut Look>,
) {
    for (entity, mut frog, mut life, position) in
        frogs.iter_mut().filter(|(_, frog, ..)| frog.is_standing())
    {
        let Some(bay) = around
            .props_on(Tile::containing(position.0))
            .find(|prop| matches!(prop.state, ThingState::Bay { .. }))
        else {
            continue;
        };
        let Some(mut look) = around
            .entity(bay.handle)
            .and_then(|bay| looks.get_mut(bay).ok())
        else {
            continue;
        };
        life.retire(&mut frog, **around.now + REST);
        // The second of two frogs that land together goes back unharmed.
        if look.0 != (ThingState::Bay { filled_by: None }) {
            continue;
        }
        look.0 = ThingState::Bay {
            filled_by: Some(frog.player),
        };
        team.bays.done += 1;
        let half_seconds = life
            .countdown(&rules, &assists)
            .map_or(0, |timer| timer.left.0 / HALF_SECOND.0);
        commands.trigger(Scored {
            entity,
            points: Score(BAY_POINTS + half_seconds * POINTS_PER_HALF_SECOND),
        });
        outbox.effect(EffectKind::BayFilled, bay.position, frog.player);
    }
}

fn bank_nuggets(
    mut commands: Commands,
    around: Around,
    mut team: ResMut<Team>,
    mut outbox: ResMut<Outbox>,
    nuggets: Query<(Entity, &Nugget, &Position, &Id), Without<Dormant>>,
    frogs: Query<(Entity, &Frog)>,
) {
    for (entity, nugget, position, id) in &nuggets {
        if !around.within(0.0, position.0).any(|prop| {
            prop.state == ThingState::HomePond && prop.shape().distance(position.0) < 0.0
        }) {
            continue;
        }
        let haulers: Vec<_> = frogs
            .iter()
            .filter(|(_, frog)| frog.tongue == Some(PropId::Thing(**id)))
            .collect();
        let worth = u32::from(nugget.density.0);
        for (place, (hauler, _)) in (0..).zip(&haulers) {
            // The shares differ by at most one, and add up to the whole.
            commands.trigger(Scored {
                entity: *hauler,
                points: Score((worth + place) / haulers.len() as u32),
            });
        }
        team.nuggets.done = team.nuggets.done.saturating_add(1);
        outbox.effect(
            EffectKind::Banked(nugget.density),
            position.0,
            haulers.first().map(|(_, frog)| frog.player),
        );
        let density = nugget.density;
        commands
            .entity(entity)
            .trigger(move |entity| Banked { entity, density })
            .try_despawn();
    }
}
