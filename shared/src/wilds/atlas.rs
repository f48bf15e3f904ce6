//! What the team knows of the world beyond the screen. The server keeps one and sends each change
//! as [`News`]; a client applies the news to its own.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Call, Lode, Quota, WORLD_TILES, is_in_world};
use crate::state::{Density, PlayerId, Seam};
use crate::status::Progress;
use crate::units::Tile;

/// How many places one message lists, which keeps it to a few kilobytes.
pub(super) const PAGE: usize = 400;

/// A square of the world that is explored all at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Region {
    pub x: u8,
    pub y: u8,
}

impl Region {
    /// Tiles along one side.
    pub const TILES: i32 = 10;
    const ACROSS: usize = (WORLD_TILES / Self::TILES) as usize;

    pub fn containing(tile: Tile) -> Option<Region> {
        is_in_world(tile).then_some(Region {
            x: (tile.x / Self::TILES) as u8,
            y: (tile.y / Self::TILES) as u8,
        })
    }

    pub fn middle(self) -> Tile {
        let middle = |index: u8| i32::from(index) * Self::TILES + Self::TILES / 2;
        Tile::new(middle(self.x), middle(self.y))
    }

    /// Its byte and its bit in [`Explored`].
    fn bit(self) -> Option<(usize, u8)> {
        let (x, y) = (usize::from(self.x), usize::from(self.y));
        let index = y * Self::ACROSS + x;
        (x.max(y) < Self::ACROSS).then_some((index / 8, 1 << (index % 8)))
    }
}

/// One bit for each region. Those beyond its length are unexplored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Explored(Vec<u8>);

impl Explored {
    pub fn contains(&self, region: Region) -> bool {
        (region.bit()).is_some_and(|(byte, bit)| self.0.get(byte).is_some_and(|has| has & bit != 0))
    }

    pub fn contains_tile(&self, tile: Tile) -> bool {
        Region::containing(tile).is_some_and(|region| self.contains(region))
    }

    /// The share of the world that is explored, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        let count: u32 = self.0.iter().map(|byte| byte.count_ones()).sum();
        (count as f32 / Region::ACROSS.pow(2) as f32).min(1.0)
    }

    fn insert(&mut self, region: Region) {
        if let Some((byte, bit)) = region.bit() {
            self.0.resize(self.0.len().max(byte + 1), 0);
            self.0[byte] |= bit;
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pond {
    pub tile: Tile,
    /// The pond before it in the chain, if it is part of the chain. The start names itself.
    pub linked_to: Option<Tile>,
}

/// How the team is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    /// Metal that is banked and not yet spent.
    pub stock: u64,
    /// Tiles of the way to the mother lode that the chain of ponds has covered.
    pub chain: Progress,
    /// Nuggets from the mother lode that have been banked.
    pub lode: Progress,
    /// How far the next of them has been pulled loose.
    pub winched_percent: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum News {
    /// All that was explored before this player came.
    Charted(Explored),
    Explored(Vec<Region>),
    /// Ponds that were found, built or linked.
    Ponds(Vec<Pond>),
    /// Deposits that were found or dug. One of no density is gone.
    Deposits(Vec<(Tile, Density)>),
    Standing(Standing),
    /// Roughly where everyone is.
    Whereabouts(Vec<(PlayerId, Region)>),
    /// The pond on this tile was taken down. Ponds whose links changed follow as [`News::Ponds`].
    PondRemoved(Tile),
    /// Seams that were found, dug or filled again. This and the rest are for a [`Journal`](super::Journal).
    Seams(Vec<(Tile, Seam)>),
    Lode(Lode),
    Quota(Quota),
    /// All the calls for help that stand.
    Calls(Vec<Call>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Atlas {
    pub explored: Explored,
    pub ponds: BTreeMap<Tile, Pond>,
    pub deposits: BTreeMap<Tile, Density>,
    pub standing: Standing,
    pub whereabouts: Vec<(PlayerId, Region)>,
}

impl Atlas {
    /// Places outside the world are left out, so no news can make an atlas grow without bound.
    pub fn apply(&mut self, news: &News) {
        match news {
            News::Charted(explored) => self.explored.clone_from(explored),
            News::Explored(regions) => (regions.iter()).for_each(|one| self.explored.insert(*one)),
            News::Ponds(ponds) => {
                let inside = ponds.iter().filter(|pond| is_in_world(pond.tile));
                self.ponds.extend(inside.map(|pond| (pond.tile, *pond)));
            }
            News::Deposits(deposits) => {
                for &(tile, density) in deposits {
                    if density.0 > 0 && is_in_world(tile) {
                        self.deposits.insert(tile, density);
                    } else {
                        self.deposits.remove(&tile);
                    }
                }
            }
            News::Standing(standing) => self.standing = *standing,
            News::Whereabouts(everyone) => self.whereabouts.clone_from(everyone),
            News::PondRemoved(tile) => _ = self.ponds.remove(tile),
            News::Seams(_) | News::Lode(_) | News::Quota(_) | News::Calls(_) => {}
        }
    }

    /// The news that turns an empty atlas into this one, in messages of a few kilobytes.
    pub fn retell(&self) -> Vec<News> {
        let ponds: Vec<Pond> = self.ponds.values().copied().collect();
        let deposits: Vec<_> = self.deposits.iter().map(|(at, ore)| (*at, *ore)).collect();
        [
            News::Standing(self.standing),
            News::Charted(self.explored.clone()),
        ]
        .into_iter()
        .chain(ponds.chunks(PAGE).map(|page| News::Ponds(page.to_vec())))
        .chain(
            deposits
                .chunks(PAGE)
                .map(|page| News::Deposits(page.to_vec())),
        )
        .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_latecomer_ends_up_with_the_same_atlas() {
        let mut atlas = Atlas::default();
        let tiles = || (0..1000).map(|x| Tile::new(x, 1499 - x));
        atlas.apply(&News::Explored(
            tiles().filter_map(Region::containing).collect(),
        ));
        atlas.apply(&News::Deposits(
            tiles().map(|tile| (tile, Density(tile.x as u8))).collect(),
        ));
        let mut latecomer = Atlas::default();
        atlas.retell().iter().for_each(|news| latecomer.apply(news));
        assert_eq!(atlas.deposits.len(), 996);
        assert_eq!(latecomer, atlas);
    }

    #[test]
    fn news_from_beyond_the_edge_changes_nothing() {
        let mut atlas = Atlas::default();
        atlas.apply(&News::Explored(vec![
            Region { x: 150, y: 0 },
            Region { x: 0, y: 255 },
        ]));
        atlas.apply(&News::Deposits(vec![(Tile::new(i32::MIN, 3), Density(9))]));
        assert_eq!(atlas, Atlas::default());
    }
}
