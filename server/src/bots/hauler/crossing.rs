//! When to hop on a path that crosses lanes. They run on schedule, so the whole way over can be
//! timed before the first hop.

use std::ops::Range;

use bevy::math::{Rect, Vec2};
use tugpond_shared::component::Deadly;
use tugpond_shared::state::PropId;
use tugpond_shared::units::{TICK_SECONDS, TILE, Tick, Ticks, Tile};

use super::country::Country;

/// World units that a frog keeps from anything deadly in a lane.
const BERTH: f32 = 14.0;
/// No lane is faster, in world units a second.
const FASTEST: f32 = 6.0 * TILE;
/// How many hops' time a frog plans to spend waiting between lanes.
const MAX_PAUSES: usize = 6;

/// How a frog gets along.
#[derive(Clone, Copy)]
pub(super) struct Gait {
    /// From one hop to the next.
    pub(super) period: Ticks,
    /// How long a tile must stay clear after the frog has hopped off it.
    pub(super) tail: Ticks,
}

/// Whether a frog on `tiles[0]` should hop to `tiles[1]` now, to get to the last of them alive.
pub(super) fn should_hop(country: &Country, now: Tick, tiles: &[Tile], gait: Gait) -> bool {
    let steps = tiles.len() + MAX_PAUSES;
    let horizon = (steps as u32 * gait.period.0 + gait.tail.0) as f32;
    let dangers: Vec<_> = (tiles.iter())
        .map(|tile| dangers_at(country, *tile, now, horizon))
        .collect();
    let is_clear = |place: usize, step: usize| {
        let from = (step as u32 * gait.period.0) as f32;
        let until = from + (gait.period.0 + gait.tail.0) as f32;
        (dangers[place].iter()).all(|danger| danger.end < from || danger.start > until)
    };
    // Backwards in time: whether a frog that is at each place for a step can still get across.
    let mut gets_across = vec![false; tiles.len()];
    for step in (0..steps).rev() {
        for place in 0..tiles.len() {
            let goes_on = gets_across.get(place + 1).is_none_or(|next| *next);
            gets_across[place] = (goes_on || gets_across[place]) && is_clear(place, step);
        }
    }
    // One that is caught out between lanes runs if it can.
    gets_across[1] || (!is_clear(0, 0) && !gets_across[0] && is_clear(1, 0))
}

/// When something deadly passes over `tile`, in ticks from `now`.
fn dangers_at(country: &Country, tile: Tile, now: Tick, horizon: f32) -> Vec<Range<f32>> {
    if !country.has_lane(tile) {
        return Vec::new();
    }
    let reach = Vec2::new(FASTEST * TICK_SECONDS * horizon + TILE, 1.0);
    (country.traffic)
        .items_in(Rect::from_center_half_size(tile.centre(), reach), now)
        .filter(|item| item.has::<Deadly>())
        .filter_map(|item| {
            let PropId::Lane(id) = item.handle else {
                return None;
            };
            let speed = country.traffic.velocity(id.lane).x * TICK_SECONDS;
            let middle = (tile.centre().x - item.position.x) / speed;
            let half = (item.shape().half_size.x + BERTH) / speed.abs();
            Some(middle - half..middle + half)
        })
        .collect()
}
