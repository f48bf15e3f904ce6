//! Who is playing.

use std::collections::BTreeMap;

use bevy::prelude::*;
use tugpond_shared::component::{Position, Replicated};
use tugpond_shared::hop::Gait;
use tugpond_shared::physics::{Skim, Yanked};
use tugpond_shared::state::{Condition, FrogState, PlayerId, ThingState};
use tugpond_shared::text::PlayerName;

use super::consent::AllowsPulling;
use super::daze::Daze;
use super::hindsight::Hindsight;
use super::{Controls, Frog, Life, Starts, Tongue};
use crate::game::body::Body;
use crate::game::setup::Party;
use crate::game::team::Points;
use crate::game::world::KeepsAwake;

#[derive(Resource, Default)]
pub(in crate::game) struct Roster(BTreeMap<PlayerId, Entity>);

impl Roster {
    pub(in crate::game) fn frog(&self, player: PlayerId) -> Option<Entity> {
        self.0.get(&player).copied()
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
            player,
            party,
            AllowsPulling::default(),
            Controls::default(),
            Points::default(),
            Life::default(),
        ),
        (
            Frog(state),
            Replicated(ThingState::Frog(state)),
            Position(start.centre()),
        ),
        (
            Body::default(),
            KeepsAwake,
            Tongue::default(),
            Yanked::default(),
            Skim::default(),
            Daze::default(),
            Hindsight::default(),
        ),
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
