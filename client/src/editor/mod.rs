//! The level editor. [`Editor`] holds all of its state and knows nothing of the window, so tests
//! drive it with plain egui events. `window` and `playtest` connect it to the rest of the game.

mod arena;
mod canvas;
mod command;
mod diagnostics;
mod dialogs;
mod document;
mod files;
mod gesture;
mod icons;
mod input;
mod number;
mod overlay;
mod panels;
mod playtest;
mod preview;
mod recovery;
mod resize;
mod rules;
mod selection;
#[cfg(test)]
mod tests;
mod theme;
mod tool;
mod view;
mod window;

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::{self, Id, Ui};
use tugpond_shared::level::Level;

use self::command::Command;
use self::diagnostics::Diagnostics;
use self::dialogs::Dialog;
use self::document::Document;
use self::gesture::Gesture;
use self::icons::Icons;
use self::recovery::Recovery;
use self::selection::{Clipping, Selection};
use self::tool::{Tool, Toolbox};
use self::view::View;
use crate::base::bindings::KeyBindings;
use crate::base::folders::Folders;

const NOTICE_SECONDS: f64 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((window::plugin, input::plugin, playtest::plugin));
}

/// Exists from entering the editor until leaving it for the menu, so it outlives a playtest.
#[derive(Resource)]
struct Editor {
    document: Document,
    recovery: Recovery,
    levels_folder: PathBuf,
    toolbox: Toolbox,
    view: View,
    gesture: Option<Gesture>,
    selection: Selection,
    clipboard: Clipping,
    diagnostics: Diagnostics,
    /// The setting that a click on a problem has pointed out.
    flagged: Option<&'static str>,
    dialog: Option<Dialog>,
    /// The status line's message, and the time at which it was first shown.
    notice: Option<(String, Option<f64>)>,
    icons: Icons,
    /// For the names of the keys that go by position.
    bindings: KeyBindings,
    /// How many people take part in a playtest.
    players: usize,
    /// Whether the last playtest began at the level's own starts, and so may be its solution.
    is_run_from_start: bool,
    exit: Option<Exit>,
    /// The field that is being typed in.
    focus: Option<Id>,
    /// A command that waits for the typed value to be taken.
    deferred: Option<Command>,
    /// Seconds, by egui's clock.
    now: f64,
}

/// Where to go at the end of this frame.
#[derive(Clone, Debug, PartialEq)]
enum Exit {
    Playtest(Box<Level>),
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
            selection: Selection::default(),
            clipboard: Clipping::default(),
            diagnostics: Diagnostics::default(),
            flagged: None,
            dialog: None,
            notice: None,
            icons,
            bindings: KeyBindings::default(),
            players: 1,
            is_run_from_start: true,
            exit: None,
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
        // A value that was refused must be seen before the level is saved or played without it.
        if let Some(error) = number::take_error(ui.ctx()) {
            self.deferred = None;
            self.notify(error);
        }
        if let Some(command) = self.deferred.take() {
            self.execute(command);
        }
        self.show_canvas(ui);
        self.show_dialog(ui.ctx());
        (self.selection.objects).retain(|id| self.document.draft.object(*id).is_some());
        self.diagnostics.update(&self.document.draft, self.now);
        self.update_recovery_file();
    }

    /// An undo step lasts as long as a drag, or as the typing in one field.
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

    fn notify(&mut self, notice: impl ToString) {
        self.notice = Some((notice.to_string(), None));
    }

    fn set_tool(&mut self, tool: Tool) {
        self.toolbox.tool = tool;
        if tool != Tool::Area {
            self.selection.terrain = None;
        }
    }

    /// In tiles.
    fn map_size(&self) -> UVec2 {
        self.document.draft.grid().size()
    }
}
