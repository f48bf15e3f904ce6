//! Painting, placing, typing and playing.

use super::*;

#[test]
fn a_level_is_built_from_its_problems_then_played_and_saved() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::open(home.path());
    harness.press(Modifiers::NONE, Key::F5);
    assert!(harness.editor.exit.is_none() && harness.shows("cannot be played yet"));
    harness.click("there is no start");
    harness.drag(&[(1.0, 0.0)]);
    harness.click("there is no goal");
    harness.drag(&[(1.0, 12.0)]);
    harness.press(Modifiers::COMMAND, Key::S);
    harness.press(Modifiers::NONE, Key::F5);
    assert_eq!(
        harness.editor.exit,
        Some(Exit::Playtest(Box::new(harness.level())))
    );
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
    let mut harness = Harness::open(home.path());
    let mut states = vec![harness.level()];
    harness.paint_road();
    assert!(
        (0..19)
            .all(|x| harness.level().grid.get(Tile::new(x, 1)).unwrap().terrain == Terrain::Road)
    );
    states.push(harness.level());
    harness.click("Rope");
    harness.drag(&[(4.0, 4.0), (6.0, 5.0), (8.0, 6.0)]);
    states.push(harness.level());
    harness.press(Modifiers::NONE, Key::V);
    harness.editor.view.zoom(1.7, Pos2::new(500.0, 400.0));
    harness.drag(&[(8.0, 6.0), (8.0, 7.0), (7.5, 7.0)]);
    states.push(harness.level());
    harness.click("Untitled pond");
    for letter in ["1", "v"] {
        harness.frame(vec![Event::Text(letter.into())]);
    }
    harness.press(Modifiers::NONE, Key::Enter);
    assert_eq!(
        harness.level().objects,
        [Object::Rope {
            from: Place(4.0, 4.0),
            to: Place(7.5, 7.0),
            slack: 0.0
        }]
    );
    assert!(harness.level().settings.name.contains("1v"));
    while let Some(state) = states.pop() {
        harness.press(Modifiers::COMMAND, Key::Z);
        assert_eq!(harness.level(), state);
    }
    assert!(!harness.editor.document.is_unsaved());
}

#[test]
fn a_value_that_is_being_typed_survives_a_click_on_the_map_and_a_save() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::open(home.path());
    harness.click("Log");
    harness.drag(&[(9.0, 6.0)]);
    harness.press(Modifiers::NONE, Key::V);
    harness.click("3");
    harness.frame(vec![Event::Text("5".into())]);
    harness.drag(&[(1.0, 1.0)]);
    harness.click("15");
    harness.frame(vec![Event::Text("9".into())]);
    harness.press(Modifiers::COMMAND, Key::S);
    let saved = Harness::open(home.path()).level();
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
    let mut harness = Harness::open(home.path());
    harness.click("Post");
    for x in [1.0, 3.0, 9.0] {
        harness.drag(&[(x, 1.0)]);
    }
    harness.press(Modifiers::NONE, Key::V);
    harness.drag(&[(0.0, 0.0), (4.0, 2.0)]);
    harness.press(Modifiers::COMMAND, Key::X);
    harness.drag(&[(12.0, 11.0)]);
    harness.press(Modifiers::COMMAND, Key::V);
    assert_eq!(
        harness.level().objects,
        [(9, 1), (11, 11), (13, 11)].map(|(x, y)| Object::Post {
            at: Tile::new(x, y)
        })
    );
}

#[test]
fn zooming_keeps_the_place_under_the_cursor_and_the_edge_pans() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::open(home.path());
    harness.frame(vec![Event::PointerMoved(Pos2::new(400.0, 200.0))]);
    let (place, before) = (
        harness.editor.view.cursor.unwrap(),
        harness.editor.view.camera,
    );
    harness.frame(vec![Event::Zoom(2.0)]);
    assert!(harness.editor.view.cursor.unwrap().distance(place) < 0.01);
    let zoomed = harness.editor.view.camera;
    assert_eq!(zoomed.units_per_pixel * 2.0, before.units_per_pixel);
    harness.frame(vec![Event::PointerMoved(
        harness.editor.view.canvas.right_center() - egui::Vec2::X * 5.0,
    )]);
    harness.wait(0.6);
    assert!(harness.editor.view.camera.centre.x > zoomed.centre.x + 40.0);
}

#[test]
fn looking_at_a_level_does_not_change_it() {
    for sample in [
        include_str!("../../../../tests/samples/level-v1.toml"),
        include_str!("../../../../tests/samples/level-v2.toml"),
    ] {
        let home = tempfile::tempdir().unwrap();
        let mut harness = Harness::open_text(home.path(), sample);
        for id in Vec::from_iter(harness.editor.document.draft.objects().map(|(id, _)| id)) {
            harness.editor.selection = Selection::of([id]);
            harness.wait(0.05);
        }
        assert!(harness.shows("Radius") && !harness.editor.document.is_unsaved());
    }
}

