//! The command line.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::*;
use clap::{ArgGroup, Parser, Subcommand, ValueHint, value_parser};
use tugpond_shared::link::Relay;
use tugpond_shared::text::PlayerName;

use super::plan::{Plan, StartGame};

pub(crate) const USUAL_WINDOW: UVec2 = UVec2::new(1280, 720);

const EXAMPLES: &str = "\
Examples:
  tugpond                              Open the menu
  tugpond --players 2 --level 3        Split the screen for two, from level 3
  tugpond --party --players 2          Frog against frog
  tugpond --join pond.example --name Ada
  tugpond --wilds my-world             Create or resume an open world
  tugpond --edit my-level.toml";

/// Tugpond: a co-op game of frogs, ropes and waves. With no options it opens its menu.
#[derive(Parser, Resource, Debug)]
#[command(name = "tugpond", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
#[command(group(ArgGroup::new("game").args(["level", "arcade", "party", "wilds", "join", "edit", "replay"])))]
pub(crate) struct Flags {
    /// Split the screen between this many players
    #[arg(long, value_name = "1-4", value_parser = value_parser!(u8).range(1..=4), conflicts_with = "edit")]
    players: Option<u8>,
    /// Play a level, given by its number, name or file
    #[arg(long, value_name = "NAME|FILE", value_hint = ValueHint::FilePath)]
    level: Option<String>,
    /// Play the endless classic crossing
    #[arg(long)]
    arcade: bool,
    /// Play frog against frog, with friends or bots
    #[arg(long)]
    party: bool,
    /// Create or resume the open world that is saved in this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub(crate) wilds: Option<PathBuf>,
    /// Make the new world from this number, instead of a random one
    #[arg(long, value_name = "N", requires = "wilds")]
    pub(crate) seed: Option<u64>,
    /// Join a server
    #[arg(long, value_name = "HOST[:PORT]|INVITATION", value_hint = ValueHint::Hostname)]
    join: Option<String>,
    /// Join with no seat, to watch
    #[arg(long, requires = "join")]
    pub(crate) spectate: bool,
    /// Open a level in the editor, or begin a new one there
    #[arg(long, value_name = "FILE")]
    pub(crate) edit: Option<PathBuf>,
    /// Watch a recorded game
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with_all = ["players", "host", "measure_graphics"])]
    pub(crate) replay: Option<PathBuf>,
    /// Your name for this run, in place of the one in the settings
    #[arg(long, value_parser = parse_name)]
    pub(crate) name: Option<PlayerName>,
    /// Let friends join your game at this address, such as 0.0.0.0:7667
    #[arg(long, value_name = "ADDR:PORT", conflicts_with_all = ["join", "edit"])]
    pub(crate) host: Option<SocketAddr>,
    /// Let friends anywhere join your game by an invitation, with no port forwarding
    #[arg(long, conflicts_with_all = ["join", "edit", "replay", "measure_graphics"])]
    pub(crate) invite: bool,
    /// Name this iroh relay in your invitations, in place of the nearest public one
    #[arg(long, value_name = "URL", value_hint = ValueHint::Url, conflicts_with = "join")]
    pub(crate) relay: Option<Relay>,
    /// Read the password for joining or hosting from a file, instead of asking
    #[arg(long, value_name = "FILE")]
    pub(crate) password_file: Option<PathBuf>,
    /// Join over a bad link: 150 ms round trip, 30 ms jitter and 5% loss each way
    #[arg(long)]
    pub(crate) simulate_link: bool,
    /// Prefer this folder's sprites, materials and shaders, and show changes as they are saved
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub(crate) assets: Option<PathBuf>,
    /// The size of the window for this run, in place of the one that it last had
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = parse_size)]
    window: Option<UVec2>,
    /// Save the window as a PNG file, and exit
    #[arg(long, value_name = "FILE")]
    pub(crate) screenshot: Option<PathBuf>,
    /// How long to run before the screenshot
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = parse_seconds, requires = "screenshot")]
    pub(crate) after: Duration,
    /// Time one view against a four-way split, print the figures and exit
    #[arg(long, conflicts_with_all = ["players", "join", "edit", "wilds", "host", "screenshot"])]
    pub(crate) measure_graphics: bool,
    #[command(subcommand)]
    pub(crate) tool: Option<Tool>,
    /// Whether someone gave the command at a terminal, and not a script.
    #[arg(skip)]
    pub(crate) is_typed: bool,
}

