//! The questions that the editor asks. Enter gives the first answer, and Escape the last.

use std::path::PathBuf;

use bevy_egui::egui::{self, Button, Id, Key, Modal, ScrollArea, TextEdit, Ui};
use tugpond_shared::level::NamedLevel;

use super::files::CloseAction;
use super::recovery::LostWork;
use super::{Editor, theme};

const WIDTH: f32 = 440.0;
const LIST_HEIGHT: f32 = 300.0;

pub(super) enum Dialog {
    Unsaved(CloseAction),
    Open {
        files: Vec<PathBuf>,
        built_in: Vec<NamedLevel>,
        typed: String,
    },
    CannotOpen {
        path: PathBuf,
        cause: String,
    },
    SaveAs {
        typed: String,
        then: Option<CloseAction>,
    },
    Replace {
        path: PathBuf,
        then: Option<CloseAction>,
    },
    CannotSave {
        cause: String,
        then: Option<CloseAction>,
    },
    Recover(Box<LostWork>),
    StoreSolution {
        solution: String,
        seconds: f32,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    Yes,
    Other,
    Cancel,
}

struct Question {
    title: String,
    text: String,
    answers: &'static [(Answer, &'static str)],
}

impl Editor {
    pub(super) fn show_dialog(&mut self, context: &egui::Context) {
        let Some(mut dialog) = self.dialog.take() else {
            return;
        };
        let question = self.question(&dialog);
        let mut chosen = None;
        let shown = Modal::new(Id::new("dialog"))
            .frame(theme::dialog_frame(context))
            .show(context, |ui| {
                ui.set_width(WIDTH);
                ui.spacing_mut().item_spacing.y = 10.0;
                ui.heading(&question.title);
                ui.label(&question.text);
                match &mut dialog {
                    Dialog::Open {
                        files,
                        built_in,
                        typed,
                    } => {
                        chosen = list_levels(ui, files, built_in);
                        name_field(ui, typed);
                    }
                    Dialog::SaveAs { typed, .. } => name_field(ui, typed),
                    _ => {}
                }
                ask(ui, question.answers)
            });
        match (chosen, shown.inner) {
            (Some(action), _) => self.close(action),
            (None, Some(answer)) => self.handle_answer(dialog, answer),
            (None, None) => self.dialog = Some(dialog),
        }
    }

    fn question(&self, dialog: &Dialog) -> Question {
        use Answer::{Cancel, Other, Yes};
        let (title, text, answers): (_, _, &[_]) = match dialog {
            Dialog::Unsaved(_) => (
                "Save your changes?",
                format!(
                    "The latest changes to {} are not saved.",
                    self.document.title()
                ),
                &[
                    (Yes, "Save"),
                    (Other, "Discard them"),
                    (Cancel, "Keep editing"),
                ],
            ),
            Dialog::Open { .. } => (
                "Open a level",
                "Pick one, or type a name or a full path.".into(),
                &[(Yes, "Open"), (Cancel, "Cancel")],
            ),
            Dialog::CannotOpen { cause, .. } => (
                "That file cannot be opened",
                format!(
                    "{cause}\n\nIt is left as it is. Mend it in a text editor, then try again."
                ),
                &[(Yes, "Try again"), (Cancel, "Close")],
            ),
            Dialog::SaveAs { typed, .. } => (
                "Save as",
                format!(
                    "A name puts it in level select; a full path puts it anywhere.\n\n{}",
                    self.path_for(typed).display()
                ),
                &[(Yes, "Save"), (Cancel, "Cancel")],
            ),
            Dialog::Replace { path, .. } => (
                "Replace that file?",
                format!(
                    "{} holds another level, or has been changed outside the editor.",
                    path.display()
                ),
                &[
                    (Other, "Save under another name"),
                    (Yes, "Replace it"),
                    (Cancel, "Cancel"),
                ],
            ),
            Dialog::CannotSave { cause, .. } => (
                "Not saved",
                cause.clone(),
                &[(Other, "Save under another name"), (Cancel, "Close")],
            ),
            Dialog::Recover(lost) => (
                "Restore unsaved work?",
                format!(
                    "The editor stopped with unsaved changes to {} ({}).",
                    lost.document.title(),
                    lost.document.draft.settings().name
                ),
                &[
                    (Yes, "Restore it"),
                    (Other, "Discard it"),
                    (Cancel, "Ask next time"),
                ],
            ),
            Dialog::StoreSolution { seconds, .. } => (
                "Finished!",
                format!(
                    "That took {seconds:.1} seconds. Store the run in the level, as proof that it can be solved?{}",
                    self.document
                        .draft
                        .solution()
                        .map_or("", |_| " It replaces the one that is there.")
                ),
                &[(Yes, "Store it as the solution"), (Cancel, "No")],
            ),
        };
        Question {
            title: title.into(),
            text,
            answers,
        }
    }

