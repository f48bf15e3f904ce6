//! Paints the explored world as a picture: the ground, dithered fog, and what has been found.

use std::sync::OnceLock;

use bevy::math::{IVec2, UVec2, Vec2};
use tugpond_shared::map::{GroundSource, Terrain};
use tugpond_shared::units::Tile;
use tugpond_shared::wilds::{
    Atlas, Explored, Journal, LINK_TILES, Land, Region, WORLD_TILES, is_in_world,
};

type Rgba = [u8; 4];

const BEYOND: Rgba = [0x1d, 0x1f, 0x30, 255];
const FOG: [Rgba; 2] = [[0x34, 0x38, 0x54, 255], [0x3c, 0x41, 0x60, 255]];
const INK: Rgba = [0x2b, 0x2d, 0x42, 255];
const CREAM: Rgba = [0xff, 0xf8, 0xe3, 255];
const GOLD: Rgba = [0xff, 0xd4, 0x47, 255];
const COPPER: Rgba = [0xf0, 0x93, 0x5a, 255];
const POND: Rgba = [0x3f, 0xb6, 0xe8, 255];
const FRIEND: Rgba = [0xf5, 0x7f, 0xd0, 255];
const ROAD: Rgba = [0x62, 0x66, 0x7d, 255];
const HEDGE: Rgba = [0x24, 0x66, 0x45, 255];
const WOOD: Rgba = [0xc9, 0x8a, 0x4e, 255];
/// The order in which the pixels of a 4 by 4 square turn on.
const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
const REGIONS_ACROSS: i32 = WORLD_TILES / Region::TILES;

/// Which part of the world a picture shows. World positions here are in tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Framing {
    pub(super) centre: Vec2,
    pub(super) tiles_per_pixel: f32,
    pub(super) size: UVec2,
}

impl Framing {
    /// The world position of the top left corner, in pixels. It is whole, so that the ground and
    /// the fog slide as one picture and do not shimmer.
    fn origin(self) -> Vec2 {
        (self.centre / self.tiles_per_pixel + self.size.as_vec2() * Vec2::new(-0.5, 0.5)).round()
    }

    pub(super) fn to_pixel(self, point: Vec2) -> Vec2 {
        (point / self.tiles_per_pixel - self.origin()) * Vec2::new(1.0, -1.0)
    }
}

pub(super) fn middle_of(tile: Tile) -> Vec2 {
    Vec2::new(tile.x as f32, tile.y as f32) + 0.5
}

pub(super) struct Chart {
    land: Land,
    /// The colours of each region's tiles, worked out when it is first seen.
    regions: Vec<OnceLock<Vec<Rgba>>>,
}

impl Chart {
    pub(super) fn new(land: Land) -> Chart {
        let regions = vec![OnceLock::new(); REGIONS_ACROSS.pow(2) as usize];
        Chart { land, regions }
    }

    /// A server of the first release names none, and has only the first.
    pub(super) fn lode(&self, journal: &Journal) -> Tile {
        journal.lode.map_or(self.land.lode(), |lode| lode.tile)
    }

    /// Rows of pixels from the top. `friends` are world positions.
    pub(super) fn paint(
        &self,
        atlas: &Atlas,
        journal: &Journal,
        friends: &[Vec2],
        framing: Framing,
    ) -> Vec<u8> {
        let origin = framing.origin().as_ivec2();
        let size = framing.size.as_ivec2();
        let pixels = (0..size.y)
            .flat_map(|row| (0..size.x).map(move |column| origin + IVec2::new(column, -row - 1)))
            .map(|pixel| self.pixel(&atlas.explored, pixel, framing.tiles_per_pixel));
        let mut canvas = Canvas {
            pixels: pixels.collect(),
            framing,
        };
        for tile in self
            .land
            .footbridges()
            .filter(|tile| atlas.explored.contains_tile(*tile))
        {
            canvas.disc(middle_of(tile), 0.7 / framing.tiles_per_pixel, WOOD);
        }
        canvas.mark_finds(atlas, self.lode(journal));
        canvas.mark_seams(journal);
        friends
            .iter()
            .for_each(|friend| canvas.badge(*friend, 2.2, FRIEND));
        canvas.pixels.into_flattened()
    }

    fn pixel(&self, explored: &Explored, pixel: IVec2, tiles_per_pixel: f32) -> Rgba {
        let point = (pixel.as_vec2() + 0.5) * tiles_per_pixel;
        let tile = Tile::from(point.floor().as_ivec2().to_array());
        let threshold = (f32::from(BAYER[pixel.y as usize % 4][pixel.x as usize % 4]) + 0.5) / 16.0;
        if !is_in_world(tile) {
            BEYOND
        } else if explored.contains_tile(tile) && clearness(explored, point) > threshold {
            self.colour(tile)
        } else {
            FOG[usize::from(threshold < 0.25)]
        }
    }

    fn colour(&self, tile: Tile) -> Rgba {
        const SIDE: i32 = Region::TILES;
        let (across, up) = (tile.x / SIDE, tile.y / SIDE);
        let colours = self.regions[(up * REGIONS_ACROSS + across) as usize].get_or_init(|| {
            (0..SIDE * SIDE)
                .map(|index| Tile::new(across * SIDE + index % SIDE, up * SIDE + index / SIDE))
                .map(|tile| ground_colour(&self.land, tile))
                .collect()
        });
        colours[(tile.y % SIDE * SIDE + tile.x % SIDE) as usize]
    }
}

