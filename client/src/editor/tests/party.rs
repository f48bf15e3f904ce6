//! Party's arenas: their rules, lilies, and bases.

use tugpond_shared::party::{PartyGame, Side};

use super::*;

/// On the empty pond, whose water is between its banks.
fn arena(home: &Path) -> Harness {
    let mut harness = Harness::open(home);
    assert!(!harness.shows("Lily"));
    harness.click("Party");
    harness
}

fn lily_orders(level: &Level) -> Vec<u8> {
    let orders = level.objects.iter().filter_map(|object| match object {
        Object::Lily { order, .. } => Some(*order),
        _ => None,
    });
    orders.collect()
}

#[test]
fn a_sumo_arena_is_planted_by_the_boxful_and_saved() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = arena(home.path());
    harness.click("a sumo arena needs at least one lily");
    harness.drag(&[(1.0, 0.0), (3.0, 0.0)]);
    assert!(harness.shows("Lilies grow only in water"));
    harness.drag(&[(6.0, 5.0), (8.0, 6.0)]);
    harness.drag(&[(8.0, 5.0), (9.0, 6.0)]);
    harness.type_into("Order", "7");
    harness.click("Start");
    harness.drag(&[(6.0, 5.0)]);
    harness.drag(&[(9.0, 6.0)]);
    assert!(harness.shows("only 2 of 8 starts"));
    harness.press(Modifiers::COMMAND, Key::S);

    let saved = level::load(file_in(home.path()), None).unwrap().level;
    assert_eq!(saved.arena().map(|arena| arena.game), Some(PartyGame::Sumo));
    let orders = lily_orders(&saved);
    assert_eq!(orders.len(), 8);
    assert_eq!(orders.iter().filter(|order| **order == 7).count(), 4);
}

#[test]
fn a_goal_belongs_to_its_half_of_the_map_and_so_do_the_starts_near_it() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = arena(home.path());
    harness.click("Sumo");
    harness.click("Polo");
    harness.click("Goal");
    harness.drag(&[(1.0, 6.0)]);
    harness.drag(&[(17.0, 6.0)]);
    harness.click("Start");
    harness.drag(&[(2.0, 0.0)]);
    harness.drag(&[(16.0, 0.0)]);
    let level = harness.level();
    let bases = Vec::from_iter(level.objects.iter().filter_map(Object::base));
    assert_eq!(
        bases,
        [(Tile::new(1, 6), Side::Sun), (Tile::new(17, 6), Side::Moon)]
    );
    assert_eq!(
        harness.editor.diagnostics.starts,
        [(Tile::new(2, 0), Side::Sun), (Tile::new(16, 0), Side::Moon)]
    );
}

#[test]
fn an_arena_goes_back_to_classic_rules_in_one_step() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = arena(home.path());
    harness.click("Lily");
    harness.click("Classic");
    assert!(harness.level().arena().is_none() && !harness.shows("Lily"));
    assert_eq!(harness.editor.toolbox.tool, tool::Tool::Select);
    harness.press(Modifiers::COMMAND, Key::Z);
    assert!(harness.level().arena().is_some());
}
