//! Where an object is, and how to move it. All of it follows from the types of its properties,
//! so it holds for every kind.

use bevy::math::{IVec2, Vec2};

use crate::level::{Axis, Object, Place, Properties, Property, Value};
use crate::shape::Shape;
use crate::state::ROPE_POINTS;
use crate::units::{TILE, Tile};

/// World units, for objects that are not things in the game and for the line between two places.
const MARKER_RADIUS: f32 = 14.0;
const LINE_RADIUS: f32 = 3.0;
/// Keeps sums of fractions short in files.
const STEPS_PER_TILE: f32 = 1000.0;

/// What places are rounded to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Snap {
    Whole,
    Half,
    Fine,
}

impl Snap {
    pub fn round(self, tiles: Vec2) -> Vec2 {
        let steps = match self {
            Self::Whole => 1.0,
            Self::Half => 2.0,
            Self::Fine => 20.0,
        };
        // Adding zero turns -0 into 0.
        (tiles * steps).round() / steps + 0.0
    }
}

/// A point of an object that can be dragged by itself, such as one end of a rope.
#[derive(Clone, Copy, Debug)]
pub struct Grip {
    property: Property,
    pub position: Vec2,
}

impl Object {
    /// One for each place, and for each end of a row in a level `width` tiles wide.
    pub fn grips(&self, width: u32) -> Vec<Grip> {
        let row = self.row().unwrap_or_default();
        let mut edges = [0, width as i32 - 1].into_iter();
        let grips = self.properties().filter_map(|(property, value)| {
            let position = match value {
                Value::Tile(tile) => tile.centre(),
                Value::Place(place) => place.position(),
                Value::Optional(column) if property.axis() == Some(Axis::Column) => {
                    Tile::new(column.or(edges.next())?, row).centre()
                }
                _ => return None,
            };
            Some(Grip { property, position })
        });
        grips.collect()
    }

    /// The row that it runs along, if it is like a lane.
    pub fn row(&self) -> Option<i32> {
        self.properties().find_map(|(property, value)| match value {
            Value::Whole(row) if property.axis() == Some(Axis::Row) => Some(row),
            _ => None,
        })
    }

    /// The shapes by which it is picked: its body, and the line between its places.
    pub fn outline(&self, width: u32) -> Vec<Shape> {
        if let Some(points) = self.rope_points() {
            return points
                .windows(2)
                .map(|pair| capsule(pair[0], pair[1], LINE_RADIUS))
                .collect();
        }
        let grips = self.grips(width);
        let body = self
            .appearance()
            .map(|(position, state)| state.shape(position));
        let rest = match grips[..] {
            [a, b, ..] if self.row().is_some() => Some(Shape {
                corner_radius: LINE_RADIUS,
                ..capsule(a.position, b.position, TILE / 2.0)
            }),
            [a, b, ..] => Some(capsule(a.position, b.position, LINE_RADIUS)),
            [only] if body.is_none() => Some(capsule(only.position, only.position, MARKER_RADIUS)),
            _ => None,
        };
        body.into_iter().chain(rest).collect()
    }

    /// How it lies, if it is a rope.
    pub(super) fn rope_points(&self) -> Option<[Vec2; ROPE_POINTS]> {
        let Object::Rope { from, to, slack } = self else {
            return None;
        };
        let (from, to) = (from.position(), to.position());
        // A parabola that bows by `h` over a span `s` is longer than it by about 8h² / 3s.
        let bow = (from - to).normalize_or_zero().perp()
            * (from.distance(to) * slack * TILE * 3.0 / 8.0).sqrt();
        Some(std::array::from_fn(|index| {
            let along = index as f32 / (ROPE_POINTS - 1) as f32;
            from.lerp(to, along) + bow * 4.0 * along * (1.0 - along)
        }))
    }

    /// Whether it moves only by whole tiles.
    pub fn keeps_to_tiles(&self) -> bool {
        self.properties()
            .any(|(property, value)| matches!(value, Value::Tile(_)) || property.axis().is_some())
    }

    pub fn shifted(&self, tiles: Vec2) -> Object {
        let IVec2 {
            x: columns,
            y: rows,
        } = tiles.round().as_ivec2();
        self.with(|property, value| match (value, property.axis()) {
            (Value::Tile(Tile { x, y }), _) => {
                Value::Tile(Tile::new(x.saturating_add(columns), y.saturating_add(rows)))
            }
            (Value::Place(Place(x, y)), _) => {
                let Vec2 { x, y } =
                    ((Vec2::new(x, y) + tiles) * STEPS_PER_TILE).round() / STEPS_PER_TILE + 0.0;
                Value::Place(Place(x, y))
            }
            (Value::Whole(row), Some(Axis::Row)) => Value::Whole(row.saturating_add(rows)),
            (Value::Optional(column), Some(Axis::Column)) => {
                Value::Optional(column.map(|x| x.saturating_add(columns)))
            }
            (other, _) => other,
        })
    }

    /// Anticlockwise, if it has a heading.
    pub fn turned(&self, degrees: f32) -> Object {
        self.with(|property, value| match value {
            Value::Real(heading) if property.is_heading() => {
                Value::Real((heading + degrees).rem_euclid(360.0))
            }
            other => other,
        })
    }

    pub fn with_grip_at(&self, grip: Grip, point: Vec2, snap: Snap) -> Object {
        self.with(|property, value| {
            if property.name() == grip.property.name() {
                put(value, point, snap)
            } else {
                value
            }
        })
    }

    /// As a drag from one point of the world to another places it. A click gives a lane the whole
    /// row, and puts a second place two tiles to the right.
    pub fn drawn(&self, from: Vec2, to: Vec2, snap: Snap) -> Object {
        let is_click = from.distance(to) < TILE / 2.0;
        let mut points = match (self.row(), self.grips(1).len()) {
            (Some(_), _) if is_click => vec![],
            (Some(_), _) => vec![from.min(to), from.max(to)],
            (None, 1) => vec![to],
            (None, _) if is_click => vec![from, from + Vec2::X * 2.0 * TILE],
            (None, _) => vec![from, to],
        }
        .into_iter();
        self.with(|property, value| match (&value, property.axis()) {
            (Value::Whole(_), Some(Axis::Row)) => Value::Whole(Tile::containing(from).y),
            (Value::Tile(_) | Value::Place(_), _) | (_, Some(Axis::Column)) => {
                match points.next() {
                    Some(point) => put(value, point, snap),
                    None => value,
                }
            }
            _ => value,
        })
    }

    fn with(&self, mut change: impl FnMut(Property, Value) -> Value) -> Object {
        let mut changed = self.clone();
        for (property, value) in self.properties() {
            changed.set(property, change(property, value));
        }
        changed
    }
}

fn put(value: Value, point: Vec2, snap: Snap) -> Value {
    match value {
        Value::Tile(_) => Value::Tile(Tile::containing(point)),
        Value::Optional(_) => Value::Optional(Some(Tile::containing(point).x)),
        Value::Place(_) => {
            let Place(x, y) = Place::of(point);
            let Vec2 { x, y } = snap.round(Vec2::new(x, y));
            Value::Place(Place(x, y))
        }
        other => other,
    }
}

fn capsule(a: Vec2, b: Vec2, radius: f32) -> Shape {
    Shape {
        centre: a.midpoint(b),
        heading: (b - a).normalize_or(Vec2::X),
        half_size: Vec2::new(a.distance(b) / 2.0, 0.0) + radius,
        corner_radius: radius,
    }
}
