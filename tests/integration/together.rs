//! The co-op levels: each is solved, forgives slow fingers, can be played alone, and needs a friend.

use tugpond_server::solution;
use tugpond_shared::level::{self, NamedLevel};
use tugpond_tests::autopilot::{Plan, Variant};

/// Plays the chosen variants of every level's plan, and fails with all that go wrong.
fn assert_variants_hold(is_chosen: impl Fn(&Variant) -> bool) {
    let mut faults = Vec::new();
    for NamedLevel { id, level } in level::together() {
        let plan = Plan::for_level(&id).unwrap();
        let mut variants = Variant::all(&level, &plan);
        variants.retain(&is_chosen);
        if variants.is_empty() {
            faults.push(format!("{id}: its plan has no such variant"));
        }
        for variant in variants {
            let (_, verdict) = variant.play(&level, &plan, |_, _| {});
            faults.extend(verdict.err().map(|why| format!("{id} {variant}: {why}")));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_level_is_solved_by_its_recording_of_two_frogs_or_more() {
    for NamedLevel { id, level } in level::together() {
        assert_eq!(solution::replay(&level).err(), None, "{id}");
        assert!(solution::frogs(&level) >= Some(2), "{id}");
    }
}

#[test]
fn every_level_is_won_with_instant_reactions() {
    assert_variants_hold(|variant| *variant == Variant::Instant);
}

#[test]
fn every_level_is_won_with_slow_reactions() {
    assert_variants_hold(|variant| *variant == Variant::Slow);
}

#[test]
fn every_level_is_won_by_one_player_who_swaps_frogs() {
    assert_variants_hold(|variant| *variant == Variant::Solo);
}

#[test]
fn the_obvious_way_without_help_fails_in_every_level() {
    assert_variants_hold(|variant| matches!(variant, Variant::Unhelped(_)));
}

#[test]
fn four_frogs_get_home_in_every_level_that_has_a_plan_for_them() {
    for NamedLevel { id, level } in level::together() {
        let plan = Plan::for_level(&id).unwrap();
        if Variant::all(&level, &plan).contains(&Variant::Four) {
            let (_, verdict) = Variant::Four.play(&level, &plan, |_, _| {});
            assert_eq!(verdict.err(), None, "{id}");
        }
    }
}
