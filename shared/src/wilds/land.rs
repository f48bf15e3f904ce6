//! The ground, as a pure function of the seed and the tile. Lakes, woods and meadows come from
//! noise; corridors cut across them; and a trail winds north from the start to the mother lode.

use std::f32::consts::PI;
use std::ops::Range;

use fastnoise_lite::{FastNoiseLite, FractalType};

use super::corridors::{BANK_ROWS, Corridors, Row};
use super::dice::{Dice, Purpose};
use super::{START, Seed, WORLD_TILES, is_in_world, tiles_between};
use crate::map::{Amount, Ground, GroundSource, Terrain};
use crate::traffic::{LaneClock, Traffic};
use crate::units::Tile;

// Lengths are in tiles.
const CLEARING_RADIUS: f32 = 6.5;
/// A lake in sight of the start, whatever the seed.
pub(super) const FIRST_LAKE: Tile = Tile::new(START.x - 13, START.y);
const FIRST_LAKE_RADIUS: f32 = 7.0;
const LODE_NORTH: i32 = 440;
const LODE_EAST: Range<i32> = -170..170;
const ISLE_RADIUS: f32 = 6.5;
const MOAT_RADIUS: f32 = 12.0;
const RING_HEDGE: Range<f32> = 15.0..16.6;
const LODE_GROUNDS: f32 = 19.0;
const TRAIL_SWAY: f32 = 9.0;
const TRAIL_WAVELENGTH: f32 = 150.0;
const FOOTBRIDGE_GAP: Range<i32> = 34..80;
const FOOTBRIDGE_WIDTH: i32 = 2;
/// How far along the bank the ground is firm on each side of a footbridge.
const ABUTMENT: i32 = 2;
/// Ground wetter than this is under water.
const SHORE: f32 = 0.3;

struct Footbridge {
    column: i32,
    rows: Range<i32>,
}

pub struct Land {
    seed: Seed,
    lode: Tile,
    corridors: Corridors,
    /// For each row of a bank, the columns at which footbridges land on it.
    landings: Vec<Vec<i32>>,
    footbridges: Vec<Footbridge>,
    lakes: FastNoiseLite,
    /// Lake country where it is high, dry plains where it is low.
    rainfall: FastNoiseLite,
    /// Woods where it is high, tall grass where it is low.
    growth: FastNoiseLite,
    /// Single pools, thickets and tufts: the size of things within one screen.
    detail: FastNoiseLite,
}

