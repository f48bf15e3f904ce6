//! Who is playing.

use std::collections::BTreeMap;

use bevy::prelude::*;
use tugpond_shared::hop::Gait;
use tugpond_shared::state::{Condition, FrogState, PlayerId, ThingState};
use tugpond_shared::text::PlayerName;

use super::afoot::Yanked;
use super::{Controls, Frog, Life, Starts};
use crate::game::Party;
use crate::game::body::{Body, Heft};
use crate::game::flow::Points;
use crate::game::rope::Tongue;
use crate::game::world::{Look, Position};

const FROG: Heft = Heft {
    kilograms: 2.0,
    friction: 14.0,
    land_drag: 6.0,
    water_drag: 7.0,
    beam: 0.35,
};

#[derive(Resource, Default)]
pub(in crate::game) struct Roster(BTreeMap<PlayerId, Entity>);

impl Roster {
    pub(in crate::game) fn frog(&self, player: PlayerId) -> Option<Entity> {
        self.0.get(&player).copied()
    }

    pub(in crate::game) fn len(&self) -> usize {
        self.0.len()
    }
}

/// The frog appears on the next tick.
pub(in crate::game) fn add_player(world: &mut World, name: &PlayerName, party: Party) -> PlayerId {
    let roster = world.resource::<Roster>();
    let player = (0..u16::MAX)
        .map(PlayerId)
        .find(|player| roster.frog(*player).is_none())
        .unwrap_or(PlayerId(u16::MAX));
    let state = FrogState {
        player,
        gait: Gait::default(),
        condition: Condition::Away,
        tongue: None,
        pullable: false,
    };
    let start = world.resource::<Starts>().for_player(player);
    let frog = world.spawn((
        (
            Name::new(name.to_string()),
            party,
            Controls::default(),
            Points::default(),
            Life::default(),
        ),
        (
            Frog(state),
            Look(ThingState::Frog(state)),
            Position(start.centre()),
        ),
        (Body::default(), FROG, Tongue::default(), Yanked::default()),
    ));
    let frog = frog.id();
    world.resource_mut::<Roster>().0.insert(player, frog);
    player
}

pub(in crate::game) fn remove_player(world: &mut World, player: PlayerId) {
    if let Some(frog) = world.resource_mut::<Roster>().0.remove(&player) {
        world.despawn(frog);
    }
}
