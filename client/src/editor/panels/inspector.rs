//! The properties of what is selected, and of the level.

use bevy::math::{IVec2, UVec2};
use bevy_egui::egui::{RichText, Ui};
use tugpond_shared::draft::TileRect;
use tugpond_shared::level::{Grid, Properties, Property, Value};

use super::fields;
use crate::editor::command::Command;
use crate::editor::diagnostics::SolutionCheck;
use crate::editor::rules::Rules;
use crate::editor::{Editor, number, theme};

/// The groups in which the settings are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Group {
    Name,
    Play,
    Water,
}

impl Editor {
    pub(super) fn show_inspector(&mut self, ui: &mut Ui) {
        // A field that is being typed in must not pass to whatever is selected next.
        let first = self.selection.objects.first().copied();
        ui.push_id(("selection", first), |ui| self.show_selection(ui));
        theme::heading(ui, "Level");
        self.show_settings(ui, Group::Name);
        self.show_rules(ui);
        self.show_coop(ui);
        self.show_arena(ui);
        self.show_settings(ui, Group::Play);
        self.show_size(ui);
        if self.document.draft.arena().is_none() {
            self.show_solution(ui);
        }
        theme::heading(ui, "Water");
        self.show_settings(ui, Group::Water);
    }

    /// Objects of one kind are edited together.
    fn show_selection(&mut self, ui: &mut Ui) {
        let count = self.selection.objects.len();
        let first = self.selected().next().map(|(_, object)| object.clone());
        let shared_kind =
            first.filter(|first| self.selected().all(|(_, it)| it.kind() == first.kind()));
        if let Some(area) = self.selection.area() {
            let UVec2 { x, y } = area.size();
            let objects = theme::counted(count, "object");
            theme::heading(ui, &format!("{x} × {y} tiles, with {objects}"));
        } else if let Some(first) = shared_kind {
            let kind = first.kind();
            match (theme::caption(&kind.key()), count) {
                (name, 1) => theme::heading(ui, &name),
                (name, _) => theme::heading(ui, &format!("{name} × {count}")),
            }
            let about = fields::about(kind.info().docs());
            ui.label(RichText::new(about).small().weak());
            if let Some((property, value)) = fields::show(ui, "object", first.properties(), None) {
                self.change_selected(|object| {
                    let mut object = object.clone();
                    object.set(property, value.clone());
                    object
                });
            }
            fields::explain(ui, &first);
        } else if count > 0 {
            theme::heading(ui, &format!("{count} objects"));
        } else {
            return;
        }
        ui.separator();
    }

    fn show_settings(&mut self, ui: &mut Ui, group: Group) {
        let draft = &mut self.document.draft;
        let rules = Rules::of(draft);
        let shown = (draft.settings().properties())
            .filter(|(property, value)| group_of(*property, value, rules) == Some(group));
        if let Some((property, value)) = fields::show(ui, group, shown, self.flagged) {
            let mut settings = draft.settings().clone();
            settings.set(property, value);
            draft.set_settings(settings);
        }
    }

    fn show_rules(&mut self, ui: &mut Ui) {
        let current = Rules::of(&self.document.draft);
        ui.horizontal(|ui| {
            ui.label("Rules");
            for rules in Rules::ALL {
                let (label, tip) = rules.describe();
                let response = ui.selectable_label(rules == current, label);
                if response.on_hover_text(tip).clicked() {
                    self.execute(Command::Rules(rules));
                }
            }
        });
    }

    fn show_arena(&mut self, ui: &mut Ui) {
        if let Some(mut arena) = self.document.draft.arena().cloned()
            && let Some((property, value)) = fields::show(ui, "arena", arena.properties(), None)
        {
            arena.set(property, value);
            self.document.draft.set_arena(Some(arena));
            self.drop_forbidden_tool();
        }
    }

    fn show_coop(&mut self, ui: &mut Ui) {
        let draft = &mut self.document.draft;
        if let Some(mut coop) = draft.coop().cloned()
            && let Some((property, value)) = fields::show(ui, "coop", coop.properties(), None)
        {
            coop.set(property, value);
            draft.set_coop(Some(coop));
        }
    }

    fn show_size(&mut self, ui: &mut Ui) {
        // Applied on release, so that a drag through a smaller size crops nothing.
        let id = ui.id().with("size");
        let actual = self.map_size();
        let mut size = ui.data(|data| data.get_temp(id)).unwrap_or(actual);
        let side = |ui: &mut Ui, value: &mut u32| {
            let field = number::field(ui.ctx(), value);
            ui.add(field.range(1..=Grid::MAX_SIDE).speed(0.1))
        };
        let response = row(ui, "Size", |ui| {
            side(ui, &mut size.x) | ui.label("×") | side(ui, &mut size.y) | ui.label("tiles")
        });
        ui.data_mut(|data| data.remove::<UVec2>(id));
        if response.dragged() {
            ui.data_mut(|data| data.insert_temp(id, size));
        } else if size != actual {
            self.set_extent(TileRect::new(IVec2::ZERO, size));
        }
        response.on_hover_text(format!(
            "Up to {0} × {0}. This moves the right side and the top; the handles round the map move any side.",
            Grid::MAX_SIDE
        ));
    }

    fn show_solution(&mut self, ui: &mut Ui) {
        row(ui, "Solution", |ui| {
            if self.document.draft.solution().is_none() {
                ui.weak("none")
                    .on_hover_text("Play the level from its start and finish it to store one.");
                return;
            }
            match &self.diagnostics.solution {
                SolutionCheck::Works { time, frogs } => {
                    let frogs = theme::counted(*frogs, "frog");
                    ui.colored_label(theme::LIME, format!("{:.1} s, {frogs}", time.seconds()))
                }
                SolutionCheck::Broken(_) => ui.colored_label(theme::AMBER, "broken"),
                SolutionCheck::Skipped => ui.weak("not checked"),
                SolutionCheck::Waiting(_) | SolutionCheck::Replaying { .. } => ui.weak("checking…"),
            };
            if ui.button("✖").on_hover_text("Remove it").clicked() {
                self.document.draft.set_solution(None);
            }
        });
    }
}

/// `None` for a setting that the rules do not have, unless it has a value that must be mended.
fn group_of(property: Property, value: &Value, rules: Rules) -> Option<Group> {
    match property.name() {
        "name" => Some(Group::Name),
        "timer" | "bays" if rules != Rules::Classic && *value == Value::Whole(0) => None,
        "tether" if rules == Rules::Party && *value == Value::Real(0.0) => None,
        "zoom" if rules == Rules::Party => None,
        "current" | "water_stiffness" | "water_viscosity" => Some(Group::Water),
        _ => Some(Group::Play),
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
