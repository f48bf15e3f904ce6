//! The tools, down the left.

use bevy_egui::egui::{Button, Ui, Vec2};
use tugpond_shared::level::{Kind, Layer};
use tugpond_shared::map::Terrain;
use tugpond_shared::units::Direction;

use super::fields::about;
use crate::editor::command::Command;
use crate::editor::icons::ICON_SIZE;
use crate::editor::overlay::arrow;
use crate::editor::rules::Rules;
use crate::editor::tool::{Tool, is_machine};
use crate::editor::{Editor, theme};

impl Editor {
    pub(super) fn show_palette(&mut self, ui: &mut Ui) {
        let width = ((ui.available_width() - ui.spacing().item_spacing.x) / 2.0).floor();
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            self.tool_button(ui, Tool::Select, "Select", width);
            self.tool_button(ui, Tool::Area, "Select area", width);
        });
        theme::heading(ui, "Terrain");
        ui.horizontal_wrapped(|ui| self.show_terrains(ui, width));
        theme::heading(ui, "Soft brushes");
        ui.horizontal_wrapped(|ui| self.show_layers(ui, width));

        let (machines, others): (Vec<Kind>, Vec<Kind>) = Kind::all()
            .filter(|kind| self.document.draft.allows(*kind))
            .partition(|kind| is_machine(*kind));
        theme::heading(ui, "Objects");
        self.show_kinds(ui, &others, width);
        theme::heading(ui, "Machines");
        if machines.is_empty() {
            ui.weak("Machines, column lanes and clues belong to Together levels.");
            let button = Button::new("Make this a Together level");
            self.command_button(ui, Command::Rules(Rules::Together), button, 0.0);
        } else {
            self.show_kinds(ui, &machines, width);
        }
    }

    fn show_terrains(&mut self, ui: &mut Ui, width: f32) {
        for (terrain, label) in [
            (Terrain::Grass, "Grass"),
            (Terrain::Road, "Road"),
            (Terrain::Water, "Water"),
        ] {
            self.tool_button(ui, Tool::Terrain(terrain), label, width);
        }
        let current = match self.toolbox.tool {
            Tool::Terrain(Terrain::River(direction)) => Some(direction),
            _ => None,
        };
        let label = format!("River {}", arrow(current.unwrap_or(Direction::Right)));
        let river = Button::new(label).selected(current.is_some());
        self.command_button(ui, Command::River, river, width);
        self.tool_button(ui, Tool::Terrain(Terrain::Wall), "Wall", width);
    }

    fn show_layers(&mut self, ui: &mut Ui, width: f32) {
        for layer in Layer::ALL {
            let label = match layer {
                Layer::Grass => "Blades".into(),
                _ => theme::caption(layer.key()),
            };
            self.tool_button(ui, Tool::Layer(layer), &label, width);
        }
    }

    fn show_kinds(&mut self, ui: &mut Ui, kinds: &[Kind], width: f32) {
        ui.horizontal_wrapped(|ui| {
            for &kind in kinds {
                let label = theme::caption(&kind.key());
                let button = Button::opt_image_and_text(self.icons.kind(kind), Some(label.into()))
                    .selected(self.toolbox.tool == Tool::Place(kind))
                    .right_text("")
                    .gap(3.0)
                    .min_size(Vec2::new(width, ICON_SIZE.y + 6.0));
                let response = ui.add(button).on_hover_text(about(kind.info().docs()));
                if response.clicked() {
                    self.execute(Command::Use(Tool::Place(kind)));
                }
            }
        });
    }

    fn tool_button(&mut self, ui: &mut Ui, tool: Tool, label: &str, width: f32) {
        let button = Button::new(label).selected(self.toolbox.tool == tool);
        self.command_button(ui, Command::Use(tool), button, width);
    }
}
