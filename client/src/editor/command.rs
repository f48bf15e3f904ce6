//! Everything that a key or a button can ask for.

use bevy_egui::egui::{self, Key, KeyboardShortcut, Modifiers};
use tugpond_shared::draft::Flip;
use tugpond_shared::level::Layer;
use tugpond_shared::machine::Link;
use tugpond_shared::map::Terrain;
use tugpond_shared::units::{Direction, Tile};

use super::files::CloseAction;
use super::rules::Rules;
use super::selection::Selection;
use super::tool::{PaintMode, Tool};
use super::{Editor, Exit};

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
    PlayFromCursor,
    Rules(Rules),
    Undo,
    Redo,
    SelectAll,
    Copy,
    Cut,
    Paste,
    Duplicate,
    Delete,
    Turn(f32),
    Flip(Flip),
    Link(Link),
    NextLink,
    Cancel,
    Use(Tool),
    /// Chooses the river brush, or turns its current.
    River,
    PaintMode(PaintMode),
    Grow(i8),
    Erase,
    Zoom(f32),
    Fit,
    Grid,
}

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);

/// The first that matches is executed, and the first for a command is the one shown.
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
    (SHIFT, Key::F5, Command::PlayFromCursor),
    (PLAIN, Key::F5, Command::Play),
    (PLAIN, Key::Delete, Command::Delete),
    (PLAIN, Key::Backspace, Command::Delete),
    (PLAIN, Key::Q, Command::Turn(TURN_DEGREES)),
    (PLAIN, Key::E, Command::Turn(-TURN_DEGREES)),
    (SHIFT, Key::H, Command::Flip(Flip::Vertical)),
    (PLAIN, Key::H, Command::Flip(Flip::Horizontal)),
    (PLAIN, Key::L, Command::NextLink),
    (PLAIN, Key::Escape, Command::Cancel),
    (PLAIN, Key::V, Command::Use(Tool::Select)),
    (PLAIN, Key::M, Command::Use(Tool::Area)),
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
    (PLAIN, Key::B, Command::PaintMode(PaintMode::Brush)),
    (PLAIN, Key::R, Command::PaintMode(PaintMode::Rectangle)),
    (PLAIN, Key::F, Command::PaintMode(PaintMode::Fill)),
    (PLAIN, Key::OpenBracket, Command::Grow(-1)),
    (PLAIN, Key::CloseBracket, Command::Grow(1)),
    (PLAIN, Key::X, Command::Erase),
    (PLAIN, Key::Plus, Command::Zoom(ZOOM_STEP)),
    (PLAIN, Key::Equals, Command::Zoom(ZOOM_STEP)),
    (PLAIN, Key::Minus, Command::Zoom(1.0 / ZOOM_STEP)),
    (PLAIN, Key::Home, Command::Fit),
    (PLAIN, Key::G, Command::Grid),
];

/// Whether it does anything when it is pressed without Ctrl.
pub(super) fn is_plain_shortcut(key: Key) -> bool {
    (SHORTCUTS.iter()).any(|(modifiers, other, _)| *other == key && !modifiers.command)
}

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
    /// While a field is typed in, only the keys that save and play work, and they wait for its value.
    pub(super) fn handle_key(&mut self, key: Key, held: Modifiers, context: &egui::Context) {
        let shortcut = SHORTCUTS
            .iter()
            .find(|shortcut| shortcut.1 == key && held.matches_logically(shortcut.0));
        match (shortcut.filter(|_| self.dialog.is_none()), self.focus) {
            (Some((.., command)), None) => self.execute(*command),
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

    pub(super) fn execute(&mut self, command: Command) {
        if self.gesture.is_some() {
            if command == Command::Cancel {
                (self.gesture, self.selection.terrain) = (None, None);
                self.document.draft.cancel_step();
            }
            return;
        }
        self.document.draft.end_step();
        match command {
            Command::New => self.close(CloseAction::New),
            Command::Open => self.choose_level(),
            Command::Save => self.save(None),
            Command::SaveAs => self.ask_for_name(None),
            Command::Leave => self.close(CloseAction::Exit(Exit::Menu)),
            Command::Play => self.play(None),
            Command::PlayFromCursor => match self.view.cursor {
                Some(cursor) => self.play(Some(Tile::containing(cursor))),
                None => self.set_tool(Tool::PlayFrom),
            },
            Command::Rules(rules) => self.set_rules(rules),
            Command::Undo => {
                self.selection.terrain = None;
                self.document.draft.undo();
            }
            Command::Redo => {
                self.selection.terrain = None;
                self.document.draft.redo();
            }
            Command::SelectAll => self.select_all(),
            Command::Copy => self.copy(),
            Command::Cut => {
                self.copy();
                self.delete();
            }
            Command::Paste => self.paste(),
            Command::Duplicate => self.duplicate(),
            Command::Delete => self.delete(),
            Command::Turn(degrees) => self.change_selected(|object| object.turned(degrees)),
            Command::Flip(flip) => self.flip(flip),
            Command::Link(link) => self.set_link(link),
            Command::NextLink => {
                if let Some(link) = self.current_link() {
                    self.set_link(next_link(link));
                }
            }
            Command::Cancel
                if self.toolbox.tool == Tool::Select || self.selection.terrain.is_some() =>
            {
                self.selection = Selection::default()
            }
            Command::Cancel => self.set_tool(Tool::Select),
            Command::Use(tool) => self.set_tool(tool),
            Command::River => self.set_tool(Tool::Terrain(next_river(self.toolbox.tool))),
            Command::PaintMode(paint_mode) => self.toolbox.paint_mode = paint_mode,
            Command::Grow(steps) => self.toolbox.grow(steps),
            Command::Erase => self.toolbox.soft.erases ^= true,
            Command::Zoom(factor) => self.view.zoom(factor, self.view.canvas.center()),
            Command::Fit => self.view.wants_fit = true,
            Command::Grid => self.toolbox.shows_grid ^= true,
        }
        self.document.draft.end_step();
    }
}

fn next_link(link: Link) -> Link {
    let mut from_here = Link::ALL.into_iter().skip_while(|other| *other != link);
    from_here.nth(1).unwrap_or_default()
}

fn next_river(tool: Tool) -> Terrain {
    Terrain::River(match tool {
        Tool::Terrain(Terrain::River(Direction::Right)) => Direction::Left,
        Tool::Terrain(Terrain::River(Direction::Left)) => Direction::Up,
        Tool::Terrain(Terrain::River(Direction::Up)) => Direction::Down,
        _ => Direction::Right,
    })
}
