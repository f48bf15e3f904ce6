//! The objects that are lanes, whether along a row or along a column.

use bevy::math::UVec2;

use super::Object;
use crate::traffic::{Lane, OrientedLane};
use crate::units::Tile;

/// The end tiles of a lane, and what travels between them.
#[derive(Clone, Copy)]
pub(crate) struct Course<'a> {
    pub(crate) first: Tile,
    pub(crate) last: Tile,
    pub(super) pattern: &'a str,
}

impl Course<'_> {
    pub(super) fn tiles(self) -> impl Iterator<Item = Tile> + use<> {
        let Course { first, last, .. } = self;
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Tile { x, y }))
    }

    pub(crate) fn crosses(self, tile: Tile) -> bool {
        (self.first.x..=self.last.x).contains(&tile.x)
            && (self.first.y..=self.last.y).contains(&tile.y)
    }

    pub(super) fn has_vehicles(self) -> bool {
        self.pattern.contains(['b', 'c', 'L'])
    }

    /// Logs, turtles or crocodiles.
    pub(super) fn has_swimmers(self) -> bool {
        self.pattern.contains(['=', 't', 'd', 'C'])
    }
}

impl Object {
    pub fn is_lane(&self) -> bool {
        matches!(self, Self::Lane { .. } | Self::ColumnLane { .. })
    }

    /// What it is in a level `width` tiles wide, if it is a lane along a row with a valid pattern.
    pub fn lane(&self, width: u32) -> Option<Lane> {
        let Self::Lane { row, speed, .. } = *self else {
            return None;
        };
        let course = self.course(UVec2::splat(width))?;
        Some(Lane {
            row,
            columns: course.first.x..course.last.x + 1,
            speed,
            pattern: course.pattern.parse().ok()?,
        })
    }

    /// What it is on a map of `size`, if it is a lane of either kind with a valid pattern.
    pub(crate) fn oriented_lane(&self, size: UVec2) -> Option<OrientedLane> {
        let Self::ColumnLane { column, speed, .. } = *self else {
            return self.lane(size.x).map(OrientedLane::from);
        };
        let Course {
            first,
            last,
            pattern,
        } = self.course(size)?;
        Some(OrientedLane::column(
            column,
            first.y..last.y + 1,
            speed,
            pattern.parse().ok()?,
        ))
    }

    /// Where it runs on a map of `size`, if it is a lane of either kind.
    pub(crate) fn course(&self, size: UVec2) -> Option<Course<'_>> {
        let (first, last, pattern) = match self {
            Self::Lane {
                row,
                from,
                to,
                pattern,
                ..
            } => (
                Tile::new(from.unwrap_or(0), *row),
                Tile::new(to.unwrap_or(size.x as i32 - 1), *row),
                pattern,
            ),
            Self::ColumnLane {
                column,
                from,
                to,
                pattern,
                ..
            } => (
                Tile::new(*column, from.unwrap_or(0)),
                Tile::new(*column, to.unwrap_or(size.y as i32 - 1)),
                pattern,
            ),
            _ => return None,
        };
        Some(Course {
            first,
            last,
            pattern,
        })
    }
}
