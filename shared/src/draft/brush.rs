//! Painting terrain and its layers.

use std::collections::HashMap;

use bevy::math::{Rect, Vec2};

use super::Draft;
use crate::level::Layer;
use crate::map::{Amount, Terrain};
use crate::units::{Direction, TILE, Tile};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoftBrush {
    /// In tiles.
    pub radius: f32,
    /// The share of a full layer that one stroke lays down along its middle.
    pub strength: f32,
    pub erases: bool,
}

/// One pass of a soft brush. However slowly it moves, it lays down the same.
pub struct SoftStroke {
    layer: Layer,
    brush: SoftBrush,
    /// What each tile had before, and the most that the stroke has given it.
    covered: HashMap<Tile, (Amount, u8)>,
}

impl SoftStroke {
    pub fn new(layer: Layer, brush: SoftBrush) -> SoftStroke {
        SoftStroke {
            layer,
            brush,
            covered: HashMap::new(),
        }
    }

    pub fn sweep(&mut self, draft: &mut Draft, from: Vec2, to: Vec2) {
        let reach = self.brush.radius * TILE;
        for tile in draft.tiles_in(Rect::from_corners(from, to).inflate(reach)) {
            let Some(mut ground) = draft
                .grid
                .get(tile)
                .filter(|ground| self.layer.suits(ground.terrain))
            else {
                continue;
            };
            let along =
                (tile.centre() - from).dot(to - from) / from.distance_squared(to).max(f32::EPSILON);
            let apart = tile.centre().distance(from.lerp(to, along.clamp(0.0, 1.0))) / reach;
            let share = (1.0 - apart * apart).max(0.0) * self.brush.strength;
            let amount = self.layer.of_mut(&mut ground);
            let (before, given) = self.covered.entry(tile).or_insert((*amount, 0));
            *given = (*given).max((share * f32::from(Amount::FULL.digit())).round() as u8);
            *amount = Amount::new(if self.brush.erases {
                before.digit().saturating_sub(*given)
            } else {
                before.digit().saturating_add(*given)
            });
            draft.set_ground(tile, ground);
        }
    }
}

impl Draft {
    /// Sweeps a square brush `side` tiles wide from one point of the world to another.
    pub fn paint_line(&mut self, from: Vec2, to: Vec2, side: u8, terrain: Terrain) {
        let stamps = (from.distance(to) / TILE * 4.0).ceil().max(1.0);
        let size = Vec2::splat(f32::from(side.saturating_sub(1)) * TILE);
        for stamp in 0..=stamps as u16 {
            let centre = from.lerp(to, f32::from(stamp) / stamps);
            self.paint_area(Rect::from_center_size(centre, size), terrain);
        }
    }

    /// Paints every tile that `area` touches.
    pub fn paint_area(&mut self, area: Rect, terrain: Terrain) {
        for tile in self.tiles_in(area) {
            self.paint(tile, terrain);
        }
    }

    /// Paints the patch of like terrain that `start` is in.
    pub fn fill(&mut self, start: Tile, terrain: Terrain) {
        let terrain_at = |draft: &Draft, tile| draft.grid.get(tile).map(|ground| ground.terrain);
        let Some(old) = terrain_at(self, start).filter(|old| *old != terrain) else {
            return;
        };
        let mut frontier = vec![start];
        while let Some(tile) = frontier.pop() {
            if terrain_at(self, tile) == Some(old) {
                self.paint(tile, terrain);
                frontier.extend(Direction::ALL.map(|direction| tile.neighbour(direction)));
            }
        }
    }

    fn paint(&mut self, tile: Tile, terrain: Terrain) {
        let Some(mut ground) = self.grid.get(tile) else {
            return;
        };
        ground.terrain = terrain;
        for layer in Layer::ALL.into_iter().filter(|layer| !layer.suits(terrain)) {
            *layer.of_mut(&mut ground) = Amount::NONE;
        }
        self.set_ground(tile, ground);
    }

    /// The tiles that `area` touches, and none far outside the map.
    fn tiles_in(&self, area: Rect) -> impl Iterator<Item = Tile> + use<> {
        let limit = Rect::from_corners(Vec2::ZERO, self.grid.size().as_vec2() * TILE).inflate(TILE);
        let clamp = |point: Vec2| point.clamp(limit.min, limit.max);
        Tile::covering(Rect::from_corners(clamp(area.min), clamp(area.max)))
    }
}
