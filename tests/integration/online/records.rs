//! Best times, by level and team.

use std::fs;
use std::path::Path;

use tugpond_server::game::Assists;
use tugpond_server::records::Records;
use tugpond_shared::link::Conditions;
use tugpond_shared::message::Announcement;
use tugpond_shared::status::Rank;
use tugpond_shared::units::Direction;
use tugpond_tests::stepper::{Stepper, game_of};

use super::{SEAT, hop};

const ONE_HOP: &str = r#"
version = 1
name = "One hop"
map = """
......
......
......
"""
objects = [{ kind = "start", at = [1, 1] }, { kind = "start", at = [4, 1] }, { kind = "bay", at = [1, 2] }]
"#;

/// A new server on `folder`, on which so many frogs finish after `seconds`. Gives the rank that they are told.
fn finish(
    folder: &Path,
    level: &str,
    frogs: usize,
    seconds: f32,
    assists: Assists,
) -> Option<Rank> {
    let mut stepper = Stepper::playing(game_of(level));
    stepper.server.keep_records(Records::new(folder).unwrap());
    stepper.server.game_mut().set_assists(assists);
    let client = stepper.join_remote(frogs, Conditions::PERFECT);
    stepper.run(seconds);
    stepper[client].session.press(SEAT, hop(Direction::Up));
    stepper.run(1.0);
    assert!(stepper.server.finish_writing());
    stepper.run(1.0);
    assert!(
        (stepper[client].announcements())
            .any(|it| matches!(it, Announcement::LevelComplete { .. }))
    );
    stepper[client]
        .announcements()
        .find_map(|heard| match heard {
            Announcement::Ranked(rank) => Some(*rank),
            _ => None,
        })
}

#[test]
fn a_team_keeps_its_best_time_across_restarts_and_teams_of_another_size_rank_apart() {
    let folder = tempfile::tempdir().unwrap();
    let run = |frogs, seconds| {
        finish(folder.path(), ONE_HOP, frogs, seconds, Assists::default()).unwrap()
    };
    let ranks = [run(1, 3.0), run(1, 5.0), run(1, 2.0), run(2, 9.0)];
    assert_eq!(
        ranks.map(|rank| (rank.place, rank.teams, rank.is_improved)),
        [(1, 1, true), (1, 1, false), (1, 1, true), (1, 1, true)]
    );
    let times = Records::list(folder.path()).unwrap().times;
    let kept = Vec::from_iter(times.iter().map(|time| (time.frogs, time.ticks)));
    assert_eq!(kept, [(1, ranks[2].record), (2, ranks[3].record)]);
}

#[test]
fn records_follow_what_is_in_a_level_and_not_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let run = |level: &str, seconds| {
        finish(folder.path(), level, 1, seconds, Assists::default()).unwrap()
    };
    run(ONE_HOP, 2.0);
    assert!(!run(&ONE_HOP.replace("One hop", "Renamed"), 4.0).is_improved);
    assert!(run(&ONE_HOP.replace("[4, 1]", "[5, 1]"), 4.0).is_improved);
}

#[test]
fn an_assisted_run_does_not_count() {
    let folder = tempfile::tempdir().unwrap();
    let assists = Assists {
        no_timer: true,
        unlimited_lives: false,
    };
    assert_eq!(finish(folder.path(), ONE_HOP, 1, 2.0, assists), None);
    assert!(Records::list(folder.path()).unwrap().times.is_empty());
}

#[test]
fn a_damaged_database_is_named_as_such_and_its_bytes_are_not_lost() {
    let folder = tempfile::tempdir().unwrap();
    let rubbish = "not a database ".repeat(100);
    fs::write(folder.path().join("records.sqlite"), &rubbish).unwrap();
    let error = Records::list(folder.path()).unwrap_err();
    assert!(error.to_string().contains("damaged"), "{error}");
    finish(folder.path(), ONE_HOP, 1, 2.0, Assists::default());
    let mut files = fs::read_dir(folder.path()).unwrap().flatten();
    assert!(files.any(|file| fs::read(file.path()).unwrap() == rubbish.as_bytes()));
}

#[test]
fn the_records_of_format_1_are_read_whole() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("records.sqlite"),
        include_bytes!("../../samples/records-1.sqlite"),
    )
    .unwrap();
    let listing = Records::list(folder.path()).unwrap();
    assert_eq!((listing.times.len(), listing.party.len()), (1, 1));
}
