//! The list of the level's errors and warnings. A click on one goes to its cause.

use bevy_egui::egui::{Button, RichText, ScrollArea, Ui};
use tugpond_shared::draft::ObjectId;
use tugpond_shared::level::{Kind, Subject};

use crate::editor::diagnostics::{Severity, SolutionCheck};
use crate::editor::selection::Selection;
use crate::editor::tool::Tool;
use crate::editor::{Editor, theme};

const HEIGHT: f32 = 124.0;
const EMPTY_HEIGHT: f32 = 28.0;
const MAX_LISTED: usize = 50;

impl Editor {
    pub(super) fn problems_height(&self) -> f32 {
        match self.problem_count() {
            0 => EMPTY_HEIGHT,
            _ => HEIGHT,
        }
    }

    pub(super) fn show_problems(&mut self, ui: &mut Ui) {
        ui.add_space(4.0);
        ui.label(self.verdict());
        if self.problem_count() == 0 {
            return;
        }
        let mut clicked = None;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if let SolutionCheck::Broken(why) = &self.diagnostics.solution {
                let text = format!("{why}; play it through again to store a new one");
                ui.colored_label(theme::severity_colour(Severity::Warning), text);
            }
            for diagnostic in self.diagnostics.list.iter().take(MAX_LISTED) {
                let colour = theme::severity_colour(diagnostic.severity);
                let text = RichText::new(&diagnostic.problem.cause).color(colour);
                if ui
                    .add(Button::new(text).wrap().frame_when_inactive(false))
                    .clicked()
                {
                    clicked = Some((diagnostic.problem.subject, diagnostic.object));
                }
            }
        });
        if let Some((subject, id)) = clicked {
            self.go_to(subject, id);
        }
    }

    fn problem_count(&self) -> usize {
        let is_broken = matches!(self.diagnostics.solution, SolutionCheck::Broken(_));
        self.diagnostics.list.len() + usize::from(is_broken)
    }

    fn verdict(&self) -> RichText {
        let count = self.problem_count();
        let severity = self.diagnostics.list.first().map(|first| first.severity);
        let (text, colour) = match (severity, &self.diagnostics.solution) {
            (Some(Severity::Error), _) => (
                format!("✖ {} to mend", theme::counted(count, "problem")),
                theme::CREAM,
            ),
            (_, SolutionCheck::Broken(_)) => ("⚠ The solution is broken".into(), theme::CREAM),
            (Some(Severity::Warning), _) => (
                format!("⚠ Playable, with {}", theme::counted(count, "warning")),
                theme::CREAM,
            ),
            (None, check) if check.is_pending() => ("Checking the solution…".into(), theme::CREAM),
            (None, _) => ("✔ Ready to play".into(), theme::LIME),
        };
        RichText::new(text).color(colour)
    }

    fn go_to(&mut self, subject: Subject, id: Option<ObjectId>) {
        self.selection = Selection::of(id);
        match subject {
            Subject::Setting(name) => self.flagged = Some(name),
            Subject::Missing(key) => {
                self.toolbox.tool = Kind::all()
                    .find(|kind| kind.key() == key)
                    .map_or(Tool::Select, Tool::Place)
            }
            Subject::Object(_) => {
                self.toolbox.tool = Tool::Select;
                let size = self.map_size();
                let grips = Vec::from_iter(self.selected().flat_map(|(_, it)| it.grips_on(size)));
                if let Some((first, last)) = grips.first().zip(grips.last()) {
                    self.view.look_at(first.position.midpoint(last.position));
                }
            }
        }
    }
}