    fn handle_answer(&mut self, dialog: Dialog, answer: Answer) {
        match (dialog, answer) {
            (Dialog::CannotOpen { .. }, Answer::Cancel) if !self.document.is_unsaved() => {
                self.offer_lost_work()
            }
            (_, Answer::Cancel) => {}
            (Dialog::Unsaved(action), Answer::Yes) => self.save(Some(action)),
            (Dialog::Unsaved(action), Answer::Other) => self.close_now(action),
            (dialog @ (Dialog::Open { .. } | Dialog::SaveAs { .. }), _) if dialog.lacks_name() => {
                self.dialog = Some(dialog)
            }
            (Dialog::Open { typed, .. }, _) => self.close(CloseAction::Open(self.path_for(&typed))),
            (Dialog::CannotOpen { path, .. }, _) => self.close(CloseAction::Open(path)),
            (Dialog::SaveAs { typed, then }, _) => self.save_to(self.path_for(&typed), false, then),
            (Dialog::Replace { path, then }, Answer::Yes) => self.save_to(path, true, then),
            (Dialog::Replace { then, .. } | Dialog::CannotSave { then, .. }, _) => {
                self.ask_for_name(then)
            }
            (Dialog::Recover(lost), Answer::Yes) => {
                let document = self.recovery.adopt(*lost);
                self.set_document(document);
            }
            (Dialog::Recover(lost), Answer::Other) => {
                lost.discard();
                self.offer_lost_work();
            }
            (Dialog::StoreSolution { solution, .. }, _) => {
                self.document.draft.set_solution(Some(solution))
            }
        }
    }
}

impl Dialog {
    fn lacks_name(&self) -> bool {
        matches!(self, Self::Open { typed, .. } | Self::SaveAs { typed, .. } if typed.trim().is_empty())
    }
}

fn ask(ui: &mut Ui, answers: &[(Answer, &str)]) -> Option<Answer> {
    let mut given = None;
    ui.horizontal(|ui| {
        for (index, (answer, label)) in answers.iter().enumerate() {
            if ui.add(Button::new(*label).selected(index == 0)).clicked() {
                given = Some(*answer);
            }
        }
    });
    let by_key = |key, answer: Option<&(Answer, &str)>| {
        Some(answer?.0).filter(|_| ui.input(|input| input.key_pressed(key)))
    };
    given
        .or_else(|| by_key(Key::Enter, answers.first()))
        .or_else(|| by_key(Key::Escape, answers.last()))
}

fn name_field(ui: &mut Ui, typed: &mut String) {
    let field = ui.add(TextEdit::singleline(typed).desired_width(f32::INFINITY));
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
}

fn list_levels(ui: &mut Ui, files: &[PathBuf], built_in: &[NamedLevel]) -> Option<CloseAction> {
    let mut chosen = None;
    ui.columns_const(|[own, shipped]| {
        let pick = |ui: &mut Ui, title: &str, names: Vec<String>| {
            ui.spacing_mut().item_spacing.y = 2.0;
            theme::heading(ui, title);
            let list = ScrollArea::vertical()
                .id_salt(title)
                .min_scrolled_height(LIST_HEIGHT)
                .max_height(LIST_HEIGHT);
            list.show(ui, |ui| {
                let clicks: Vec<bool> = names
                    .into_iter()
                    .map(|name| ui.selectable_label(false, name).clicked())
                    .collect();
                clicks.into_iter().position(|clicked| clicked)
            })
            .inner
        };
        let stems = files.iter().map(|path| {
            path.file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned()
        });
        if let Some(index) = pick(own, "Yours", stems.collect()) {
            chosen = Some(CloseAction::Open(files[index].clone()));
        }
        if let Some(index) = pick(
            shipped,
            "Start from a copy of",
            built_in.iter().map(|named| named.id.clone()).collect(),
        ) {
            chosen = Some(CloseAction::Copy(Box::new(built_in[index].level.clone())));
        }
    });
    chosen
}
