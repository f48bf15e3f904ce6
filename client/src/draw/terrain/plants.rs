//! What grows or lies on each tile: hedges, grass, reeds, duckweed, flowers and road markings.

use bevy::color::Srgba;
use bevy::math::{IVec2, Vec2};
use tugpond_shared::map::{CHUNK_TILES, Ground, Terrain};
use tugpond_shared::units::TILE;

use super::plot::Plot;
use crate::draw::canvas::{Canvas, Layer};
use crate::draw::scatter::Scatter;
use crate::draw::stamp::Stamp;

/// No plant or its shadow reaches farther than this from its place, in world units.
pub(super) const REACH: f32 = TILE;
/// From this many world units to a pixel on, small plants are only specks and are left out.
const TOO_FAR_FOR_DETAIL: f32 = 3.5;
const HEDGE_HEIGHT: f32 = 9.0;
/// Places within a tile, spread so that any first few of them cover it evenly.
const SPOTS: [Vec2; 5] = [
    Vec2::new(-10.0, 9.0),
    Vec2::new(10.0, -9.0),
    Vec2::new(10.0, 11.0),
    Vec2::new(-10.0, -11.0),
    Vec2::ZERO,
];

pub(super) struct Plant {
    layer: Layer,
    stamp: Stamp,
    is_detail: bool,
}

/// From the top down, so that nearer plants stand in front.
pub(super) fn sow(plot: &Plot) -> Vec<Plant> {
    let mut plants = Vec::new();
    let tiles = (0..CHUNK_TILES * CHUNK_TILES)
        .map(|index| IVec2::new(index % CHUNK_TILES, index / CHUNK_TILES));
    for local in tiles.filter(|local| plot.is_charted(*local)) {
        let (tile, ground) = (plot.tile(local), plot.ground(local));
        let mut bed = Bed {
            centre: tile.centre(),
            scatter: Scatter::of(tile),
            plants: &mut plants,
        };
        if plot.is_wall(local) {
            let around = (0..9).map(|index| IVec2::new(index % 3, index / 3) - 1);
            let open: Vec<_> = around.filter(|step| !plot.is_wall(local + step)).collect();
            if !open.is_empty() {
                bed.hedge(open.iter().sum::<IVec2>().as_vec2().normalize_or_zero());
            }
        } else if ground.terrain.is_wet() {
            bed.water_plants(ground);
        } else if ground.terrain == Terrain::Grass {
            bed.meadow(ground);
        } else if plot.ground(local + IVec2::Y).terrain == Terrain::Road
            && !plot.is_wall(local + IVec2::Y)
        {
            bed.add(
                Layer::Decals,
                Stamp::new("dash", tile.centre() + Vec2::Y * TILE / 2.0).faded(0.7),
                true,
            );
        }
    }
    plants.sort_by(|a, b| b.stamp.at.y.total_cmp(&a.stamp.at.y));
    plants
}

pub(super) fn draw(canvas: &mut Canvas, plants: &[Plant]) {
    let shows_detail = canvas.view.units_per_pixel < TOO_FAR_FOR_DETAIL;
    for Plant {
        layer,
        stamp,
        is_detail,
    } in plants
    {
        if (shows_detail || !is_detail) && canvas.sees(stamp.at, REACH) {
            let mut stamp = *stamp;
            match layer {
                Layer::Hedges => canvas.shadow(Layer::Shadows, stamp, HEDGE_HEIGHT),
                Layer::Surface => {
                    stamp.at += Vec2::from_angle(canvas.seconds * 0.8 + stamp.at.x * 0.05) * 1.3
                }
                _ => {}
            }
            canvas.stamp(*layer, stamp);
        }
    }
}

/// One tile being planted.
struct Bed<'a> {
    centre: Vec2,
    scatter: Scatter,
    plants: &'a mut Vec<Plant>,
}

