//! Lets bots play frogs from inside the game. They see what was last published, as a client does.

use bevy::prelude::*;
use tugpond_shared::input::Input;
use tugpond_shared::party::Strength;
use tugpond_shared::state::{PlayerId, PropId};
use tugpond_shared::surroundings::Prop;

use super::state::PartyState;
use crate::bots::{Glimpse, PartyBrain, Perception};
use crate::game::frog::{Controls, Roster};
use crate::game::schedule::{GameSystems, Step};
use crate::game::world::{Landscape, Now, Outbox, SpatialIndex};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pilots>();
    let has_bots = |pilots: Res<Pilots>| !pilots.0.is_empty();
    app.add_systems(Step, play.run_if(has_bots).after(GameSystems::Publish));
}

#[derive(Resource, Default)]
struct Pilots(Vec<(PlayerId, PartyBrain)>);

/// Hands a member's frog to a bot, or with `None` back to its player.
pub(super) fn set_pilot(world: &mut World, player: PlayerId, strength: Option<Strength>) {
    let mut party = world.resource_mut::<PartyState>();
    let brain = party.member_mut(player).and_then(|member| {
        member.bot = strength;
        strength
    });
    let brain = brain.map(|strength| (player, PartyBrain::new(strength, party.random.u64(..))));
    let pilots = &mut world.resource_mut::<Pilots>().0;
    pilots.retain(|(other, _)| *other != player);
    pilots.extend(brain);
}

/// `None` without a party.
pub(in crate::game) fn perceive(world: &World) -> Option<Perception<'_>> {
    let status = &world.get_resource::<PartyState>()?.status;
    let Landscape { map, traffic } = world.resource();
    let things = world.resource::<SpatialIndex>().things_in(map.bounds());
    let props = things.map(|(id, thing)| Prop {
        handle: PropId::Thing(id),
        position: thing.position.vector(),
        state: thing.state,
    });
    let now = **world.resource::<Now>();
    Some(Perception {
        now,
        status,
        map,
        traffic,
        glimpse: Glimpse::new(now, props.collect(), &world.resource::<Outbox>().effects),
    })
}

/// Chooses their inputs for the next tick.
fn play(world: &mut World) {
    let inputs: Vec<(PlayerId, Input)> = world.resource_scope(|world, mut pilots: Mut<Pilots>| {
        let Some(seen) = perceive(world) else {
            return Vec::new();
        };
        (pilots
            .0
            .iter_mut()
            .map(|(player, brain)| (*player, brain.play(*player, &seen))))
        .collect()
    });
    for (player, input) in inputs {
        let frog = world.resource::<Roster>().frog(player);
        if let Some(mut controls) = frog.and_then(|frog| world.get_mut::<Controls>(frog)) {
            **controls = input;
        }
    }
}
