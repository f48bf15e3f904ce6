//! Mirror images of objects.

use bevy::math::{UVec2, Vec2};

use super::geometry::rounded;
use crate::level::{Axis, Object, Place, Value};
use crate::units::{Direction, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flip {
    /// Swaps left and right.
    Horizontal,
    /// Swaps top and bottom.
    Vertical,
}

impl Flip {
    pub(super) fn direction(self, direction: Direction) -> Direction {
        match (self, direction) {
            (Self::Horizontal, Direction::Left) => Direction::Right,
            (Self::Horizontal, Direction::Right) => Direction::Left,
            (Self::Vertical, Direction::Up) => Direction::Down,
            (Self::Vertical, Direction::Down) => Direction::Up,
            _ => direction,
        }
    }

    /// The coordinate that it changes.
    fn axis(self) -> Axis {
        match self {
            Self::Horizontal => Axis::Column,
            Self::Vertical => Axis::Row,
        }
    }

    fn degrees(self, degrees: f32) -> f32 {
        let turn = match self {
            Self::Horizontal => 180.0,
            Self::Vertical => 360.0,
        };
        (turn - degrees).rem_euclid(360.0)
    }

    fn place(self, Place(x, y): Place, centre: Place) -> Place {
        rounded(match self {
            Self::Horizontal => Vec2::new(2.0 * centre.0 - x, y),
            Self::Vertical => Vec2::new(x, 2.0 * centre.1 - y),
        })
    }

    fn tile(self, tile: Tile, centre: Place) -> Tile {
        let Place(x, y) = self.place(Place(tile.x as f32, tile.y as f32), centre);
        Tile::new(x.round() as i32, y.round() as i32)
    }
}

impl Object {
    /// Mirrored about a point of the world, on a map of `size`. A lane that runs through the mirror
    /// then runs the other way.
    pub fn flipped(&self, flip: Flip, centre: Vec2, size: UVec2) -> Object {
        let (centre, axis) = (Place::of(centre), flip.axis());
        let line = |line: i32| axis.of(flip.tile(Tile::new(line, line), centre));
        let mut flipped = self.with_ends_on(size).with(|property, value| match value {
            Value::Tile(tile) => Value::Tile(flip.tile(tile, centre)),
            Value::Place(place) => Value::Place(flip.place(place, centre)),
            Value::Whole(whole) if property.axis() == Some(axis) => Value::Whole(line(whole)),
            Value::Real(degrees) if property.is_heading() => Value::Real(flip.degrees(degrees)),
            other => other,
        });
        if let (
            Flip::Horizontal,
            Object::Lane {
                from,
                to,
                speed,
                pattern,
                ..
            },
        )
        | (
            Flip::Vertical,
            Object::ColumnLane {
                from,
                to,
                speed,
                pattern,
                ..
            },
        ) = (flip, &mut flipped)
        {
            (*from, *to) = (to.map(line), from.map(line));
            // Unlike negation, this leaves no -0.
            *speed = 0.0 - *speed;
            *pattern = pattern.chars().rev().collect();
        }
        flipped
    }
}
