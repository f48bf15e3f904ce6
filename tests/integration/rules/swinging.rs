use super::stage::Stage;
use super::trial::field;

/// A channel with its left bank at column 2.
fn channel(width: usize) -> String {
    field(&format!("...{}...", "~".repeat(width)), 1, 11)
}

/// From the bank at 2, 4 it hops on to the water, past an anchor ahead and to its left.
const SET_OFF: &str = "right, tongue post, right";

#[test]
fn a_frog_swings_round_a_post_on_the_circle_of_its_tongue() {
    Stage::new(&channel(5), "start at = [1, 4]; post at = [5, 6]").play(&format!(
        "{SET_OFF}, patience 1.2s, wait until within 0.5 of 5 2.4
         wait until right of 7.5, wait until standing, expect within 1 of 8 4"
    ));
}

#[test]
fn a_swing_that_meets_no_footing_runs_out() {
    // The frog sets off from a drawbridge, which rises behind it.
    let pond = field("~", 11, 9) + "~~~~~.~~~~~ ~~~~~.~~~~~";
    let objects = "start at = [5, 0]; post at = [5, 5]; plate at = [5, 1], hold = 2;
        drawbridge at = [5, 2]";
    Stage::new(&pond, objects).play(
        "up, go 5 2, tongue post, right, wait 3.5s, expect skimming, wait 1.5s, expect swimming",
    );
}

#[test]
fn a_fling_crosses_water_that_the_tongue_does_not_span() {
    Stage::new(&channel(8), "start at = [1, 4]; post at = [5, 6]").play(&format!(
        "{SET_OFF}, let go when right of 5, hop out right, expect right of 10.5"
    ));
}

#[test]
fn a_flung_frog_swings_on_from_the_next_post() {
    let objects = "start at = [1, 4]; post at = [5, 6]; post at = [11, 6]";
    Stage::new(&channel(10), objects).play(&format!(
        "{SET_OFF}, let go when right of 5.3, tongue post at 11 6
         wait until standing, expect right of 12.5"
    ));
}

#[test]
fn a_hop_straight_at_the_anchor_or_past_a_loose_thing_only_skims() {
    for (thing, place) in [("post", "[6, 4]"), ("pad", "[5, 6]")] {
        Stage::new(
            &channel(6),
            &format!("start at = [1, 4]; {thing} at = {place}"),
        )
        .play(&format!(
            "right, tongue {thing}, right, expect skimming, wait until swimming, wait 1s
             expect within 1 of 5 4"
        ));
    }
}

/// Frog 2 stands on an island.
fn island() -> String {
    let row = "...~~~~~... ";
    row.repeat(2) + "...~~.~~... " + &row.repeat(6)
}

#[test]
fn a_braced_friend_is_an_anchor_and_one_who_is_not_is_pulled_in() {
    let stage = Stage::new(&island(), "start at = [1, 4]; start at = [5, 6]");
    stage.play(
        "2: brace
         1: right, tongue friend, right, wait until standing, expect right of 7.5 and friend at 5 6",
    );
    stage.play("right, tongue friend, right, wait until swimming and friend swimming");
}

#[test]
fn a_tether_at_full_length_swings_as_a_tongue_does() {
    Stage::with(
        "tether = 4",
        &island(),
        "start at = [2, 4]; start at = [5, 6]",
    )
    .play(
        "2: brace
         1: wait 0.5s, right, wait until standing, expect right of 7.5",
    );
}

#[test]
fn a_swing_turns_tighter_round_a_post_that_the_rope_meets() {
    let map = field("~", 13, 6) + "..~~~~~~..~~~";
    let objects = "start at = [0, 0]; post at = [5, 0]; post at = [7, 1]";
    Stage::new(&map, objects)
        .play("right, tongue post at 5 0, up, wait until standing, expect within 1 of 8 0");
}

#[test]
fn a_gate_that_has_shut_on_the_tether_is_the_anchor() {
    let map = field("~", 11, 1)
        + &field("~~~~~.~~~~~", 1, 3)
        + "~~~~~...... #####.##### "
        + &field(".", 11, 2);
    let objects = "start at = [5, 1]; start at = [5, 0]; plate at = [5, 1]; gate at = [5, 2]";
    Stage::with("tether = 6", &map, objects).play(
        "1: wait for out, down, wait until red shut, say shut
         2: go 5 6, say out, wait for shut, right, wait until standing
            expect within 1 of 9 3 and friend at 5 0",
    );
}

#[test]
fn two_frogs_leapfrog_on_one_tongue() {
    let map = field("~", 13, 4) + "..~~.~~.~~...";
    Stage::new(&map, "start at = [0, 0]; start at = [4, 0]").play(
        "1: right, tongue friend, up, wait until standing, expect at 7 0, brace, say over
         2: brace, wait for over, up, wait until standing, expect at 10 0",
    );
}

#[test]
fn a_tongue_grabs_the_middle_of_a_moored_rope() {
    let objects = "start at = [1, 4]; rope from = [5.8, 0], to = [5.8, 9]; post at = [9, 4]";
    Stage::new(&channel(6), objects).play(
        "right, tongue rope, reel until right of 5.1, wait 3s, expect swimming
         tongue post, reel until right of 8.4, wait until standing",
    );
}
