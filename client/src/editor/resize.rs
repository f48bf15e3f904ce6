//! The handles on the map's four sides, which add and remove columns and rows.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Pos2};
use tugpond_shared::draft::TileRect;
use tugpond_shared::units::Direction;

use super::Editor;

/// Along and across the side, in points.
const HANDLE_SIZE: egui::Vec2 = egui::vec2(44.0, 14.0);
const HANDLE_GAP: f32 = 4.0;

impl Editor {
    /// On the screen, just outside `area` and halfway along as much of the side as is in view.
    pub(super) fn resize_handle(&self, area: TileRect, side: Direction) -> egui::Rect {
        let map = self.view.rect_to_screen(area.rect());
        let middle = map.intersect(self.view.canvas).center();
        let edge = map.expand(HANDLE_GAP + HANDLE_SIZE.y / 2.0);
        let (centre, size) = match side {
            Direction::Up => (Pos2::new(middle.x, edge.top()), HANDLE_SIZE),
            Direction::Down => (Pos2::new(middle.x, edge.bottom()), HANDLE_SIZE),
            Direction::Left => (Pos2::new(edge.left(), middle.y), HANDLE_SIZE.yx()),
            Direction::Right => (Pos2::new(edge.right(), middle.y), HANDLE_SIZE.yx()),
        };
        egui::Rect::from_center_size(centre, size)
    }

    /// The side whose handle is at a point of the world.
    pub(super) fn resize_handle_at(&self, point: Vec2) -> Option<Direction> {
        let (extent, point) = (self.document.draft.extent(), self.view.to_screen(point));
        (Direction::ALL.into_iter()).find(|side| {
            let handle = self.resize_handle(extent, *side);
            handle.expand(HANDLE_GAP / 2.0).contains(point)
        })
    }

    /// What the map would be after `side` has been dragged by `offset` world units.
    pub(super) fn resized_extent(&self, side: Direction, offset: Vec2) -> TileRect {
        let (extent, bounds) = (self.document.draft.extent(), self.bounds());
        let edge = bounds.center() + side.vector() * bounds.half_size();
        extent.with_side_at(side, edge + offset)
    }

    pub(super) fn set_extent(&mut self, area: TileRect) {
        self.selection.terrain = None;
        self.document.draft.set_extent(area);
        // Coordinates count from the new corner, so the view must move for the map to stay put.
        self.view.camera.centre -= area.rect().min;
    }
}
