//! Calls for help, and where those who answer one arrive.

use bevy::prelude::*;
use tugpond_shared::component::Position;
use tugpond_shared::map::Terrain;
use tugpond_shared::state::PlayerId;
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{TILE, Tick, Ticks, Tile};
use tugpond_shared::wilds::{Call, News};

use super::Wilds;
use crate::game::world::{Now, SpatialQuery};

const CALL_TIME: Ticks = Ticks::from_seconds(90.0);
/// Every client hears of each change in the calls, so they are gathered for this long.
const TELLING_INTERVAL_TICKS: u64 = 32;
/// Clear of the ticks on which anything else is surveyed.
const TELLING_PHASE: u64 = 13;
/// World units from the caller within which a place to stand is looked for.
const ARRIVAL_REACH: f32 = 8.0 * TILE;

/// On a frog whose player has called.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub(super) struct Calling {
    pub(super) since: Tick,
}

pub(super) fn tell_calls(
    mut commands: Commands,
    now: Res<Now>,
    mut wilds: ResMut<Wilds>,
    callers: Query<(Entity, &Calling, &PlayerId, &Position)>,
) {
    if now.0.0 % TELLING_INTERVAL_TICKS != TELLING_PHASE {
        return;
    }
    let mut standing = Vec::new();
    for (entity, calling, &player, position) in &callers {
        if now.since(calling.since) > CALL_TIME {
            commands.entity(entity).remove::<Calling>();
        } else {
            // It keeps the place that was first told, or every hop would be news.
            let told = (wilds.journal.calls.iter()).find(|call| call.player == player);
            let is_fresh = u64::from(now.since(calling.since).0) < TELLING_INTERVAL_TICKS;
            let here = Call::new(player, Tile::containing(position.0));
            standing.push((
                calling.since,
                told.filter(|_| !is_fresh).map_or(here, |call| *call),
            ));
        }
    }
    standing.sort_unstable_by_key(|(since, call)| (*since, call.player));
    let newest = &standing[standing.len().saturating_sub(Call::MAX)..];
    let calls: Vec<Call> = newest.iter().map(|(_, call)| *call).collect();
    if calls != wilds.journal.calls {
        wilds.learn(News::Calls(calls));
    }
}

/// The nearest place to stand beside a frog at `caller`, out of the traffic.
pub(super) fn arrival_beside(caller: Vec2, around: &SpatialQuery) -> Option<Tile> {
    let own = Tile::containing(caller);
    let mut tiles = Vec::from_iter(Tile::covering(Rect::from_center_half_size(
        caller,
        Vec2::splat(ARRIVAL_REACH),
    )));
    tiles.sort_by_key(|tile| {
        (
            *tile == own,
            (tile.x - own.x).pow(2) + (tile.y - own.y).pow(2),
        )
    });
    (tiles.into_iter()).find(|tile| {
        around.is_free_land(*tile) && around.map().ground(*tile).terrain != Terrain::Road
    })
}
