//! Where a frog can get from the start without wetting its feet or building anything.

use std::collections::BTreeSet;

use super::{Land, START, WORLD_TILES, is_in_world};
use crate::map::{GroundSource, Terrain};
use crate::units::{Direction, Tile};

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Untried,
    Barred,
    Passed,
    OnGrass,
}

pub(super) struct Reach(Vec<Visit>);

impl Reach {
    pub(super) fn flood(land: &Land) -> Reach {
        let bridged: BTreeSet<Tile> = land.footbridges().collect();
        let mut visits = vec![Visit::Untried; (WORLD_TILES * WORLD_TILES) as usize];
        visits[index(START)] = Visit::OnGrass;
        let mut front = std::collections::VecDeque::from([START]);
        while let Some(from) = front.pop_front() {
            for tile in Direction::ALL.map(|direction| from.neighbour(direction)) {
                if !is_in_world(tile) || visits[index(tile)] != Visit::Untried {
                    continue;
                }
                let visit = match land.ground(tile).terrain {
                    Terrain::Grass => Visit::OnGrass,
                    Terrain::Road => Visit::Passed,
                    Terrain::River(_) if bridged.contains(&tile) => Visit::Passed,
                    Terrain::River(_) | Terrain::Water | Terrain::Wall => Visit::Barred,
                };
                visits[index(tile)] = visit;
                if visit != Visit::Barred {
                    front.push_back(tile);
                }
            }
        }
        Reach(visits)
    }

    /// Whether everything within `radius` tiles of `centre`, as a square, is grass within reach.
    pub(super) fn has_lawn(&self, centre: Tile, radius: i32) -> bool {
        square(centre, radius)
            .all(|tile| is_in_world(tile) && self.0[index(tile)] == Visit::OnGrass)
    }
}

/// Whether a frog can walk a good way from `from`, which is far quicker to tell than a [`Reach`].
pub(super) fn is_open_country(land: &Land, from: Tile) -> bool {
    const GOOD_WAY: i32 = 16;
    let (mut seen, mut front) = (BTreeSet::from([from]), vec![from]);
    while let Some(tile) = front.pop() {
        if (tile.x - from.x).abs().max((tile.y - from.y).abs()) >= GOOD_WAY {
            return true;
        }
        let is_dry = |tile| matches!(land.ground(tile).terrain, Terrain::Grass | Terrain::Road);
        let neighbours = Direction::ALL.map(|direction| tile.neighbour(direction));
        front.extend((neighbours.into_iter()).filter(|next| seen.insert(*next) && is_dry(*next)));
    }
    false
}

pub(super) fn square(centre: Tile, radius: i32) -> impl Iterator<Item = Tile> {
    (-radius..=radius)
        .flat_map(move |y| (-radius..=radius).map(move |x| Tile::new(centre.x + x, centre.y + y)))
}

fn index(tile: Tile) -> usize {
    (tile.y * WORLD_TILES + tile.x) as usize
}