fn ground_colour(land: &Land, tile: Tile) -> Rgba {
    let ground = land.ground(tile);
    let (grass, depth) = (ground.grass.digit(), ground.depth.digit());
    match ground.terrain {
        Terrain::Grass => [146 - grass * 7, 204 - grass * 5, 110 - grass * 3, 255],
        Terrain::Water | Terrain::River(_) => {
            [104 - depth * 7, 200 - depth * 8, 228 - depth * 3, 255]
        }
        Terrain::Road => ROAD,
        Terrain::Wall => HEDGE,
    }
}

/// From 0 at the edge of what is explored to 1 half a region inside it.
fn clearness(explored: &Explored, point: Vec2) -> f32 {
    let among_middles = point / Region::TILES as f32 - 0.5;
    let (low, along) = (among_middles.floor(), among_middles.fract_gl());
    let seen = |x: f32, y: f32| {
        let index = |at: f32| at.clamp(0.0, (REGIONS_ACROSS - 1) as f32) as u8;
        f32::from(explored.contains(Region {
            x: index(low.x + x),
            y: index(low.y + y),
        }))
    };
    let row = |y| seen(0.0, y) + (seen(1.0, y) - seen(0.0, y)) * along.x;
    (row(0.0) + (row(1.0) - row(0.0)) * along.y) * 2.0 - 1.0
}

struct Canvas {
    pixels: Vec<Rgba>,
    framing: Framing,
}

impl Canvas {
    fn mark_finds(&mut self, atlas: &Atlas, lode: Tile) {
        let scale = (1.0 / self.framing.tiles_per_pixel).clamp(0.6, 1.5);
        let chain = || {
            atlas
                .ponds
                .values()
                .filter_map(|pond| Some((middle_of(pond.tile), middle_of(pond.linked_to?))))
        };
        chain().for_each(|(pond, previous)| {
            self.dots(pond.distance(previous), 1.0, GOLD, |along| {
                pond.lerp(previous, along)
            })
        });
        // The next pond belongs inside this ring, round the end of the chain.
        let to_lode = |pond: &Vec2| pond.distance(middle_of(lode));
        if let Some(end) = chain()
            .map(|(pond, _)| pond)
            .min_by(|a, b| to_lode(a).total_cmp(&to_lode(b)))
        {
            let turn = std::f32::consts::TAU;
            self.dots(LINK_TILES * turn, 5.0, CREAM, |along| {
                end + Vec2::from_angle(along * turn) * LINK_TILES
            });
        }
        for (tile, density) in &atlas.deposits {
            self.badge(
                middle_of(*tile),
                (1.0 + f32::from(density.0) / 400.0) * scale,
                COPPER,
            );
        }
        for pond in atlas.ponds.values() {
            let rim = if pond.linked_to.is_some() {
                GOLD
            } else {
                CREAM
            };
            self.badge(middle_of(pond.tile), 2.0 + 2.2 * scale, rim);
            self.disc(middle_of(pond.tile), 0.6 + 2.2 * scale, POND);
        }
    }

    /// As diamonds, which are grey once they are worked out.
    fn mark_seams(&mut self, journal: &Journal) {
        let radius = 1.5 + 2.0 * (1.0 / self.framing.tiles_per_pixel).clamp(0.6, 1.5);
        let taxicab = |offset: Vec2| offset.abs().element_sum();
        for (tile, seam) in &journal.seams {
            let colour = if seam.left > 0 { GOLD } else { ROAD };
            self.fill(middle_of(*tile), radius + 1.4, INK, taxicab);
            self.fill(middle_of(*tile), radius, colour, taxicab);
        }
    }

    /// A dot every `spacing` pixels along a `curve` that is `length` tiles long.
    fn dots(&mut self, length: f32, spacing: f32, colour: Rgba, curve: impl Fn(f32) -> Vec2) {
        let count = (length / self.framing.tiles_per_pixel / spacing) as u16;
        (0..count).for_each(|dot| self.disc(curve(f32::from(dot) / f32::from(count)), 0.8, colour));
    }

    fn badge(&mut self, point: Vec2, radius: f32, colour: Rgba) {
        self.disc(point, radius + 1.0, INK);
        self.disc(point, radius, colour);
    }

    /// `radius` is in pixels.
    fn disc(&mut self, point: Vec2, radius: f32, colour: Rgba) {
        self.fill(point, radius, colour, Vec2::length);
    }

    /// Paints each pixel whose offset from `point` has a `length` within `radius`.
    fn fill(&mut self, point: Vec2, radius: f32, colour: Rgba, length: fn(Vec2) -> f32) {
        let centre = self.framing.to_pixel(point).floor();
        let size = self.framing.size.as_ivec2();
        let low = (centre - radius).as_ivec2().max(IVec2::ZERO);
        let high = (centre + radius).as_ivec2().min(size - 1);
        for y in low.y..=high.y {
            for x in low.x..=high.x {
                if length(IVec2::new(x, y).as_vec2() - centre) <= radius {
                    self.pixels[(y * size.x + x) as usize] = colour;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use tugpond_shared::wilds::{News, START, Seed};

    use super::*;

    #[test]
    fn fog_hides_the_unexplored_and_is_dithered_at_its_edge() {
        let chart = Chart::new(Land::new(Seed(1)));
        let framing = Framing {
            centre: middle_of(START),
            tiles_per_pixel: 0.5,
            size: UVec2::splat(100),
        };
        let clear_pixels = |atlas: &Atlas| {
            let picture = chart.paint(atlas, &Journal::default(), &[], framing);
            picture
                .as_chunks()
                .0
                .iter()
                .filter(|pixel| !FOG.contains(pixel))
                .count()
        };
        let mut atlas = Atlas::default();
        assert_eq!(clear_pixels(&atlas), 0);
        atlas.apply(&News::Explored(Vec::from_iter(Region::containing(START))));
        // The region covers 400 pixels, and thins out from its middle.
        assert!((40..300).contains(&clear_pixels(&atlas)));
    }
}
