//! Recording a run, and what `check` says about level files.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};
use tempfile::TempDir;
use tugpond_server::game::{Game, Party};
use tugpond_server::solution::{self, Replay, Unsolved};
use tugpond_shared::input::Input;
use tugpond_shared::level::Level;
use tugpond_shared::state::PlayerId;
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::{Angle, Direction, Ticks};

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

const TWO_FROGS: &str = r#"
version = 2
frogs = 2
map = '''
...
...
...
...
...
'''
objects = [
  { kind = "start", at = [0, 0] },
  { kind = "start", at = [1, 0] },
  { kind = "home_pond", at = [1, 3] },
]
"#;

fn files_of(texts: &[String]) -> (TempDir, Vec<PathBuf>) {
    let folder = tempfile::tempdir().unwrap();
    let write = |(number, text)| {
        let file = folder.path().join(format!("{number}.toml"));
        fs::write(&file, text).unwrap();
        file
    };
    let files = texts.iter().enumerate().map(write).collect();
    (folder, files)
}

/// What `check` prints for files of these texts, less their folder, and whether it is content.
fn check(texts: &[String]) -> (Vec<String>, bool) {
    let (folder, files) = files_of(texts);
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
fn a_run_with_a_friend_is_no_solution_in_format_1() {
    let level = Level::parse(TWO_HOPS).unwrap();
    let mut game = solution::game_of(&level);
    let [player, _] = ["One", "Two"].map(|name| game.add_player(PlayerName::new(name), Party(0)));
    hop_up_twice(&mut game, player);
    assert_eq!(solution::of_run(&game, &level), Err(Unsolved::NotRecorded));
}

/// Both frogs of [`TWO_FROGS`] hop home, the second after the first.
fn hop_home(game: &mut Game) {
    let players = ["One", "Two"].map(|name| game.add_player(PlayerName::new(name), Party(0)));
    for tick in 0..140 {
        let input = Input {
            hop: (tick % 20 == 5 && tick < 120).then_some(Direction::Up),
            ..Input::default()
        };
        game.set_input(players[usize::from(tick >= 60)], input);
        game.step();
    }
}

#[test]
fn a_run_of_two_frogs_is_a_track_for_each_and_needs_both() {
    let mut level = Level::parse(TWO_FROGS).unwrap();
    let mut game = solution::game_of(&level);
    hop_home(&mut game);
    let text = solution::of_run(&game, &level).unwrap();
    let (first, second) = text.split_once("frog=2\n").unwrap();
    assert!(
        first.starts_with("frog=1\n5  up 20") && second.starts_with("65  up 20"),
        "{text}"
    );

    level.solution = Some(text.clone());
    assert_eq!(solution::frogs(&level), Some(2));
    let mut replay = Replay::new(&level).unwrap();
    assert_eq!(replay.advance(Ticks(60)), None);
    assert_eq!(
        replay.advance(Ticks(600)),
        Some(Ok(solution::replay(&level).unwrap()))
    );

    level.solution = Some(format!("{first}frog=2"));
    let why = solution::replay(&level).unwrap_err().to_string();
    assert!(why.ends_with("1 of 2 frogs home"), "{why}");
}

#[test]
fn a_run_that_went_back_to_a_checkpoint_is_no_solution() {
    let level = Level::parse(TWO_FROGS).unwrap();
    let mut game = solution::game_of(&level);
    game.step();
    game.back_to_checkpoint();
    hop_home(&mut game);
    assert_eq!(solution::of_run(&game, &level), Err(Unsolved::Rewound));
}

#[test]
fn check_as_json_prints_one_object_for_each_file() {
    let pair = format!("{TWO_FROGS}solution = 'frog=1 1 up 9 up 9 up frog=2 1 up 9 up 9 up'");
    let texts = [
        solved_by("1 up 11 up"),
        pair,
        TWO_HOPS.into(),
        solved_by("up"),
        "bays".into(),
    ];
    let (_folder, files) = files_of(&texts);
    let mut out = Vec::new();
    assert!(!solution::check_as_json(&files, &mut out).unwrap());
    let out = String::from_utf8(out).unwrap();
    let objects: Vec<Value> = out.lines().map(|it| it.parse().unwrap()).collect();
    let summary = |it: &Value| {
        let has_errors = it["errors"] != json!([]);
        json!([it["valid"], it["solved"], it["players"], has_errors])
    };
    assert_eq!(
        Value::from_iter(objects.iter().map(summary)),
        json!([
            [true, true, 1, false],
            [true, true, 2, false],
            [true, false, null, false],
            [true, false, 1, true],
            [false, false, null, true],
        ])
    );
    assert_eq!(objects[0]["file"], files[0].to_str().unwrap());
    assert_eq!(
        [&objects[0]["seconds"], &objects[3]["seconds"]],
        [&json!(0.33), &Value::Null]
    );
}

#[test]
fn check_prints_every_mistake_and_warnings_do_not_fail_it() {
    let broken = TWO_HOPS.replace("bays = 1", "bays = 1\nzoom = 1\ntimer = -1");
    let (lines, is_good) = check(&[broken]);
    let places: Vec<_> = lines.iter().map(|line| &line[..9]).collect();
    assert_eq!((places, is_good), (vec!["0.toml:4:", "0.toml:5:"], false));

    let lane = r#"[{ kind = "lane", row = 1, speed = 1, pattern = "cc.." }, "#;
    let (lines, is_good) = check(&[TWO_HOPS.replace("[{", &format!("{lane}{{"))]);
    assert!(is_good && lines[0] == "0.toml: valid", "{lines:?}");
    assert!(lines[1].starts_with("0.toml:9: warning: "), "{lines:?}");
}

#[test]
fn a_long_solution_among_a_thousand_things_is_refused_unplayed() {
    let crowded = |solution: &str| {
        let things = format!("[{}{{", "{ kind = 'raft', at = [1, 1] }, ".repeat(998));
        Level::parse(&solved_by(solution).replace("[{", &things)).unwrap()
    };
    let why = Replay::new(&crowded("3608")).err().unwrap().to_string();
    assert!(
        why.contains("998 moving objects the limit is 60.1 s"),
        "{why}"
    );
    assert!(Replay::new(&crowded("3607")).is_ok());
    assert!(Replay::new(&Level::parse(&solved_by("72000")).unwrap()).is_ok());
}
