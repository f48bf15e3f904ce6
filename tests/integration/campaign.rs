//! The shipped levels: each can be won, forgives slow fingers, has room for four, and needs its idea.

use std::path::Path;

use tugpond_server::solution;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::level::{self, Level, NamedLevel, Object};
use tugpond_shared::state::{Fate, PlayerId};
use tugpond_shared::units::Ticks;
use tugpond_tests::autopilot::{Autopilot, Mishap, Plan};

const ALERT: Ticks = Ticks(0);
const SLUGGISH: Ticks = Ticks::from_seconds(0.3);

fn numbered(number: usize) -> NamedLevel {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets/levels");
    level::load(number.to_string(), Some(&folder)).unwrap()
}

fn all() -> impl Iterator<Item = NamedLevel> {
    (1..=12).map(numbered)
}

/// Plays the plan of every level, and fails with all those that are not won.
fn assert_plans_win(pilot_for: impl Fn(&Level) -> Autopilot) {
    let lost = all().filter_map(|NamedLevel { id, level }| {
        let mut pilot = pilot_for(&level);
        let outcome = pilot.follow(&Plan::for_level(&id).unwrap());
        (!pilot.has_won()).then(|| format!("{id}: {outcome:?}"))
    });
    assert_eq!(lost.collect::<Vec<_>>(), [""; 0]);
}

/// Follows a plan that leaves out the level's idea, and so must not win it.
fn shortcut(number: usize, plan: &str) -> (Autopilot, Option<Mishap>) {
    let mut pilot = Autopilot::alone(&numbered(number).level, ALERT);
    let outcome = pilot.follow(&plan.parse().unwrap());
    assert!(!pilot.has_won(), "level {number} is won by: {plan}");
    (pilot, outcome.err().map(|failure| failure.mishap))
}

#[test]
fn the_game_carries_twelve_levels_and_each_is_solved() {
    assert_eq!(level::campaign().len(), 12);
    for NamedLevel { id, level } in all() {
        assert_eq!(solution::replay(&level).err(), None, "{id}");
    }
}

/// If only this fails, this machine computes differently from others. After a deliberate change to
/// the rules or the level, record the solutions again and put the new hash here.
#[test]
fn the_last_level_ends_in_the_same_state_on_every_machine() {
    let solved = solution::replay(&numbered(12).level).unwrap();
    assert_eq!(solved.state_hash, 2_110_057_035);
}

#[test]
fn every_level_has_four_starts_and_a_hint_that_names_a_button() {
    for NamedLevel { id, level } in all() {
        let objects = || level.objects.iter();
        let starts = objects().filter(|object| matches!(object, Object::Start { .. }));
        assert_eq!(starts.count(), 4, "{id}");
        let names_a_button = |object: &Object| {
            matches!(object, Object::Hint { text, .. }
                if ["{hop}", "{tongue}", "{stomp}"].iter().any(|button| text.contains(button)))
        };
        assert!(objects().any(names_a_button), "{id}");
    }
}

#[test]
fn every_level_is_won_with_instant_reactions() {
    assert_plans_win(|level| Autopilot::alone(level, ALERT));
}

#[test]
fn every_level_is_won_with_slow_reactions() {
    assert_plans_win(|level| Autopilot::alone(level, SLUGGISH));
}

#[test]
fn every_level_is_won_by_the_last_of_four_players() {
    assert_plans_win(|level| Autopilot::among(4, PlayerId(3), level, Ticks(8)));
}

#[test]
fn hops_alone_do_not_get_past_the_first_obstacle() {
    for (number, beyond) in [
        (3, "go row 8"),
        (4, "go row 7"),
        (5, "go row 7"),
        (6, "go row 6"),
        (7, "go row 7"),
        (11, "go row 6"),
    ] {
        assert_eq!(
            shortcut(number, beyond).1,
            Some(Mishap::NoRoute),
            "{number}"
        );
    }
}

#[test]
fn a_frog_that_keeps_its_tongue_in_drowns_with_the_turtles() {
    let (_, mishap) = shortcut(4, "go 25 3, go row 4, wait 10s");
    assert_eq!(mishap, Some(Mishap::Died(Fate::Drowned)));
}

#[test]
fn a_swimmer_cannot_drift_from_the_post_to_the_landing() {
    let plan = "go 7 3, wait 1s, up, wait until swimming, tongue post, wait 10s, let go, wait 5s";
    assert_eq!(shortcut(7, plan).1, Some(Mishap::Died(Fate::Drowned)));
}

#[test]
fn a_tongue_left_across_the_road_is_cut() {
    let (pilot, _) = shortcut(8, "go 14 3, up, tongue nugget, wait 10s");
    assert!(pilot.has_seen(EffectKind::RopeCut));
}

#[test]
fn without_the_post_the_nugget_sinks_or_the_snake_bites() {
    let stuck = "go 14 8, go 11 8, wait until snake within 0.5 of 9 3, go 8 7, up, tongue nugget";
    let (beside, _) = shortcut(9, &format!("{stuck}, stomp, reel until free"));
    assert!(beside.has_seen(EffectKind::Sank));
    let plan = format!("{stuck}, right, stomp, reel until free");
    assert_eq!(shortcut(9, &plan).1, Some(Mishap::Died(Fate::Bitten)));
}

#[test]
fn each_open_gap_swamps_the_loaded_pad() {
    let first = "go 5 7, right 3, go 3 7, right 6";
    let second = "go 13 7, right 4, stomp, tongue box, reel until free";
    for plugged in ["", first, &format!("{first}, {second}")] {
        let (pilot, _) = shortcut(10, &format!("{plugged}, wait 50s"));
        assert!(pilot.has_seen(EffectKind::Swamped), "{plugged}");
    }
}

#[test]
fn the_crocodile_at_the_pad_bites_unless_it_is_lured_away() {
    let over_the_first = "go 6 4, stomp, wait until crocodile within 0.2 of 8 4, go 10 7";
    let (_, mishap) = shortcut(11, &format!("{over_the_first}, go 20 9, up 2"));
    assert_eq!(mishap, Some(Mishap::Died(Fate::Bitten)));
}
