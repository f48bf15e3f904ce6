//! The chain: every known pond that can be reached from the start in steps of one link.

use std::collections::BTreeMap;

use tugpond_shared::status::Progress;
use tugpond_shared::units::Tile;
use tugpond_shared::wilds::{LINK_TILES, News, Pond, START, tiles_between};

use super::Wilds;

/// A chain that ends this many tiles from the mother lode has arrived.
const ARRIVAL_TILES: f32 = 30.0;

impl Wilds {
    /// Takes note of a pond that was found or built, and of every pond that it links up.
    pub(super) fn add_pond(&mut self, tile: Tile) {
        let previous =
            nearest(self.chain(), tile).filter(|link| tiles_between(*link, tile) <= LINK_TILES);
        let linked_to = if tile == START { Some(START) } else { previous };
        let loose = (self.atlas.ponds.values())
            .filter(|pond| linked_to.is_some() && pond.linked_to.is_none());
        let changed = link_up(
            Pond { tile, linked_to },
            loose.map(|pond| pond.tile).collect(),
        );
        self.learn(News::Ponds(changed));
    }

    /// Forgets a pond that was taken down, and links the others anew without it.
    pub(super) fn remove_pond(&mut self, tile: Tile) {
        self.learn(News::PondRemoved(tile));
        let mut links: BTreeMap<Tile, Option<Tile>> =
            self.chain().map(|pond| (pond, None)).collect();
        let root = Pond {
            tile: START,
            linked_to: Some(START),
        };
        let others = links
            .keys()
            .copied()
            .filter(|pond| *pond != START)
            .collect();
        links.extend(
            link_up(root, others)
                .into_iter()
                .map(|pond| (pond.tile, pond.linked_to)),
        );
        let changed: Vec<Pond> = (links
            .into_iter()
            .map(|(tile, linked_to)| Pond { tile, linked_to }))
        .filter(|pond| {
            self.atlas
                .ponds
                .get(&pond.tile)
                .is_some_and(|known| known != pond)
        })
        .collect();
        if !changed.is_empty() {
            self.learn(News::Ponds(changed));
        }
    }

    /// Whether a pond on `tile` would bring the chain nearer to the lode, or link up another pond.
    pub(super) fn would_extend_chain(&self, tile: Tile) -> bool {
        let is_in_reach = |pond: Tile| tiles_between(pond, tile) <= LINK_TILES;
        let is_farthest = (self.chain())
            .all(|link| tiles_between(tile, self.lode.tile) < tiles_between(link, self.lode.tile));
        let links_another = (self.atlas.ponds.values())
            .any(|pond| pond.linked_to.is_none() && is_in_reach(pond.tile));
        self.chain().any(is_in_reach) && (is_farthest || links_another)
    }

    pub(super) fn chain_progress(&self) -> Progress {
        let to_go = |pond| (tiles_between(pond, self.lode.tile) - ARRIVAL_TILES).ceil() as u16;
        let needed = to_go(START);
        let left = nearest(self.chain(), self.lode.tile).map_or(needed, to_go);
        Progress {
            done: needed.saturating_sub(left),
            needed,
        }
    }

    /// Of those that have been found, whether in the chain or not.
    pub(super) fn nearest_pond(&self, tile: Tile) -> Tile {
        nearest(self.atlas.ponds.keys().copied(), tile).unwrap_or(START)
    }

    fn chain(&self) -> impl Iterator<Item = Tile> {
        (self.atlas.ponds.values()).filter_map(|pond| pond.linked_to.and(Some(pond.tile)))
    }
}

/// `first`, and then each of the `loose` ponds that it joins to the chain.
fn link_up(first: Pond, mut loose: Vec<Tile>) -> Vec<Pond> {
    let (mut linked, mut next) = (vec![first], 0);
    while let Some(&Pond { tile: link, .. }) = linked.get(next) {
        let in_reach = loose.extract_if(.., |pond| tiles_between(*pond, link) <= LINK_TILES);
        linked.extend(in_reach.map(|tile| Pond {
            tile,
            linked_to: Some(link),
        }));
        next += 1;
    }
    linked
}

pub(super) fn nearest(places: impl Iterator<Item = Tile>, to: Tile) -> Option<Tile> {
    places.min_by_key(|place| ((place.x - to.x).pow(2) + (place.y - to.y).pow(2), *place))
}

#[cfg(test)]
mod tests {
    use tugpond_shared::wilds::{Land, Lode, Seed};

    use super::*;

    #[test]
    fn a_pond_that_closes_a_gap_links_all_those_beyond_it_until_it_is_removed() {
        let north = |tiles| Tile::new(START.x, START.y + tiles);
        let mut wilds = Wilds::new(Land::new(Seed(0)).into(), Lode::new(0, north(230)));
        for tiles in [0, 200, 140, -71] {
            wilds.add_pond(north(tiles));
        }
        assert_eq!(
            wilds.chain_progress(),
            Progress {
                done: 0,
                needed: 200
            }
        );
        wilds.add_pond(north(70));
        assert!(wilds.chain_progress().is_met());
        assert_eq!(wilds.atlas.ponds[&north(200)].linked_to, Some(north(140)));
        assert_eq!(wilds.atlas.ponds[&north(-71)].linked_to, None);
        wilds.remove_pond(north(70));
        assert_eq!(wilds.chain().collect::<Vec<_>>(), [START]);
        assert!(wilds.would_extend_chain(north(70)));
        assert!(!wilds.would_extend_chain(north(71)) && wilds.would_extend_chain(north(-20)));
    }
}
