//! Selecting, moving, copying and flipping terrain, and resizing the map.

use tugpond_shared::units::{Direction, TILE};

use super::*;

const ISLAND: &str = "version = 1
map = '''
~~~~~~~-
~.>~~~~-
~#.~~~~-
~~~~~~~-
'''
objects = [{ kind = 'post', at = [1, 2] }]
";

fn select_island(home: &Path) -> Harness {
    let mut harness = Harness::open_text(home, ISLAND);
    harness.press(Modifiers::NONE, Key::M);
    harness.drag(&[(1.0, 1.0), (2.0, 2.0)]);
    harness
}

fn posts<const N: usize>(tiles: [(i32, i32); N]) -> [Object; N] {
    tiles.map(|(x, y)| Object::Post {
        at: Tile::new(x, y),
    })
}

#[test]
fn an_area_moves_with_its_objects_and_gives_back_what_it_has_covered() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = select_island(home.path());
    let before = harness.level();
    assert!(harness.shows("2 × 2 tiles, with 1 object"));
    harness.drag(&[(1.0, 1.0), (7.0, 1.0)]);
    assert_eq!(
        harness.map(),
        ["~~~~~~~-", "~~~~~~.>", "~~~~~~#.", "~~~~~~~-"]
    );
    harness.drag(&[(6.0, 1.0), (4.0, 0.0)]);
    assert_eq!(
        harness.map(),
        ["~~~~~~~-", "~~~~~~~-", "~~~~.>~-", "~~~~#.~-"]
    );
    assert_eq!(harness.level().objects, posts([(4, 1)]));
    harness.press(Modifiers::COMMAND, Key::Z);
    harness.press(Modifiers::COMMAND, Key::Z);
    assert!(harness.level() == before && harness.editor.selection.terrain.is_none());
}

#[test]
fn an_area_is_copied_flipped_and_cut() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = select_island(home.path());
    harness.press(Modifiers::COMMAND, Key::C);
    harness.hover(4.5, 1.5);
    harness.press(Modifiers::COMMAND, Key::V);
    harness.press(Modifiers::NONE, Key::H);
    assert_eq!(
        harness.map(),
        ["~~~~~~~-", "~.>~<.~-", "~#.~.#~-", "~~~~~~~-"]
    );
    harness.press(Modifiers::SHIFT, Key::H);
    assert_eq!(
        harness.map(),
        ["~~~~~~~-", "~.>~.#~-", "~#.~<.~-", "~~~~~~~-"]
    );
    assert_eq!(harness.level().objects, posts([(1, 2), (5, 1)]));
    harness.press(Modifiers::COMMAND, Key::X);
    assert_eq!(harness.level(), Level::parse_draft(ISLAND).unwrap().0);
}

#[test]
fn a_duplicate_of_an_area_lies_next_to_it() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = select_island(home.path());
    harness.click("Duplicate");
    assert_eq!(
        harness.map(),
        ["~~~~~~~-", "~.>.>~~-", "~#.#.~~-", "~~~~~~~-"]
    );
    assert_eq!(harness.level().objects, posts([(1, 2), (3, 2)]));
}

#[test]
fn the_map_is_resized_from_any_side_and_the_rest_stays_where_it_is_on_the_screen() {
    for (side, tiles, size, post) in [
        (Direction::Left, 1.0, [9, 4], (2, 2)),
        (Direction::Left, -1.0, [7, 4], (0, 2)),
        (Direction::Down, 1.0, [8, 5], (1, 3)),
        (Direction::Right, -2.0, [6, 4], (1, 2)),
        (Direction::Up, 1.0, [8, 5], (1, 2)),
    ] {
        let home = tempfile::tempdir().unwrap();
        let mut harness = Harness::open_text(home.path(), ISLAND);
        harness.press(Modifiers::NONE, Key::Minus);
        let (editor, view) = (&harness.editor, &harness.editor.view);
        let handle = editor
            .resize_handle(editor.document.draft.extent(), side)
            .center();
        let goal = view.to_screen(view.to_world(handle) + side.vector() * tiles * TILE);
        let post_on_screen = view.to_screen(Tile::new(1, 2).centre());
        harness.drag_through(&[handle, goal]);
        assert_eq!(harness.editor.map_size().to_array(), size, "{side:?}");
        assert_eq!(harness.level().objects, posts([post]), "{side:?}");
        let there = Tile::containing(harness.editor.view.to_world(post_on_screen));
        assert_eq!(there, Tile::new(post.0, post.1), "{side:?}");
        harness.press(Modifiers::COMMAND, Key::Z);
        assert!(!harness.editor.document.is_unsaved());
    }
}
