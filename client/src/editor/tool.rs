//! What a press on the map does.

use bevy::math::UVec2;
use tugpond_shared::draft::SoftBrush;
use tugpond_shared::level::{Kind, Layer};
use tugpond_shared::machine::Link;
use tugpond_shared::map::Terrain;

use super::arena::is_lily;

pub(super) const MAX_BRUSH_SIDE: u8 = 9;
pub(super) const SOFT_RADII: std::ops::RangeInclusive<f32> = 1.0..=8.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tool {
    /// Selects and moves objects.
    Select,
    /// Selects and moves a rectangle of terrain, with the objects on it.
    Area,
    Terrain(Terrain),
    Layer(Layer),
    Place(Kind),
    /// Starts a playtest at the next click.
    PlayFrom,
}

/// How terrain is laid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PaintMode {
    Brush,
    Rectangle,
    Fill,
}

pub(super) struct Toolbox {
    pub(super) tool: Tool,
    pub(super) paint_mode: PaintMode,
    /// Tiles across the terrain brush.
    pub(super) side: u8,
    pub(super) soft: SoftBrush,
    /// For new machines.
    pub(super) link: Link,
    pub(super) shows_grid: bool,
}

impl Default for Toolbox {
    fn default() -> Toolbox {
        Toolbox {
            tool: Tool::Select,
            paint_mode: PaintMode::Brush,
            side: 1,
            soft: SoftBrush {
                radius: 2.0,
                strength: 0.6,
                erases: false,
            },
            link: Link::default(),
            shows_grid: true,
        }
    }
}

impl Toolbox {
    pub(super) fn grow(&mut self, steps: i8) {
        if let Tool::Layer(_) = self.tool {
            self.soft.radius = (self.soft.radius + f32::from(steps) / 2.0)
                .clamp(*SOFT_RADII.start(), *SOFT_RADII.end());
        } else {
            self.side = self
                .side
                .saturating_add_signed(steps)
                .clamp(1, MAX_BRUSH_SIDE);
        }
    }

    pub(super) fn places_machine(&self) -> bool {
        matches!(self.tool, Tool::Place(kind) if is_machine(kind))
    }

    /// What the mouse does now, for the status line.
    pub(super) fn advice(&self) -> &'static str {
        match (self.tool, self.paint_mode) {
            (Tool::Select, _) => {
                "Click to pick, drag to move or to box-select. Shift adds to the selection, and moves finely."
            }
            (Tool::Area, _) => {
                "Drag a box to select terrain and what is on it. Drag the box to move it all."
            }
            (Tool::PlayFrom, _) => "Click where the frogs are to start.",
            (Tool::Terrain(_), PaintMode::Brush) => "Drag to paint.",
            (Tool::Terrain(_), PaintMode::Rectangle) => "Drag from corner to corner.",
            (Tool::Terrain(_), PaintMode::Fill) => "Click a patch to fill it.",
            (Tool::Layer(Layer::Grass), _) => {
                "Drag over grass. From 5 it is tall: it slows cargo and hides frogs from snakes."
            }
            (Tool::Layer(Layer::Reeds), _) => "Drag over water. Waves die in reeds.",
            (Tool::Layer(Layer::Duckweed), _) => "Drag over water. Waves shiver in duckweed.",
            (Tool::Layer(Layer::Depth), _) => "Drag over water to deepen it.",
            (Tool::Place(kind), _) if kind.usual().row().is_some() => {
                "Click for the whole row, or drag along part of it."
            }
            (Tool::Place(kind), _) if kind.usual().is_lane() => {
                "Click for the whole column, or drag along part of it."
            }
            (Tool::Place(kind), _) if is_lily(kind) => {
                "Click, or drag a box over water. Then set the order in which they sink, on the right."
            }
            (Tool::Place(kind), _) if is_machine(kind) => {
                "Click to place. Switches move the barriers of their link, which is chosen above the map."
            }
            (Tool::Place(kind), _) if kind.usual().grips_on(UVec2::ONE).len() > 1 => {
                "Drag from one end to the other."
            }
            (Tool::Place(_), _) => "Click to place. Shift places finely.",
        }
    }
}

pub(super) fn is_machine(kind: Kind) -> bool {
    kind.usual().machine().is_some()
}
