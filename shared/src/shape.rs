//! The outline of a thing, for standing on it, being hit by it and picking it.

use bevy::math::{Rect, Vec2};

/// A box with rounded corners, turned to any heading. Circles and capsules are such boxes too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub centre: Vec2,
    /// The unit vector along its length.
    pub heading: Vec2,
    pub half_size: Vec2,
    pub corner_radius: f32,
}

impl Shape {
    /// How far `point` lies outside the outline; negative inside.
    pub fn distance(&self, point: Vec2) -> f32 {
        let beyond = self.local(point).abs() - self.half_size + self.corner_radius;
        beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0) - self.corner_radius
    }

    /// The point nearest to `point` that is at least `inset` from the sides, or as far as can be.
    pub fn nearest_inside(&self, point: Vec2, inset: f32) -> Vec2 {
        let room = (self.half_size - inset).max(Vec2::ZERO);
        self.centre + self.heading.rotate(self.local(point).clamp(-room, room))
    }

    /// `point` along and across the shape, from its centre.
    pub fn local(&self, point: Vec2) -> Vec2 {
        let offset = point - self.centre;
        Vec2::new(offset.dot(self.heading), self.heading.perp_dot(offset))
    }

    pub fn bounds(&self) -> Rect {
        let reach =
            self.heading.abs() * self.half_size.x + self.heading.perp().abs() * self.half_size.y;
        Rect::from_center_half_size(self.centre, reach)
    }
}
