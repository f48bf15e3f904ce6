//! A* over the tiles of the open world.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use bevy::platform::collections::{HashMap, HashSet};
use tugpond_shared::units::{Direction, Tile};

use super::view::{Footing, View};

/// What one hop over short grass costs. The other costs are added to it.
const HOP: u32 = 10;
/// Straight runs keep a load in line, and bridges can only be built straight ahead.
const TURN: u32 = 1;
const ACROSS_A_LANE: u32 = 2 * HOP;
const ALONG_A_LANE: u32 = 20 * HOP;
const TOWING_IN_TALL_GRASS: u32 = 5;
const TOWING_BY_WATER: u32 = 4;
/// The estimate of what is left is this much for each hop. More than [`HOP`], which gives paths a
/// few percent longer for a fraction of the search.
const GUESS: u32 = 13;
/// A search gives up after this many tiles, and this many more for each that the goal is away.
const EFFORT: (usize, usize) = (3000, 120);
/// Ground that is joined to fewer tiles than this is taken to be cut off.
const OPEN_COUNTRY: usize = 300;

/// Anywhere within so many hops of one of some tiles, as the crow hops.
#[derive(Clone, Debug)]
pub(super) struct Goal {
    pub(super) tiles: Vec<Tile>,
    pub(super) within: u32,
}

impl Goal {
    pub(super) fn at(tile: Tile) -> Goal {
        Goal::near(tile, 0)
    }

    pub(super) fn near(tile: Tile, within: u32) -> Goal {
        Goal {
            tiles: vec![tile],
            within,
        }
    }

    pub(super) fn hops_from(&self, from: Tile) -> u32 {
        let hops = self.tiles.iter().map(|tile| hops_between(from, *tile));
        hops.min().unwrap_or_default().saturating_sub(self.within)
    }
}

/// How the frog is to travel.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Manner {
    pub(super) is_towing: bool,
    /// The hops that a tile of new bridge must save, if it may build any.
    pub(super) bridge_worth: Option<u32>,
}

/// The hops of a path, last first, each with the tile that it lands on.
pub(super) type Path = Vec<(Direction, Tile)>;

pub(super) fn hops_between(a: Tile, b: Tile) -> u32 {
    a.x.abs_diff(b.x) + a.y.abs_diff(b.y)
}

pub(super) fn opposite(direction: Direction) -> Direction {
    match direction {
        Direction::Up => Direction::Down,
        Direction::Down => Direction::Up,
        Direction::Left => Direction::Right,
        Direction::Right => Direction::Left,
    }
}

/// From where the frog stands.
pub(super) fn search(view: &View, goal: &Goal, manner: Manner) -> Option<Path> {
    let start = view.tile();
    let mut best = HashMap::from([(start, (0, view.frog.state.gait.facing))]);
    let mut open = BinaryHeap::from([Reverse((0, goal.hops_from(start), 0, start))]);
    let mut effort = EFFORT.0 + EFFORT.1 * goal.hops_from(start) as usize;
    while let Some(Reverse((_, left, cost, tile))) = open.pop() {
        let (least, facing) = best[&tile];
        if cost > least {
            continue;
        }
        if left == 0 && view.footing(tile) == Footing::Firm {
            let back = |(hop, tile): &(Direction, Tile)| {
                let before = tile.neighbour(opposite(*hop));
                Some((best.get(&before)?.1, before))
            };
            let hops = std::iter::successors(Some((facing, tile)), back);
            return Some(hops.take_while(|(_, tile)| *tile != start).collect());
        }
        effort = effort.checked_sub(1)?;
        for hop in Direction::ALL {
            let next = tile.neighbour(hop);
            let Some(cost) = cost_of(view, facing, hop, next, manner).map(|more| cost + more)
            else {
                continue;
            };
            // Opening a tile a second time would cost more than the hop or two that it saves.
            if best.get(&next).is_none_or(|(known, _)| cost + HOP < *known) {
                best.insert(next, (cost, hop));
                let left = goal.hops_from(next);
                open.push(Reverse((cost + left * GUESS, left, cost, next)));
            }
        }
    }
    None
}

/// The tiles that can be walked to from `start`, nearest first.
pub(super) fn flood(view: &View, start: Tile) -> impl Iterator<Item = Tile> {
    let (mut seen, mut front) = (HashSet::from([start]), VecDeque::from([start]));
    std::iter::from_fn(move || {
        let tile = front.pop_front()?;
        let beside = Direction::ALL.map(|hop| tile.neighbour(hop)).into_iter();
        front.extend(
            beside.filter(|next| view.footing(*next) == Footing::Firm && seen.insert(*next)),
        );
        Some(tile)
    })
}

/// Whether a frog there would be free to go far, and not on an island or in a clearing.
pub(super) fn is_open_country(view: &View, tile: Tile) -> bool {
    flood(view, tile).nth(OPEN_COUNTRY).is_some()
}

fn cost_of(
    view: &View,
    facing: Direction,
    hop: Direction,
    to: Tile,
    manner: Manner,
) -> Option<u32> {
    let map = &view.country.map;
    let mut cost = match view.footing(to) {
        Footing::Firm => HOP,
        Footing::Water if hop == facing => {
            HOP * (1 + manner.bridge_worth.filter(|_| view.can_bridge(to))?)
        }
        Footing::Water | Footing::Blocked => return None,
    };
    // Which way it happens to face must not part two frogs that set off with one load.
    if hop != facing && to.neighbour(opposite(hop)) != view.tile() {
        cost += TURN;
    }
    if view.country.has_lane(to) {
        cost += match hop {
            Direction::Up | Direction::Down => ACROSS_A_LANE,
            Direction::Left | Direction::Right => ALONG_A_LANE,
        };
    }
    if manner.is_towing {
        let is_wet = |side| map.ground(to.neighbour(side)).terrain.is_wet();
        cost += TOWING_IN_TALL_GRASS * u32::from(map.ground(to).has_tall_grass())
            + TOWING_BY_WATER * u32::from(Direction::ALL.into_iter().any(is_wet));
    }
    Some(cost)
}
