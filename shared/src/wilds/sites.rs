//! Where a new world's ponds, deposits and lily pads are. Only the server needs to know.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::dice::{Dice, Purpose};
use super::reach::{Reach, square};
use super::{Land, START, WORLD_TILES, tiles_between};
use crate::map::{GroundSource, Terrain};
use crate::state::Density;
use crate::units::Tile;

/// In sight of the start, and a few hops from its pond.
const FIRST_DEPOSIT: (Tile, Density) = (Tile::new(START.x + 5, START.y + 2), Density(60));
/// The next deposits lie ever farther from the start, so that the first echoes lead somewhere.
const NEAR_DEPOSITS: usize = 14;
/// And the next beside the trail, to pay for the chain of ponds.
const TRAIL_DEPOSITS: usize = 40;
/// Tiles from the start at which ore is at its richest.
const RICHEST: f32 = 640.0;
/// There is a wild pond in each square of this many tiles, if it has room.
const POND_SPACING: i32 = 125;
const PAD_CLUSTERS: usize = 2400;
/// A place is sought this many times before the search widens or ends.
const TRIES: usize = 60;

/// How many deposits a new world gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub struct DepositCount(u16);

#[derive(Debug, thiserror::Error)]
#[error("a world has from 1 to {} deposits", DepositCount::MAX)]
pub struct DepositCountError;

impl DepositCount {
    pub const MAX: DepositCount = DepositCount(16_384);
}

impl Default for DepositCount {
    fn default() -> DepositCount {
        DepositCount(1024)
    }
}

impl TryFrom<i64> for DepositCount {
    type Error = DepositCountError;

    fn try_from(count: i64) -> Result<DepositCount, DepositCountError> {
        (u16::try_from(count).ok())
            .filter(|count| (1..=Self::MAX.0).contains(count))
            .map(DepositCount)
            .ok_or(DepositCountError)
    }
}

impl FromStr for DepositCount {
    type Err = DepositCountError;

    fn from_str(text: &str) -> Result<DepositCount, DepositCountError> {
        text.parse::<i64>().or(Err(DepositCountError))?.try_into()
    }
}

impl fmt::Display for DepositCount {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// Every pond and deposit can be walked to from the start.
#[derive(Clone, Debug, PartialEq)]
pub struct Sites {
    /// The first is the start.
    pub ponds: Vec<Tile>,
    pub deposits: Vec<(Tile, Density)>,
    pub pads: Vec<Tile>,
}

impl Sites {
    pub fn survey(land: &Land, deposits: DepositCount) -> Sites {
        let mut plots = Plots::new(land);
        Sites {
            ponds: place_ponds(land, &mut plots),
            deposits: place_deposits(land, &mut plots, deposits),
            pads: place_pads(land),
        }
    }

    /// The ponds of [`Sites::survey`], which are the same for any number of deposits.
    pub fn wild_ponds(land: &Land) -> Vec<Tile> {
        place_ponds(land, &mut Plots::new(land))
    }
}

struct Plots {
    reach: Reach,
    taken: BTreeSet<Tile>,
}

impl Plots {
    fn new(land: &Land) -> Plots {
        Plots {
            reach: Reach::flood(land),
            taken: (square(START, 6).chain(square(land.lode(), 20))).collect(),
        }
    }

