//! The properties of what is selected, and of the level.

use bevy::math::UVec2;
use bevy_egui::egui::{Button, DragValue, RichText, Ui};
use tugpond_shared::level::{Grid, Properties};

use super::fields;
use crate::editor::command::Command;
use crate::editor::{Editor, theme};

impl Editor {
    pub(super) fn show_inspector(&mut self, ui: &mut Ui) {
        // A field that is being typed in must not pass to whatever is selected next.
        ui.push_id(("selection", self.selection.first().copied()), |ui| {
            self.show_selection(ui)
        });
        theme::heading(ui, "Level");
        let draft = &mut self.document.draft;
        if let Some((property, value)) =
            fields::show(ui, "settings", draft.settings(), self.flagged)
        {
            let mut settings = draft.settings().clone();
            settings.set(property, value);
            draft.set_settings(settings);
        }
        self.show_size(ui);
        self.show_solution(ui);
    }

    /// Objects of one kind are edited together.
    fn show_selection(&mut self, ui: &mut Ui) {
        let Some(first) = self.selected().next().map(|(_, object)| object.clone()) else {
            return;
        };
        let (kind, count) = (first.kind(), self.selection.len());
        if self.selected().all(|(_, object)| object.kind() == kind) {
            let times = if count > 1 {
                format!(" × {count}")
            } else {
                String::new()
            };
            theme::heading(ui, &format!("{}{times}", theme::caption(&kind.key())));
            ui.label(
                RichText::new(fields::about(kind.info().docs()))
                    .small()
                    .weak(),
            );
            if let Some((property, value)) = fields::show(ui, "object", &first, None) {
                for (id, mut object) in
                    Vec::from_iter(self.selected().map(|(id, object)| (id, object.clone())))
                {
                    object.set(property, value.clone());
                    self.document.draft.replace(id, object);
                }
            }
            fields::explain_texts(ui, &first);
        } else {
            theme::heading(ui, &format!("{count} objects"));
        }
        ui.horizontal(|ui| {
            self.offer(ui, Command::Duplicate, Button::new("Duplicate"), 0.0);
            self.offer(ui, Command::Delete, Button::new("Delete"), 0.0);
        });
        ui.separator();
    }

    fn show_size(&mut self, ui: &mut Ui) {
        // Applied on release, so that a drag through a smaller size crops nothing.
        let id = ui.id().with("size");
        let actual = self.document.draft.grid().size();
        let mut size = ui.data(|data| data.get_temp(id)).unwrap_or(actual);
        let side = |value| {
            DragValue::new(value)
                .range(1..=Grid::MAX_SIDE)
                .speed(0.1)
                .update_while_editing(false)
        };
        let response = row(ui, "Size", |ui| {
            ui.add(side(&mut size.x))
                | ui.label("×")
                | ui.add(side(&mut size.y))
                | ui.label("tiles")
        });
        ui.data_mut(|data| data.remove::<UVec2>(id));
        if response.dragged() {
            ui.data_mut(|data| data.insert_temp(id, size));
        } else if size != actual {
            self.document.draft.resize(size);
        }
        response.on_hover_text(format!(
            "Up to {0} × {0}. Columns come and go on the right, and rows at the top.",
            Grid::MAX_SIDE
        ));
    }

    fn show_solution(&mut self, ui: &mut Ui) {
        row(ui, "Solution", |ui| {
            if self.document.draft.solution().is_none() {
                ui.weak("none")
                    .on_hover_text("Play the level alone and finish it to store one.");
                return;
            }
            if ui
                .button("Check")
                .on_hover_text("Replays it, to see whether it still solves the level.")
                .clicked()
            {
                self.check_solution();
            }
            if ui.button("Remove").clicked() {
                self.document.draft.set_solution(None);
            }
        });
    }
}

fn row<R>(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let line = ui.horizontal(|ui| {
        let width = ui.label(label).rect.width();
        ui.add_space(fields::LABEL_WIDTH - width);
        contents(ui)
    });
    line.inner
}
