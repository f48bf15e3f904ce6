//! Everything that a key or a button can ask for.

use bevy::math::{Rect, Vec2};
use bevy_egui::egui::{self, Key, KeyboardShortcut, Modifiers};
use tugpond_shared::level::{Layer, Object};
use tugpond_shared::map::Terrain;
use tugpond_shared::units::Direction;

use super::departure::Departure;
use super::gesture::shift_for;
use super::tool::{Spread, Tool};
use super::{Editor, Wish};

const TURN_DEGREES: f32 = 15.0;
const ZOOM_STEP: f32 = 1.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    New,
    Open,
    Save,
    SaveAs,
    Leave,
    Play,
    Undo,
    Redo,
    SelectAll,
    Copy,
    Cut,
    Paste,
    Duplicate,
    Delete,
    Turn(f32),
    Cancel,
    Use(Tool),
    /// Takes up the river brush, or turns its current.
    River,
    Spread(Spread),
    Grow(i8),
    Erase,
    Zoom(f32),
    Fit,
    Grid,
}

const PLAIN: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);

/// The first that matches is obeyed, and the first for a command is the one shown.
const SHORTCUTS: &[(Modifiers, Key, Command)] = &[
    (CTRL, Key::Y, Command::Redo),
    (CTRL_SHIFT, Key::Z, Command::Redo),
    (CTRL, Key::Z, Command::Undo),
    (CTRL_SHIFT, Key::S, Command::SaveAs),
    (CTRL, Key::S, Command::Save),
    (CTRL, Key::N, Command::New),
    (CTRL, Key::O, Command::Open),
    (CTRL, Key::W, Command::Leave),
    (CTRL, Key::A, Command::SelectAll),
    (CTRL, Key::C, Command::Copy),
    (CTRL, Key::X, Command::Cut),
    (CTRL, Key::V, Command::Paste),
    (CTRL, Key::D, Command::Duplicate),
    (PLAIN, Key::F5, Command::Play),
    (PLAIN, Key::Delete, Command::Delete),
    (PLAIN, Key::Backspace, Command::Delete),
    (PLAIN, Key::Q, Command::Turn(TURN_DEGREES)),
    (PLAIN, Key::E, Command::Turn(-TURN_DEGREES)),
    (PLAIN, Key::Escape, Command::Cancel),
    (PLAIN, Key::V, Command::Use(Tool::Select)),
    (
        PLAIN,
        Key::Num1,
        Command::Use(Tool::Terrain(Terrain::Grass)),
    ),
    (PLAIN, Key::Num2, Command::Use(Tool::Terrain(Terrain::Road))),
    (
        PLAIN,
        Key::Num3,
        Command::Use(Tool::Terrain(Terrain::Water)),
    ),
    (PLAIN, Key::Num4, Command::River),
    (PLAIN, Key::Num5, Command::Use(Tool::Terrain(Terrain::Wall))),
    (PLAIN, Key::Num6, Command::Use(Tool::Layer(Layer::Grass))),
    (PLAIN, Key::Num7, Command::Use(Tool::Layer(Layer::Reeds))),
    (PLAIN, Key::Num8, Command::Use(Tool::Layer(Layer::Duckweed))),
    (PLAIN, Key::Num9, Command::Use(Tool::Layer(Layer::Depth))),
    (PLAIN, Key::B, Command::Spread(Spread::Brush)),
    (PLAIN, Key::R, Command::Spread(Spread::Rectangle)),
    (PLAIN, Key::F, Command::Spread(Spread::Fill)),
    (PLAIN, Key::OpenBracket, Command::Grow(-1)),
    (PLAIN, Key::CloseBracket, Command::Grow(1)),
    (PLAIN, Key::X, Command::Erase),
    (PLAIN, Key::Plus, Command::Zoom(ZOOM_STEP)),
    (PLAIN, Key::Equals, Command::Zoom(ZOOM_STEP)),
    (PLAIN, Key::Minus, Command::Zoom(1.0 / ZOOM_STEP)),
    (PLAIN, Key::Home, Command::Fit),
    (PLAIN, Key::G, Command::Grid),
];

impl Command {
    /// Its keys as this platform writes them, or nothing.
    pub(super) fn keys(self, context: &egui::Context) -> String {
        let shortcut = SHORTCUTS.iter().find(|(.., command)| *command == self);
        shortcut
            .map(|(modifiers, key, _)| {
                context.format_shortcut(&KeyboardShortcut::new(*modifiers, *key))
            })
            .unwrap_or_default()
    }
}

