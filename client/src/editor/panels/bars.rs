//! The toolbar along the top, and the status line and shortcuts along the bottom.

use bevy::input::keyboard::KeyCode;
use bevy_egui::egui::{Align, Button, Label, Layout, RichText, Ui};
use tugpond_shared::message::Seat;
use tugpond_shared::units::Tile;

use crate::editor::command::Command;
use crate::editor::input::{PAN_KEYS, TURN_KEYS};
use crate::editor::tool::Tool;
use crate::editor::{Editor, theme};

/// The shortcuts that no button shows.
const REMINDERS: [(Command, &str); 7] = [
    (Command::Copy, "copy"),
    (Command::Cut, "cut"),
    (Command::Paste, "paste"),
    (Command::SelectAll, "select all"),
    (Command::Fit, "see all"),
    (Command::Grid, "grid"),
    (Command::Cancel, "cancel"),
];

impl Editor {
    pub(super) fn show_toolbar(&mut self, ui: &mut Ui) {
        let (can_undo, can_redo) = (
            self.document.draft.can_undo(),
            self.document.draft.can_redo(),
        );
        ui.add_space(3.0);
        ui.horizontal_wrapped(|ui| {
            for (command, label) in [
                (Command::Leave, "Menu"),
                (Command::New, "New"),
                (Command::Open, "Open"),
                (Command::Save, "Save"),
                (Command::SaveAs, "Save as"),
            ] {
                self.command_button(ui, command, Button::new(label), 0.0);
            }
            ui.separator();
            for (command, label, is_possible) in [
                (Command::Undo, "Undo", can_undo),
                (Command::Redo, "Redo", can_redo),
            ] {
                ui.add_enabled_ui(is_possible, |ui| {
                    self.command_button(ui, command, Button::new(label), 0.0)
                });
            }
            ui.separator();
            self.command_button(
                ui,
                Command::Play,
                Button::new(RichText::new("▶ Play").color(theme::LIME)),
                0.0,
            );
            let from_here = Button::new("Play from…").selected(self.toolbox.tool == Tool::PlayFrom);
            self.command_button(ui, Command::PlayFromCursor, from_here, 0.0);
            for players in 1..=Seat::ALL.len() {
                ui.selectable_value(&mut self.players, players, players.to_string());
            }
            ui.label("players").on_hover_text(
                "Alone in a Together level, you have two frogs and swap between them.",
            );
            ui.separator();
            let mark = if self.document.is_unsaved() {
                " (not saved)"
            } else {
                ""
            };
            ui.add(Label::new(format!("{}{mark}", self.document.title())).truncate());
        });
        ui.add_space(1.0);
    }

    pub(super) fn show_status(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let tile = self.view.cursor.map(Tile::containing);
                ui.monospace(
                    tile.map(|Tile { x, y }| format!("[{x}, {y}]"))
                        .unwrap_or_default(),
                );
                let text = match &self.notice {
                    Some((notice, _)) => RichText::new(notice).color(theme::GOLD),
                    None => RichText::new(self.toolbox.advice()),
                };
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(text).truncate())
                });
            });
        });
        let caps =
            |keys: &[KeyCode]| Vec::from_iter(keys.iter().map(|key| self.bindings.cap(*key)));
        let mut reminders = vec![
            format!(
                "Arrows, {}, right drag or the edge: pan",
                caps(&PAN_KEYS).concat()
            ),
            "Wheel: zoom".to_owned(),
            format!("{}: turn", caps(&TURN_KEYS).join(" ")),
        ];
        reminders.extend(
            REMINDERS.map(|(command, meaning)| format!("{}: {meaning}", command.keys(ui.ctx()))),
        );
        ui.label(RichText::new(reminders.join("  ·  ")).small().weak());
    }
}
