//! The level editor. [`Editor`] holds all of its state and knows nothing of the window, so tests
//! drive it with plain egui events. `stage` and `trial` connect it to the rest of the game.

mod canvas;
mod command;
mod departure;
mod dialogs;
mod document;
mod files;
mod gesture;
mod input;
mod overlay;
mod panels;
mod recovery;
mod stage;
#[cfg(test)]
mod tests;
mod theme;
mod tool;
mod trial;
mod view;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::{self, Id, Ui};
use tugpond_shared::level::Object;
use tugpond_shared::level::draft::ObjectId;

use self::command::Command;
use self::dialogs::Dialog;
use self::document::Document;
use self::gesture::Gesture;
use self::panels::{Icons, ProblemList};
use self::recovery::Recovery;
use self::tool::Toolbox;
use self::view::View;
use crate::base::folders::Folders;

const NOTICE_SECONDS: f64 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((stage::plugin, input::plugin, trial::plugin));
}

/// Exists from entering the editor until leaving it for the menu, so it outlives a trial.
#[derive(Resource)]
struct Editor {
    document: Document,
    recovery: Recovery,
    levels_folder: PathBuf,
    toolbox: Toolbox,
    view: View,
    gesture: Option<Gesture>,
    selection: BTreeSet<ObjectId>,
    clipboard: Vec<Object>,
    problems: ProblemList,
    /// The setting that a click on a problem has pointed out.
    flagged: Option<&'static str>,
    dialog: Option<Dialog>,
    /// With the time at which it was first shown.
    notice: Option<(String, Option<f64>)>,
    icons: Icons,
    /// How many play a trial.
    players: usize,
    wish: Option<Wish>,
    /// The field that is being typed in.
    focus: Option<Id>,
    deferred: Option<Command>,
    /// Seconds, by egui's clock.
    now: f64,
}

/// What the editor asks of the rest of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Wish {
    Trial,
    Menu,
    Quit,
}

impl Editor {
    fn new(file: &Path, folders: &Folders, icons: Icons) -> Editor {
        let mut editor = Editor {
            document: Document::fresh(None),
            recovery: Recovery::new(folders.data().join("recovery")),
            levels_folder: folders.levels(),
            toolbox: Toolbox::default(),
            view: View::default(),
            gesture: None,
            selection: BTreeSet::new(),
            clipboard: Vec::new(),
            problems: ProblemList::default(),
            flagged: None,
            dialog: None,
            notice: None,
            icons,
            players: 1,
            wish: None,
            focus: None,
            deferred: None,
            now: 0.0,
        };
        editor.open(file);
        editor.offer_lost_work();
        editor
    }

    /// One frame.
    fn show(&mut self, ui: &mut Ui) {
        self.now = ui.input(|input| input.time);
        self.notice
            .take_if(|(_, since)| self.now - *since.get_or_insert(self.now) > NOTICE_SECONDS);
        self.end_step_if_settled(ui.ctx());
        self.show_panels(ui);
        if let Some(command) = self.deferred.take() {
            self.obey(command);
        }
        self.show_canvas(ui);
        self.show_dialog(ui.ctx());
        self.selection
            .retain(|id| self.document.draft.object(*id).is_some());
        self.problems.refresh(&self.document.draft, self.now);
        self.keep_work_safe();
    }

    /// A step lasts as long as a drag, or as the typing in one field.
    fn end_step_if_settled(&mut self, context: &egui::Context) {
        let focus = context
            .memory(|memory| memory.focused())
            .filter(|_| context.text_edit_focused());
        let is_held = context.input(|input| input.pointer.primary_down());
        let is_settled = focus != self.focus || (focus.is_none() && !is_held);
        if is_settled && self.gesture.is_none() {
            self.document.draft.end_step();
        }
        // Escape ends the typing before the frame begins, but it is still the field's key.
        let is_escaped = context.input(|input| input.key_pressed(egui::Key::Escape));
        self.focus = focus.or(self.focus.filter(|_| is_escaped));
    }

    fn say(&mut self, notice: impl ToString) {
        self.notice = Some((notice.to_string(), None));
    }

    fn selected(&self) -> impl Iterator<Item = (ObjectId, &Object)> {
        self.selection
            .iter()
            .filter_map(|id| Some((*id, self.document.draft.object(*id)?)))
    }

    /// Columns in the level.
    fn width(&self) -> u32 {
        self.document.draft.grid().size().x
    }
}
