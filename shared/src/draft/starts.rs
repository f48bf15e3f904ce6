//! A level whose frogs start somewhere else, for trying out one part of it.

use std::collections::{BTreeSet, VecDeque};

use super::Draft;
use crate::component::{Goal, Solid};
use crate::level::{Level, Object};
use crate::map::Terrain;
use crate::message::Seat;
use crate::units::{Direction, Tile};

/// Hops from the chosen tile within which the other frogs start.
const MAX_HOPS: u8 = 3;

impl Draft {
    /// The level with its starts on `tile` and on the free land around it, and with no solution.
    /// `None` if no frog can stand there.
    pub fn level_starting_at(&self, tile: Tile) -> Option<Level> {
        let mut level = self.level();
        level.solution = None;
        (level.objects).retain(|object| !matches!(object, Object::Start { .. }));
        let mut tiles = free_land_around(&level, tile);
        // The first frog starts where it was asked to, and the others keep out of the traffic.
        let (_, others) = tiles.split_first_mut()?;
        let lanes = (level.objects.iter()).filter_map(|lane| lane.course(level.grid.size()));
        let lanes = Vec::from_iter(lanes);
        others.sort_by_key(|tile| lanes.iter().any(|lane| lane.crosses(*tile)));
        let room = Level::MAX_OBJECTS.saturating_sub(level.objects.len());
        let starts = tiles.into_iter().take(room.clamp(1, Seat::ALL.len()));
        (level.objects).splice(..0, starts.map(|at| Object::Start { at }));
        Some(level)
    }
}

/// Nearest first, and on the same side of any wall, water or barrier.
fn free_land_around(level: &Level, centre: Tile) -> Vec<Tile> {
    let mut closed = BTreeSet::from_iter(level.objects.iter().filter_map(|object| {
        let (position, state) = object.appearance()?;
        let is_taken = state.has::<Solid>()
            || matches!(state.get::<Goal>(), Some(Goal::Bay))
            || object.barrier().is_some();
        is_taken.then(|| Tile::containing(position))
    }));
    let mut frontier = VecDeque::from([(centre, 0)]);
    let mut found = Vec::new();
    while let Some((tile, hops)) = frontier.pop_front() {
        let terrain = level.grid.get(tile).map(|ground| ground.terrain);
        let is_land = matches!(terrain, Some(Terrain::Grass | Terrain::Road));
        if is_land && hops <= MAX_HOPS && closed.insert(tile) {
            found.push(tile);
            let sides = [
                Direction::Right,
                Direction::Left,
                Direction::Down,
                Direction::Up,
            ];
            frontier.extend(sides.map(|side| (tile.neighbour(side), hops + 1)));
        }
    }
    found
}
