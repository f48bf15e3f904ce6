use tugpond_shared::effect::EffectKind;
use tugpond_shared::message::Announcement;
use tugpond_shared::state::PlayerId;

use super::stage::Stage;
use super::trial::field;

/// A road along row 3, with a car now and then.
const ROAD: &str = "......... ......... ......... --------- ......... ......... .........";
const CAR: &str = "lane row = 3, speed = 4, pattern = 'cc......................'";

#[test]
fn a_swimmer_hops_out_beside_a_bank_and_cannot_hop_through_water() {
    Stage::new(&field("..~.~~~.", 1, 3), "start at = [1, 1]").play(
        "right, expect swimming, hop out right, expect at 3 1
         right, press right, expect swimming, hop out left, expect at 3 1",
    );
}

#[test]
fn a_tether_to_a_friend_ashore_keeps_a_swimmer_breathing_until_it_is_reeled_in() {
    let map = field("~", 7, 5) + &field(".", 7, 1);
    let run = Stage::with("tether = 4", &map, "start at = [3, 0]; start at = [2, 0]").play(
        "1: brace, wait 5s, expect friend swimming, tongue friend, reel until friend standing
         2: wait 0.3s, up",
    );
    assert!(run.has_seen(EffectKind::Rescued));
}

#[test]
fn a_tether_sweeps_a_floating_nugget_along() {
    let map = "............ ..~~~~~~~~~. ..~~~~~~~~~. ............";
    let objects = "start at = [1, 0]; start at = [1, 3]; nugget at = [4, 1.5], density = 30";
    Stage::with("tether = 4", map, objects).play(
        "both: repeat 10, meet, right, wait 0.4s
         1: wait until nugget right of 9",
    );
}

#[test]
fn a_pair_crosses_in_one_gap_but_a_wheel_cuts_a_tether_left_across_the_road() {
    let objects = format!("start at = [3, 1]; start at = [4, 1]; {CAR}");
    let stage = Stage::with("tether = 4", ROAD, &objects);
    let together = stage.play("both: go together row 5, wait 7s");
    assert!(!together.has_seen(EffectKind::RopeCut));
    assert!(stage.play("go 3 4, wait 7s").has_seen(EffectKind::RopeCut));
}

#[test]
fn a_dazed_frog_is_towed_off_the_road_and_wakes_beside_its_friend() {
    let objects = format!("start at = [3, 2]; start at = [3, 0]; {CAR}");
    let run = Stage::new(ROAD, &objects).play(
        "1: allow harm, up, wait until dazed, wait until standing, expect below 1.5 and right of 2.5
         2: wait until friend dazed and column 3 rows 3 3 clear 2s
            tongue friend, brace, reel until not friend dazed",
    );
    assert!(run.has_seen(EffectKind::Rescued));
}

#[test]
fn a_dazed_frog_that_nobody_helps_goes_back_to_the_checkpoint_that_both_reached() {
    let objects = format!("start at = [0, 0]; start at = [1, 0]; checkpoint at = [7, 0]; {CAR}");
    let stage = Stage::new(ROAD, &objects);
    let mishap = "1: allow harm, go 7 2, up, wait until dazed";
    stage.play(&format!(
        "1: go 7 0
         {mishap}, wait 5s, expect dazed, wait until standing, expect at 0 0"
    ));
    stage.play(&format!(
        "1: go 7 0, meet
         2: wait 3s, go 5 0, meet
         {mishap}, wait 1s, stomp, patience 1s, wait until standing, expect at 7 0"
    ));
}

#[test]
fn the_level_is_won_only_when_every_frog_and_the_nugget_are_home() {
    let objects = "start at = [3, 0]; start at = [3, 2]; nugget at = [0, 0]; home_pond at = [7, 1]";
    let stage = Stage::winnable("", &field(".", 11, 3), objects);
    let haul = "1: left, tongue nugget, go 7 0, go 9 1, reel until banked 1, go 7 1, wait 1s";
    assert!(!stage.play("both: go 7 1, wait 1s").has_won());
    assert!(!stage.play(haul).has_won());
    assert!(stage.play(&format!("{haul}\n2: go 7 1")).has_won());
}

#[test]
fn the_summary_says_who_fell_in_who_rescued_and_how_many_flies_were_caught() {
    let map = field("~", 7, 3) + &field(".", 7, 2);
    let objects = "start at = [1, 1]; start at = [1, 0]; fly at = [4, 0]; fly at = [6, 4];
        home_pond at = [5, 0]";
    let mut game = (Stage::winnable("", &map, objects).play(
        "1: up, wait until swimming, wait until standing, wait 3s, go 5 0
         2: wait until friend swimming, tongue friend, brace, reel until friend standing, let go
            right, tongue fly, go 5 0",
    ))
    .into_game();
    let mut announcements = game.take_announcements().into_iter();
    let summary = announcements.find_map(|(_, announcement)| match announcement {
        Announcement::Summary(summary) => Some(summary),
        _ => None,
    });
    let summary = summary.expect("a won level has a summary");
    assert_eq!((summary.flies.done, summary.flies.needed), (1, 2));
    let counts: Vec<_> = (summary.players.iter())
        .map(|(player, tally)| (*player, tally.falls, tally.rescues))
        .collect();
    assert_eq!(counts, [(PlayerId(0), 1, 0), (PlayerId(1), 0, 1)]);
}
