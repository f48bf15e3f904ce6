//! Where a world's seams of rich ore are. They are fitted in among whatever it already holds, so
//! that a world from before there were seams can gain them.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::dice::{Dice, Purpose};
use super::land::FIRST_LAKE;
use super::reach::{is_open_country, square};
use super::seam::{ISLET_RADIUS, step};
use super::{Land, START, WORLD_TILES, pace, tiles_between};
use crate::map::{GroundSource, Terrain};
use crate::state::{Density, Seam, SeamKind};
use crate::units::{Direction, Tile};

/// Tiles from the start at which ore is at its richest.
const RICHEST: f32 = 640.0;
/// How many places are tried for each kind of seam in each square.
const TRIES: usize = 100;
/// Seams keep this many tiles inside their squares, and so apart.
const MARGIN: i32 = 4;
const ISLAND_CROSSING: RangeInclusive<u8> = 5..=10;
const LAIR_CROSSING: RangeInclusive<u8> = 4..=6;
const RACE_CROSSING: RangeInclusive<u8> = 2..=8;
/// Of the squares that have no water for a seam, this share has a boulder.
const BOULDER_CHANCE: f32 = 0.6;
/// Tiles round the first lode that are left to it.
const LODE_GROUNDS: f32 = 24.0;

/// The seams of a world with these `ponds`, clear of the `taken` tiles.
pub fn survey_seams(land: &Land, ponds: &[Tile], taken: &BTreeSet<Tile>) -> Vec<(Tile, Seam)> {
    let surveyor = Surveyor { land, taken };
    let mut dice = Dice::new(land.seed(), Purpose::Seams);
    let mut seams = Vec::from_iter(surveyor.first_island());
    let corners = || (0..WORLD_TILES).step_by(pace::SEAM_SPACING as usize);
    for corner in corners().flat_map(|y| corners().map(move |x| Tile::new(x, y))) {
        let is_apart = |at: Tile| {
            let neighbours = ponds.iter().chain(seams.first().map(|(first, _)| first));
            tiles_between(at, land.lode()) > LODE_GROUNDS
                && (neighbours.into_iter())
                    .all(|other| tiles_between(*other, at) > pace::POND_CLEARANCE)
        };
        let found = surveyor.search(corner, &mut dice, is_apart);
        seams.extend(found);
    }
    seams
}

struct Surveyor<'a> {
    land: &'a Land,
    taken: &'a BTreeSet<Tile>,
}

