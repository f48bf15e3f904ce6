//! The editor as a person uses it: by mouse and keys, with no window.

use std::fs;

use bevy_egui::egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Shape};
use tugpond_shared::level::{self, Level, Place};
use tugpond_shared::map::Terrain;
use tugpond_shared::units::Tile;

use super::*;

struct Desk {
    editor: Editor,
    context: egui::Context,
    /// What the last frame wrote, and where.
    texts: Vec<(String, Pos2)>,
}

impl Desk {
    fn open(home: &Path) -> Desk {
        let editor = Editor::new(&file_in(home), &Folders::all_in(home), Icons::default());
        let mut desk = Desk {
            editor,
            context: egui::Context::default(),
            texts: Vec::new(),
        };
        theme::apply(&desk.context);
        desk.wait(0.1);
        desk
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

#[test]
fn a_level_is_built_from_its_problems_then_played_and_saved() {
    let home = tempfile::tempdir().unwrap();
    let mut desk = Desk::open(home.path());
    desk.press(Modifiers::NONE, Key::F5);
    assert!(desk.editor.wish.is_none() && desk.shows("cannot be played yet"));
    desk.click("there is no start");
    desk.drag(&[(1.0, 0.0)]);
    desk.click("there is no goal");
    desk.drag(&[(1.0, 12.0)]);
    desk.press(Modifiers::COMMAND, Key::S);
    desk.press(Modifiers::NONE, Key::F5);
    assert_eq!(desk.editor.wish, Some(Wish::Trial));
    let saved = level::load(file_in(home.path()), None).unwrap().level;
    assert_eq!(
        saved.objects,
        [
            Object::Start {
                at: Tile::new(1, 0)
            },
            Object::Bay {
                at: Tile::new(1, 12)
            }
        ]
    );
}

#[test]
fn a_stroke_a_drag_and_a_typed_value_are_each_one_step() {
    let home = tempfile::tempdir().unwrap();
    let mut desk = Desk::open(home.path());
    let mut states = vec![desk.level()];
    desk.paint_road();
    assert!(
        (0..19).all(|x| desk.level().grid.get(Tile::new(x, 1)).unwrap().terrain == Terrain::Road)
    );
    states.push(desk.level());
    desk.click("Rope");
    desk.drag(&[(4.0, 4.0), (6.0, 5.0), (8.0, 6.0)]);
    states.push(desk.level());
    desk.press(Modifiers::NONE, Key::V);
    desk.editor.view.zoom(1.7, Pos2::new(500.0, 400.0));
    desk.drag(&[(8.0, 6.0), (8.0, 7.0), (7.5, 7.0)]);
    states.push(desk.level());
    desk.click("Untitled pond");
    for letter in ["1", "v"] {
        desk.frame(vec![Event::Text(letter.into())]);
    }
    desk.press(Modifiers::NONE, Key::Enter);
    assert_eq!(
        desk.level().objects,
        [Object::Rope {
            from: Place(4.0, 4.0),
            to: Place(7.5, 7.0),
            slack: 0.0
        }]
    );
    assert!(desk.level().settings.name.contains("1v"));
    while let Some(state) = states.pop() {
        desk.press(Modifiers::COMMAND, Key::Z);
        assert_eq!(desk.level(), state);
    }
    assert!(!desk.editor.document.is_unsaved());
}

#[test]
fn a_value_that_is_being_typed_survives_a_click_on_the_map_and_a_save() {
    let home = tempfile::tempdir().unwrap();
    let mut desk = Desk::open(home.path());
    desk.click("Log");
    desk.drag(&[(9.0, 6.0)]);
    desk.press(Modifiers::NONE, Key::V);
    desk.click("3");
    desk.frame(vec![Event::Text("5".into())]);
    desk.drag(&[(1.0, 1.0)]);
    desk.click("15");
    desk.frame(vec![Event::Text("9".into())]);
    desk.press(Modifiers::COMMAND, Key::S);
    let saved = Desk::open(home.path()).level();
    assert_eq!(
        saved.objects,
        [Object::Log {
            at: Place(9.0, 6.0),
            tiles: 5,
            degrees: 0.0
        }]
    );
    assert_eq!(saved.settings.zoom, 9);
}

#[test]
fn a_box_of_objects_is_copied_to_the_cursor_and_deleted() {
    let home = tempfile::tempdir().unwrap();
    let mut desk = Desk::open(home.path());
    desk.click("Post");
    for x in [1.0, 3.0, 9.0] {
        desk.drag(&[(x, 1.0)]);
    }
    desk.press(Modifiers::NONE, Key::V);
    desk.drag(&[(0.0, 0.0), (4.0, 2.0)]);
    desk.press(Modifiers::COMMAND, Key::X);
    desk.drag(&[(12.0, 11.0)]);
    desk.press(Modifiers::COMMAND, Key::V);
    assert_eq!(
        desk.level().objects,
        [(9, 1), (11, 11), (13, 11)].map(|(x, y)| Object::Post {
            at: Tile::new(x, y)
        })
    );
}

#[test]
fn zooming_keeps_the_place_under_the_cursor_and_the_edge_pans() {
    let home = tempfile::tempdir().unwrap();
    let mut desk = Desk::open(home.path());
    desk.frame(vec![Event::PointerMoved(Pos2::new(400.0, 200.0))]);
    let (place, before) = (desk.editor.view.cursor.unwrap(), desk.editor.view.camera);
    desk.frame(vec![Event::Zoom(2.0)]);
    assert!(desk.editor.view.cursor.unwrap().distance(place) < 0.01);
    let zoomed = desk.editor.view.camera;
    assert_eq!(zoomed.units_per_pixel * 2.0, before.units_per_pixel);
    desk.frame(vec![Event::PointerMoved(
        desk.editor.view.canvas.right_center() - egui::Vec2::X * 5.0,
    )]);
    desk.wait(0.6);
    assert!(desk.editor.view.camera.centre.x > zoomed.centre.x + 40.0);
}

#[test]
fn looking_at_a_level_does_not_change_it() {
    let home = tempfile::tempdir().unwrap();
    fs::write(
        file_in(home.path()),
        include_str!("../../../tests/samples/level-v1.toml"),
    )
    .unwrap();
    let mut desk = Desk::open(home.path());
    for id in Vec::from_iter(desk.editor.document.draft.objects().map(|(id, _)| id)) {
        desk.editor.selection = [id].into();
        desk.wait(0.05);
    }
    assert!(desk.shows("Radius") && !desk.editor.document.is_unsaved());
}

#[test]
fn leaving_with_unsaved_work_asks_first() {
    let home = tempfile::tempdir().unwrap();
    let mut desk = Desk::open(home.path());
    desk.paint_road();
    desk.press(Modifiers::COMMAND, Key::W);
    desk.click("Keep editing");
    assert_eq!(desk.editor.wish, None);
    desk.press(Modifiers::COMMAND, Key::W);
    desk.click("Discard them");
    assert_eq!(desk.editor.wish, Some(Wish::Menu));
    drop(desk);
    assert!(!file_in(home.path()).exists() && Desk::open(home.path()).editor.dialog.is_none());
}

#[test]
fn work_is_offered_back_after_a_crash_but_not_while_its_editor_lives() {
    let home = tempfile::tempdir().unwrap();
    let mut desk = Desk::open(home.path());
    desk.paint_road();
    let work = desk.level();
    assert!(Desk::open(home.path()).editor.dialog.is_none());
    drop(desk);
    let mut desk = Desk::open(home.path());
    desk.click("Restore it");
    assert!(desk.level() == work && desk.editor.document.is_unsaved());
    desk.press(Modifiers::COMMAND, Key::S);
    drop(desk);
    let desk = Desk::open(home.path());
    assert!(desk.level() == work && desk.editor.dialog.is_none());
}

#[test]
fn a_file_that_does_not_parse_is_reported_and_never_overwritten() {
    let home = tempfile::tempdir().unwrap();
    let (file, broken) = (file_in(home.path()), "version = 1\nmap = [");
    fs::write(&file, broken).unwrap();
    let mut desk = Desk::open(home.path());
    assert!(desk.shows("pond.toml:2: "));
    desk.click("Close");
    desk.editor.save_to(file.clone(), true, None);
    desk.wait(0.1);
    assert!(desk.shows("never overwritten"));
    assert_eq!(fs::read_to_string(file).unwrap(), broken);
}

#[test]
fn a_file_that_was_changed_elsewhere_is_replaced_only_when_told() {
    let home = tempfile::tempdir().unwrap();
    let (file, theirs) = (file_in(home.path()), "version = 1\nmap = '.'");
    let mut desk = Desk::open(home.path());
    fs::write(&file, theirs).unwrap();
    desk.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(&file).unwrap(), theirs);
    desk.click("Replace it");
    assert_eq!(Desk::open(home.path()).level(), desk.level());
}
