//! The editor as a person uses it: by mouse and keys, with no window.

mod editing;
mod files;
mod party;
mod playtests;
mod terrain;
mod together;

use std::fs;

use bevy_egui::egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Shape};
use tugpond_shared::level::{self, Level, Object, Place};
use tugpond_shared::map::Terrain;
use tugpond_shared::units::Tile;

use super::*;

struct Harness {
    editor: Editor,
    context: egui::Context,
    /// What the last frame wrote, and where.
    texts: Vec<(String, Pos2)>,
}

impl Harness {
    fn open(home: &Path) -> Harness {
        let editor = Editor::new(&file_in(home), &Folders::all_in(home), Icons::default());
        let mut harness = Harness {
            editor,
            context: egui::Context::default(),
            texts: Vec::new(),
        };
        theme::apply(&harness.context);
        harness.wait(0.1);
        harness
    }

    /// On a file that holds `text`.
    fn open_text(home: &Path, text: &str) -> Harness {
        fs::write(file_in(home), text).unwrap();
        Harness::open(home)
    }

    fn frame(&mut self, events: Vec<Event>) {
        let screen_rect = Some(egui::Rect::from_min_size(
            Pos2::ZERO,
            egui::vec2(1280.0, 720.0),
        ));
        let output = self.context.run_ui(
            RawInput {
                screen_rect,
                events,
                ..default()
            },
            |ui| self.editor.show(ui),
        );
        let texts = output
            .shapes
            .into_iter()
            .filter_map(|clipped| match clipped.shape {
                Shape::Text(text) => Some((
                    text.galley.text().to_owned(),
                    text.visual_bounding_rect().center(),
                )),
                _ => None,
            });
        self.texts = texts.collect();
    }

    fn wait(&mut self, seconds: f32) {
        (0..(seconds * 60.0) as u32).for_each(|_| self.frame(Vec::new()));
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.frame(
            [true, false]
                .map(|pressed| Event::Key {
                    key,
                    physical_key: None,
                    pressed,
                    repeat: false,
                    modifiers,
                })
                .into(),
        );
        self.wait(0.1);
    }

    fn drag_through(&mut self, points: &[Pos2]) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.frame(vec![Event::PointerMoved(points[0])]);
        self.frame(vec![button(points[0], true)]);
        points
            .iter()
            .for_each(|point| self.frame(vec![Event::PointerMoved(*point)]));
        self.frame(vec![button(points[points.len() - 1], false)]);
        self.wait(0.3);
    }

    fn drag(&mut self, places: &[(f32, f32)]) {
        self.drag_through(&Vec::from_iter(
            places
                .iter()
                .map(|(x, y)| self.editor.view.to_screen(Place(*x, *y).position())),
        ));
    }

    fn click(&mut self, text: &str) {
        let found = self
            .texts
            .iter()
            .rfind(|(shown, _)| shown.starts_with(text));
        self.drag_through(&[found
            .unwrap_or_else(|| panic!("no {text:?} in {:?}", self.texts))
            .1]);
    }

    fn hover(&mut self, x: f32, y: f32) {
        let point = self.editor.view.to_screen(Place(x, y).position());
        self.frame(vec![Event::PointerMoved(point)]);
    }

    /// Clicks the field to the right of `label`, types and presses Enter.
    fn type_into(&mut self, label: &str, text: &str) {
        let field = self.field_of(label);
        self.drag_through(&[field]);
        self.frame(vec![Event::Text(text.into())]);
        self.press(Modifiers::NONE, Key::Enter);
    }

    fn field_of(&self, label: &str) -> Pos2 {
        let label = self.texts.iter().find(|(shown, _)| shown == label).unwrap();
        Pos2::new(self.editor.view.canvas.right() + 125.0, label.1.y)
    }

    fn finish_solution_check(&mut self) {
        self.wait(0.3);
        while self.editor.diagnostics.solution.is_pending() {
            self.frame(Vec::new());
        }
        self.wait(0.1);
    }

    /// The map's rows, as in a file.
    fn map(&self) -> Vec<String> {
        let text = self.editor.document.draft.to_toml();
        let rows = text.split("'''").nth(1).unwrap().split_whitespace();
        rows.map(str::to_owned).collect()
    }

    fn shows(&self, text: &str) -> bool {
        self.texts.iter().any(|(shown, _)| shown.contains(text))
    }

    fn level(&self) -> Level {
        self.editor.document.draft.level()
    }

    fn paint_road(&mut self) {
        self.press(Modifiers::NONE, Key::Num2);
        self.drag(&[(0.0, 1.0), (9.0, 1.0), (18.0, 1.0)]);
    }
}

fn file_in(home: &Path) -> PathBuf {
    home.join("pond.toml")
}
