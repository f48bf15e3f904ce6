//! Settings, from a file, then variables, then flags, each overriding the one before.

mod access;
mod file;
mod given;
mod password;
mod settings;

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::ffi::OsString;
use std::net::{Ipv6Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use clap::{Arg, ArgAction, ArgMatches, ValueHint};
use directories::ProjectDirs;
use tracing::level_filters::LevelFilter;
use tugpond_server::game::PartyPlan;
use tugpond_server::save::WorldSettings;
use tugpond_server::{AllowedVotes, RoomSettings, ServerSetup};
use tugpond_shared::key::PublicKey;
use tugpond_shared::link::{DEFAULT_PORT, LinkSettings, Relay, ServerName};
use tugpond_shared::status::Mode;
use tugpond_shared::text::Sentence;

pub(super) use self::access::Subject;
pub(super) use self::file::commented_default;
use self::given::Given;
use self::password::Secret;
use self::settings::{SETTINGS, SWITCH, Setting};
use super::logs::LogFormat;
use super::nearest;

const VARIABLE_PREFIX: &str = "TUGPOND_";

#[derive(Clone, Debug)]
pub(super) struct Config {
    pub(super) bind: SocketAddr,
    pub(super) invites: bool,
    /// With `None`, the public ones.
    pub(super) relay: Option<Relay>,
    pub(super) name: ServerName,
    pub(super) motd: Option<Sentence>,
    pub(super) mode: Mode,
    /// Empty for the campaign.
    pub(super) rotation: Vec<PathBuf>,
    pub(super) first_level: Option<PathBuf>,
    pub(super) level_dir: Option<PathBuf>,
    /// Its folder is empty until one is named.
    pub(super) world: WorldSettings,
    /// Its arenas are left to the playlist.
    pub(super) party: PartyPlan,
    pub(super) max_players: u16,
    pub(super) max_spectators: u16,
    pub(super) max_per_address: usize,
    pub(super) join_time_limit: Duration,
    pub(super) idle_limit: Option<Duration>,
    pub(super) votes: AllowedVotes,
    /// What votes may choose besides the server's own levels, if the host has said.
    pub(super) vote_levels: Option<Vec<PathBuf>>,
    pub(super) password: Option<Secret>,
    pub(super) moderators: BTreeSet<PublicKey>,
    /// With `None`, anyone may join.
    pub(super) allowed: Option<Vec<Subject>>,
    pub(super) state_dir: PathBuf,
    /// The folder for replays.
    pub(super) record: Option<PathBuf>,
    pub(super) record_megabytes: u64,
    pub(super) metrics: Option<SocketAddr>,
    pub(super) log_format: LogFormat,
    pub(super) log_level: LevelFilter,
}

impl Default for Config {
    fn default() -> Config {
        let (link, room) = (LinkSettings::default(), RoomSettings::default());
        Config {
            bind: (Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into(),
            invites: false,
            relay: None,
            name: ServerName::new("Tugpond"),
            motd: None,
            mode: Mode::Campaign,
            rotation: Vec::new(),
            first_level: None,
            level_dir: None,
            world: WorldSettings::new(""),
            party: PartyPlan::new(Vec::new()),
            max_players: ServerSetup::DEFAULT_MAX_PLAYERS,
            max_spectators: room.max_spectators,
            max_per_address: link.max_per_address,
            join_time_limit: link.join_time_limit,
            idle_limit: room.idle_limit,
            votes: room.votes,
            vote_levels: None,
            password: None,
            moderators: BTreeSet::new(),
            allowed: None,
            state_dir: ProjectDirs::from("", "", "tugpond").map_or_else(
                || "tugpond-state".into(),
                |folders| folders.data_local_dir().join("server"),
            ),
            record: None,
            record_megabytes: 500,
            metrics: None,
            log_format: LogFormat::Text,
            log_level: LevelFilter::INFO,
        }
    }
}

/// Where a server's settings come from, so that they can be read again.
pub(super) struct ConfigSource {
    file: Option<PathBuf>,
    flags: ArgMatches,
}

impl ConfigSource {
    pub(super) fn new(file: Option<PathBuf>, flags: ArgMatches) -> ConfigSource {
        ConfigSource { file, flags }
    }

    pub(super) fn load(&self) -> Result<Config> {
        let mut config = Config::load(self.file.as_deref(), &env::vars_os().collect())?;
        config.apply_flags(&self.flags)?;
        Ok(config)
    }
}

impl Config {
    pub(super) fn check_world(&self) -> Result<()> {
        ensure!(
            self.mode != Mode::Wilds || !self.world.dir.as_os_str().is_empty(),
            "the Wilds need a folder to be kept in: add --wilds DIR"
        );
        Ok(())
    }

    pub(super) fn load(
        file: Option<&Path>,
        variables: &BTreeMap<OsString, OsString>,
    ) -> Result<Config> {
        let mut config = Config::default();
        if let Some(path) = file {
            file::apply(path, &mut config)?;
        }
        for setting in SETTINGS {
            let name = format!("{VARIABLE_PREFIX}{}", setting.key.to_uppercase());
            // Service managers pass an empty variable for one that is not set.
            if let Some(text) = variables
                .get(&OsString::from(&name))
                .filter(|text| !text.is_empty())
            {
                let text = text
                    .to_str()
                    .ok_or_else(|| anyhow!("{name} is not valid UTF-8"))?;
                config.set(setting, text, &name)?;
            }
        }
        config.password = (config.password).or_else(|| Secret::from_systemd(variables));
        Ok(config)
    }

    fn apply_flags(&mut self, flags: &ArgMatches) -> Result<()> {
        for setting in SETTINGS.iter().filter(|setting| setting.has_flag()) {
            if let Some(text) = flags.get_one::<String>(setting.key) {
                self.set(setting, text, &format!("--{}", setting.flag()))?;
            }
        }
        if flags.get_flag("arcade") {
            self.mode = Mode::Arcade;
        }
        if flags.get_flag("party") {
            self.mode = Mode::Party;
        }
        Ok(())
    }

    fn set(&mut self, setting: &Setting, text: &str, source: &str) -> Result<()> {
        let given = Given {
            text,
            folder: Path::new(""),
        };
        (setting.apply)(self, given).map_err(|cause| anyhow!("{source}: {cause}"))
    }
}

pub(super) fn flags() -> impl Iterator<Item = Arg> {
    let arcade = Arg::new("arcade")
        .long("arcade")
        .action(ArgAction::SetTrue)
        .conflicts_with_all(["level", "levels", "wilds", "mode"])
        .help("Play Arcade: short for --mode arcade");
    let party = Arg::new("party")
        .long("party")
        .action(ArgAction::SetTrue)
        .conflicts_with_all(["arcade", "wilds", "mode"])
        .help("Run parties: short for --mode party");
    let settings = SETTINGS.iter().filter(|setting| setting.has_flag());
    settings.map(flag).chain([arcade, party])
}

fn flag(setting: &Setting) -> Arg {
    let arg = Arg::new(setting.key)
        .long(&*setting.flag().leak())
        .value_name(setting.value_name)
        .allow_negative_numbers(true)
        .help(setting.help_with_default());
    match (setting.key, setting.value_name) {
        ("wilds", _) => arg
            .value_hint(ValueHint::DirPath)
            .conflicts_with_all(["level", "levels"]),
        (_, SWITCH) => arg
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true"),
        (_, "DIR") => arg.value_hint(ValueHint::DirPath),
        (_, "FILE" | "NAME|FILE") => arg.value_hint(ValueHint::FilePath),
        _ => arg,
    }
}

/// Only a warning, since orchestrators set variables of their own under a service's name.
pub(super) fn warn_of_misspelt_variables() {
    for (name, _) in env::vars_os() {
        if let Some(key) = name
            .to_str()
            .and_then(|name| name.strip_prefix(VARIABLE_PREFIX))
            && let Some(meant) = nearest(key, SETTINGS.iter().map(|setting| setting.key))
            && meant.to_uppercase() != key
        {
            let meant = meant.to_uppercase();
            tracing::warn!("{name:?} is not a setting; did you mean {VARIABLE_PREFIX}{meant}?");
        }
    }
}

#[cfg(test)]
mod tests;
