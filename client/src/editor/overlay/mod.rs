//! What the editor draws over the level: the grid, outlines, and what a press would do.

mod arena;
mod links;

use std::f32::consts::FRAC_PI_2;

use bevy::math::{Rect, Vec2};
use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Stroke, StrokeKind};
use tugpond_shared::draft::TileRect;
use tugpond_shared::level::{Layer, Object};
use tugpond_shared::map::{Amount, Ground, Terrain};
use tugpond_shared::shape::Shape;
use tugpond_shared::units::{Direction, TILE, Tile};

use super::Editor;
use super::gesture::{GRIP_RADIUS, Gesture};
use super::theme::{self, CREAM, GOLD, INK, LIME, RED};
use super::tool::{PaintMode, Tool};

/// Tiles narrower than this many points get no grid and no marks.
const LEGIBLE_TILE: f32 = 16.0;
const STEPS_PER_CORNER: u8 = 6;

impl Editor {
    pub(super) fn paint_overlay(&self, painter: &Painter, is_fine: bool) {
        if self.toolbox.shows_grid && self.points(TILE) >= LEGIBLE_TILE {
            self.paint_grid(painter);
        }
        let edge = Stroke::new(2.0, CREAM.gamma_multiply(0.7));
        painter.rect_stroke(
            self.view.rect_to_screen(self.bounds()),
            0,
            edge,
            StrokeKind::Outside,
        );
        self.paint_links(painter);
        self.paint_objects(painter);
        self.paint_arena_marks(painter);
        if let Some(area) = self.selection.area() {
            self.paint_box(painter, area.rect(), GOLD);
        }
        self.paint_resize_handles(painter);
        if let Some(cursor) = self.view.cursor {
            self.paint_cursor(painter, cursor, is_fine);
        }
    }

    fn paint_grid(&self, painter: &Painter) {
        let (area, grid) = (
            self.view.area().intersect(self.bounds()),
            self.document.draft.grid(),
        );
        let (screen, line) = (
            self.view.rect_to_screen(area),
            Stroke::new(1.0, INK.gamma_multiply(0.16)),
        );
        let (low, high) = (Tile::containing(area.min), Tile::containing(area.max));
        for x in low.x..=high.x {
            painter.vline(
                self.view.to_screen(Vec2::X * x as f32 * TILE).x,
                screen.y_range(),
                line,
            );
        }
        for y in low.y..=high.y {
            painter.hline(
                screen.x_range(),
                self.view.to_screen(Vec2::Y * y as f32 * TILE).y,
                line,
            );
        }
        for (tile, ground) in Tile::covering(area).filter_map(|tile| Some((tile, grid.get(tile)?)))
        {
            let mark = match (self.toolbox.tool, ground.terrain) {
                (Tool::Layer(layer), _) => digit(layer, ground),
                (_, Terrain::River(direction)) => Some(arrow(direction).to_owned()),
                _ => None,
            };
            if let Some(mark) = mark {
                let (at, font) = (
                    self.view.to_screen(tile.centre()),
                    FontId::proportional((self.points(TILE) * 0.4).round().clamp(10.0, 20.0)),
                );
                painter.text(
                    at,
                    Align2::CENTER_CENTER,
                    mark,
                    font,
                    CREAM.gamma_multiply(0.7),
                );
            }
        }
    }

    fn paint_objects(&self, painter: &Painter) {
        let sight = self.view.area().inflate(TILE);
        for (id, object) in self.document.draft.objects() {
            let is_selected = self.selection.objects.contains(&id);
            if is_selected {
                self.paint_outline(painter, object, Stroke::new(2.5, GOLD));
            } else if let Some(severity) = self.diagnostics.severity_of(id) {
                let colour = theme::severity_colour(severity);
                self.paint_outline(painter, object, Stroke::new(2.5, colour));
            } else if object.is_lane() && self.toolbox.shows_grid {
                self.paint_outline(
                    painter,
                    object,
                    Stroke::new(1.0, CREAM.gamma_multiply(0.45)),
                );
            }
            if let Object::Hint { at, radius, .. } | Object::Clue { at, radius, .. } = object
                && sight.contains(at.position())
            {
                let centre = self.view.to_screen(at.position());
                let (mark, fill) = match object {
                    Object::Clue { .. } => ("!", LIME),
                    _ => ("?", CREAM),
                };
                painter.circle(centre, 9.0, fill, Stroke::new(1.5, INK));
                painter.text(
                    centre,
                    Align2::CENTER_CENTER,
                    mark,
                    FontId::proportional(13.0),
                    INK,
                );
                if is_selected {
                    painter.circle_stroke(
                        centre,
                        self.points(radius * TILE),
                        Stroke::new(1.0, GOLD),
                    );
                }
            }
        }
        for (_, grip) in self.grips() {
            painter.circle(
                self.view.to_screen(grip.position),
                GRIP_RADIUS,
                GOLD,
                Stroke::new(1.5, INK),
            );
        }
    }

