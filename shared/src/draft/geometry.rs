//! Where an object is, and how to move it. All of it follows from the types of its properties,
//! so it holds for every kind.

use bevy::math::{UVec2, Vec2};

use crate::level::{Axis, Object, Place, Properties, Property, Value};
use crate::machine::Link;
use crate::shape::Shape;
use crate::state::ROPE_POINTS;
use crate::units::{TILE, Tile};

/// World units, for objects that are not things in the game and for the line between two places.
const MARKER_RADIUS: f32 = 14.0;
const LINE_RADIUS: f32 = 3.0;
/// Places are rounded to this many steps a tile, so that they stay short in files.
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
    /// One for each place, and for each end of a lane on a map of `size`.
    pub fn grips_on(&self, size: UVec2) -> Vec<Grip> {
        let mut ends =
            (self.course(size).into_iter()).flat_map(|course| [course.first, course.last]);
        let grips = self.properties().filter_map(|(property, value)| {
            let position = match value {
                Value::Tile(tile) => tile.centre(),
                Value::Place(place) => place.position(),
                Value::Optional(_) => ends.next()?.centre(),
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
    pub fn outline_on(&self, size: UVec2) -> Vec<Shape> {
        if let Some(points) = self.rope_points() {
            return points
                .windows(2)
                .map(|pair| capsule(pair[0], pair[1], LINE_RADIUS))
                .collect();
        }
        let grips = self.grips_on(size);
        let body = self
            .appearance()
            .map(|(position, state)| state.shape(position));
        let rest = match grips[..] {
            [a, b, ..] if self.is_lane() => Some(Shape {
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
        let whole = Tile::from(tiles.round().as_ivec2().to_array());
        self.with(|property, value| match (value, property.axis()) {
            (Value::Tile(Tile { x, y }), _) => Value::Tile(Tile::new(
                x.saturating_add(whole.x),
                y.saturating_add(whole.y),
            )),
            (Value::Place(Place(x, y)), _) => Value::Place(rounded(Vec2::new(x, y) + tiles)),
            (Value::Whole(line), Some(axis)) => Value::Whole(line.saturating_add(axis.of(whole))),
            (Value::Optional(end), Some(axis)) => {
                Value::Optional(end.map(|end| end.saturating_add(axis.of(whole))))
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
                put(property, value, point, snap)
            } else {
                value
            }
        })
    }

    /// As a drag from one point of the world to another places it. A click gives a lane the whole
    /// row or column, and puts a second place two tiles to the right.
    pub fn drawn(&self, from: Vec2, to: Vec2, snap: Snap) -> Object {
        let is_click = from.distance(to) < TILE / 2.0;
        let mut points = match (self.is_lane(), self.grips_on(UVec2::ONE).len()) {
            (true, _) if is_click => vec![],
            (true, _) => vec![from.min(to), from.max(to)],
            (false, 1) => vec![to],
            (false, _) if is_click => vec![from, from + Vec2::X * 2.0 * TILE],
            (false, _) => vec![from, to],
        }
        .into_iter();
        self.with(|property, value| match (&value, property.axis()) {
            (Value::Whole(_), Some(axis)) => Value::Whole(axis.of(Tile::containing(from))),
            (Value::Tile(_) | Value::Place(_), _) | (Value::Optional(_), _) => {
                match points.next() {
                    Some(point) => put(property, value, point, snap),
                    None => value,
                }
            }
            _ => value,
        })
    }

    /// A lane along part of its row or column, with both ends given so that they can be moved.
    pub fn with_ends_on(&self, size: UVec2) -> Object {
        let has_an_end =
            (self.properties()).any(|(_, value)| matches!(value, Value::Optional(Some(_))));
        let ends = self.grips_on(size).into_iter().filter(|_| has_an_end);
        ends.fold(self.clone(), |lane, end| {
            lane.with_grip_at(end, end.position, Snap::Whole)
        })
    }

    /// With another link, if it is a machine.
    pub fn with_link(mut self, new: Link) -> Object {
        if let Self::Plate { link, .. }
        | Self::PullRing { link, .. }
        | Self::Bell { link, .. }
        | Self::Gate { link, .. }
        | Self::Drawbridge { link, .. }
        | Self::Sluice { link, .. } = &mut self
        {
            *link = new;
        }
        self
    }

    pub(super) fn with(&self, mut change: impl FnMut(Property, Value) -> Value) -> Object {
        let mut changed = self.clone();
        for (property, value) in self.properties() {
            changed.set(property, change(property, value));
        }
        changed
    }
}

/// The place at `tiles`, without the error that sums of fractions gather.
pub(super) fn rounded(tiles: Vec2) -> Place {
    let Vec2 { x, y } = (tiles * STEPS_PER_TILE).round() / STEPS_PER_TILE + 0.0;
    Place(x, y)
}

fn put(property: Property, value: Value, point: Vec2, snap: Snap) -> Value {
    match value {
        Value::Tile(_) => Value::Tile(Tile::containing(point)),
        Value::Optional(_) => {
            Value::Optional(property.axis().map(|axis| axis.of(Tile::containing(point))))
        }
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
