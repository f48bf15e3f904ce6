//! Time and space. Positions are `Vec2`s in world units, with x to the right and y up.

use std::ops::{Add, Sub};
use std::time::Duration;

use bevy::math::{IVec2, Rect, Vec2};
use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

/// World units along one tile, which is one metre and one hop.
pub const TILE: f32 = 40.0;
pub const TICKS_PER_SECOND: u32 = 60;
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;
pub const TICK_DURATION: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);

/// A moment of the simulation. It never resets while the server lives.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Tick(pub u64);

/// A span of simulated time.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Ticks(pub u32);

impl Tick {
    /// The time since `earlier`, or zero if that is still to come.
    pub fn since(self, earlier: Tick) -> Ticks {
        Ticks(u32::try_from(self.0.saturating_sub(earlier.0)).unwrap_or(u32::MAX))
    }
}

impl Add<Ticks> for Tick {
    type Output = Tick;

    fn add(self, span: Ticks) -> Tick {
        Tick(self.0.saturating_add(span.0.into()))
    }
}

impl Sub<Ticks> for Tick {
    type Output = Tick;

    fn sub(self, span: Ticks) -> Tick {
        Tick(self.0.saturating_sub(span.0.into()))
    }
}

impl Ticks {
    pub const fn from_seconds(seconds: f32) -> Ticks {
        Ticks((seconds * TICKS_PER_SECOND as f32 + 0.5) as u32)
    }

    pub fn seconds(self) -> f32 {
        self.0 as f32 * TICK_SECONDS
    }

    /// As on a stopwatch: `1:07.4`.
    pub fn stopwatch(self) -> String {
        let tenths = u64::from(self.0) * 10 / u64::from(TICKS_PER_SECOND);
        format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
    }
}

/// A square of the map. Tile (0, 0) is at the bottom left.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Reflect,
)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Tile {
    pub x: i32,
    pub y: i32,
}

impl Tile {
    pub const fn new(x: i32, y: i32) -> Tile {
        Tile { x, y }
    }

    pub fn containing(point: Vec2) -> Tile {
        let IVec2 { x, y } = (point / TILE).floor().as_ivec2();
        Tile { x, y }
    }

    pub fn centre(self) -> Vec2 {
        (Vec2::new(self.x as f32, self.y as f32) + 0.5) * TILE
    }

    pub fn rect(self) -> Rect {
        Rect::from_center_size(self.centre(), Vec2::splat(TILE))
    }

    pub fn neighbour(self, direction: Direction) -> Tile {
        let step = direction.vector().as_ivec2();
        Tile::new(self.x.saturating_add(step.x), self.y.saturating_add(step.y))
    }

    /// Every tile that `area` touches, row by row from the bottom.
    pub fn covering(area: Rect) -> impl Iterator<Item = Tile> {
        let (low, high) = (Tile::containing(area.min), Tile::containing(area.max));
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| Tile { x, y }))
    }
}

impl From<[i32; 2]> for Tile {
    fn from([x, y]: [i32; 2]) -> Tile {
        Tile { x, y }
    }
}

impl From<Tile> for [i32; 2] {
    fn from(tile: Tile) -> [i32; 2] {
        [tile.x, tile.y]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, Reflect)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    #[default]
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Direction; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub const fn vector(self) -> Vec2 {
        match self {
            Self::Up => Vec2::Y,
            Self::Down => Vec2::NEG_Y,
            Self::Left => Vec2::NEG_X,
            Self::Right => Vec2::X,
        }
    }
}

/// A position or an offset at the precision of the wire: sixteenths of a world unit.
/// It converts to `Vec2` exactly anywhere in the world, so both sides can agree to the bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    const STEPS_PER_UNIT: f32 = 16.0;

    pub fn nearest(position: Vec2) -> Point {
        let IVec2 { x, y } = (position * Self::STEPS_PER_UNIT).round().as_ivec2();
        Point { x, y }
    }

    pub fn vector(self) -> Vec2 {
        Vec2::new(self.x as f32, self.y as f32) / Self::STEPS_PER_UNIT
    }
}

/// A heading in 256ths of a turn, anticlockwise from the x axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Angle(pub u8);

impl Angle {
    const STEP_RADIANS: f32 = std::f32::consts::TAU / 256.0;

    pub fn from_radians(radians: f32) -> Angle {
        Angle((radians / Self::STEP_RADIANS).round() as i32 as u8)
    }

    /// The heading of `vector`, the same on every machine.
    pub fn of(vector: Vec2) -> Angle {
        Angle::from_radians(libm::atan2f(vector.y, vector.x))
    }

    pub fn radians(self) -> f32 {
        f32::from(self.0) * Self::STEP_RADIANS
    }

    /// The unit vector along this heading, the same on every machine.
    pub fn vector(self) -> Vec2 {
        if self.0 == 0 {
            return Vec2::X;
        }
        let (sin, cos) = libm::sincosf(self.radians());
        Vec2::new(cos, sin)
    }
}