    fn paint_cursor(&self, painter: &Painter, cursor: Vec2, is_fine: bool) {
        let (draft, line) = (&self.document.draft, Stroke::new(2.0, CREAM));
        let paint_tiles = |area| self.paint_box(painter, TileRect::covering(area).rect(), CREAM);
        match (&self.gesture, self.toolbox.tool) {
            (Some(Gesture::BoxSelect { corner }), _) => {
                self.paint_box(painter, Rect::from_corners(*corner, cursor), CREAM)
            }
            (
                Some(
                    Gesture::Rectangle { corner, .. }
                    | Gesture::Plant { corner, .. }
                    | Gesture::SelectArea { corner },
                ),
                _,
            ) => paint_tiles(Rect::from_corners(*corner, cursor)),
            (Some(Gesture::Resize { .. }), _) => {}
            (None, _) if self.resize_handle_at(cursor).is_some() => {}
            (None, Tool::Area) if self.selection.terrain.is_some() => {}
            (None, Tool::Area | Tool::PlayFrom) => paint_tiles(Rect::from_corners(cursor, cursor)),
            (_, Tool::Terrain(_)) => {
                let side = if self.toolbox.paint_mode == PaintMode::Brush {
                    self.toolbox.side
                } else {
                    1
                };
                paint_tiles(Rect::from_center_size(
                    cursor,
                    Vec2::splat(f32::from(side - 1) * TILE),
                ));
            }
            (_, Tool::Layer(_)) => {
                let colour = if self.toolbox.soft.erases { RED } else { CREAM };
                painter.circle_stroke(
                    self.view.to_screen(cursor),
                    self.points(self.toolbox.soft.radius * TILE),
                    Stroke::new(2.0, colour),
                );
            }
            (None, Tool::Place(kind)) => {
                self.paint_outline(painter, &self.new_object(kind, cursor, is_fine), line)
            }
            (None, Tool::Select) => {
                let hovered = self
                    .pick(cursor)
                    .filter(|id| !self.selection.objects.contains(id));
                if let Some(object) = hovered.and_then(|id| draft.object(id)) {
                    self.paint_outline(painter, object, line);
                }
            }
            (Some(_), _) => {}
        }
    }

    fn paint_resize_handles(&self, painter: &Painter) {
        let mut extent = self.document.draft.extent();
        let active = match (&self.gesture, self.view.cursor) {
            (Some(Gesture::Resize { side, from }), Some(cursor)) => {
                extent = self.resized_extent(*side, cursor - *from);
                self.paint_box(painter, extent.rect(), GOLD);
                let size = format!("{} × {}", extent.size().x, extent.size().y);
                self.paint_label(
                    painter,
                    extent.rect().intersect(self.view.area()).center(),
                    size,
                );
                Some(*side)
            }
            (None, Some(cursor)) => self.resize_handle_at(cursor),
            _ => None,
        };
        for side in Direction::ALL {
            let handle = self.resize_handle(extent, side);
            let fill = if active == Some(side) { GOLD } else { CREAM };
            painter.rect(handle, 5, fill, Stroke::new(1.5, INK), StrokeKind::Inside);
            let arrows = if side.vector().x == 0.0 { "↕" } else { "↔" };
            let font = FontId::proportional(11.0);
            painter.text(handle.center(), Align2::CENTER_CENTER, arrows, font, INK);
        }
    }

    /// Text on a dark background, at a point of the world.
    fn paint_label(&self, painter: &Painter, at: Vec2, text: String) {
        let text = painter.layout_no_wrap(text, FontId::proportional(18.0), CREAM);
        let place = egui::Rect::from_center_size(self.view.to_screen(at), text.size());
        painter.rect_filled(place.expand(6.0), 5, INK);
        painter.galley(place.min, text, CREAM);
    }

    fn paint_box(&self, painter: &Painter, area: Rect, colour: Color32) {
        let (fill, edge) = (colour.gamma_multiply(0.15), Stroke::new(2.0, colour));
        painter.rect(
            self.view.rect_to_screen(area),
            2,
            fill,
            edge,
            StrokeKind::Middle,
        );
    }

    fn paint_outline(&self, painter: &Painter, object: &Object, stroke: Stroke) {
        for shape in object.outline_on(self.map_size()) {
            if painter
                .clip_rect()
                .intersects(self.view.rect_to_screen(shape.bounds()))
            {
                let points = rim(shape).map(|point| self.view.to_screen(point));
                painter.add(egui::Shape::closed_line(points.collect(), stroke));
            }
        }
    }

    /// World units as points of the screen.
    fn points(&self, units: f32) -> f32 {
        units / self.view.camera.units_per_pixel
    }
}

pub(super) fn arrow(direction: Direction) -> &'static str {
    match direction {
        Direction::Up => "↑",
        Direction::Down => "↓",
        Direction::Left => "←",
        Direction::Right => "→",
    }
}

fn digit(layer: Layer, ground: Ground) -> Option<String> {
    Some(layer.of(ground))
        .filter(|amount| *amount != Amount::NONE)
        .map(|amount| amount.digit().to_string())
}

/// Points round `shape`, anticlockwise.
fn rim(shape: Shape) -> impl Iterator<Item = Vec2> {
    // Where a side has no length its two corners would meet in one point, which spikes the line.
    let core = (shape.half_size - shape.corner_radius).max(Vec2::splat(0.2));
    let corners = [
        Vec2::ONE,
        Vec2::new(-1.0, 1.0),
        Vec2::NEG_ONE,
        Vec2::new(1.0, -1.0),
    ];
    corners
        .into_iter()
        .zip(0u8..)
        .flat_map(move |(corner, quarter)| {
            (0..=STEPS_PER_CORNER).map(move |step| {
                let angle = (f32::from(quarter) + f32::from(step) / f32::from(STEPS_PER_CORNER))
                    * FRAC_PI_2;
                shape.centre
                    + shape
                        .heading
                        .rotate(corner * core + Vec2::from_angle(angle) * shape.corner_radius)
            })
        })
}