impl Surveyor<'_> {
    fn terrain(&self, tile: Tile) -> Terrain {
        self.land.ground(tile).terrain
    }

    /// In the lake that is in sight of every start.
    fn first_island(&self) -> Option<(Tile, Seam)> {
        let mut places = Vec::from_iter(square(FIRST_LAKE, 4));
        places.sort_by_key(|at| ((at.y - START.y).abs(), -at.x));
        (places.into_iter()).find_map(|at| self.islet(SeamKind::Island, at, Direction::Right))
    }

    /// A seam for the square at `corner`. Rivers are the scarcest ground, so they are tried first.
    fn search(
        &self,
        corner: Tile,
        dice: &mut Dice,
        is_apart: impl Fn(Tile) -> bool,
    ) -> Option<(Tile, Seam)> {
        let inner = MARGIN..pace::SEAM_SPACING - MARGIN;
        let in_a_lake = dice.pick(&[SeamKind::Island, SeamKind::Island, SeamKind::Lair]);
        let on_land = dice.chance(BOULDER_CHANCE).then_some(SeamKind::Boulder);
        let kinds = [SeamKind::Race, in_a_lake].into_iter().chain(on_land);
        kinds.flat_map(|kind| [kind; TRIES]).find_map(|kind| {
            let at = Tile::new(
                corner.x + dice.whole(inner.clone()),
                corner.y + dice.whole(inner.clone()),
            );
            let found = match kind {
                SeamKind::Boulder => self.boulder(at),
                SeamKind::Race => {
                    self.islet(kind, at, dice.pick(&[Direction::Up, Direction::Down]))
                }
                _ => self.islet(kind, at, dice.pick(&Direction::ALL)),
            };
            found.filter(|(at, seam)| {
                is_apart(*at) && is_open_country(self.land, seam.landing_tile(*at))
            })
        })
    }

    /// An islet at `at`, if the shore towards `landing` is as far off as `kind` needs, and no other
    /// is much nearer.
    fn islet(&self, kind: SeamKind, at: Tile, landing: Direction) -> Option<(Tile, Seam)> {
        let is_wet = |tile| self.terrain(tile).is_wet();
        let is_free = |tile| !self.taken.contains(&tile);
        let is_lake = |tile| self.terrain(tile) == Terrain::Water && is_free(tile);
        if !square(at, ISLET_RADIUS).all(is_lake) {
            return None;
        }
        let lengths = match kind {
            SeamKind::Race => RACE_CROSSING,
            SeamKind::Lair => LAIR_CROSSING,
            _ => ISLAND_CROSSING,
        };
        let beyond = |crossing: u8| step(at, landing, ISLET_RADIUS + 1 + i32::from(crossing));
        let crossing = (0..=*lengths.end()).find(|crossing| !is_wet(beyond(*crossing)))?;
        let seam = Seam::new(kind, worth(kind, at), landing, crossing);
        let moat = match kind {
            SeamKind::Race => ISLET_RADIUS + 2,
            SeamKind::Lair => ISLET_RADIUS + 4,
            _ => i32::from(crossing) - 1,
        };
        let is_river = |tile| matches!(self.terrain(tile), Terrain::River(_));
        let fits = lengths.contains(&crossing)
            && self.terrain(seam.landing_tile(at)) == Terrain::Grass
            && seam.crossing_tiles(at).any(is_river) == (kind == SeamKind::Race)
            && seam.crossing_tiles(at).chain(seam.piles(at)).all(is_free)
            && square(at, moat)
                .filter(|tile| tiles_between(*tile, at) <= moat as f32)
                .all(is_wet);
        fits.then_some((at, seam))
    }

    fn boulder(&self, at: Tile) -> Option<(Tile, Seam)> {
        let is_lawn = |tile| self.terrain(tile) == Terrain::Grass && !self.taken.contains(&tile);
        let kind = SeamKind::Boulder;
        (square(at, 3).all(is_lawn))
            .then(|| (at, Seam::new(kind, worth(kind, at), Direction::Down, 0)))
    }
}

fn worth(kind: SeamKind, at: Tile) -> Density {
    let range = match kind {
        SeamKind::Island => pace::ISLAND_WORTH,
        SeamKind::Race => pace::RACE_WORTH,
        SeamKind::Lair => pace::LAIR_WORTH,
        SeamKind::Boulder => pace::BOULDER_WORTH,
    };
    let richness = (tiles_between(at, START) / RICHEST).min(1.0);
    let worth = range.start + (range.end - range.start) * richness;
    Density((worth / 5.0) as u8 * 5)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wilds::Seed;

    #[test]
    fn every_world_has_an_island_by_the_start_and_plenty_of_each_kind() {
        for seed in [0, 1, 2, 7, u64::MAX] {
            let seams = survey_seams(&Land::new(Seed(seed)), &[START], &BTreeSet::new());
            let (first, seam) = seams[0];
            assert!(seam.kind == SeamKind::Island && tiles_between(first, START) < 16.0);
            for kind in [
                SeamKind::Island,
                SeamKind::Race,
                SeamKind::Lair,
                SeamKind::Boulder,
            ] {
                let count = seams.iter().filter(|(_, seam)| seam.kind == kind).count();
                assert!(count >= 25, "seed {seed} has {count} of {kind:?}");
            }
        }
    }
}
