//! Which part of the level is on screen, and how it is panned and zoomed.

use bevy::math::{Rect, Vec2};
use bevy_egui::egui::{self, InputState, Key, Pos2};

use crate::draw::camera::FreeView;

/// World units across a point of the screen.
const NEAREST: f32 = 0.2;
const FARTHEST: f32 = 12.0;
const ZOOM_PER_WHEEL_POINT: f32 = 0.004;
/// Points a second.
const PAN_SPEED: f32 = 700.0;
/// The band along the edge of the map's area in which the cursor pans, in points.
const EDGE: f32 = 14.0;
/// The delay before that, so that crossing the band on the way to a panel does not pan.
const EDGE_DWELL_SECONDS: f32 = 0.3;
/// Points round a fitted map: room for its resize handles, clear of [`EDGE`].
const FIT_MARGIN: f32 = 40.0;

pub(super) struct View {
    pub(super) camera: FreeView,
    window: egui::Rect,
    /// The part of the window that the panels leave.
    pub(super) canvas: egui::Rect,
    /// Where the cursor is in the world, while it is over the map.
    pub(super) cursor: Option<Vec2>,
    pub(super) wants_fit: bool,
    seconds_at_edge: f32,
}

impl Default for View {
    fn default() -> View {
        View {
            camera: FreeView::default(),
            window: egui::Rect::ZERO,
            canvas: egui::Rect::ZERO,
            cursor: None,
            wants_fit: true,
            seconds_at_edge: 0.0,
        }
    }
}

impl View {
    pub(super) fn to_world(&self, point: Pos2) -> Vec2 {
        self.camera.centre + self.world_offset(point - self.window.center())
    }

    pub(super) fn to_screen(&self, position: Vec2) -> Pos2 {
        let offset = (position - self.camera.centre) / self.camera.units_per_pixel;
        self.window.center() + egui::vec2(offset.x, -offset.y)
    }

    pub(super) fn rect_to_screen(&self, area: Rect) -> egui::Rect {
        egui::Rect::from_two_pos(self.to_screen(area.min), self.to_screen(area.max))
    }

    /// The part of the world that is in sight.
    pub(super) fn area(&self) -> Rect {
        Rect::from_corners(
            self.to_world(self.canvas.min),
            self.to_world(self.canvas.max),
        )
    }

    pub(super) fn look_at(&mut self, position: Vec2) {
        self.camera.centre += position - self.area().center();
    }

    /// Takes this frame's layout, and zooms to fit the level's `bounds` if `wants_fit`.
    pub(super) fn set_layout(&mut self, window: egui::Rect, canvas: egui::Rect, bounds: Rect) {
        (self.window, self.canvas) = (window, canvas);
        if self.wants_fit && canvas.is_positive() {
            let room =
                (canvas.size() - egui::Vec2::splat(2.0 * FIT_MARGIN)).max(egui::Vec2::splat(1.0));
            let scale = bounds.size() / Vec2::new(room.x, room.y);
            self.camera.units_per_pixel = scale.max_element().clamp(NEAREST, FARTHEST);
            self.look_at(bounds.center());
            self.wants_fit = false;
        }
    }

    pub(super) fn keep_near(&mut self, bounds: Rect) {
        let centre = self.area().center();
        self.camera.centre += centre.clamp(bounds.min, bounds.max) - centre;
    }

    /// Zooms in for a factor above 1, keeping what is under `point` there.
    pub(super) fn zoom(&mut self, factor: f32, point: Pos2) {
        let anchor = self.to_world(point);
        self.camera.units_per_pixel =
            (self.camera.units_per_pixel / factor).clamp(NEAREST, FARTHEST);
        self.camera.centre += anchor - self.to_world(point);
    }

    pub(super) fn zoom_by_wheel(&mut self, input: &InputState, point: Pos2) {
        self.zoom(
            input.zoom_delta() * (input.smooth_scroll_delta.y * ZOOM_PER_WHEEL_POINT).exp(),
            point,
        );
    }

    /// Moves the view by `points` of the screen.
    pub(super) fn pan(&mut self, points: egui::Vec2) {
        self.camera.centre += self.world_offset(points);
    }

    pub(super) fn pan_by_keys(&mut self, input: &InputState) {
        let held = |keys: [Key; 2]| {
            f32::from(!input.modifiers.command && keys.iter().any(|key| input.key_down(*key)))
        };
        let way = egui::vec2(
            held([Key::ArrowRight, Key::D]) - held([Key::ArrowLeft, Key::A]),
            held([Key::ArrowDown, Key::S]) - held([Key::ArrowUp, Key::W]),
        );
        self.pan(way * PAN_SPEED * input.stable_dt.min(0.1));
    }

    pub(super) fn pan_by_edge(&mut self, pointer: Option<Pos2>, seconds: f32) {
        let inner = self.canvas.shrink(EDGE);
        let side = |value, low, high| f32::from(value > high) - f32::from(value < low);
        let way = pointer.map_or(egui::Vec2::ZERO, |Pos2 { x, y }| {
            egui::vec2(
                side(x, inner.min.x, inner.max.x),
                side(y, inner.min.y, inner.max.y),
            )
        });
        self.seconds_at_edge = if way == egui::Vec2::ZERO {
            0.0
        } else {
            self.seconds_at_edge + seconds
        };
        if self.seconds_at_edge > EDGE_DWELL_SECONDS {
            self.pan(way * PAN_SPEED * seconds);
        }
    }

    fn world_offset(&self, points: egui::Vec2) -> Vec2 {
        Vec2::new(points.x, -points.y) * self.camera.units_per_pixel
    }
}
