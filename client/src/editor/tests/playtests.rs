//! From the editor into the real game and back, with no window.

use KeyCode::{ArrowLeft, ArrowUp, KeyA, KeyD, KeyF, KeyW};

use super::*;
use crate::base::screen::Screen;
use crate::tests::{ARRIVE, Couch};

/// Each frog holds the gate for the other.
const GATE: &str = "version = 2
map = '''
.....
.....
.....
##.##
.....
'''
objects = [
    { kind = 'start', at = [1, 0] },
    { kind = 'start', at = [2, 0] },
    { kind = 'plate', at = [0, 0] },
    { kind = 'plate', at = [2, 2] },
    { kind = 'gate', at = [2, 1], opens = 'any' },
    { kind = 'home_pond', at = [2, 4] },
]";

/// Plays what the editor has asked for, until it is back. `None` among the keys is a pause.
fn play(mut harness: Harness, keys: &[Option<KeyCode>]) -> Harness {
    let mut couch = Couch::new("");
    couch.app.add_plugins(playtest::plugin);
    couch.run(1);
    let world = couch.app.world_mut();
    world.insert_resource(harness.editor);
    world.run_system_cached(window::handle_exit).unwrap();
    couch.run(ARRIVE);
    assert_eq!(couch.screen(), Screen::Playing);
    for key in keys {
        match key {
            Some(key) => couch.tap(*key),
            None => couch.run(ARRIVE),
        }
    }
    couch.run(4 * ARRIVE);
    assert_eq!(couch.screen(), Screen::Editor);
    harness.editor = couch.app.world_mut().remove_resource().unwrap();
    harness.wait(0.1);
    harness
}

#[test]
fn a_run_of_two_frogs_is_stored_whether_one_player_made_it_or_two() {
    let (up, swap) = (Some(KeyW), Some(KeyF));
    let alone = [
        Some(KeyA),
        None,
        swap,
        up,
        up,
        swap,
        Some(KeyD),
        Some(KeyD),
        up,
        swap,
        up,
        swap,
        up,
        up,
    ];
    let friend = Some(ArrowUp);
    let together = [
        Some(KeyA),
        None,
        friend,
        friend,
        Some(KeyD),
        Some(KeyD),
        up,
        friend,
        up,
        up,
    ];
    for (players, keys) in [(1, &alone[..]), (2, &together)] {
        let home = tempfile::tempdir().unwrap();
        let mut harness = Harness::open_text(home.path(), GATE);
        harness.editor.players = players;
        harness.press(Modifiers::NONE, Key::F5);
        let mut harness = play(harness, keys);
        harness.click("Store it");
        harness.finish_solution_check();
        assert!(
            harness.shows(" s, 2 frogs") && harness.shows("Ready to play"),
            "{players}"
        );
    }
}

#[test]
fn a_run_from_the_cursor_is_not_offered_as_the_solution() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::open_text(home.path(), GATE);
    harness.editor.players = 2;
    harness.hover(3.0, 3.0);
    harness.press(Modifiers::SHIFT, Key::F5);
    let harness = play(harness, &[KeyA, ArrowUp, ArrowLeft].map(Some));
    assert!(harness.editor.dialog.is_none() && harness.shows("did not begin at the start"));
}
