//! Recording a run, and what `check` says about level files.

use std::fs;
use std::path::PathBuf;

use tugpond_server::game::{Game, Party};
use tugpond_server::solution::{self, Unsolved};
use tugpond_shared::input::Input;
use tugpond_shared::level::Level;
use tugpond_shared::state::PlayerId;
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::{Angle, Direction};

const TWO_HOPS: &str = r#"
version = 1
bays = 1
map = '''
.~
.~
.~
'''
objects = [{ kind = "start", at = [0, 0] }, { kind = "bay", at = [0, 2] }]
"#;

/// What `check` prints for files of these texts, less their folder, and whether it is content.
fn check(texts: &[String]) -> (Vec<String>, bool) {
    let folder = tempfile::tempdir().unwrap();
    let write = |(number, text)| {
        let file = folder.path().join(format!("{number}.toml"));
        fs::write(&file, text).unwrap();
        file
    };
    let files: Vec<PathBuf> = texts.iter().enumerate().map(write).collect();
    let mut out = Vec::new();
    let is_good = solution::check(&files, &mut out).unwrap();
    let prefix = folder.path().to_str().unwrap().len() + 1;
    let out = String::from_utf8(out).unwrap();
    (
        out.lines().map(|line| line[prefix..].to_owned()).collect(),
        is_good,
    )
}

fn solved_by(solution: &str) -> String {
    format!("{TWO_HOPS}solution = '{solution}'")
}

fn hop_up_twice(game: &mut Game, player: PlayerId) {
    for tick in 0..40 {
        let input = Input {
            hop: (tick % 20 == 5).then_some(Direction::Up),
            aim: Some(Angle(tick)),
            ..Input::default()
        };
        game.set_input(player, input);
        game.step();
    }
}

#[test]
fn check_passes_a_solved_level_and_one_with_no_solution() {
    let (lines, is_good) = check(&[solved_by("1 up 9 up"), TWO_HOPS.to_owned()]);
    assert_eq!(lines, ["0.toml: solved", "1.toml: valid"]);
    assert!(is_good);
}

#[test]
fn check_says_why_a_solution_fails_and_the_level_still_loads() {
    for (solution, why) in [
        ("1 up 59", "ends after 1.0 s with 0 of 1 bays filled"),
        (
            "1 right 200 right 200 right 200 right 200",
            "runs out of lives",
        ),
        ("1 leap", "\"leap\""),
    ] {
        let (lines, is_good) = check(&[solved_by(solution), solved_by("1 up 9 up")]);
        assert!(!is_good && lines[0].contains(why), "{lines:?}");
        assert_eq!(lines[1], "1.toml: solved");
        assert!(Level::parse(&solved_by(solution)).is_ok());
    }
}

#[test]
fn check_gives_the_line_of_a_broken_level() {
    let (lines, is_good) = check(&[TWO_HOPS.replace("bays = 1", "bays = 2")]);
    assert!(!is_good && lines[0].starts_with("0.toml:3: "), "{lines:?}");
}

#[test]
fn a_run_is_recorded_from_the_latest_start_without_idle_aiming() {
    let level = Level::parse(TWO_HOPS).unwrap();
    let mut game = solution::game_of(&level);
    game.step();
    game.restart();
    game.step();
    let player = game.add_player(PlayerName::new("Late"), Party(0));
    hop_up_twice(&mut game, player);
    assert_eq!(solution::of_run(&game, &level).unwrap(), "6  up 20  up 8\n");
}

#[test]
fn a_run_with_a_friend_is_no_solution() {
    let level = Level::parse(TWO_HOPS).unwrap();
    let mut game = solution::game_of(&level);
    let [player, _] = ["One", "Two"].map(|name| game.add_player(PlayerName::new(name), Party(0)));
    hop_up_twice(&mut game, player);
    assert_eq!(solution::of_run(&game, &level), Err(Unsolved::NotRecorded));
}
