//! Who is playing.

use std::collections::BTreeMap;

use bevy::prelude::*;
use tugpond_shared::component::{Position, Replicated};
use tugpond_shared::hop::Gait;
use tugpond_shared::identity::Identity;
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

    pub(in crate::game) fn first(&self) -> Option<PlayerId> {
        self.0.keys().next().copied()
    }
}

/// Who plays a frog, from one visit to the next.
#[derive(Component)]
pub(in crate::game) struct Owner {
    pub(in crate::game) identity: Identity,
    /// The frog's `Name` differs from it if someone else had it first.
    pub(in crate::game) wanted_name: PlayerName,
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
            Owner {
                identity: Identity::Name(name.clone()),
                wanted_name: name.clone(),
            },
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
