//! The panels round the map.

mod bars;
mod fields;
mod inspector;
mod options;
mod palette;
mod problems;

use bevy_egui::egui::{Button, Panel, RichText, ScrollArea, Ui, Vec2};

use super::Editor;
use super::command::Command;

const PALETTE_WIDTH: f32 = 268.0;
const INSPECTOR_WIDTH: f32 = 268.0;
/// The same for every tool, so that the map stays where it is.
const OPTIONS_HEIGHT: f32 = 32.0;

impl Editor {
    pub(super) fn show_panels(&mut self, ui: &mut Ui) {
        Panel::top("toolbar").show(ui, |ui| self.show_toolbar(ui));
        Panel::bottom("status").show(ui, |ui| self.show_status(ui));
        Panel::left("palette")
            .resizable(false)
            .exact_size(PALETTE_WIDTH)
            .show(ui, |ui| {
                ScrollArea::vertical().show(ui, |ui| self.show_palette(ui));
            });
        Panel::right("inspector")
            .resizable(false)
            .exact_size(INSPECTOR_WIDTH)
            .show(ui, |ui| {
                Panel::bottom("problems")
                    .resizable(false)
                    .exact_size(self.problems_height())
                    .show(ui, |ui| self.show_problems(ui));
                ScrollArea::vertical().show(ui, |ui| self.show_inspector(ui));
            });
        Panel::top("options")
            .resizable(false)
            .exact_size(OPTIONS_HEIGHT)
            .show(ui, |ui| {
                ScrollArea::horizontal().show(ui, |ui| {
                    ui.horizontal_centered(|ui| self.show_tool_options(ui))
                });
            });
    }

    /// A button that shows its shortcut, `width` points wide at least.
    fn command_button(&mut self, ui: &mut Ui, command: Command, button: Button, width: f32) {
        let keys = RichText::new(command.keys(ui.ctx())).small();
        if ui
            .add(button.right_text(keys).min_size(Vec2::X * width))
            .clicked()
        {
            self.execute(command);
        }
    }
}
