//! One row or column of things that pass by.

use std::ops::Range;

use bevy::math::{Vec2, Vec2Swizzles};

use super::pattern::{ItemKind, Pattern, Slot};
use crate::state::{Dive, ThingState};
use crate::units::{Angle, TICKS_PER_SECOND, TILE, Tile};

// The cycles of the animals, in seconds of lane time.
const DIVE_CYCLE: f64 = 6.0;
const DIVE_WARNING: Range<f64> = 3.4..4.6;
const JAW_CYCLE: f64 = 2.0;
/// Keeps neighbours in a lane out of step.
const STAGGER: f64 = 1.7;

#[derive(Clone, Debug, PartialEq)]
pub struct Lane {
    pub row: i32,
    /// The columns that it runs through. Items slide in and out at the ends.
    pub columns: Range<i32>,
    /// Tiles a second, positive to the right.
    pub speed: f32,
    /// Starts at the first column when the level begins.
    pub pattern: Pattern,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Orientation {
    Row,
    Column,
}

/// A lane that runs along a row or along a column.
#[derive(Clone, Debug, PartialEq)]
pub struct OrientedLane {
    pub(super) orientation: Orientation,
    /// In lane space, where x runs along the lane.
    pub(super) lane: Lane,
}

impl Orientation {
    /// From world space to lane space, or back.
    pub(super) fn transpose(self, vector: Vec2) -> Vec2 {
        match self {
            Self::Row => vector,
            Self::Column => vector.yx(),
        }
    }

    /// The heading of an item with positive speed.
    fn forwards(self) -> Angle {
        match self {
            Self::Row => Angle(0),
            Self::Column => Angle(64),
        }
    }
}

impl From<Lane> for OrientedLane {
    fn from(lane: Lane) -> OrientedLane {
        OrientedLane {
            orientation: Orientation::Row,
            lane,
        }
    }
}

impl OrientedLane {
    /// `speed` is in tiles a second, positive upwards. The pattern starts at the lowest row.
    pub fn column(column: i32, rows: Range<i32>, speed: f32, pattern: Pattern) -> OrientedLane {
        OrientedLane {
            orientation: Orientation::Column,
            lane: Lane {
                row: column,
                columns: rows,
                speed,
                pattern,
            },
        }
    }

    /// The row or column that it runs along.
    pub(super) fn line(&self) -> (Orientation, i32) {
        (self.orientation, self.lane.row)
    }

    /// The item's position in the world and its state, while any of it is between the lane's ends.
    pub(super) fn item(&self, index: i32, ticks: f64) -> Option<(Vec2, ThingState)> {
        let (position, state) = self.lane.item(index, ticks, self.orientation.forwards())?;
        Some((self.orientation.transpose(position), state))
    }
}

impl Lane {
    /// The indices of the items that may touch `span` of x, at `ticks` of lane time.
    pub(super) fn indices(&self, span: Range<f32>, ticks: f64) -> Range<i64> {
        let count = self.pattern.slots.len() as i64;
        let period = f64::from(self.pattern.period);
        let origin = self.origin(ticks);
        let first_where = |x: f32, is_past: fn(&Slot, f64) -> bool| {
            let along = f64::from(x / TILE) - origin;
            let cycle = (along / period).floor();
            let within = along - cycle * period;
            cycle as i64 * count
                + self
                    .pattern
                    .slots
                    .partition_point(|slot| !is_past(slot, within)) as i64
        };
        let start = span.start.max(self.columns.start as f32 * TILE);
        let end = span.end.min(self.columns.end as f32 * TILE);
        if start > end {
            return 0..0;
        }
        first_where(start, |slot, x| {
            f64::from(slot.start) + f64::from(slot.length) > x
        })..first_where(end, |slot, x| f64::from(slot.start) > x)
    }

    fn item(&self, index: i32, ticks: f64, forwards: Angle) -> Option<(Vec2, ThingState)> {
        let count = i32::try_from(self.pattern.slots.len())
            .ok()
            .filter(|count| *count > 0)?;
        let slot = self.pattern.slots[index.rem_euclid(count) as usize];
        let cycles = f64::from(index.div_euclid(count)) * f64::from(self.pattern.period);
        let left = self.origin(ticks) + cycles + f64::from(slot.start);
        let length = f64::from(slot.length);
        if left + length < self.columns.start.into() || left > self.columns.end.into() {
            return None;
        }
        let x = ((left + length / 2.0) * f64::from(TILE)) as f32;
        let seconds = ticks / f64::from(TICKS_PER_SECOND) + f64::from(index) * STAGGER;
        Some((
            Vec2::new(x, Tile::new(0, self.row).centre().y),
            self.state(slot, seconds, forwards),
        ))
    }

    /// Where item 0 would begin, in tiles. In 64 bits, since it grows for as long as a world lives.
    fn origin(&self, ticks: f64) -> f64 {
        f64::from(self.columns.start) + f64::from(self.speed) * ticks / f64::from(TICKS_PER_SECOND)
    }

    fn state(&self, slot: Slot, seconds: f64, forwards: Angle) -> ThingState {
        let heading = if self.speed < 0.0 {
            Angle(forwards.0 + 128)
        } else {
            forwards
        };
        match slot.kind {
            ItemKind::Vehicle(kind) => ThingState::Vehicle { kind, heading },
            ItemKind::Log => ThingState::Log {
                tiles: slot.length,
                heading: forwards,
            },
            ItemKind::Turtles { dives } => {
                let dive = match seconds.rem_euclid(DIVE_CYCLE) {
                    moment if !dives || moment < DIVE_WARNING.start => Dive::Up,
                    moment if moment < DIVE_WARNING.end => Dive::Warning,
                    _ => Dive::Under,
                };
                ThingState::Turtles {
                    count: slot.length,
                    heading,
                    dive,
                }
            }
            ItemKind::Crocodile => ThingState::Crocodile {
                heading,
                jaws_open: seconds.rem_euclid(JAW_CYCLE) < JAW_CYCLE / 2.0,
            },
            ItemKind::Snake => ThingState::Snake { heading },
        }
    }
}
