//! Finds goals that no frog can get to.
//!
//! It errs towards reachable, so that it never warns about a level that can be solved: barriers
//! count as open, and a stretch of water can be crossed if anything in or near it could help.

use std::collections::VecDeque;

use bevy::math::{Rect, Vec2};

use super::{Grid, Level, Object};
use crate::aim::TONGUE_REACH;
use crate::map::Terrain;
use crate::state::ThingState;
use crate::units::{Direction, TILE, Tile};

/// Tiles of open water that frogs may cross in Together with only each other to swing from.
const LONGEST_FLING: u8 = 16;
/// World units from a thing's centre within which it may help a frog in the water.
const HELP_RADIUS: f32 = TONGUE_REACH + 2.0 * TILE;

/// Each with its object's index in the level.
pub(super) fn unreachable_goals(level: &Level) -> Vec<(usize, String)> {
    let tiles_of =
        |is: fn(&Object) -> Option<Tile>| Vec::from_iter(level.objects.iter().filter_map(is));
    let starts = tiles_of(|object| match *object {
        Object::Start { at } => Some(at),
        _ => None,
    });
    if starts.is_empty() {
        return Vec::new();
    }
    let paths = Paths::of(level);
    let reached = paths.flood(starts);
    let cut_off = |is_goal: fn(&Object) -> bool, needed: u16| {
        let goals = (level.objects.iter().enumerate()).filter(|(_, object)| is_goal(object));
        let (near, far): (Vec<_>, Vec<_>) =
            goals.partition(|(_, object)| footprint(object).any(|tile| reached.get(tile)));
        if near.len() < usize::from(needed) {
            far
        } else {
            Vec::new()
        }
    };
    let (settings, is_coop) = (&level.settings, level.format() == 2);
    let is_pond = |object: &Object| matches!(object, Object::HomePond { .. });
    let ponds = cut_off(is_pond, u16::from(is_coop || settings.nuggets > 0));
    let mut found = Vec::new();
    if is_coop && ponds.is_empty() && level.objects.iter().any(is_pond) {
        let homeward = paths
            .flood((level.objects.iter().filter(|object| is_pond(object))).flat_map(footprint));
        found.extend(level.objects.iter().enumerate().filter_map(
            |(index, object)| match *object {
                Object::Start { at } if !homeward.get(at) => Some((
                    index,
                    format!(
                        "the frog that starts at [{}, {}] cannot reach a home pond",
                        at.x, at.y
                    ),
                )),
                _ => None,
            },
        ));
    }
    let goals = [
        ponds,
        cut_off(|object| matches!(object, Object::Bay { .. }), settings.bays),
        cut_off(
            |object| matches!(object, Object::Nugget { .. }),
            settings.nuggets,
        ),
    ];
    found.extend(goals.into_iter().flatten().filter_map(|(index, object)| {
        let Tile { x, y } = Tile::containing(object.appearance()?.0);
        let noun = object.kind().noun();
        Some((index, format!(
            "no frog can reach the {noun} at [{x}, {y}]: walls, or water with nothing to cross it by, are in the way"
        )))
    }));
    found
}

/// The tiles from which a goal counts as reached.
fn footprint(object: &Object) -> impl Iterator<Item = Tile> + use<> {
    let area = object.appearance().map(|(position, state)| match state {
        ThingState::HomePond => state.shape(position).bounds(),
        _ => Rect::from_center_size(position, Vec2::ZERO),
    });
    area.into_iter().flat_map(Tile::covering)
}

/// A value for each tile of a grid, which is the default outside it.
struct TileMap<T> {
    width: i32,
    values: Vec<T>,
}

impl<T: Copy + Default> TileMap<T> {
    fn new(grid: &Grid) -> TileMap<T> {
        TileMap {
            width: grid.size().x as i32,
            values: vec![T::default(); grid.size().element_product() as usize],
        }
    }