    fn claim(&mut self, centre: Tile, radius: i32) -> bool {
        let is_free = self.reach.has_lawn(centre, radius)
            && square(centre, radius).all(|tile| !self.taken.contains(&tile));
        if is_free {
            self.taken.extend(square(centre, radius));
        }
        is_free
    }
}

fn scatter(dice: &mut Dice, centre: Tile, radius: i32) -> Tile {
    let offsets = -radius..radius + 1;
    Tile::new(
        centre.x + dice.whole(offsets.clone()),
        centre.y + dice.whole(offsets),
    )
}

fn place_ponds(land: &Land, plots: &mut Plots) -> Vec<Tile> {
    let mut dice = Dice::new(land.seed(), Purpose::Ponds);
    let middles = || (POND_SPACING / 2..WORLD_TILES).step_by(POND_SPACING as usize);
    let squares = middles().flat_map(|y| middles().map(move |x| Tile::new(x, y)));
    let wild = squares.filter_map(|middle| {
        (0..TRIES)
            .map(|_| scatter(&mut dice, middle, POND_SPACING / 3))
            .find(|tile| plots.claim(*tile, 3))
    });
    [START].into_iter().chain(wild).collect()
}

fn place_deposits(land: &Land, plots: &mut Plots, count: DepositCount) -> Vec<(Tile, Density)> {
    let mut dice = Dice::new(land.seed(), Purpose::Deposits);
    let mut deposits = vec![FIRST_DEPOSIT];
    let mut failures = 0;
    // Roads cross the whole world and have verges, so there is always far more room than this.
    while deposits.len() < count.0.into() && failures < TRIES * TRIES {
        let nth = deposits.len();
        let tile = if failures >= TRIES || nth > NEAR_DEPOSITS + TRAIL_DEPOSITS {
            scatter(&mut dice, START, WORLD_TILES / 2)
        } else if nth > NEAR_DEPOSITS {
            let along = (nth - NEAR_DEPOSITS) as i32 * (land.lode().y - START.y);
            let row = START.y + along / TRAIL_DEPOSITS as i32;
            let column = land.trail_column(row).unwrap_or(land.lode().x);
            scatter(&mut dice, Tile::new(column, row), 24)
        } else {
            scatter(&mut dice, START, 12 + 3 * nth as i32)
        };
        if plots.claim(tile, 1) {
            let richest = 70.0 + 200.0 * (tiles_between(tile, START) / RICHEST).min(1.0);
            let share = if dice.chance(0.1) { 0.0..0.6 } else { 0.6..1.0 };
            deposits.push((tile, Density(((richest * dice.real(share)) as u8).max(1))));
            failures = 0;
        } else {
            failures += 1;
        }
    }
    deposits
}

/// Small clusters in the shallows of lakes, where a frog on the shore can reach them.
fn place_pads(land: &Land) -> Vec<Tile> {
    let mut dice = Dice::new(land.seed(), Purpose::Pads);
    let is_shallow = |tile: &Tile| {
        land.ground(*tile).depth.digit() <= 4
            && square(*tile, 1).all(|near| land.ground(near).terrain == Terrain::Water)
    };
    let mut pads = BTreeSet::new();
    for cluster in 0..PAD_CLUSTERS {
        let spread = if cluster < 4 { 12 } else { WORLD_TILES / 2 };
        let middle = (0..TRIES)
            .map(|_| scatter(&mut dice, START, spread))
            .find(is_shallow);
        // Pads are wider than a tile, so they keep to every other one.
        let spaced = |tile: Tile| Tile::new(tile.x & !1, tile.y & !1);
        let around = middle.map(|middle| [0; 2].map(|_| spaced(scatter(&mut dice, middle, 1))));
        pads.extend(around.into_iter().flatten().filter(is_shallow));
    }
    pads.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wilds::Seed;

    #[test]
    fn the_lode_and_the_first_deposit_can_be_walked_to_whatever_the_seed() {
        for seed in [0, 1, 2, 3, 7, 99, u64::MAX] {
            let land = Land::new(Seed(seed));
            let reach = Reach::flood(&land);
            assert!(reach.has_lawn(land.lode(), 3), "seed {seed}");
            assert!(reach.has_lawn(FIRST_DEPOSIT.0, 1), "seed {seed}");
            assert!(reach.has_lawn(START, 3), "seed {seed}");
        }
    }

    #[test]
    fn counts_outside_the_range_are_refused() {
        for text in ["0", "16385", "-1", "many", "", "99999999999999999999"] {
            assert!(text.parse::<DepositCount>().is_err(), "{text:?}");
        }
        assert_eq!("16384".parse::<DepositCount>().unwrap(), DepositCount::MAX);
    }
}
