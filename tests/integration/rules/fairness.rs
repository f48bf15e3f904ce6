//! One player cannot spoil a released mode for the others.

use tugpond_server::game::Party;
use tugpond_shared::state::{Fate, PlayerId};
use tugpond_shared::status::{Phase, Score};
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::Direction::{Left, Right, Up};

use super::trial::{ONE, TWO, Trial, field};

#[test]
fn a_reckless_player_spends_only_their_own_lives() {
    let mut trial = Trial::new("~~ ..", "start at = [0, 0]; start at = [1, 0]");
    for deaths in 1..=8 {
        trial.wait_until(|trial| trial.is_standing(TWO));
        trial.hop(TWO, Up, 1);
        trial.wait_until(|trial| trial.deaths().len() == deaths);
    }
    let team = trial.game.team();
    assert_eq!((team.phase, team.lives), (Phase::Playing, Some(4)));
}

#[test]
fn an_idle_frog_costs_no_lives() {
    let mut trial = Trial::with(
        "timer = 5",
        &field(".", 2, 2),
        "start at = [0, 0]; start at = [1, 0]",
    );
    trial.wait(20.0);
    assert_eq!(trial.deaths(), [Fate::OutOfTime; 6]);
    assert_eq!(trial.game.team().lives, Some(8));
}

#[test]
fn dying_does_not_pay_the_rows_again() {
    let mut trial = Trial::new("~ . . .", "start at = [0, 0]");
    for _ in 0..2 {
        trial.hop(ONE, Up, 3);
        trial.wait(4.0);
    }
    assert_eq!(
        (trial.deaths().len(), trial.game.team().score),
        (2, Score(20))
    );
}

#[test]
fn a_stranger_may_pull_a_frog_only_while_it_drowns() {
    let mut trial = Trial::new("...~~", "start at = [2, 0]");
    let stranger = trial.game.add_player(PlayerName::new("Stranger"), Party(1));
    trial.step();
    trial.hop(stranger, Left, 2);
    trial.tap_tongue(stranger, Right);
    assert_eq!((stranger, trial.frog(stranger).tongue), (PlayerId(1), None));
    trial.hop(ONE, Right, 1);
    assert!(trial.is_swimming(ONE));
    trial.stomp(stranger);
    trial.hold_tongue(stranger, Right);
    trial.wait_until(|trial| trial.is_standing(ONE));
    trial.wait(0.2);
    assert_eq!(
        (trial.deaths(), trial.frog(stranger).tongue),
        (vec![], None)
    );
}

#[test]
fn a_rider_docked_at_a_post_hops_ashore_beside_it() {
    let objects = "start at = [3, 0]; raft at = [3, 1.5], degrees = 0; post at = [3, 3]";
    let mut trial = Trial::new("...... ~~~~~~ ~~~~~~ ......", objects);
    trial.hop(ONE, Up, 3);
    assert_eq!(trial.tile(ONE), [3, 2]);
    trial.hop(ONE, Right, 1);
    trial.wait(0.5);
    trial.hop(ONE, Up, 1);
    assert_eq!((trial.tile(ONE), trial.is_standing(ONE)), ([4, 3], true));
}
