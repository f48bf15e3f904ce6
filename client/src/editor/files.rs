//! Opening, saving and leaving, so that no work is lost without a question.

use std::path::{Path, PathBuf};

use tugpond_shared::level::{self, Comments};

use super::departure::Departure;
use super::dialogs::Dialog;
use super::document::{Document, SaveError};
use super::{Editor, Wish};

/// The least time between two recovery copies.
const RECOVERY_SECONDS: f64 = 2.0;

impl Editor {
    /// A file that cannot be read leaves the present level as it is.
    pub(super) fn open(&mut self, path: &Path) {
        match Document::open(path) {
            Ok(document) => self.take_up(document),
            Err(error) => {
                self.dialog = Some(Dialog::CannotOpen {
                    path: path.into(),
                    cause: error.to_string(),
                })
            }
        }
    }

    pub(super) fn take_up(&mut self, document: Document) {
        self.document = document;
        self.selection.clear();
        self.problems = Default::default();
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
        self.dialog = Some(Dialog::Open {
            files: level::files_in(&self.levels_folder),
            built_in,
            typed: String::new(),
        });
    }

    pub(super) fn depart(&mut self, departure: Departure) {
        self.gesture = None;
        if self.document.is_unsaved() {
            self.dialog = Some(Dialog::Unsaved(departure));
        } else {
            self.depart_anyway(departure);
        }
    }

    pub(super) fn depart_anyway(&mut self, departure: Departure) {
        self.recovery.forget();
        match departure {
            Departure::New => self.take_up(Document::fresh(None)),
            Departure::Open(path) => self.open(&path),
            Departure::Copy(level) => self.take_up(Document::of(*level, Comments::default())),
            Departure::Out(wish) => self.wish = Some(wish),
        }
    }

    pub(super) fn save(&mut self, then: Option<Departure>) {
        match self.document.path.clone() {
            Some(path) => self.save_to(path, false, then),
            None => self.ask_for_name(then),
        }
    }

    pub(super) fn ask_for_name(&mut self, then: Option<Departure>) {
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

    pub(super) fn save_to(&mut self, path: PathBuf, may_replace: bool, then: Option<Departure>) {
        match self.document.save_to(&path, may_replace) {
            Ok(()) => {
                let is_listed = path.parent() == Some(&self.levels_folder);
                let remark = match (self.document.draft.problems().is_empty(), is_listed) {
                    (false, _) => "It cannot be played until its problems are mended.",
                    (true, true) => "It is in level select.",
                    (true, false) => "Save as, with a bare name, puts it in level select.",
                };
                self.say(format!("Saved {}. {remark}", path.display()));
                if let Some(departure) = then {
                    self.depart_anyway(departure);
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

    pub(super) fn keep_work_safe(&mut self) {
        let patience = match self.wish {
            None if self.gesture.is_none() => RECOVERY_SECONDS,
            // A trial stops the editor's frames, so its copy cannot wait.
            Some(Wish::Trial) => 0.0,
            _ => return,
        };
        if let Err(error) = self.recovery.follow(&self.document, self.now, patience) {
            self.say(format!(
                "No recovery copy could be kept, so save often: {error}"
            ));
        }
    }
}
