//! Ponds keep a way out: nothing may be built that walls one in, and a frog that appears in one
//! that is walled in all the same is put down outside.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use bevy::prelude::*;
use tugpond_shared::component::{Position, Solid};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::map::Terrain;
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{Direction, TILE, Tile};

use super::{Wilds, notify};
use crate::game::frog::Roster;
use crate::game::world::{Outbox, SpatialQuery};

/// Land of this many tiles counts as open country. A fence round more can still be taken down.
const OPEN_COUNTRY: usize = 1_024;
/// The thickest wall, in world units, whose far side is looked for.
const THICKEST_WALL: f32 = 8.0 * TILE;
/// A frog with nothing solid within this many world units is taken to be free, without a search.
const ELBOW_ROOM: f32 = 16.0 * TILE;

/// The tiles that hops reach from `from`, nearest first.
fn walk(from: Tile, is_open: impl Fn(Tile) -> bool) -> impl Iterator<Item = Tile> {
    let (mut seen, mut queue) = (BTreeSet::from([from]), VecDeque::from([from]));
    std::iter::from_fn(move || {
        let tile = queue.pop_front()?;
        let neighbours = Direction::ALL.map(|way| tile.neighbour(way));
        queue.extend(
            neighbours
                .into_iter()
                .filter(|next| seen.insert(*next) && is_open(*next)),
        );
        Some(tile)
    })
}

fn region(from: Tile, is_open: impl Fn(Tile) -> bool) -> BTreeSet<Tile> {
    walk(from, is_open).take(OPEN_COUNTRY).collect()
}

/// Whether something solid on `site` would cut a pond off from land that it reaches now.
pub(super) fn would_wall_in_a_pond(site: Tile, wilds: &Wilds, around: &SpatialQuery) -> bool {
    let ring = Tile::covering(site.rect().inflate(TILE / 2.0));
    // It takes an obstacle on each side to close a gap.
    if ring.filter(|tile| !around.is_free_land(*tile)).count() < 2 {
        return false;
    }
    let is_open = |tile| tile != site && around.is_free_land(tile);
    let mut sides: Vec<BTreeSet<Tile>> = Vec::new();
    for beside in Direction::ALL.map(|way| site.neighbour(way)) {
        if is_open(beside) && !sides.iter().any(|side| side.contains(&beside)) {
            sides.push(region(beside, is_open));
        }
    }
    let widest = sides.iter().map(BTreeSet::len).max().unwrap_or_default();
    (sides.iter().filter(|side| side.len() < widest))
        .any(|pen| pen.iter().any(|tile| wilds.atlas.ponds.contains_key(tile)))
}

/// Boxes can be pushed into a wall, and older releases allowed one to be built.
pub(super) fn free_the_penned(
    around: SpatialQuery,
    roster: Res<Roster>,
    mut outbox: ResMut<Outbox>,
    mut positions: Query<&mut Position>,
) {
    let arrivals: Vec<_> = (outbox.effects.iter())
        .filter_map(|effect| effect.by.filter(|_| effect.kind == EffectKind::Spawned))
        .collect();
    let mut exits = BTreeMap::new();
    for player in arrivals {
        let Some(mut position) = roster
            .frog(player)
            .and_then(|frog| positions.get_mut(frog).ok())
        else {
            continue;
        };
        let seat = Tile::containing(position.0);
        if let Some(outside) = *exits
            .entry(seat)
            .or_insert_with(|| outside_of_pen(seat, &around))
        {
            position.0 = outside.centre();
            let advice = "This place is walled in, so you have come up outside. The build menu can take the wall down.";
            notify(&mut outbox, player, advice);
        }
    }
}

/// The nearest grass of open country, if only built things keep `seat` from it.
fn outside_of_pen(seat: Tile, around: &SpatialQuery) -> Option<Tile> {
    let vicinity = Rect::from_center_half_size(seat.centre(), Vec2::splat(ELBOW_ROOM));
    around.things_with::<Solid>(vicinity).next()?;
    let is_free = |tile| around.is_free_land(tile);
    let terrain = |tile| around.map().ground(tile).terrain;
    let mut penned = region(seat, is_free);
    if penned.len() == OPEN_COUNTRY {
        return None;
    }
    let pen = (penned.iter()).fold(seat.rect(), |bounds, tile| bounds.union(tile.rect()));
    let is_searched = |tile: Tile| pen.inflate(THICKEST_WALL + TILE).contains(tile.centre());
    walk(seat, |tile| {
        is_searched(tile) && around.is_dry(tile) && terrain(tile) != Terrain::Wall
    })
    .filter(|tile| is_free(*tile) && terrain(*tile) == Terrain::Grass)
    .find(|tile| {
        if penned.contains(tile) {
            return false;
        }
        let mut land = region(*tile, is_free);
        let is_open_country = land.len() == OPEN_COUNTRY;
        penned.append(&mut land);
        is_open_country
    })
}