impl Editor {
    /// While a field is typed in, only saving and playing are heard, and they wait for its value.
    pub(super) fn obey_key(&mut self, key: Key, held: Modifiers, context: &egui::Context) {
        let shortcut = SHORTCUTS
            .iter()
            .find(|shortcut| shortcut.1 == key && held.matches_logically(shortcut.0));
        match (shortcut.filter(|_| self.dialog.is_none()), self.focus) {
            (Some((.., command)), None) => self.obey(*command),
            (
                Some((.., command @ (Command::Save | Command::SaveAs | Command::Play))),
                Some(field),
            ) => {
                context.memory_mut(|memory| memory.surrender_focus(field));
                self.deferred = Some(*command);
            }
            _ => {}
        }
    }

    pub(super) fn obey(&mut self, command: Command) {
        if self.gesture.is_some() {
            if command == Command::Cancel {
                self.gesture = None;
                self.document.draft.cancel_step();
            }
            return;
        }
        self.document.draft.end_step();
        match command {
            Command::New => self.depart(Departure::New),
            Command::Open => self.choose_level(),
            Command::Save => self.save(None),
            Command::SaveAs => self.ask_for_name(None),
            Command::Leave => self.depart(Departure::Out(Wish::Menu)),
            Command::Play => self.play(),
            Command::Undo => self.document.draft.undo(),
            Command::Redo => self.document.draft.redo(),
            Command::SelectAll => {
                self.selection = self.document.draft.objects().map(|(id, _)| id).collect()
            }
            Command::Copy => self.copy(),
            Command::Cut => {
                self.copy();
                self.delete();
            }
            Command::Paste => self.paste(),
            Command::Duplicate => self.duplicate(),
            Command::Delete => self.delete(),
            Command::Turn(degrees) => self.turn(degrees),
            Command::Cancel if self.toolbox.tool == Tool::Select => self.selection.clear(),
            Command::Cancel => self.toolbox.tool = Tool::Select,
            Command::Use(tool) => self.toolbox.tool = tool,
            Command::River => self.toolbox.tool = Tool::Terrain(next_river(self.toolbox.tool)),
            Command::Spread(spread) => self.toolbox.spread = spread,
            Command::Grow(steps) => self.toolbox.grow(steps),
            Command::Erase => self.toolbox.soft.erases ^= true,
            Command::Zoom(factor) => self.view.zoom(factor, self.view.canvas.center()),
            Command::Fit => self.view.wants_fit = true,
            Command::Grid => self.toolbox.shows_grid ^= true,
        }
        self.document.draft.end_step();
    }

    fn play(&mut self) {
        match self.document.draft.problems().first() {
            Some(problem) => self.say(format!("It cannot be played yet: {}.", problem.cause)),
            None => self.wish = Some(Wish::Trial),
        }
    }

    fn copies(&self) -> Vec<Object> {
        self.selected().map(|(_, object)| object.clone()).collect()
    }

    fn copy(&mut self) {
        if !self.selection.is_empty() {
            self.clipboard = self.copies();
            self.say(format!(
                "Copied {}. Paste puts it under the cursor.",
                self.clipboard.len()
            ));
        }
    }

    fn paste(&mut self) {
        let grips = self
            .clipboard
            .iter()
            .flat_map(|object| object.grips(self.width()));
        let extent = grips.fold(Rect::EMPTY, |extent, grip| {
            extent.union_point(grip.position)
        });
        let target = self.view.cursor.unwrap_or(self.view.area().center());
        let tiles = shift_for(&self.clipboard, target - extent.center(), false);
        self.insert(&self.clipboard.clone(), tiles);
    }

    fn duplicate(&mut self) {
        let copies = self.copies();
        let has_rows = copies.iter().any(|object| object.row().is_some());
        self.insert(&copies, if has_rows { Vec2::Y } else { Vec2::X });
    }

    /// All of them, or none.
    fn insert(&mut self, objects: &[Object], tiles: Vec2) {
        let draft = &mut self.document.draft;
        match objects
            .iter()
            .map(|object| draft.add(object.shifted(tiles)))
            .collect()
        {
            Ok(ids) => (self.selection, self.toolbox.tool) = (ids, Tool::Select),
            Err(full) => {
                draft.cancel_step();
                self.say(full);
            }
        }
    }

    fn delete(&mut self) {
        while let Some(id) = self.selection.pop_first() {
            self.document.draft.remove(id);
        }
    }

    fn turn(&mut self, degrees: f32) {
        let turned: Vec<_> = self
            .selected()
            .map(|(id, object)| (id, object.turned(degrees)))
            .collect();
        for (id, object) in turned {
            self.document.draft.replace(id, object);
        }
    }
}

fn next_river(tool: Tool) -> Terrain {
    Terrain::River(match tool {
        Tool::Terrain(Terrain::River(Direction::Right)) => Direction::Left,
        Tool::Terrain(Terrain::River(Direction::Left)) => Direction::Up,
        Tool::Terrain(Terrain::River(Direction::Up)) => Direction::Down,
        _ => Direction::Right,
    })
}
