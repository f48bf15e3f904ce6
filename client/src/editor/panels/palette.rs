//! The tools, down the left.

use bevy_egui::egui::load::SizedTexture;
use bevy_egui::egui::{Button, Image, Slider, Ui, Vec2};
use tugpond_shared::level::{Kind, Layer};
use tugpond_shared::map::Terrain;
use tugpond_shared::units::Direction;

use super::fields::about;
use crate::editor::command::Command;
use crate::editor::overlay::arrow;
use crate::editor::tool::{MAX_BRUSH_SIDE, SOFT_RADII, Spread, Tool};
use crate::editor::{Editor, theme};

const ICON_SIZE: Vec2 = Vec2::splat(18.0);

/// The pictures of those kinds that have one.
#[derive(Default)]
pub(in crate::editor) struct Icons(pub(in crate::editor) Vec<(Kind, SizedTexture)>);

impl Editor {
    pub(super) fn show_palette(&mut self, ui: &mut Ui) {
        let whole = ui.available_width();
        let half = ((whole - ui.spacing().item_spacing.x) / 2.0).floor();
        ui.add_space(6.0);
        self.offer_tool(ui, Tool::Select, "Select and move", whole);
        self.show_terrains(ui, half);
        self.show_layers(ui, half);
        theme::heading(ui, "Objects");
        ui.horizontal_wrapped(|ui| Kind::all().for_each(|kind| self.offer_kind(ui, kind, half)));
    }

    fn show_terrains(&mut self, ui: &mut Ui, width: f32) {
        theme::heading(ui, "Terrain");
        let current = match self.toolbox.tool {
            Tool::Terrain(Terrain::River(direction)) => Some(direction),
            _ => None,
        };
        ui.horizontal_wrapped(|ui| {
            for (terrain, label) in [
                (Terrain::Grass, "Grass"),
                (Terrain::Road, "Road"),
                (Terrain::Water, "Water"),
            ] {
                self.offer_tool(ui, Tool::Terrain(terrain), label, width);
            }
            let river = format!("River {}", arrow(current.unwrap_or(Direction::Right)));
            self.offer(
                ui,
                Command::River,
                Button::new(river).selected(current.is_some()),
                width,
            );
            self.offer_tool(ui, Tool::Terrain(Terrain::Wall), "Wall", width);
        });
        ui.add_enabled_ui(matches!(self.toolbox.tool, Tool::Terrain(_)), |ui| {
            ui.horizontal(|ui| {
                for (spread, label) in [
                    (Spread::Brush, "Brush"),
                    (Spread::Rectangle, "Box"),
                    (Spread::Fill, "Fill"),
                ] {
                    self.offer(
                        ui,
                        Command::Spread(spread),
                        Button::new(label).selected(self.toolbox.spread == spread),
                        width * 0.64,
                    );
                }
            });
            ui.add(Slider::new(&mut self.toolbox.side, 1..=MAX_BRUSH_SIDE).text("size [ ]"));
        });
    }

    fn show_layers(&mut self, ui: &mut Ui, width: f32) {
        theme::heading(ui, "Soft brushes");
        ui.horizontal_wrapped(|ui| {
            for layer in Layer::ALL {
                let label = if layer == Layer::Grass {
                    "Blades".into()
                } else {
                    theme::caption(layer.key())
                };
                self.offer_tool(ui, Tool::Layer(layer), &label, width);
            }
        });
        ui.add_enabled_ui(matches!(self.toolbox.tool, Tool::Layer(_)), |ui| {
            ui.add(
                Slider::new(&mut self.toolbox.soft.radius, SOFT_RADII)
                    .step_by(0.5)
                    .text("size [ ]"),
            );
            ui.add(
                Slider::new(&mut self.toolbox.soft.strength, 0.1..=1.0)
                    .fixed_decimals(1)
                    .text("strength"),
            );
            self.offer(
                ui,
                Command::Erase,
                Button::new("Erase").selected(self.toolbox.soft.erases),
                width,
            );
        });
    }

    fn offer_tool(&mut self, ui: &mut Ui, tool: Tool, label: &str, width: f32) {
        self.offer(
            ui,
            Command::Use(tool),
            Button::new(label).selected(self.toolbox.tool == tool),
            width,
        );
    }

    fn offer_kind(&mut self, ui: &mut Ui, kind: Kind, width: f32) {
        let icon = self.icons.0.iter().find(|(pictured, _)| *pictured == kind);
        let image = icon.map(|(_, texture)| Image::new(*texture).fit_to_exact_size(ICON_SIZE));
        let button = Button::opt_image_and_text(image, Some(theme::caption(&kind.key()).into()))
            .selected(self.toolbox.tool == Tool::Place(kind))
            .right_text("")
            .gap(3.0)
            .min_size(Vec2::new(width, ICON_SIZE.y + 6.0));
        if ui
            .add(button)
            .on_hover_text(about(kind.info().docs()))
            .clicked()
        {
            self.obey(Command::Use(Tool::Place(kind)));
        }
    }
}
