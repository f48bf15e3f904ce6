//! Where a frog can stand in an arena, and the quickest way to each such tile.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bevy::math::{IVec2, Vec2};
use tugpond_shared::component::{Carries, Deadly, Floor, Solid};
use tugpond_shared::map::{Map, Terrain};
use tugpond_shared::state::{PropId, ThingState};
use tugpond_shared::surroundings::Prop;
use tugpond_shared::units::{Direction, TILE, Tile};

/// What a hop into water and out beyond it costs, in hops.
const WADE_COST: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Footing {
    Blocked,
    Water,
    Firm,
    Afloat,
    /// A road, or somewhere near a creature that bites.
    Risky,
    Sinking,
}

impl Footing {
    /// In hops. `None` where a frog cannot stand.
    fn cost(self) -> Option<f32> {
        match self {
            Self::Blocked | Self::Water => None,
            Self::Firm => Some(1.0),
            Self::Afloat | Self::Risky => Some(1.6),
            Self::Sinking => Some(3.0),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Way {
    /// In hops.
    pub(super) cost: f32,
    /// `None` for the tile that the frog is on.
    pub(super) first_hop: Option<Direction>,
}

pub(super) struct Paths {
    size: IVec2,
    /// Row by row.
    footing: Vec<Footing>,
}

/// The ways from one tile.
pub(super) struct Ways(Vec<(Tile, Way)>);

impl Ways {
    /// Each tile that can be reached, nearest first.
    pub(super) fn iter(&self) -> impl Iterator<Item = (Tile, Way)> {
        self.0.iter().copied()
    }
}

impl Paths {
    pub(super) fn survey(map: &Map, props: impl Iterator<Item = Prop>) -> Paths {
        let size = map.size().as_ivec2();
        let tiles = (0..size.y).flat_map(|y| (0..size.x).map(move |x| Tile::new(x, y)));
        let footing = Vec::from_iter(tiles.map(|tile| match map.ground(tile).terrain {
            Terrain::Grass => Footing::Firm,
            Terrain::Road => Footing::Risky,
            Terrain::Water | Terrain::River(_) => Footing::Water,
            Terrain::Wall => Footing::Blocked,
        }));
        let mut paths = Paths { size, footing };
        props.for_each(|prop| paths.add(&prop));
        paths
    }

    /// `jitter` is from 0 to 1 for each tile, and chooses among equal ways.
    pub(super) fn search(&self, from: Tile, may_wade: bool, jitter: impl Fn(Tile) -> f32) -> Ways {
        let mut best = vec![
            Way {
                cost: f32::MAX,
                first_hop: None
            };
            self.footing.len()
        ];
        // The bits of costs, which are never negative, sort as the costs do.
        let mut open = BinaryHeap::new();
        let mut ways = Vec::new();
        if let Some(index) = self.index(from) {
            best[index].cost = 0.0;
            open.push(Reverse((0, index, from)));
        }
        while let Some(Reverse((bits, index, tile))) = open.pop() {
            let way = best[index];
            if way.cost.to_bits() != bits {
                continue;
            }
            ways.push((tile, way));
            for direction in Direction::ALL {
                let beside = tile.neighbour(direction);
                let (next, extra) = match self.footing(beside) {
                    Footing::Water if may_wade => (beside.neighbour(direction), WADE_COST),
                    _ => (beside, 0.0),
                };
                let Some((index, cost)) = self.index(next).zip(self.footing(next).cost()) else {
                    continue;
                };
                let cost = way.cost + cost + extra + 0.05 * jitter(next);
                if cost < best[index].cost {
                    let first_hop = way.first_hop.or(Some(direction));
                    best[index] = Way { cost, first_hop };
                    open.push(Reverse((cost.to_bits(), index, next)));
                }
            }
        }
        Ways(ways)
    }

    pub(super) fn footing(&self, tile: Tile) -> Footing {
        (self.index(tile)).map_or(Footing::Blocked, |index| self.footing[index])
    }

    pub(super) fn footing_at(&self, point: Vec2) -> Footing {
        self.footing(Tile::containing(point))
    }

    pub(super) fn has_footing(&self, point: Vec2) -> bool {
        self.footing_at(point).cost().is_some()
    }

    /// What lies on the straight line between two points, but for its ends.
    pub(super) fn between(&self, from: Vec2, to: Vec2) -> impl Iterator<Item = Footing> {
        let steps = (from.distance(to) / (TILE / 3.0)) as u16;
        (2..steps.saturating_sub(1))
            .map(move |step| self.footing_at(from.lerp(to, f32::from(step) / f32::from(steps))))
    }

    fn add(&mut self, prop: &Prop) {
        let own = Tile::containing(prop.position);
        if let ThingState::Lily(lily) = prop.state {
            let footing = match lily.sunk_share() {
                0.0 => Footing::Firm,
                ..0.7 => Footing::Sinking,
                _ => Footing::Water,
            };
            self.replace(own, Footing::Water, footing);
        } else if prop.has::<Solid>() {
            self.replace(own, self.footing(own), Footing::Blocked);
        } else if prop.has::<Floor>() {
            self.replace(own, Footing::Water, Footing::Firm);
        } else if prop.has::<Deadly>() && matches!(prop.handle, PropId::Thing(_)) {
            for tile in Tile::covering(prop.shape().bounds().inflate(TILE / 2.0)) {
                self.replace(tile, Footing::Firm, Footing::Risky);
            }
        } else if prop.has::<Carries>() && !prop.has::<Deadly>() {
            for tile in
                Tile::covering(prop.shape().bounds()).filter(|tile| prop.supports(tile.centre()))
            {
                self.replace(tile, Footing::Water, Footing::Afloat);
            }
        }
    }

    fn replace(&mut self, tile: Tile, old: Footing, new: Footing) {
        if let Some(index) = self.index(tile).filter(|index| self.footing[*index] == old) {
            self.footing[index] = new;
        }
    }

    fn index(&self, Tile { x, y }: Tile) -> Option<usize> {
        let is_inside = (0..self.size.x).contains(&x) && (0..self.size.y).contains(&y);
        is_inside.then(|| (y * self.size.x + x) as usize)
    }
}
