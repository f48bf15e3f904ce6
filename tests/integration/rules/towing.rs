use tugpond_shared::input::Input;
use tugpond_shared::state::PlayerId;
use tugpond_shared::status::Score;
use tugpond_shared::units::Direction::{Left, Right, Up};
use tugpond_shared::units::Ticks;

use super::trial::{ONE, Trial, field, nugget};

/// The tiles that a nugget moves in eight seconds, behind frogs that hop whenever they can.
fn towed(density: u8, frogs: u16, settings: &str) -> f32 {
    let starts: String = (1..=frogs)
        .map(|row| format!("start at = [4, {row}];"))
        .collect();
    let mut trial = Trial::with(
        settings,
        &field(".", 80, 3),
        &format!("{starts} nugget at = [1, 1], density = {density}"),
    );
    let players = || (0..frogs).map(PlayerId);
    players().for_each(|player| trial.tap_tongue(player, Left));
    for _ in 0..Ticks::from_seconds(8.0).0 {
        players().for_each(|player| {
            trial.game.set_input(
                player,
                Input {
                    hop: Some(Right),
                    ..Input::default()
                },
            )
        });
        trial.step();
    }
    trial.the(nugget).x - 1.0
}

#[test]
fn two_frogs_tow_a_heavy_nugget_clearly_faster_than_one() {
    let (alone, together) = (towed(200, 1, ""), towed(200, 2, ""));
    println!("tiles in 8 s at density 200: {alone} alone, {together} together");
    assert!(alone > 3.0 && together > 1.6 * alone, "{alone} {together}");
}

#[test]
fn denser_is_slower_and_the_densest_still_moves() {
    let tiles = [20, 128, 255].map(|density| towed(density, 1, ""));
    assert!(
        tiles[0] > tiles[1] && tiles[1] > tiles[2] && tiles[2] > 2.0,
        "{tiles:?}"
    );
}

#[test]
fn tall_grass_slows_cargo() {
    let grass = format!("grass = '''\n{}'''", field("9", 80, 5).replace(' ', "\n"));
    assert!(towed(100, 1, &grass) < 0.7 * towed(100, 1, ""));
}

#[test]
fn a_rope_round_a_post_pulls_towards_the_post() {
    let mut trial = Trial::new(
        &field(".", 9, 9),
        "start at = [4, 0]; nugget at = [1, 0], density = 150; post at = [3, 1]",
    );
    trial.tap_tongue(ONE, Left);
    for (direction, times) in [(Up, 2), (Left, 8)] {
        for _ in 0..times {
            trial.hop(ONE, direction, 1);
            trial.wait(0.6);
        }
    }
    // A straight rope would have drawn it up or to the left.
    assert!(trial.the(nugget).x > 2.0, "{}", trial.the(nugget));
}

#[test]
fn a_nugget_towed_to_a_home_pond_is_banked_for_its_hauler() {
    let mut trial = Trial::new(
        &field(".", 12, 3),
        "start at = [3, 1]; nugget at = [1, 1], density = 40; home_pond at = [6, 1]",
    );
    trial.tap_tongue(ONE, Left);
    trial.hop(ONE, Right, 16);
    trial.wait(1.0);
    assert_eq!(
        (trial.game.team().nuggets.done, trial.all(nugget).len()),
        (1, 0)
    );
    assert_eq!(trial.game.player(ONE).unwrap().status.score, Score(40));
}
