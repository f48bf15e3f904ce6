//! What a press on the map does.

use tugpond_shared::level::draft::SoftBrush;
use tugpond_shared::level::{Kind, Layer};
use tugpond_shared::map::Terrain;

pub(super) const MAX_BRUSH_SIDE: u8 = 9;
pub(super) const SOFT_RADII: std::ops::RangeInclusive<f32> = 1.0..=8.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tool {
    Select,
    Terrain(Terrain),
    Layer(Layer),
    Place(Kind),
}

/// How terrain is laid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spread {
    Brush,
    Rectangle,
    Fill,
}

pub(super) struct Toolbox {
    pub(super) tool: Tool,
    pub(super) spread: Spread,
    /// Tiles across the terrain brush.
    pub(super) side: u8,
    pub(super) soft: SoftBrush,
    pub(super) shows_grid: bool,
}

impl Default for Toolbox {
    fn default() -> Toolbox {
        Toolbox {
            tool: Tool::Select,
            spread: Spread::Brush,
            side: 1,
            soft: SoftBrush {
                radius: 2.0,
                strength: 0.6,
                erases: false,
            },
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

    /// What the mouse does now, for the status line.
    pub(super) fn advice(&self) -> &'static str {
        match (self.tool, self.spread) {
            (Tool::Select, _) => {
                "Click to pick, drag to move or to box-select. Shift adds to the selection, and moves finely."
            }
            (Tool::Terrain(_), Spread::Brush) => "Drag to paint.",
            (Tool::Terrain(_), Spread::Rectangle) => "Drag from corner to corner.",
            (Tool::Terrain(_), Spread::Fill) => "Click a patch to fill it.",
            (Tool::Layer(Layer::Grass), _) => {
                "Drag over grass. From 5 it is tall: it slows cargo and hides frogs from snakes."
            }
            (Tool::Layer(Layer::Reeds), _) => "Drag over water. Waves die in reeds.",
            (Tool::Layer(Layer::Duckweed), _) => "Drag over water. Waves shiver in duckweed.",
            (Tool::Layer(Layer::Depth), _) => "Drag over water to deepen it.",
            (Tool::Place(kind), _) if kind.usual().row().is_some() => {
                "Click for the whole row, or drag along part of it."
            }
            (Tool::Place(kind), _) if kind.usual().grips(1).len() > 1 => {
                "Drag from one end to the other."
            }
            (Tool::Place(_), _) => "Click to place. Shift places finely.",
        }
    }
}
