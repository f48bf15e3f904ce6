//! Opening, saving and leaving, so that no work is lost without a question.

use std::path::{Path, PathBuf};

use tugpond_shared::level::{self, Comments, Level, LoadError};

use super::diagnostics::{Diagnostics, SolutionCheck};
use super::dialogs::Dialog;
use super::document::{Document, SaveError};
use super::selection::Selection;
use super::tool::Tool;
use super::{Editor, Exit};

/// The least time between two recovery copies.
const RECOVERY_SECONDS: f64 = 2.0;
const MAX_ERRORS_SHOWN: usize = 6;

/// What follows once the open level has been closed.
pub(super) enum CloseAction {
    New,
    Open(PathBuf),
    /// Starts from a level that comes with the game.
    Copy(Box<Level>),
    Exit(Exit),
}

impl Editor {
    /// A file that cannot be read leaves the present level as it is.
    pub(super) fn open(&mut self, path: &Path) {
        match Document::open(path) {
            Ok(document) => self.set_document(document),
            Err(error) => {
                self.dialog = Some(Dialog::CannotOpen {
                    path: path.into(),
                    cause: list_errors(&error),
                })
            }
        }
    }

    pub(super) fn set_document(&mut self, document: Document) {
        self.document = document;
        self.selection = Selection::default();
        self.diagnostics = Diagnostics::default();
        self.set_tool(Tool::Select);
        self.view.wants_fit = true;
    }

    pub(super) fn offer_lost_work(&mut self) {
        if self.dialog.is_none() {
            self.dialog = self
                .recovery
                .find_lost(self.document.path.as_deref())
                .map(|lost| Dialog::Recover(Box::new(lost)));
        }
    }

    pub(super) fn choose_level(&mut self) {
        let mut built_in = level::campaign();
        built_in.push(level::arcade());
        built_in.extend(level::together());
        built_in.extend(level::arenas());
        self.dialog = Some(Dialog::Open {
            files: level::files_in(&self.levels_folder),
            built_in,
            typed: String::new(),
        });
    }

    /// Asks first if there is unsaved work.
    pub(super) fn close(&mut self, action: CloseAction) {
        self.gesture = None;
        if self.document.is_unsaved() {
            self.dialog = Some(Dialog::Unsaved(action));
        } else {
            self.close_now(action);
        }
    }

    pub(super) fn close_now(&mut self, action: CloseAction) {
        self.recovery.clear();
        match action {
            CloseAction::New => self.set_document(Document::fresh(None)),
            CloseAction::Open(path) => self.open(&path),
            CloseAction::Copy(level) => {
                self.set_document(Document::of(*level, Comments::default()))
            }
            CloseAction::Exit(exit) => self.exit = Some(exit),
        }
    }

    pub(super) fn save(&mut self, then: Option<CloseAction>) {
        match self.document.path.clone() {
            Some(path) => self.save_to(path, false, then),
            None => self.ask_for_name(then),
        }
    }

    pub(super) fn ask_for_name(&mut self, then: Option<CloseAction>) {
        let name = self.document.draft.settings().name.to_lowercase();
        let words: Vec<&str> = name
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        self.dialog = Some(Dialog::SaveAs {
            typed: words.join("-"),
            then,
        });
    }

    /// A bare name means a file among the player's own levels.
    pub(super) fn path_for(&self, typed: &str) -> PathBuf {
        let mut path = self.levels_folder.join(typed.trim());
        if !path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
        {
            path.add_extension("toml");
        }
        path
    }

    pub(super) fn save_to(&mut self, path: PathBuf, may_replace: bool, then: Option<CloseAction>) {
        match self.document.save_to(&path, may_replace) {
            Ok(()) => {
                let is_listed = path.parent() == Some(&self.levels_folder);
                let is_broken = matches!(self.diagnostics.solution, SolutionCheck::Broken(_));
                let remark = match (self.document.draft.problems().is_empty(), is_listed) {
                    (false, _) => "It cannot be played until its problems are mended.",
                    _ if is_broken => "Its solution is broken.",
                    (true, true) => "It is in level select.",
                    (true, false) => "Save as, with a bare name, puts it in level select.",
                };
                self.notify(format!("Saved {}. {remark}", path.display()));
                if let Some(action) = then {
                    self.close_now(action);
                }
            }
            Err(SaveError::WouldReplace) => self.dialog = Some(Dialog::Replace { path, then }),
            Err(error) => {
                self.dialog = Some(Dialog::CannotSave {
                    cause: error.to_string(),
                    then,
                })
            }
        }
    }

    pub(super) fn update_recovery_file(&mut self) {
        let interval = match self.exit {
            None if self.gesture.is_none() => RECOVERY_SECONDS,
            // A playtest stops the editor's frames, so its copy cannot wait.
            Some(Exit::Playtest(_)) => 0.0,
            _ => return,
        };
        if let Err(error) = self.recovery.update(&self.document, self.now, interval) {
            self.notify(format!(
                "No recovery copy could be kept, so save often: {error}"
            ));
        }
    }
}

/// Loading stops at a file's first mistake. This finds the others too.
fn list_errors(error: &LoadError) -> String {
    let LoadError::Broken { path, .. } = error else {
        return error.to_string();
    };
    let errors = level::read_text(path).map(|text| level::review(&text).errors);
    let errors = errors.unwrap_or_default();
    let name = Path::new(path.file_name().unwrap_or_default());
    let shown = errors.iter().take(MAX_ERRORS_SHOWN);
    let mut lines = Vec::from_iter(shown.map(|error| error.clone().in_file(name).to_string()));
    match errors.len() - lines.len() {
        0 if lines.is_empty() => lines.push(error.to_string()),
        0 => {}
        more => lines.push(format!("…and {more} more.")),
    }
    lines.join("\n")
}