impl Land {
    pub fn new(seed: Seed) -> Land {
        let east = Dice::new(seed, Purpose::Lode).whole(LODE_EAST);
        let lode = Tile::new(START.x + east, START.y + LODE_NORTH);
        let spared = lode.y - LODE_GROUNDS as i32..lode.y + LODE_GROUNDS as i32;
        let mut dice = Dice::new(seed, Purpose::Noise);
        let mut noise = |wavelength: f32, octaves| {
            let mut noise = FastNoiseLite::with_seed(dice.roll() as i32);
            noise.set_frequency(Some(1.0 / wavelength));
            noise.set_fractal_type(Some(FractalType::FBm));
            noise.set_fractal_octaves(Some(octaves));
            noise
        };
        let mut land = Land {
            seed,
            lode,
            corridors: Corridors::new(seed, spared),
            landings: vec![Vec::new(); WORLD_TILES as usize],
            footbridges: Vec::new(),
            lakes: noise(75.0, 3),
            rainfall: noise(520.0, 1),
            growth: noise(130.0, 2),
            detail: noise(13.0, 1),
        };
        land.build_footbridges(&mut dice);
        land
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// Where the mother lode is.
    pub fn lode(&self) -> Tile {
        self.lode
    }

    pub fn traffic(&self, clock: LaneClock) -> Traffic {
        Traffic::new(self.corridors.lanes.clone(), clock)
    }

    /// The tiles of river that are bridged from the beginning.
    pub fn footbridges(&self) -> impl Iterator<Item = Tile> {
        self.footbridges.iter().flat_map(|bridge| {
            let columns = bridge.column..bridge.column + FOOTBRIDGE_WIDTH;
            columns.flat_map(|x| bridge.rows.clone().map(move |y| Tile::new(x, y)))
        })
    }

    /// The middle of the trail in `row`, if it passes through.
    pub(super) fn trail_column(&self, row: i32) -> Option<i32> {
        let (north, length) = (row - START.y, LODE_NORTH - LODE_GROUNDS as i32);
        if !(0..=length).contains(&north) {
            return None;
        }
        let along = north as f32 / length as f32;
        let drift = (self.lode.x - START.x) as f32 * along * along * (3.0 - 2.0 * along);
        let sway = libm::sinf(north as f32 * 2.0 * PI / TRAIL_WAVELENGTH) * libm::sinf(along * PI);
        Some(START.x + (drift + sway * TRAIL_SWAY).round() as i32)
    }

    fn build_footbridges(&mut self, dice: &mut Dice) {
        for rows in self.corridors.rivers.clone() {
            let banks = [
                rows.start - BANK_ROWS..rows.start,
                rows.end..rows.end + BANK_ROWS,
            ];
            let trail = self.trail_column(rows.start.midpoint(rows.end));
            let by_the_start = ((rows.end - START.y).abs() < 10).then_some(START.x + 3);
            let mut columns = Vec::from_iter(trail.or(by_the_start));
            let mut column = dice.whole(FOOTBRIDGE_GAP);
            while column < WORLD_TILES - FOOTBRIDGE_GAP.start {
                let ends = [banks[0].start - 1, banks[1].end].map(|y| Tile::new(column, y));
                let is_apart = columns.iter().all(|other| (other - column).abs() > 12);
                if is_apart
                    && ends
                        .iter()
                        .all(|end| self.ground(*end).terrain == Terrain::Grass)
                {
                    columns.push(column);
                }
                column += dice.whole(FOOTBRIDGE_GAP);
            }
            for row in banks.into_iter().flatten() {
                self.landings[row as usize].clone_from(&columns);
            }
            self.footbridges
                .extend(columns.into_iter().map(|column| Footbridge {
                    column,
                    rows: rows.clone(),
                }));
        }
    }

    /// Whether the trail or the way to a footbridge keeps this tile clear.
    fn is_trodden(&self, tile: Tile) -> bool {
        let trail = self.trail_column(tile.y).map(|x| (tile.x - x).abs());
        let landings = &self.landings[tile.y as usize];
        // On a bank the trail is wide, to meet its bridge however it slants.
        let half_width = if landings.is_empty() { 1 } else { 4 };
        trail.is_some_and(|off| off <= half_width)
            || (landings.iter())
                .any(|x| (x - ABUTMENT..x + FOOTBRIDGE_WIDTH + ABUTMENT).contains(&tile.x))
    }

    /// An isle in a moat in a ring of hedge, with a causeway from each side.
    fn lode_grounds(&self, tile: Tile) -> Option<Ground> {
        let out = tiles_between(tile, self.lode);
        let is_causeway = (tile.x - self.lode.x).abs() <= 1 || (tile.y - self.lode.y).abs() <= 1;
        match out {
            LODE_GROUNDS.. => None,
            _ if is_causeway || out < ISLE_RADIUS => Some(grass(0.0)),
            ..MOAT_RADIUS => Some(water(
                ((out - ISLE_RADIUS).min(MOAT_RADIUS - out)) / 8.0,
                0.0,
            )),
            _ if RING_HEDGE.contains(&out) => Some(Ground::plain(Terrain::Wall)),
            _ => Some(grass(3.0)),
        }
    }

    /// `flooding` is extra wetness, from a river near by.
    fn countryside(&self, tile: Tile, flooding: f32) -> Ground {
        let sample = |noise: &FastNoiseLite| noise.get_noise_2d(tile.x as f32, tile.y as f32);
        let detail = sample(&self.detail);
        let from_start = tiles_between(tile, START);
        // From 0 in the clearing to 1 a few screens out, so that no newcomer is hemmed in.
        let wildness = ((from_start - CLEARING_RADIUS) / 24.0).clamp(0.0, 1.0);
        let lakes = sample(&self.lakes) * 0.85 + sample(&self.rainfall) * 0.3 + detail * 0.07;
        // Lakes are fewer round the start, where nobody can afford a raft yet.
        let lakes = lakes - (0.25 - from_start / 320.0).max(0.0);
        let pool = SHORE + (detail - 0.8) * 1.5;
        let first_lake = SHORE + (FIRST_LAKE_RADIUS - tiles_between(tile, FIRST_LAKE)) * 0.07;
        let wetness = (lakes.max(pool) * wildness)
            .max(first_lake + detail * 0.08)
            .max(flooding + detail * 0.22);
        let growth = sample(&self.growth);
        if wetness > SHORE {
            return water(wetness - SHORE, detail - growth);
        }
        let thicket_from = 0.86 - (growth - 0.1).max(0.0) * 1.5;
        if -detail * wildness > thicket_from.max(0.12) && wetness < SHORE - 0.06 {
            return Ground::plain(Terrain::Wall);
        }
        grass((2.4 - growth * 6.0 + detail * 2.6) * (0.45 + 0.55 * wildness))
    }
}

impl GroundSource for Land {
    fn ground(&self, tile: Tile) -> Ground {
        if !is_in_world(tile) {
            return Ground::plain(Terrain::Wall);
        }
        match self.corridors.rows[tile.y as usize] {
            Row::Road => Ground::plain(Terrain::Road),
            Row::River(flow) => Ground {
                depth: Amount::new(3),
                ..Ground::plain(Terrain::River(flow))
            },
            Row::Verge => grass(1.0),
            _ if self.is_trodden(tile) => grass(0.0),
            Row::Bank(out) => self.countryside(tile, 0.39 - out as f32 * 0.085),
            Row::Open => (self.lode_grounds(tile)).unwrap_or_else(|| self.countryside(tile, -1.0)),
        }
    }
}

fn amount(digit: f32) -> Amount {
    Amount::new(digit as u8)
}

fn grass(height: f32) -> Ground {
    Ground {
        grass: amount(height),
        ..Ground::plain(Terrain::Grass)
    }
}

/// `depth` is wetness beyond the shore. Reeds grow in shallows where `weediness` is high, and
/// duckweed where it is low.
fn water(depth: f32, weediness: f32) -> Ground {
    let shallowness = (1.0 - depth * 12.0).max(0.0);
    Ground {
        depth: amount(depth * 24.0),
        reeds: amount((weediness - 0.2) * 14.0 * shallowness),
        duckweed: amount((-weediness - 0.5) * 16.0 * shallowness),
        ..Ground::plain(Terrain::Water)
    }
}