impl Bed<'_> {
    fn add(&mut self, layer: Layer, stamp: Stamp, is_detail: bool) {
        self.plants.push(Plant {
            layer,
            stamp,
            is_detail,
        });
    }

    /// One of `sprites` near `spot`, a little different each time in size and shade.
    fn vary<const N: usize>(
        &mut self,
        sprites: [&'static str; N],
        spot: Vec2,
        reach: f32,
    ) -> Stamp {
        let shade = self.scatter.between(0.88, 1.0);
        Stamp::new(
            self.scatter.pick(sprites),
            self.centre + spot + self.scatter.offset(reach),
        )
        .scaled(self.scatter.between(0.92, 1.12))
        .tinted(Srgba::rgb(self.scatter.between(0.86, 1.0), shade, shade))
    }

    fn upright<const N: usize>(
        &mut self,
        sprites: [&'static str; N],
        spot: Vec2,
        sway: f32,
    ) -> Stamp {
        self.vary(sprites, spot, 5.0)
            .stretched(self.scatter.pick([1.0, -1.0]), 1.0)
            .swaying(sway)
    }

    /// It leans away from the open ground, so that it hides little of what is there.
    fn hedge(&mut self, towards_open: Vec2) {
        let hedge = self.vary(
            [
                "hedge_1", "hedge_1", "hedge_1", "hedge_1", "hedge_2", "hedge_3",
            ],
            -4.0 * towards_open,
            1.0,
        );
        let hedge = Stamp {
            scale: Vec2::splat(self.scatter.between(0.87, 0.93)),
            ..hedge.turned(self.scatter.between(-0.5, 0.5))
        };
        self.add(Layer::Hedges, hedge, false);
    }

    fn meadow(&mut self, ground: Ground) {
        let digit = usize::from(ground.grass.digit());
        if ground.has_tall_grass() {
            for spot in &SPOTS[..4 + digit / 8] {
                let grass =
                    self.upright(["tall_grass_1", "tall_grass_2"], *spot + Vec2::Y * 3.0, 1.0);
                self.add(
                    Layer::Plants,
                    grass.scaled(0.75 + 0.03 * digit as f32),
                    false,
                );
            }
            return;
        }
        let strays = usize::from(self.scatter.chance(0.3));
        let first = self.scatter.pick([0, 1, 2, 3, 4]);
        for spot in SPOTS.iter().cycle().skip(first).take(digit.max(strays)) {
            let tuft = self.upright(["tuft_1", "tuft_2"], *spot * 0.7, 0.5);
            self.add(Layer::Plants, tuft, digit == 0);
        }
        if self.scatter.chance(0.11) {
            let kind = self
                .scatter
                .pick(["flower_1", "flower_1", "flower_2", "flower_3"]);
            for spot in &SPOTS[..self.scatter.pick([1, 2, 3])] {
                let flower = self
                    .vary([kind], *spot * 0.6, 3.0)
                    .tinted(Srgba::WHITE)
                    .scaled(0.8);
                self.add(Layer::Plants, flower.swaying(0.3), true);
            }
        } else if self.scatter.chance(0.04) {
            let pebble = self.vary(["pebble_1", "pebble_2"], Vec2::ZERO, 9.0);
            self.add(Layer::Decals, pebble, true);
        }
    }

    fn water_plants(&mut self, ground: Ground) {
        for spot in &SPOTS[..usize::from(ground.duckweed.digit()).div_ceil(2)] {
            let weed = self
                .vary(["duckweed_1", "duckweed_2"], *spot, 4.0)
                .heading(self.scatter.direction());
            self.add(Layer::Surface, weed, false);
        }
        for spot in &SPOTS[..usize::from(ground.reeds.digit()).div_ceil(2)] {
            let reed = self.upright(["reed_1", "reed_2"], *spot, 0.8).scaled(1.15);
            let ripple = Stamp::new("ring", reed.at - Vec2::Y * 10.0)
                .stretched(0.26, 0.14)
                .faded(0.6);
            self.add(Layer::Decals, ripple, true);
            self.add(Layer::Plants, reed, false);
        }
    }
}
