//! A dazed frog lies where a friend can tow it, and wakes at a friend's touch. If none comes, it goes
//! back to the checkpoint.

use bevy::prelude::*;
use tugpond_shared::component::Position;
use tugpond_shared::hop::Gait;
use tugpond_shared::state::{Condition, PlayerId, PropId, ThingId};
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{TILE, Ticks};

use super::life::Died;
use super::{Controls, Frog, Life, Rescued, tether};
use crate::game::world::SpatialQuery;

const DAZE: Ticks = Ticks::from_seconds(6.0);
/// It can neither be woken nor give up sooner, so that its player sees what happened.
const STUNNED: Ticks = Ticks::from_seconds(0.6);
/// World units from which a friend wakes it: the next tile, but not the one across the corner.
const TOUCH: f32 = 1.25 * TILE;
/// Long enough for ropes to let go of it.
const RETURN_TIME: Ticks = Ticks::from_seconds(0.3);
/// The steps in which the time left is told, so that most snapshots need not mention it.
const LEFT_STEP: u8 = 15;

/// For how long the frog has lain dazed: in all, and with no friend's tongue on it.
#[derive(Component, Default)]
pub(super) struct Daze {
    age: Ticks,
    waited: Ticks,
}

pub(super) fn begin(died: On<Died>, mut frogs: Query<&mut Daze>) {
    if let Ok(mut daze) = frogs.get_mut(died.entity) {
        *daze = Daze::default();
    }
}

pub(super) fn wake_or_give_up(
    mut commands: Commands,
    around: SpatialQuery,
    mut frogs: Query<(
        Entity,
        &mut Frog,
        &mut Daze,
        &mut Life,
        &Position,
        &Controls,
        &ThingId,
    )>,
) {
    let is_dazed = |frog: &Frog| matches!(frog.condition, Condition::Dazed { .. });
    // One that was swept away has nowhere to lie, and is on its way back already.
    let mut returning: Vec<PlayerId> = (frogs.iter())
        .filter(|(_, frog, ..)| matches!(frog.condition, Condition::Dead(_)))
        .map(|(_, frog, ..)| frog.player)
        .collect();
    if returning.is_empty() && !frogs.iter().any(|(_, frog, ..)| is_dazed(frog)) {
        return;
    }
    let friends: Vec<(Entity, Vec2, Option<PropId>)> = (frogs.iter())
        .filter(|(_, frog, ..)| frog.is_in_play() && !frog.condition.needs_rescue())
        .map(|(entity, frog, _, _, position, ..)| (entity, position.0, frog.tongue))
        .collect();
    for (_, mut frog, mut daze, _, &Position(at), controls, id) in &mut frogs {
        if !is_dazed(&frog) {
            continue;
        }
        let is_held = (friends.iter()).any(|(.., held)| *held == Some(PropId::Thing(*id)));
        daze.age.0 += 1;
        daze.waited.0 += u32::from(!is_held);
        let left = (DAZE.0.saturating_sub(daze.waited.0) * u32::from(u8::MAX) / DAZE.0) as u8;
        frog.condition = Condition::Dazed {
            left: left.next_multiple_of(LEFT_STEP),
        };
        if daze.age < STUNNED {
            continue;
        }
        let toucher = (friends.iter()).find(|(_, friend, _)| friend.distance(at) < TOUCH);
        if let Some(&(by, ..)) = toucher
            && around.hazard(at, &Gait::default(), |_| true).is_none()
        {
            // From a skid it gets to its feet, or swims, as the place allows.
            frog.enter(Condition::Skidding);
            commands.trigger(Rescued { by, at });
        } else if daze.waited >= DAZE || controls.stomp {
            returning.push(frog.player);
        }
    }

    // A tether can be tied again only at the checkpoint, so partners go back together. The second
    // pass reaches the far end of three in a row.
    let players = frogs.iter().map(|(_, frog, ..)| frog.player).collect();
    let pairs = tether::pairs(players, around.rules.tether);
    for [first, second] in pairs.iter().chain(&pairs) {
        if returning.contains(first) || returning.contains(second) {
            returning.extend([first, second]);
        }
    }
    for (_, mut frog, _, mut life, ..) in &mut frogs {
        if returning.contains(&frog.player) && frog.condition.is_present() {
            life.retire(&mut frog, **around.now + RETURN_TIME);
        }
    }
}
