//! Areas on a coarse lattice. A thing can enter or leave a view only as one of the two crosses a
//! line of it, which for most things is seldom.

use bevy::math::{I16Vec2, Rect, Vec2};
use tugpond_shared::units::TILE;

/// World units between two lines.
const SPACING: f32 = 2.0 * TILE;

/// Its `max` is inclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Span {
    min: I16Vec2,
    max: I16Vec2,
}

impl Span {
    /// It touches nothing.
    pub(super) const NOWHERE: Span = Span {
        min: I16Vec2::MAX,
        max: I16Vec2::MIN,
    };

    pub(super) fn covering(area: Rect) -> Span {
        let [min, max] = [area.min, area.max].map(|at| (at / SPACING).floor().as_i16vec2());
        Span { min, max }
    }

    /// A little larger, so that rounding loses nothing at its edge.
    pub(super) fn area(self) -> Rect {
        let (min, max) = (self.min.as_vec2(), self.max.as_vec2() + Vec2::ONE);
        Rect::from_corners(min * SPACING, max * SPACING).inflate(1.0)
    }

    pub(super) fn touches(self, other: Span) -> bool {
        (self.min.x <= other.max.x)
            & (self.min.y <= other.max.y)
            & (self.max.x >= other.min.x)
            & (self.max.y >= other.min.y)
    }
}
