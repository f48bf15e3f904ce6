//! How many hops each tile is from a goal, leaving timing aside.

use std::collections::VecDeque;

use tugpond_shared::map::Terrain;
use tugpond_shared::units::{Direction, TILE, Ticks, Tile};

use super::{Course, Goal};

/// What a frog may stand on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::autopilot) enum Footing {
    Dry,
    /// Also floaters, and wherever a lane may bring one.
    Any,
}

pub(in crate::autopilot) struct Distances {
    size: Tile,
    hops: Vec<Option<u32>>,
}

impl Distances {
    /// `start` counts as footing, whatever is there. Barriers count as where they are going.
    pub(in crate::autopilot) fn new(
        course: &Course,
        start: Tile,
        goal: Goal,
        footing: Footing,
    ) -> Distances {
        let (map, traffic) = (&course.view.map, &course.view.traffic);
        let size = Tile::from(map.size().as_ivec2().to_array());
        let tiles = || (0..size.y).flat_map(|y| (0..size.x).map(move |x| Tile::new(x, y)));
        let mut distances = Distances {
            size,
            hops: vec![None; tiles().count()],
        };
        let rides = footing == Footing::Any;
        let mut is_open: Vec<bool> = tiles()
            .map(|tile| match map.ground(tile).terrain {
                Terrain::Wall => false,
                terrain => !terrain.is_wet() || (rides && traffic.runs_through(tile)),
            })
            .collect();
        let mut set = |tile, value| {
            let is_wall = map.ground(tile).terrain == Terrain::Wall;
            if let Some(index) = distances.index(tile).filter(|_| !is_wall) {
                is_open[index] = value;
            }
        };
        let settled = || course.fixtures_after(Ticks(u32::MAX));
        for prop in settled() {
            if prop.state.is_floor() {
                set(Tile::containing(prop.position), true);
            } else if rides && prop.state.carries() {
                let area = prop.shape().bounds().inflate(TILE / 5.0);
                Tile::covering(area).for_each(|tile| set(tile, true));
            }
        }
        for prop in settled().filter(|prop| prop.state.is_solid()) {
            set(Tile::containing(prop.position), false);
        }
        set(start, true);

        let goals = tiles().filter(|tile| goal.contains(*tile));
        let mut queue: VecDeque<_> = goals.map(|tile| (tile, 0)).collect();
        while let Some((tile, hops)) = queue.pop_front() {
            if let Some(index) = distances.index(tile)
                && std::mem::take(&mut is_open[index])
            {
                distances.hops[index] = Some(hops);
                queue.extend(Direction::ALL.map(|way| (tile.neighbour(way), hops + 1)));
            }
        }
        distances
    }

    pub(in crate::autopilot) fn hops_from(&self, tile: Tile) -> Option<u32> {
        self.hops[self.index(tile)?]
    }

    /// The hops of a shortest way from `tile`.
    pub(super) fn path_from(&self, mut tile: Tile) -> Option<Vec<Direction>> {
        let length = self.hops_from(tile)?;
        let hop = |left| {
            let is_nearer = |way: &Direction| self.hops_from(tile.neighbour(*way)) == Some(left);
            let way = Direction::ALL.into_iter().find(is_nearer)?;
            tile = tile.neighbour(way);
            Some(way)
        };
        (0..length).rev().map(hop).collect()
    }

    fn index(&self, Tile { x, y }: Tile) -> Option<usize> {
        let is_inside = (0..self.size.x).contains(&x) && (0..self.size.y).contains(&y);
        is_inside.then(|| (y * self.size.x + x) as usize)
    }
}