    fn index(&self, tile: Tile) -> Option<usize> {
        let index = usize::try_from(tile.y.checked_mul(self.width)?.checked_add(tile.x)?).ok()?;
        ((0..self.width).contains(&tile.x) && index < self.values.len()).then_some(index)
    }

    fn get(&self, tile: Tile) -> T {
        self.index(tile)
            .map_or_else(T::default, |index| self.values[index])
    }

    fn set(&mut self, tile: Tile, value: T) {
        if let Some(index) = self.index(tile) {
            self.values[index] = value;
        }
    }
}

/// Where frogs can go.
struct Paths<'a> {
    grid: &'a Grid,
    /// The water that something could help a frog across.
    crossable: TileMap<bool>,
    /// How many tiles of other water can be crossed in one go.
    leap: u8,
}

impl Paths<'_> {
    fn of(level: &Level) -> Paths<'_> {
        let grid = &level.grid;
        let whole_map = Rect::from_corners(Vec2::ZERO, grid.size().as_vec2() * TILE);
        let has_boxes =
            (level.objects.iter()).any(|object| matches!(object, Object::StoneBox { .. }));
        // A box can be pushed to any water, and a tethered frog can be hauled over any.
        let helped = if has_boxes || level.settings.tether > 0.0 {
            vec![whole_map]
        } else {
            Vec::from_iter(
                level
                    .objects
                    .iter()
                    .filter_map(|object| helps_in(object, grid)),
            )
        };
        let mut crossable = TileMap::<bool>::new(grid);
        let mut frontier = Vec::new();
        for area in helped {
            frontier.extend(Tile::covering(area.intersect(whole_map)));
            while let Some(tile) = frontier.pop() {
                if !crossable.get(tile)
                    && grid.get(tile).is_some_and(|ground| ground.terrain.is_wet())
                {
                    crossable.set(tile, true);
                    frontier.extend(Direction::ALL.map(|direction| tile.neighbour(direction)));
                }
            }
        }
        let leap = if level.format() == 2 {
            LONGEST_FLING
        } else {
            0
        };
        Paths {
            grid,
            crossable,
            leap,
        }
    }

    /// The tiles that can be reached from any of `sources`.
    fn flood(&self, sources: impl IntoIterator<Item = Tile>) -> TileMap<bool> {
        // The most tiles of open water that a frog on each tile may still cross.
        let mut best = TileMap::<Option<u8>>::new(self.grid);
        let mut frontier = VecDeque::from_iter(sources.into_iter().map(|tile| (tile, self.leap)));
        while let Some((tile, left)) = frontier.pop_front() {
            let left = match self.grid.get(tile).map(|ground| ground.terrain) {
                None | Some(Terrain::Wall) => None,
                Some(terrain) if terrain.is_wet() && !self.crossable.get(tile) => {
                    left.checked_sub(1)
                }
                Some(_) => Some(self.leap),
            };
            if let Some(left) = left.filter(|left| Some(*left) > best.get(tile)) {
                best.set(tile, Some(left));
                frontier.extend(Direction::ALL.map(|direction| (tile.neighbour(direction), left)));
            }
        }
        TileMap {
            width: best.width,
            values: best.values.iter().map(Option::is_some).collect(),
        }
    }
}

/// The area in which `object` could be ridden, stood on or caught with the tongue.
fn helps_in(object: &Object, grid: &Grid) -> Option<Rect> {
    let extent = match object {
        Object::Lane { .. } | Object::ColumnLane { .. } => {
            let course = object
                .course(grid.size())
                .filter(|course| course.has_swimmers())?;
            course.first.rect().union(course.last.rect())
        }
        Object::Rope { from, to, .. } => Rect::from_corners(from.position(), to.position()),
        Object::Bay { .. }
        | Object::Checkpoint { .. }
        | Object::HomePond { .. }
        | Object::Snake { .. } => return None,
        _ => {
            let (position, state) = object.appearance()?;
            state.shape(position).bounds()
        }
    };
    Some(extent.inflate(HELP_RADIUS))
}
