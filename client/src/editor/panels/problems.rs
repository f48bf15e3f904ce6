//! The live list of what keeps the level from being played.

use std::collections::BTreeSet;

use bevy_egui::egui::{Button, RichText, ScrollArea, Ui};
use tugpond_shared::level::draft::{Draft, ObjectId, Revision};
use tugpond_shared::level::{Kind, Problem, Subject};

use crate::editor::tool::Tool;
use crate::editor::{Editor, theme};

const HEIGHT: f32 = 124.0;
const EMPTY_HEIGHT: f32 = 28.0;
/// Checking looks at every object, so it is not done for each frame of a drag.
const REFRESH_SECONDS: f64 = 0.2;
const MOST_LISTED: usize = 50;

#[derive(Default)]
pub(in crate::editor) struct ProblemList {
    entries: Vec<(Problem, Option<ObjectId>)>,
    objects: BTreeSet<ObjectId>,
    /// What was last checked, and when.
    checked: Option<(Revision, f64)>,
}

impl ProblemList {
    pub(in crate::editor) fn refresh(&mut self, draft: &Draft, now: f64) {
        if self.checked.is_some_and(|(revision, then)| {
            revision == draft.revision() || now - then < REFRESH_SECONDS
        }) {
            return;
        }
        let ids: Vec<ObjectId> = draft.objects().map(|(id, _)| id).collect();
        let with_id = |problem: Problem| match problem.subject {
            Subject::Object(index) => (problem, Some(ids[index])),
            _ => (problem, None),
        };
        self.entries = draft.problems().into_iter().map(with_id).collect();
        self.objects = self.entries.iter().filter_map(|(_, id)| *id).collect();
        self.checked = Some((draft.revision(), now));
    }

    pub(super) fn height(&self) -> f32 {
        if self.entries.is_empty() {
            EMPTY_HEIGHT
        } else {
            HEIGHT
        }
    }

    pub(in crate::editor) fn concerns(&self, id: ObjectId) -> bool {
        self.objects.contains(&id)
    }
}

impl Editor {
    pub(super) fn show_problems(&mut self, ui: &mut Ui) {
        if self.problems.entries.is_empty() {
            ui.add_space(4.0);
            ui.colored_label(theme::LIME, "✔ Ready to play");
            return;
        }
        theme::heading(ui, &format!("Problems: {}", self.problems.entries.len()));
        let mut clicked = None;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (problem, id) in self.problems.entries.iter().take(MOST_LISTED) {
                let text = RichText::new(&problem.cause).color(theme::RED);
                if ui
                    .add(Button::new(text).wrap().frame_when_inactive(false))
                    .clicked()
                {
                    clicked = Some((problem.subject, *id));
                }
            }
        });
        if let Some((subject, id)) = clicked {
            self.go_to(subject, id);
        }
    }

    fn go_to(&mut self, subject: Subject, id: Option<ObjectId>) {
        self.selection = id.into_iter().collect();
        match subject {
            Subject::Setting(name) => self.flagged = Some(name),
            Subject::Missing(key) => {
                self.toolbox.tool = Kind::all()
                    .find(|kind| kind.key() == key)
                    .map_or(Tool::Select, Tool::Place)
            }
            Subject::Object(_) => {
                self.toolbox.tool = Tool::Select;
                let grips = self
                    .selected()
                    .next()
                    .map(|(_, object)| object.grips(self.width()))
                    .unwrap_or_default();
                if let Some((first, last)) = grips.first().zip(grips.last()) {
                    self.view.look_at(first.position.midpoint(last.position));
                }
            }
        }
    }
}
