//! Levels of format 2: their settings, machines, column lanes and clues.

use tugpond_shared::level::{Opens, Theme};
use tugpond_shared::machine::Link;

use super::*;

fn together(home: &Path) -> Harness {
    let mut harness = Harness::open(home);
    assert!(!harness.shows("Plate"));
    harness.click("Make this a Together level");
    harness
}

fn links(harness: &Harness) -> Vec<Link> {
    let objects = harness.level().objects;
    let machines = objects.iter().filter_map(Object::machine);
    machines.map(|(_, link)| link).collect()
}

#[test]
fn a_level_with_machines_is_built_and_saved_in_format_2() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = together(home.path());
    assert!(!harness.shows("Timer") && !harness.shows("Bay"));
    harness.type_into("Author", "Zoë");
    harness.type_into("Frogs", "3");
    harness.type_into("Par", "45");
    harness.click("Meadow");
    harness.click("Harbour");
    harness.click("there is no start");
    harness.drag(&[(1.0, 0.0)]);
    harness.click("there is no home pond");
    harness.drag(&[(1.0, 11.0)]);
    harness.click("Plate");
    harness.click("Blue");
    harness.drag(&[(4.0, 1.0)]);
    assert!(harness.shows("the blue plate moves nothing"));
    harness.click("Gate");
    harness.drag(&[(6.0, 1.0)]);
    harness.click("All");
    harness.click("Any");
    assert!(harness.shows("Ready to play"));
    harness.press(Modifiers::COMMAND, Key::S);

    let saved = level::load(file_in(home.path()), None).unwrap().level;
    let coop = saved.coop().unwrap();
    assert_eq!(
        (&*coop.author, coop.theme, coop.frogs, coop.par),
        ("Zoë", Theme::Harbour, 3, 45)
    );
    let gate = Object::Gate {
        at: Tile::new(6, 1),
        link: Link::Blue,
        opens: Opens::Any,
        latch: false,
    };
    assert_eq!(saved.objects[3], gate);
}

#[test]
fn a_link_is_chosen_for_new_machines_or_for_all_that_are_selected() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = together(home.path());
    harness.click("Plate");
    harness.drag(&[(4.0, 1.0)]);
    harness.click("Gate");
    harness.press(Modifiers::NONE, Key::L);
    harness.drag(&[(6.0, 1.0)]);
    assert_eq!(links(&harness), [Link::Red, Link::Blue]);
    harness.press(Modifiers::NONE, Key::V);
    harness.press(Modifiers::COMMAND, Key::A);
    harness.editor.execute(Command::Link(Link::Pink));
    assert_eq!(links(&harness), [Link::Pink; 2]);
}

#[test]
fn a_column_lane_is_drawn_and_stretched_and_a_clue_is_timed() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = together(home.path());
    harness.click("Column lane");
    harness.drag(&[(5.0, 8.0), (5.0, 4.0)]);
    harness.press(Modifiers::NONE, Key::V);
    harness.drag(&[(5.0, 8.0), (5.0, 9.0)]);
    harness.press(Modifiers::SHIFT, Key::H);
    harness.click("Clue");
    harness.drag(&[(1.0, 1.0)]);
    harness.type_into("After", "20");
    let objects = harness.level().objects;
    let lane = Object::ColumnLane {
        column: 5,
        from: Some(4),
        to: Some(9),
        speed: -1.0,
        pattern: "...====".into(),
    };
    assert_eq!(objects[0], lane);
    assert!(matches!(objects[1], Object::Clue { after: 20, .. }));
}

#[test]
fn changing_the_rules_loses_no_object_and_is_one_step() {
    let home = tempfile::tempdir().unwrap();
    let sample = include_str!("../../../../tests/samples/level-v1.toml");
    let mut harness = Harness::open_text(home.path(), sample);
    let classic = harness.level();
    harness.click("Together");
    assert!(harness.level().objects.starts_with(&classic.objects) && harness.shows("has no bay"));
    harness.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(harness.level(), classic);
}

#[test]
fn a_together_level_is_recovered_after_a_crash() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = together(home.path());
    harness.click("Bell");
    harness.drag(&[(9.0, 6.0)]);
    harness.wait(2.0);
    let work = harness.level();
    drop(harness);
    let mut harness = Harness::open(home.path());
    harness.click("Restore it");
    assert_eq!(harness.level(), work);
}