#[derive(Subcommand, Debug)]
pub(crate) enum Tool {
    /// Print your key, for a host who wants to let you in or make you a moderator
    Key,
    /// Print a script that completes these options in a shell
    Completions { shell: clap_complete::Shell },
    /// Show a message in a dialog, for a game that could not start
    #[command(hide = true)]
    Alert { message: String },
}

impl Flags {
    /// The game to go straight into, if any.
    pub(crate) fn game(&self) -> Option<StartGame> {
        let plan = (self.level.clone().map(Plan::Level))
            .or(self.arcade.then_some(Plan::Arcade))
            .or(self.party.then_some(Plan::Party))
            .or(self.wilds.clone().map(Plan::Wilds))
            .or(self.join.clone().map(Plan::Join))
            .or(
                (self.players.is_some() || self.host.is_some() || self.invite)
                    .then(|| Plan::Level("1".into())),
            )?;
        Some(StartGame {
            plan,
            players: self.players.unwrap_or(1).into(),
        })
    }

    /// `None` leaves it to the player. Pictures and measurements must not depend on how they left it.
    pub(crate) fn window_size(&self) -> Option<UVec2> {
        self.window.or(self.is_scripted().then_some(USUAL_WINDOW))
    }

    /// Whether the game is to do a job and exit, with nobody watching.
    pub(crate) fn is_scripted(&self) -> bool {
        self.screenshot.is_some() || self.measure_graphics
    }

    /// Whether a script asked to join this server, so that a question might wait for ever.
    pub(crate) fn joins_unattended(&self, address: &str) -> bool {
        self.join.as_deref() == Some(address) && (!self.is_typed || self.screenshot.is_some())
    }
}

pub(crate) fn parse_name(text: &str) -> Result<PlayerName, &'static str> {
    let name = PlayerName::new(text);
    if name.as_str().is_empty() {
        Err("a name needs at least one visible character")
    } else {
        Ok(name)
    }
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 2.5")
}

fn parse_size(text: &str) -> Result<UVec2, &'static str> {
    let side = |text: &str| {
        text.parse()
            .ok()
            .filter(|pixels| (1..=8192).contains(pixels))
    };
    let size = text
        .split_once('x')
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or("expected two numbers from 1 to 8192, such as 1280x720")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<Flags, clap::Error> {
        Flags::try_parse_from(format!("tugpond {line}").split_whitespace())
    }

    #[test]
    fn flags_choose_the_game() {
        let game = |line| {
            parse(line)
                .unwrap()
                .game()
                .map(|game| (game.plan, game.players))
        };
        assert_eq!(game("--name Ada"), None);
        assert_eq!(game("--players 3"), Some((Plan::Level("1".into()), 3)));
        assert_eq!(game("--arcade"), Some((Plan::Arcade, 1)));
        assert_eq!(
            game("--players 2 --join [::1]:5"),
            Some((Plan::Join("[::1]:5".into()), 2))
        );
    }

    #[test]
    fn senseless_flags_are_refused() {
        for line in [
            "--players 0",
            "--players 5",
            "--arcade --level 1",
            "--join a --wilds b",
            "--after 2",
            "--spectate",
            "--screenshot a --after NaN",
            "--screenshot a --after=-1",
            "--window 0x5",
            "--name \u{1b}",
        ] {
            assert!(parse(line).is_err(), "{line}");
        }
    }
}