#[test]
fn a_number_field_takes_a_decimal_comma_and_says_what_it_refuses() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::open(home.path());
    harness.type_into("Tether", "4,5");
    assert_eq!(harness.level().settings.tether, 4.5);
    harness.type_into("Tether", "long");
    assert!(harness.level().settings.tether == 4.5 && harness.shows("“long” is not a number"));
    harness.type_into("Zoom", "9,5");
    assert!(harness.level().settings.zoom == 15 && harness.shows("not a whole number"));
}

#[test]
fn a_rope_stays_tied_to_a_raft_that_is_dragged_or_given_a_new_place() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::open(home.path());
    harness.click("Raft");
    harness.drag(&[(6.0, 6.0)]);
    harness.click("Rope");
    harness.drag(&[(6.5, 6.0), (10.0, 6.0)]);
    harness.press(Modifiers::NONE, Key::V);
    let rope = |x, y| Object::Rope {
        from: Place(x, y),
        to: Place(10.0, 6.0),
        slack: 0.0,
    };
    // On its way, it passes over the rope's other end.
    harness.drag(&[(5.5, 6.5), (9.5, 6.5), (7.5, 8.5)]);
    assert_eq!(harness.level().objects[1], rope(8.5, 8.0));
    harness.type_into("At", "5");
    assert_eq!(harness.level().objects[1], rope(5.5, 8.0));
    harness.press(Modifiers::COMMAND, Key::Z);
    harness.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(harness.level().objects[1], rope(6.5, 6.0));
}

const SOLVED: &str = "version = 1
map = '''
...
...
...
...
'''
objects = [{ kind = 'start', at = [1, 0] }, { kind = 'bay', at = [1, 2] }]
solution = '20 up 15 up 15'
";

#[test]
fn a_level_is_not_called_ready_while_an_edit_has_broken_its_solution() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::open_text(home.path(), SOLVED);
    assert!(!harness.shows("Ready to play"));
    harness.finish_solution_check();
    assert!(harness.shows("Ready to play") && harness.shows(" s, 1 frog"));
    harness.press(Modifiers::NONE, Key::Num5);
    harness.drag(&[(1.0, 1.0)]);
    assert!(!harness.shows("Ready to play"));
    harness.finish_solution_check();
    assert!(harness.shows("The solution is broken") && harness.shows("0 of 1 bays filled"));
    harness.press(Modifiers::COMMAND, Key::S);
    assert!(harness.shows("Its solution is broken"));
    harness.press(Modifiers::COMMAND, Key::Z);
    harness.finish_solution_check();
    assert!(harness.shows("Ready to play"));
}

#[test]
fn the_warnings_of_check_are_listed_and_lead_to_their_cause() {
    for text in [
        include_str!("../../../../tests/samples/mistakes/cars-on-grass.toml"),
        include_str!("../../../../tests/samples/mistakes/walled-off-bay.toml"),
        include_str!("../../../../tests/samples/mistakes/misspelt-button.toml"),
    ] {
        let home = tempfile::tempdir().unwrap();
        let mut harness = Harness::open_text(home.path(), text);
        assert!(harness.shows("Playable, with 1 warning"));
        harness.click(level::review(text).warnings[0].cause.as_str());
        assert_eq!(harness.editor.selected().count(), 1);
        harness.press(Modifiers::NONE, Key::F5);
        assert!(harness.editor.exit.is_some());
    }
}

#[test]
fn play_from_the_cursor_moves_the_starts_of_the_playtest_alone() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::open(home.path());
    harness.click("there is no goal");
    harness.drag(&[(1.0, 12.0)]);
    let before = harness.level();
    harness.hover(9.0, 6.0);
    harness.press(Modifiers::SHIFT, Key::F5);
    assert!(harness.editor.exit.is_none() && harness.shows("No frog can stand there"));

    harness.hover(7.0, 11.0);
    harness.press(Modifiers::SHIFT, Key::F5);
    let by_key = harness.editor.exit.take();
    harness.click("Play from");
    harness.drag(&[(7.0, 11.0)]);
    assert_eq!(harness.editor.exit, by_key);
    let Some(Exit::Playtest(level)) = by_key else {
        panic!("no playtest");
    };
    assert_eq!(
        level.objects[0],
        Object::Start {
            at: Tile::new(7, 11)
        }
    );
    assert!(harness.level() == before && !harness.editor.is_run_from_start);
}
