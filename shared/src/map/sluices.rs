//! A shut sluice stills the river below it. The server and the clients work that out alike.

use std::collections::BTreeSet;

use super::{Ground, Map, Terrain};
use crate::units::{Direction, Tile};

#[derive(Clone, Default)]
pub(super) struct Sluices {
    shut: BTreeSet<Tile>,
    /// The river tiles that are still water for now, as they were.
    stilled: Vec<(Tile, Ground)>,
}

impl Map {
    /// Turns all the river downstream of the tiles in `shut` into still water, over its whole width,
    /// and lets the rest flow again.
    pub fn still_rivers_below(&mut self, shut: BTreeSet<Tile>) {
        if shut == self.sluices.shut {
            return;
        }
        for (tile, ground) in std::mem::take(&mut self.sluices.stilled) {
            self.set_ground(tile, ground);
        }
        let mut frontier: Vec<Tile> = (shut.iter())
            .filter_map(|sluice| Some(sluice.neighbour(self.flow(*sluice)?)))
            .collect();
        while let Some(tile) = frontier.pop() {
            if self.flow(tile).is_none() {
                continue;
            }
            let ground = self.ground(tile);
            self.sluices.stilled.push((tile, ground));
            self.set_ground(
                tile,
                Ground {
                    terrain: Terrain::Water,
                    ..ground
                },
            );
            let is_upstream = |other: &Tile| {
                self.flow(*other)
                    .is_some_and(|way| other.neighbour(way) == tile)
            };
            let neighbours = Direction::ALL.map(|way| tile.neighbour(way));
            frontier.extend(neighbours.into_iter().filter(|other| !is_upstream(other)));
        }
        self.sluices.shut = shut;
    }

    fn flow(&self, tile: Tile) -> Option<Direction> {
        match self.ground(tile).terrain {
            Terrain::River(direction) => Some(direction),
            Terrain::Grass | Terrain::Road | Terrain::Water | Terrain::Wall => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use bevy::math::UVec2;

    use super::*;
    use crate::map::GroundSource;
    use crate::water::Medium;

    struct Eastwards;

    impl GroundSource for Eastwards {
        fn ground(&self, _: Tile) -> Ground {
            Ground::plain(Terrain::River(Direction::Right))
        }
    }

    #[test]
    fn only_the_river_below_a_shut_sluice_is_still_and_it_flows_again() {
        let mut map = Map::new(UVec2::new(6, 2), Arc::new(Eastwards), Medium::POND, 1.0);
        let flowing = |map: &Map| {
            (0..6)
                .filter(|x| map.flow(Tile::new(*x, 1)).is_some())
                .count()
        };
        map.still_rivers_below([Tile::new(2, 0)].into());
        assert_eq!(flowing(&map), 3);
        assert!(map.flow(Tile::new(2, 1)).is_some());
        map.still_rivers_below(BTreeSet::new());
        assert_eq!(flowing(&map), 6);
    }
}
