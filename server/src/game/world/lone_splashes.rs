//! Splashes of the open world with no second frog near, so that no client needs patches of them.
//! The server makes their waves only to push things: roughly, and not at all where nothing floats.
//! Waves add up, so if something comes near in time, the ring is made then, at its true age.

use bevy::prelude::*;
use tugpond_shared::component::Mass;
use tugpond_shared::map::Map;
use tugpond_shared::state::{Condition, Thing, ThingState};
use tugpond_shared::units::{TILE, Tick, Ticks, Tile};
use tugpond_shared::water::{CELL, Splash, Water};

use super::SpatialIndex;

/// For each cell of a splash's radius: how many world units off its waves can be seen, how many
/// they can push anything, and how long they last. For a stomp, 8 tiles, 5 tiles and 4 seconds.
const SEEN_PER_CELL: f32 = TILE;
const FELT_PER_CELL: f32 = 0.625 * TILE;
const LIFE_PER_CELL: Ticks = Ticks(30);
/// Each is looked at again this often. Its waves travel less than half a tile in that time.
const RECHECK_INTERVAL: Ticks = Ticks(12);
/// Making an old ring takes up to a millisecond. Any more wait for their next turn.
const MAX_CAUGHT_UP_PER_TICK: usize = 2;

#[derive(Default)]
pub(super) struct LoneSplashes(Vec<LoneSplash>);

struct LoneSplash {
    tick: Tick,
    splash: Splash,
    is_made: bool,
}

#[derive(PartialEq)]
enum Audience {
    Nothing,
    Floaters,
    /// One may have come too late for the splash, and need a patch.
    Frogs,
}

impl LoneSplashes {
    /// False if the splash is not a lone one, and is for the caller to make.
    pub(super) fn take(
        &mut self,
        splash: Splash,
        water: &mut Water,
        now: Tick,
        index: &SpatialIndex,
        map: &Map,
    ) -> bool {
        if !Tile::covering(square_round(splash, CELL)).any(|tile| map.ground(tile).terrain.is_wet())
        {
            return true;
        }
        let is_made = match audience_of(splash, index, map) {
            Audience::Frogs => return false,
            Audience::Floaters => true,
            Audience::Nothing => false,
        };
        if is_made {
            water.splash_roughly(splash, Ticks(0), map);
        }
        self.0.push(LoneSplash {
            tick: now,
            splash,
            is_made,
        });
        true
    }

    /// Makes those that have found an audience after all, and drops those that have died away.
    pub(super) fn catch_up(
        &mut self,
        water: &mut Water,
        now: Tick,
        index: &SpatialIndex,
        map: &Map,
    ) {
        let mut caught_up = 0;
        self.0.retain_mut(|lone| {
            let (age, splash) = (now.since(lone.tick), lone.splash);
            if !age.0.is_multiple_of(RECHECK_INTERVAL.0) {
                return true;
            }
            if age.0 > u32::from(splash.radius) * LIFE_PER_CELL.0 {
                return false;
            }
            if lone.is_made || caught_up == MAX_CAUGHT_UP_PER_TICK {
                return true;
            }
            let audience = audience_of(splash, index, map);
            match audience {
                Audience::Nothing => return true,
                Audience::Floaters => water.splash_roughly(splash, age, map),
                Audience::Frogs => water.splash_aged(splash, age, map, |_| {}),
            }
            (lone.is_made, caught_up) = (true, caught_up + 1);
            audience != Audience::Frogs
        });
    }

    /// Whether the waves of any may be seen in `area`.
    pub(super) fn reach(&self, area: Rect) -> bool {
        (self.0.iter()).any(|lone| {
            !square_round(lone.splash, SEEN_PER_CELL)
                .intersect(area)
                .is_empty()
        })
    }
}

fn audience_of(splash: Splash, index: &SpatialIndex, map: &Map) -> Audience {
    let (felt, mut frogs) = (square_round(splash, FELT_PER_CELL), 0);
    let mut audience = Audience::Nothing;
    // A ripple has about a fortieth of a stomp's energy.
    let can_push = splash != Splash::ripple(splash.at.vector());
    for (_, thing) in index.things_in(square_round(splash, SEEN_PER_CELL)) {
        frogs += usize::from(matches!(thing.state, ThingState::Frog(_)));
        if frogs > 1 {
            return Audience::Frogs;
        }
        let at = thing.position.vector();
        if can_push && felt.contains(at) && feels_waves(thing) && map.terrain_at(at).is_wet() {
            audience = Audience::Floaters;
        }
    }
    audience
}

fn feels_waves(thing: &Thing) -> bool {
    match &thing.state {
        ThingState::Frog(frog) => frog.condition != Condition::Afoot && frog.condition.is_present(),
        ThingState::Wheel(_) => true,
        state => state.has::<Mass>(),
    }
}

fn square_round(splash: Splash, half_side_per_cell: f32) -> Rect {
    let half_side = f32::from(splash.radius) * half_side_per_cell;
    Rect::from_center_half_size(splash.at.vector(), Vec2::splat(half_side))
}
