//! What grows or lies on open ground and in water: grass, flowers, puddles, reeds and duckweed.

use bevy::color::Srgba;
use bevy::math::Vec2;
use tugpond_shared::map::{Ground, Terrain};

use super::scenery::{Decoration, Decorator, Motion};
use super::tiles::ChunkTiles;
use crate::draw::canvas::Layer;
use crate::draw::stamp::Stamp;

/// Places within a tile, spread so that any first few of them cover it evenly.
const SPOTS: [Vec2; 5] = [
    Vec2::new(-10.0, 9.0),
    Vec2::new(10.0, -9.0),
    Vec2::new(10.0, 11.0),
    Vec2::new(-10.0, -11.0),
    Vec2::ZERO,
];

pub(super) fn decorate(tiles: &ChunkTiles, scenery: &mut Vec<Decoration>) {
    for local in tiles.drawn_tiles().filter(|local| !tiles.is_wall(*local)) {
        let mut decorator = Decorator::new(tiles.tile(local), scenery);
        let ground = tiles.ground(local);
        match ground.terrain {
            Terrain::Water | Terrain::River(_) => decorator.water_plants(ground),
            Terrain::Grass if tiles.style.is_paved && ground.grass.digit() == 0 => {
                decorator.paving()
            }
            Terrain::Grass => decorator.meadow(ground),
            Terrain::Road | Terrain::Wall => {}
        }
    }
}

impl Decorator<'_> {
    fn add(&mut self, layer: Layer, stamp: Stamp, is_detail: bool) {
        self.scenery.push(Decoration {
            is_detail,
            ..Decoration::new(layer, stamp)
        });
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

    fn paving(&mut self) {
        if self.scatter.chance(0.09) {
            let sprites = ["puddle", "puddle", "puddle", "drain", "tuft_1"];
            let litter = self.vary(sprites, Vec2::ZERO, 2.0).tinted(Srgba::WHITE);
            self.add(Layer::Decals, litter.scaled(0.85), true);
        }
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
            self.scenery.push(Decoration {
                motion: Motion::Bob,
                ..Decoration::new(Layer::Surface, weed)
            });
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
