use std::fs;

use super::*;

fn load(file: &str, variables: &[(&str, &str)], arguments: &[&str]) -> Result<Config> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("pond.toml");
    fs::write(&path, file)?;
    let variables = variables
        .iter()
        .map(|(name, value)| (name.into(), value.into()));
    let mut config = Config::load(Some(&path), &variables.collect())?;
    let command = clap::Command::new("").no_binary_name(true).args(flags());
    config.apply_flags(&command.try_get_matches_from(arguments)?)?;
    Ok(config)
}

#[test]
fn flags_override_variables_which_override_the_file() {
    let config = load(
        "\u{feff}name = 'file'\r\nmotd = 'file'\r\nmax_players = 2\r\n",
        &[
            ("TUGPOND_MOTD", "variable"),
            ("TUGPOND_MAX_PLAYERS", "3"),
            ("TUGPOND_NAME", ""),
        ],
        &["--max-players", "4"],
    )
    .unwrap();
    assert_eq!(config.name.as_str(), "file");
    assert_eq!(config.motd.unwrap().as_str(), "variable");
    assert_eq!(config.max_players, 4);
}

#[test]
fn the_highest_layer_that_names_something_to_play_decides_the_mode() {
    let mode = |file, arguments| load(file, &[], arguments).unwrap().mode;
    assert_eq!(mode("mode = 'arcade'", &["--level", "2"]), Mode::Campaign);
    assert_eq!(mode("wilds = 'world'", &["--arcade"]), Mode::Arcade);
    assert_eq!(mode("mode = 'arcade'\nwilds = 'world'", &[]), Mode::Arcade);
    assert_eq!(
        mode("levels = [1, 'a,b']", &["--wilds", "world"]),
        Mode::Wilds
    );
}

#[test]
fn lists_and_paths_are_read_as_meant() {
    let config = load("levels = ['a,b']\nlevel_dir = 'extra'", &[], &[]).unwrap();
    assert_eq!(config.rotation, [Path::new("a,b")]);
    assert!(config.level_dir.unwrap().is_absolute());
    let config = load("", &[], &["--levels", "1, two"]).unwrap();
    assert_eq!(config.rotation, [Path::new("1"), Path::new("two")]);
}

#[test]
fn half_an_address_is_enough() {
    for (typed, meant) in [
        ("9", "[::]:9"),
        (":9", "[::]:9"),
        ("::1", "[::1]:7667"),
        ("0.0.0.0", "0.0.0.0:7667"),
    ] {
        assert_eq!(
            load("", &[], &["--bind", typed]).unwrap().bind.to_string(),
            meant
        );
    }
}

#[test]
fn mistakes_get_their_line_and_a_suggestion() {
    for (file, complaint) in [
        (
            "\nmax-player = 3",
            "2: unknown key \"max-player\"; did you mean \"max_players\"?",
        ),
        (
            "[server]\nname = 'x'",
            "1: unknown key \"server\"; `tugpond-server config` lists",
        ),
        (
            "\n\nmode = 'arcde'",
            "3: mode: expected one of campaign, arcade, wilds, together, party, not \"arcde\"; did you mean \"arcade\"?",
        ),
        (
            "max_players = 0",
            "1: max_players: expected a number from 1 to 1024, not \"0\"",
        ),
        (
            "autosave_seconds = nan",
            "1: autosave_seconds: expected a number",
        ),
        (
            "name = true",
            "1: name: expected a value like \"Tugpond\", not this boolean",
        ),
        ("\nname = Pond", "2: "),
        (
            "```toml\nname = 'x'\n```",
            "1: this line of ``` is not TOML",
        ),
        ("\nname = “Pond”", "2: curly quotes"),
        ("name =\u{a0}'Pond'", "1: this line has a no-break"),
        ("autosave_seconds = 1,5", "1: a number takes no comma"),
        (r#"wilds = "C:\Users\Ada""#, "1: a backslash"),
        (r#"wilds = "C:\world""#, "1: a backslash"),
        (r#"wilds = "C:\new""#, "1: wilds: \"C:\\new\" holds a tab"),
    ] {
        let error = load(file, &[], &[]).unwrap_err().to_string();
        assert!(error.contains(&format!("pond.toml:{complaint}")), "{error}");
    }
    let error = load("", &[("TUGPOND_SEED", "-1")], &[])
        .unwrap_err()
        .to_string();
    assert!(
        error.starts_with("TUGPOND_SEED: expected a number"),
        "{error}"
    );
}

#[test]
fn the_printed_file_tells_the_truth() {
    let default = format!("{:?}", Config::default());
    assert_eq!(
        format!("{:?}", load(&commented_default(), &[], &[]).unwrap()),
        default
    );
    for setting in SETTINGS {
        let line = commented_default().replace(
            &format!("\n#{} =", setting.key),
            &format!("\n{} =", setting.key),
        );
        let is_unchanged = format!("{:?}", load(&line, &[], &[]).unwrap()) == default;
        assert_eq!(
            is_unchanged,
            matches!(setting.sample, settings::Sample::Default(_)),
            "{}",
            setting.key
        );
    }
}

#[test]
fn a_file_of_the_first_release_still_opens() {
    let config = load(
        include_str!("../../../../tests/samples/server-config-v1.toml"),
        &[],
        &[],
    )
    .unwrap();
    assert_eq!(
        (config.name.as_str(), config.max_players),
        ("Étang du moulin", 12)
    );
}
