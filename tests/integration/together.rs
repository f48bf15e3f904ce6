//! The co-op levels: each is solved, forgives slow fingers, can be played alone, and needs a friend.

use tugpond_server::solution;
use tugpond_shared::level::{self, NamedLevel, Theme};
use tugpond_tests::autopilot::{Plan, Variant};

/// Plays the chosen variants of each level's plan, and fails with all that go wrong.
fn assert_variants_hold(levels: Vec<NamedLevel>, is_chosen: impl Fn(&Variant) -> bool) {
    assert!(!levels.is_empty());
    let mut faults = Vec::new();
    for NamedLevel { id, level } in levels {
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
fn there_are_three_worlds_of_six_levels_for_two_frogs() {
    let levels = level::together();
    let kinds: Vec<_> = (levels.iter())
        .map(|named| named.level.coop().map(|coop| (coop.theme, coop.frogs)))
        .collect();
    let worlds = [Theme::Millpond, Theme::Marsh, Theme::Harbour];
    assert_eq!(kinds, worlds.map(|theme| [Some((theme, 2)); 6]).concat());
}

#[test]
fn the_recordings_solve_every_level_under_par_and_last_twenty_minutes_in_all() {
    let mut seconds = 0.0;
    for NamedLevel { id, level } in level::together() {
        let solved = solution::replay(&level).unwrap_or_else(|why| panic!("{id}: {why}"));
        let (time, par) = (solved.time.seconds(), level.coop().unwrap().par);
        assert_eq!(solution::frogs(&level), Some(2), "{id}");
        assert!(time < f32::from(par), "{id} takes {time} s");
        seconds += time;
    }
    assert!(seconds >= 20.0 * 60.0, "only {seconds} s");
}

#[test]
fn every_level_is_won_with_instant_reactions() {
    assert_variants_hold(level::together(), |variant| *variant == Variant::Instant);
}

#[test]
fn every_level_is_won_with_slow_reactions() {
    assert_variants_hold(level::together(), |variant| *variant == Variant::Slow);
}

#[test]
fn every_level_is_won_by_one_player_who_swaps_frogs() {
    assert_variants_hold(level::together(), |variant| *variant == Variant::Solo);
}

#[test]
fn the_obvious_way_without_help_fails_in_every_level() {
    assert_variants_hold(level::together(), |variant| {
        matches!(variant, Variant::Unhelped(_))
    });
}

#[test]
fn every_level_is_won_by_four() {
    assert_variants_hold(level::together(), |variant| *variant == Variant::Four);
}

/// Three are tied in a row, which changes what the middle frog can do.
#[test]
fn every_tethered_level_is_won_by_three() {
    let mut levels = level::together();
    levels.retain(|named| named.level.settings.tether > 0.0);
    assert_variants_hold(levels, |variant| *variant == Variant::Three);
}
