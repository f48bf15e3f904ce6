//! Reads the settings again for a running server. All of them are read and checked before any is
//! applied, so a mistake changes nothing.

use std::sync::Mutex;

use anyhow::Result;
use tugpond_server::RoomSettings;
use tugpond_shared::level::NamedLevel;
use tugpond_shared::link::Password;
use tugpond_shared::status::Mode;

use super::config::{Config, ConfigSource};
use super::lock;
use super::playlist::Playlist;

/// The settings, with the files that they name.
#[derive(Clone)]
pub(super) struct Loaded {
    pub(super) config: Config,
    pub(super) password: Option<Password>,
    /// Empty in a mode that has no list of levels.
    pub(super) rotation: Vec<NamedLevel>,
    pub(super) room: RoomSettings,
}

impl Loaded {
    pub(super) fn read(config: Config) -> Result<Loaded> {
        let rotation = match config.mode {
            Mode::Arcade | Mode::Wilds => Vec::new(),
            _ => Playlist::of(&config).checked_rotation()?,
        };
        let mut room = RoomSettings::default();
        (room.max_spectators, room.idle_limit) = (config.max_spectators, config.idle_limit);
        (room.votes, room.pool) = (config.votes, Playlist::of(&config).level_pool(&config)?);
        Ok(Loaded {
            password: config.read_password()?,
            rotation,
            room,
            config,
        })
    }
}

pub(super) struct Reloader {
    source: ConfigSource,
    /// What the settings that need a restart still are.
    started: Config,
    /// Held for the whole of a reload, and never by the tick's thread.
    current: Mutex<Loaded>,
}

impl Reloader {
    pub(super) fn new(source: ConfigSource, loaded: Loaded) -> Reloader {
        Reloader {
            source,
            started: loaded.config.clone(),
            current: Mutex::new(loaded),
        }
    }

    pub(super) fn playlist(&self) -> Playlist {
        Playlist::of(&lock(&self.current).config)
    }

    /// Whether a server that started now would take the settings and their files.
    pub(super) fn check(&self) -> Result<()> {
        let Loaded { config, .. } = Loaded::read(self.source.load()?)?;
        config.check_world()?;
        match config.mode {
            Mode::Arcade | Mode::Wilds => Ok(()),
            _ => (Playlist::of(&config).start(config.first_level.as_deref())).map(drop),
        }
    }

    /// Hands the settings to `apply`, with whether the rotation is new, and says what has changed.
    pub(super) fn reload(&self, apply: impl FnOnce(Loaded, bool) -> Result<()>) -> Result<String> {
        let mut current = lock(&self.current);
        let config = self.source.load()?;
        let waiting = changed(needing_restart(&self.started, &config));
        let mode = self.started.mode;
        let new = Loaded::read(Config { mode, ..config })?;
        let applied = changed(applied_at_once(&current, &new));
        apply(new.clone(), new.rotation != current.rotation)?;
        *current = new;
        let mut report = match applied.as_str() {
            "" if waiting.is_empty() => "Reloaded. No setting has changed.".to_owned(),
            "" => "Reloaded.".to_owned(),
            keys => format!("Reloaded. Now in force: {keys}."),
        };
        if !waiting.is_empty() {
            report += &format!(" Not until a `reboot`: {waiting}.");
        }
        Ok(report)
    }
}

/// A setting's key, and whether it has changed.
type Comparison = (&'static str, bool);

fn changed(comparisons: Vec<Comparison>) -> String {
    let keys = (comparisons.into_iter()).filter_map(|(key, differs)| differs.then_some(key));
    Vec::from_iter(keys).join(", ")
}

/// Those that `Host::apply` gives to the running server.
fn applied_at_once(old: &Loaded, new: &Loaded) -> Vec<Comparison> {
    // With no `..`, a new setting does not compile until it is listed here or in `needing_restart`.
    let Config {
        name,
        motd,
        max_players,
        max_spectators,
        max_per_address,
        join_time_limit,
        idle_limit,
        votes,
        vote_levels,
        rotation,
        level_dir,
        moderators,
        allowed,
        world,
        log_level,
        // Compared by what it holds.
        password: _,
        // These need a restart.
        bind: _,
        invites: _,
        relay: _,
        mode: _,
        first_level: _,
        state_dir: _,
        party: _,
        record: _,
        record_megabytes: _,
        metrics: _,
        log_format: _,
    } = &new.config;
    let was = &old.config;
    vec![
        ("name", *name != was.name),
        ("motd", *motd != was.motd),
        (
            "levels",
            *rotation != was.rotation || new.rotation != old.rotation,
        ),
        ("level_dir", *level_dir != was.level_dir),
        ("autosave_seconds", world.autosave != was.world.autosave),
        ("max_players", *max_players != was.max_players),
        ("max_spectators", *max_spectators != was.max_spectators),
        ("max_per_address", *max_per_address != was.max_per_address),
        ("join_seconds", *join_time_limit != was.join_time_limit),
        ("idle_seconds", *idle_limit != was.idle_limit),
        ("votes", *votes != was.votes),
        ("vote_levels", *vote_levels != was.vote_levels),
        ("password", new.password != old.password),
        ("moderators", *moderators != was.moderators),
        ("allow", *allowed != was.allowed),
        ("log_level", *log_level != was.log_level),
    ]
}

fn needing_restart(old: &Config, new: &Config) -> Vec<Comparison> {
    vec![
        ("bind", new.bind != old.bind),
        ("invite", new.invites != old.invites),
        ("relay", new.relay != old.relay),
        ("mode", new.mode != old.mode),
        ("level", new.first_level != old.first_level),
        ("wilds", new.world.dir != old.world.dir),
        ("seed", new.world.seed != old.world.seed),
        ("deposits", new.world.deposits != old.world.deposits),
        ("state_dir", new.state_dir != old.state_dir),
        ("party_rounds", new.party.rounds != old.party.rounds),
        (
            "party_order",
            new.party.is_shuffled != old.party.is_shuffled,
        ),
        ("party_fill", new.party.fill != old.party.fill),
        ("party_bots", new.party.strength != old.party.strength),
        ("record", new.record != old.record),
        (
            "record_megabytes",
            new.record_megabytes != old.record_megabytes,
        ),
        ("metrics", new.metrics != old.metrics),
        ("log_format", new.log_format != old.log_format),
    ]
}
