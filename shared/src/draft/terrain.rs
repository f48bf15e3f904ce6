//! Rectangles of terrain: selecting, copying, moving and flipping them, and resizing the map.

use bevy::math::{IVec2, Rect, UVec2, Vec2};

use super::history::Change;
use super::{Draft, Flip};
use crate::level::Grid;
use crate::map::{Ground, Terrain};
use crate::units::{Direction, TILE, Tile};

/// A rectangle of at least one whole tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileRect {
    min: IVec2,
    /// Inclusive.
    max: IVec2,
}

impl TileRect {
    /// `corner` is its bottom left tile.
    pub fn new(corner: IVec2, size: UVec2) -> TileRect {
        TileRect {
            min: corner,
            max: corner + size.max(UVec2::ONE).as_ivec2() - 1,
        }
    }

    /// The tiles that an area of the world touches.
    pub fn covering(area: Rect) -> TileRect {
        let [min, max] = [area.min, area.max].map(|point| (point / TILE).floor().as_ivec2());
        TileRect {
            min: min.min(max),
            max: min.max(max),
        }
    }

    /// Its bottom left tile.
    pub fn corner(self) -> IVec2 {
        self.min
    }

    pub fn size(self) -> UVec2 {
        (self.max - self.min + 1).as_uvec2()
    }

    /// In world units.
    pub fn rect(self) -> Rect {
        Rect::from_corners(self.min.as_vec2() * TILE, (self.max + 1).as_vec2() * TILE)
    }

    /// With one side moved to the grid line nearest to `point`, within the sizes that a map may have.
    pub fn with_side_at(mut self, side: Direction, point: Vec2) -> TileRect {
        let line = (point / TILE).round().as_ivec2();
        let span = Grid::MAX_SIDE as i32 - 1;
        let (min, max) = (
            line.clamp(self.max - span, self.max),
            line.saturating_sub(IVec2::ONE)
                .clamp(self.min, self.min + span),
        );
        match side {
            Direction::Left => self.min.x = min.x,
            Direction::Down => self.min.y = min.y,
            Direction::Right => self.max.x = max.x,
            Direction::Up => self.max.y = max.y,
        }
        self
    }

    fn tiles(self) -> impl Iterator<Item = IVec2> {
        let TileRect { min, max } = self;
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| IVec2 { x, y }))
    }

    fn intersection(self, other: TileRect) -> Option<TileRect> {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        min.cmple(max).all().then_some(TileRect { min, max })
    }
}

/// Selected terrain. It floats: what it covers comes back when it is moved on or removed.
/// Any other edit of the map outdates it.
#[derive(Clone, Debug)]
pub struct TerrainSelection {
    area: TileRect,
    beneath: Grid,
}

impl TerrainSelection {
    pub fn area(&self) -> TileRect {
        self.area
    }
}

impl Draft {
    /// All of the map.
    pub fn extent(&self) -> TileRect {
        TileRect::new(IVec2::ZERO, self.grid.size())
    }

    /// Makes `area` the whole map, which may add or remove tiles on any side. New tiles continue
    /// the edge, and objects stay on their ground.
    pub fn set_extent(&mut self, area: TileRect) {
        self.edit(Change::Grid(Box::new(self.copy_terrain(area))));
        if area.min != IVec2::ZERO {
            let shift = -area.min.as_vec2();
            let shifted = (self.objects()).map(|(id, object)| (id, object.shifted(shift)));
            for (id, object) in Vec::from_iter(shifted) {
                self.replace(id, object);
            }
        }
    }

    /// The part of `area` that is on the map. It leaves behind the terrain that mostly surrounds
    /// it, so that an island leaves water.
    pub fn select_terrain(&self, area: TileRect) -> Option<TerrainSelection> {
        let area = area.intersection(self.extent())?;
        let surroundings = Ground::plain(self.terrain_around(area));
        Some(TerrainSelection {
            area,
            beneath: Grid::from_fn(area.size(), |_| surroundings),
        })
    }

    /// Beyond the map, tiles continue its edge.
    pub fn copy_terrain(&self, area: TileRect) -> Grid {
        let last = self.extent().max;
        Grid::from_fn(area.size(), |Tile { x, y }| {
            let nearest = (area.min + IVec2 { x, y }).clamp(IVec2::ZERO, last);
            self.grid.get(tile(nearest)).unwrap_or_default()
        })
    }

    /// Lays `tiles` with their bottom left at `corner`, or as near as keeps them on the map.
    /// What is larger than the map is cut off at the top and on the right.
    pub fn paste_terrain(&mut self, tiles: &Grid, corner: IVec2) -> TerrainSelection {
        let size = tiles.size().min(self.grid.size());
        let area = self.fit(TileRect::new(corner, size));
        let beneath = self.copy_terrain(area);
        self.write_terrain(area, tiles);
        TerrainSelection { area, beneath }
    }

    /// Moves its bottom left to `corner`, or as near as keeps it on the map.
    pub fn move_terrain(&mut self, selection: &mut TerrainSelection, corner: IVec2) {
        if self.fit(TileRect::new(corner, selection.area.size())) != selection.area {
            let tiles = self.copy_terrain(selection.area);
            self.write_terrain(selection.area, &selection.beneath);
            *selection = self.paste_terrain(&tiles, corner);
        }
    }

    pub fn remove_terrain(&mut self, selection: TerrainSelection) {
        self.write_terrain(selection.area, &selection.beneath);
    }

    /// Rivers turn round with it.
    pub fn flip_terrain(&mut self, area: TileRect, flip: Flip) {
        let tiles = self.copy_terrain(area);
        let last = tiles.size().as_ivec2() - 1;
        let flipped = Grid::from_fn(tiles.size(), |Tile { x, y }| {
            let source = match flip {
                Flip::Horizontal => Tile::new(last.x - x, y),
                Flip::Vertical => Tile::new(x, last.y - y),
            };
            let mut ground = tiles.get(source).unwrap_or_default();
            if let Terrain::River(direction) = &mut ground.terrain {
                *direction = flip.direction(*direction);
            }
            ground
        });
        self.write_terrain(area, &flipped);
    }

    fn write_terrain(&mut self, area: TileRect, tiles: &Grid) {
        for at in area.tiles() {
            if let Some(ground) = tiles.get(tile(at - area.min)) {
                self.set_ground(tile(at), ground);
            }
        }
    }

    /// `area`, moved onto the map.
    fn fit(&self, area: TileRect) -> TileRect {
        let room = self.grid.size().saturating_sub(area.size()).as_ivec2();
        TileRect::new(area.min.clamp(IVec2::ZERO, room), area.size())
    }

    /// The commonest terrain among the tiles that border on `area`.
    fn terrain_around(&self, area: TileRect) -> Terrain {
        let (min, max) = (area.min - 1, area.max + 1);
        let border = (TileRect { min, max }.tiles())
            .filter(|at| at.cmpeq(min).any() || at.cmpeq(max).any())
            .filter_map(|at| Some(self.grid.get(tile(at))?.terrain));
        let border = Vec::from_iter(border);
        let count = |terrain: &&Terrain| border.iter().filter(|other| other == terrain).count();
        border.iter().max_by_key(count).copied().unwrap_or_default()
    }
}

fn tile(IVec2 { x, y }: IVec2) -> Tile {
    Tile { x, y }
}
