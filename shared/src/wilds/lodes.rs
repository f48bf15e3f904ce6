//! The mother lodes: when one is won, the next is revealed farther out.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::dice::{Dice, Purpose};
use super::reach::{is_open_country, square};
use super::{Land, START, WORLD_TILES, tiles_between};
use crate::map::{GroundSource, Terrain};
use crate::units::Tile;

/// How many tiles farther from the start each lode is than the last, until the edge of the world.
const FARTHER: f32 = 70.0;
const FARTHEST: f32 = WORLD_TILES as f32 / 2.0 - 50.0;
/// Radians round the start from one lode to the next.
const TURN: f32 = 0.9;
/// Tiles of grass on each side of a lode.
const LAWN: i32 = 2;
const TRIES: i32 = 2000;

/// The lode that the team is after.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lode {
    /// How many were won before it.
    pub number: u16,
    pub tile: Tile,
}

impl Lode {
    pub fn new(number: u16, tile: Tile) -> Lode {
        Lode { number, tile }
    }

    /// The one that `land` has after `number` others.
    pub fn of(land: &Land, number: u16) -> Lode {
        let first = land.lode();
        if number == 0 {
            return Lode::new(0, first);
        }
        let mut dice = Dice::new(land.seed(), Purpose::LaterLodes);
        let turn = dice.pick(&[-TURN, TURN]) * f32::from(number);
        let out = (tiles_between(first, START) + FARTHER * f32::from(number)).min(FARTHEST);
        let way = Vec2::new(libm::cosf(turn), libm::sinf(turn))
            .rotate((first.centre() - START.centre()).normalize());
        let aim = (way * out).as_ivec2();
        let is_lawn = |tile| land.ground(tile).terrain == Terrain::Grass;
        let mut ever_wider = (0..TRIES).map(|tried| {
            let offsets = -tried / 8..tried / 8 + 1;
            Tile::new(
                START.x + aim.x + dice.whole(offsets.clone()),
                START.y + aim.y + dice.whole(offsets),
            )
        });
        let found = ever_wider
            .find(|tile| square(*tile, LAWN).all(is_lawn) && is_open_country(land, *tile));
        Lode::new(number, found.unwrap_or(first))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wilds::Seed;

    #[test]
    fn the_next_lode_is_farther_out_and_a_long_way_from_the_last() {
        for seed in [0, 1, 2, 3, 7, 99, u64::MAX] {
            let land = Land::new(Seed(seed));
            let lodes = Vec::from_iter((0..12).map(|number| Lode::of(&land, number).tile));
            let out = |number: usize| tiles_between(lodes[number], START);
            assert!(out(0) < out(1) && out(1) < out(2), "seed {seed}");
            for [last, next] in lodes.array_windows() {
                assert!(tiles_between(*last, *next) > 300.0, "seed {seed}");
            }
        }
    }
}
