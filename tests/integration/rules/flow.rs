use tugpond_server::game::{Assists, GameSetup, Party, Program};
use tugpond_shared::message::Announcement;
use tugpond_shared::state::{Condition, Fate};
use tugpond_shared::status::{Phase, Score};
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::Direction::Up;

use super::trial::{ONE, TWO, Trial, field, level};

fn two_levels(unattended: bool) -> Trial {
    let levels = ["timer = 10", "zoom = 20"]
        .map(|settings| level(settings, ". . .", "start at = [0, 0]; bay at = [0, 2]"))
        .into();
    Trial::of(
        GameSetup {
            unattended,
            ..GameSetup::new(Program::Levels { levels, first: 0 })
        },
        1,
    )
}

#[test]
fn filling_the_bays_scores_completes_the_level_and_loads_the_next() {
    let mut trial = two_levels(true);
    trial.game.take_announcements();
    trial.hop(ONE, Up, 2);
    // Two rows, a bay, 19 half seconds and the level.
    assert_eq!(
        (trial.game.team().phase, trial.game.team().score),
        (Phase::Complete, Score(20 + 50 + 190 + 1000))
    );
    trial.wait(4.1);
    let told: Vec<_> = trial
        .game
        .take_announcements()
        .into_iter()
        .map(|(_, told)| told)
        .collect();
    assert!(
        matches!(&told[..], [Announcement::LevelComplete { .. }, Announcement::ChangeZoomLevel(_), Announcement::LoadedNewLevel(next)] if next.round == 2),
        "{told:?}"
    );
    assert_eq!((trial.game.zoom().tiles(), trial.tile(ONE)), (20, [0, 0]));
}

#[test]
fn an_attended_game_waits_to_be_told() {
    let mut trial = two_levels(false);
    trial.hop(ONE, Up, 2);
    trial.wait(10.0);
    assert_eq!(trial.game.team().phase, Phase::Complete);
}

#[test]
fn the_timer_takes_lives_until_the_game_is_over_and_the_same_level_restarts() {
    let mut trial = two_levels(true);
    trial.wait_until(|trial| trial.game.team().phase == Phase::GameOver);
    assert_eq!(
        (trial.deaths(), trial.game.team().lives),
        (vec![Fate::OutOfTime; 4], Some(0))
    );
    trial.wait(4.1);
    assert_eq!(
        (trial.game.team().lives, trial.game.loaded().round),
        (Some(4), 1)
    );
}

#[test]
fn assists_lift_the_timer_and_the_limit_on_lives() {
    let mut trial = two_levels(true);
    trial.game.set_assists(Assists {
        unlimited_lives: true,
        no_timer: false,
    });
    trial.wait(60.0);
    assert_eq!((trial.deaths().len(), trial.game.team().lives), (5, None));
    trial.game.set_assists(Assists {
        unlimited_lives: false,
        no_timer: true,
    });
    trial.wait(20.0);
    assert_eq!(
        (
            trial.deaths().len(),
            trial.game.player(ONE).unwrap().status.timer
        ),
        (5, None)
    );
}

#[test]
fn a_player_takes_their_own_lives_away_and_rejoining_wins_none_back() {
    let mut trial = Trial::new("~~ ..", "start at = [0, 0]; start at = [1, 0]");
    trial.hop(TWO, Up, 1);
    trial.wait(3.0);
    trial.game.remove_player(TWO);
    assert_eq!(trial.game.team().lives, Some(4));
    assert_eq!(
        trial.game.add_player(PlayerName::new("Again"), Party(0)),
        TWO
    );
    assert_eq!(trial.game.team().lives, Some(7));
}

#[test]
fn a_checkpoint_is_where_frogs_come_back() {
    let mut trial = Trial::new("~ . . .", "start at = [0, 0]; checkpoint at = [0, 1]");
    trial.hop(ONE, Up, 3);
    trial.wait(4.0);
    assert_eq!((trial.deaths().len(), trial.tile(ONE)), (1, [0, 1]));
}

#[test]
fn a_frog_whose_player_is_away_is_safe_and_resumes_where_it_stood() {
    let mut trial = Trial::with("timer = 5", &field(".", 1, 3), "start at = [0, 0]");
    trial.hop(ONE, Up, 2);
    trial.game.set_away(ONE, true);
    trial.wait(10.0);
    assert_eq!(trial.frog(ONE).condition, Condition::Away);
    trial.game.set_away(ONE, false);
    trial.step();
    assert!(trial.is_standing(ONE) && trial.tile(ONE) == [0, 2] && trial.deaths().is_empty());
}
