//! Where each frog begins a round.

use bevy::prelude::*;
use tugpond_shared::component::Position;
use tugpond_shared::party::Side;
use tugpond_shared::state::PlayerId;
use tugpond_shared::units::Tile;

use super::state::PartyState;
use crate::game::frog::{Frog, Life, Roster, publish_frogs};
use crate::game::world::Now;

/// A side takes its own starts in the level's order. Frogs without sides are spread evenly through
/// the list. Who gets which is left to chance.
pub(super) fn place_everyone(world: &mut World) {
    let party = world.resource_mut::<PartyState>().into_inner();
    let starts = party.arena().level.starts_by_side();
    let mut places = Vec::new();
    for group in [None, Some(Side::Sun), Some(Side::Moon)] {
        let members = (party.status.members.iter()).filter(|member| member.side == group);
        let mut players = Vec::from_iter(members.map(|member| member.player));
        party.random.shuffle(&mut players);
        let own = (starts.iter()).filter(|(_, side)| group.is_none() || *side == group);
        let mut tiles = Vec::from_iter(own.map(|(tile, _)| *tile));
        if group.is_none() && (1..tiles.len()).contains(&players.len()) {
            let (first, count) = (party.random.usize(..tiles.len()), players.len());
            let spread = |index| tiles[(first + index * tiles.len() / count) % tiles.len()];
            tiles = (0..count).map(spread).collect();
        }
        places.extend(players.into_iter().zip(tiles.into_iter().cycle()));
    }
    for (player, tile) in places {
        place(world, player, tile);
    }
}

/// In the lobby, each member who has no start yet takes a free one.
pub(super) fn place_newcomers(world: &mut World) {
    loop {
        let party = world.resource::<PartyState>();
        let mut players = party.status.members.iter().map(|member| member.player);
        let Some(player) = players.find(|player| !party.starts.contains_key(player)) else {
            return;
        };
        let starts = party.arena().level.starts_by_side().into_iter();
        let crowd = |tile: &Tile| party.starts.values().filter(|taken| *taken == tile).count();
        let tile = starts.map(|(tile, _)| tile).min_by_key(crowd);
        place(world, player, tile.unwrap_or_default());
    }
}

fn place(world: &mut World, player: PlayerId, tile: Tile) {
    world
        .resource_mut::<PartyState>()
        .starts
        .insert(player, tile);
    let now = **world.resource::<Now>();
    let mut frogs = world.query::<(&mut Frog, &mut Life, &mut Position)>();
    if let Some(frog) = world.resource::<Roster>().frog(player)
        && let Ok((mut frog, mut life, mut position)) = frogs.get_mut(world, frog)
    {
        life.retire(&mut frog, now);
        (life.comeback, position.0) = (Some(tile), tile.centre());
    }
    publish_frogs(world);
}
