//! The options of the present tool, above the map.

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{Button, Slider, Stroke, Ui};
use tugpond_shared::draft::Flip;
use tugpond_shared::machine::Link;

use crate::editor::command::Command;
use crate::editor::tool::{MAX_BRUSH_SIDE, PaintMode, SOFT_RADII, Tool};
use crate::editor::{Editor, number, theme};

impl Editor {
    pub(super) fn show_tool_options(&mut self, ui: &mut Ui) {
        match self.toolbox.tool {
            Tool::Terrain(_) => self.show_terrain_options(ui),
            Tool::Layer(_) => self.show_layer_options(ui),
            Tool::Place(_) if self.toolbox.places_machine() => {}
            Tool::Select | Tool::Area | Tool::Place(_) | Tool::PlayFrom => {
                let has_selection = !self.selection.is_empty();
                ui.add_enabled_ui(has_selection, |ui| self.show_selection_commands(ui));
            }
        }
        let is_painting = matches!(self.toolbox.tool, Tool::Terrain(_) | Tool::Layer(_));
        if let Some(link) = self.current_link().filter(|_| !is_painting) {
            self.show_links(ui, link);
        }
    }

    fn show_terrain_options(&mut self, ui: &mut Ui) {
        for (mode, label) in [
            (PaintMode::Brush, "Brush"),
            (PaintMode::Rectangle, "Box"),
            (PaintMode::Fill, "Fill"),
        ] {
            let button = Button::new(label).selected(self.toolbox.paint_mode == mode);
            self.command_button(ui, Command::PaintMode(mode), button, 0.0);
        }
        ui.separator();
        ui.add_enabled_ui(self.toolbox.paint_mode == PaintMode::Brush, |ui| {
            ui.label("Size [ ]");
            let slider = Slider::new(&mut self.toolbox.side, 1..=MAX_BRUSH_SIDE);
            ui.add(typed::<u8>(ui, slider));
        });
    }

    fn show_layer_options(&mut self, ui: &mut Ui) {
        let erase = Button::new("Erase").selected(self.toolbox.soft.erases);
        self.command_button(ui, Command::Erase, erase, 0.0);
        let brush = &mut self.toolbox.soft;
        ui.separator();
        ui.label("Size [ ]");
        let radius = Slider::new(&mut brush.radius, SOFT_RADII).step_by(0.5);
        ui.add(typed::<f32>(ui, radius.fixed_decimals(1)));
        ui.separator();
        ui.label("Strength");
        let strength = Slider::new(&mut brush.strength, 0.1..=1.0);
        ui.add(typed::<f32>(ui, strength.fixed_decimals(1)));
    }

    fn show_selection_commands(&mut self, ui: &mut Ui) {
        for (command, label) in [
            (Command::Flip(Flip::Horizontal), "Flip ↔"),
            (Command::Flip(Flip::Vertical), "Flip ↕"),
            (Command::Duplicate, "Duplicate"),
            (Command::Delete, "Delete"),
        ] {
            self.command_button(ui, command, Button::new(label), 0.0);
        }
    }

    fn show_links(&mut self, ui: &mut Ui, current: Link) {
        ui.label(" Link");
        ui.spacing_mut().button_padding.x = 3.0;
        for link in Link::ALL {
            let name = format!("{link:?}");
            let mut button = match self.icons.link(link) {
                Some(symbol) => Button::image(symbol),
                None => Button::new(&name),
            };
            // The usual gold fill would hide the yellow symbol.
            if link == current {
                button = button.stroke(Stroke::new(2.0, theme::CREAM));
            }
            if ui.add(button).on_hover_text(name).clicked() {
                self.execute(Command::Link(link));
            }
        }
        ui.small(Command::NextLink.keys(ui.ctx()));
    }
}

/// Gives a slider's number field the editor's way of reading numbers.
fn typed<'a, N: Numeric>(ui: &Ui, slider: Slider<'a>) -> Slider<'a> {
    slider
        .custom_parser(number::parser::<N>(ui.ctx()))
        .update_while_editing(false)
}
