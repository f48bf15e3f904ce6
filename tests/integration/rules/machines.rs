use tugpond_shared::effect::EffectKind;

use super::stage::Stage;
use super::trial::field;

/// A wall along row 2, with a gap at column 4.
const YARDS: &str = "......... ......... ####.#### ......... .........";
const PAIR: &str = "start at = [2, 0]; start at = [3, 0]";

#[test]
fn a_gate_is_open_only_while_a_frog_is_on_its_plate() {
    Stage::new(
        YARDS,
        &format!("{PAIR}; plate at = [7, 0]; gate at = [4, 2]"),
    )
    .play(
        "2: go 4 1, press up, expect at 4 1, say blocked, go 4 3, say through
         1: wait for blocked, go 7 0, wait for through, left, wait until red shut",
    );
}

#[test]
fn a_plate_adds_up_what_is_on_it() {
    let plates = "plate at = [7, 0], weight = 4; plate at = [6, 1], weight = 16, link = 'blue'";
    Stage::new(YARDS, &format!("{PAIR}; {plates}; stone_box at = [5, 1]")).play(
        "1: go 7 0, wait 1s, expect red off, say one, wait until red on
         2: wait for one, go 7 0, meet, go 4 1, expect blue off, right, wait until blue on
         1: meet",
    );
}

#[test]
fn a_switch_stays_on_for_its_hold_and_a_latched_gate_for_good() {
    let machines = "plate at = [7, 0], hold = 3; gate at = [4, 2], latch = true";
    Stage::new(YARDS, &format!("{PAIR}; {machines}"))
        .play("go 7 0, left, wait 2.5s, expect red on, wait 1.5s, expect red off and red open");
}

#[test]
fn barriers_open_for_all_any_or_none_of_their_switches() {
    let machines = "plate at = [6, 0]; plate at = [8, 0]; gate at = [0, 4];
        gate at = [2, 4], opens = 'any'; gate at = [4, 4], opens = 'none'";
    Stage::new(YARDS, &format!("{PAIR}; {machines}")).play(
        "1: expect gate at 0 4 shut and gate at 2 4 shut and gate at 4 4 open, go 8 0, wait 1s
            expect gate at 0 4 shut and gate at 2 4 open and gate at 4 4 shut, say one
         2: wait for one, go 6 0, wait 1s
            expect gate at 0 4 open and gate at 2 4 open and gate at 4 4 shut",
    );
}

#[test]
fn a_gate_waits_for_a_frog_in_it_and_then_holds_the_tether_fast() {
    let objects = "start at = [3, 1]; start at = [4, 0]; plate at = [3, 1]; gate at = [4, 2]";
    let run = Stage::with("tether = 4", YARDS, objects).play(
        "2: go 4 2, meet, meet, up, say through
         1: meet, down, wait 2s, expect red off and red open, meet, wait for through
            wait until red shut, repeat 5, press left
            wait 1s, expect taut and friend at 4 3 and not left of 0.5",
    );
    assert!(run.has_seen(EffectKind::RopePinched));
}

#[test]
fn a_ring_feels_a_tongue_that_is_bent_round_a_post() {
    let objects = "start at = [8, 0]; pull_ring at = [8, 4]; post at = [7, 2]";
    Stage::new(&field(".", 10, 6), objects).play(
        "up, tongue ring, wait 1s, expect red off, left 2, brace, reel until red on
         wait 1s, expect red on, let go, wait until red off",
    );
}

#[test]
fn a_ring_set_for_two_is_not_fooled_by_one_frog_that_stretches_its_tongue() {
    let objects = "start at = [6, 1]; start at = [2, 4]; pull_ring at = [6, 4], pull = 130";
    Stage::new(&field(".", 10, 6), objects).play(
        "1: up, tongue ring, brace, reel 2s, left, brace, wait 1s, expect red off, say alone
         2: wait for alone, right, tongue ring, brace, reel until red on",
    );
}

#[test]
fn a_bell_out_of_reach_of_one_stomp_is_rung_by_two_on_one_beat() {
    let map = field("~", 9, 5) + &field(".", 9, 1);
    let objects = "start at = [4, 0]; start at = [5, 0]; bell at = [4, 3], wave = 2.3";
    let run = Stage::new(&map, objects).play(
        "1: stomp, wait 3s, expect red off, stomp until after 3s, expect red off, wait 3s
         both: stomp together, wait until red on",
    );
    assert!(run.has_seen(EffectKind::BellRang));
}

#[test]
fn a_drawbridge_is_footing_while_it_is_down_and_drops_whoever_is_on_it() {
    let objects = format!("{PAIR}; plate at = [7, 0]; drawbridge at = [4, 2]");
    Stage::new(&YARDS.replace("####.####", "~~~~~~~~~"), &objects).play(
        "2: go 4 1, expect not footing up, say ready, go 4 2, meet, wait until swimming
         1: wait for ready, go 7 0, meet, left",
    );
}

#[test]
fn a_shut_sluice_stills_the_river_below_it() {
    let machines = "plate at = [1, 0]; sluice at = [2, 2]; pad at = [4, 2]";
    let map = YARDS.replace("####.####", ">>>>>>>>>");
    Stage::new(&map, &format!("{PAIR}; {machines}"))
        .play("wait 3s, expect pad at 4 2, go 1 0, wait until pad right of 7");
}
