//! What the player has chosen.

use std::path::PathBuf;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use tugpond_server::game;
use tugpond_shared::text::PlayerName;

use super::bindings::KeyBindings;
use super::folders::Folders;
use super::store::Stored;

const RECENT_SERVERS_KEPT: usize = 5;

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    pub(crate) name: PlayerName,
    pub(crate) quality: Quality,
    /// Dither the picture down to four colours.
    pub(crate) retro: bool,
    pub(crate) fullscreen: bool,
    pub(crate) vsync: bool,
    /// Whether frogs from other machines may pull ours.
    pub(crate) allow_pulling: bool,
    /// The latest first.
    pub(crate) recent_servers: Vec<String>,
    pub(crate) volumes: Volumes,
    pub(crate) assists: Assists,
    pub(crate) keys: KeyBindings,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            name: PlayerName::new("Frog"),
            quality: Quality::Auto,
            retro: false,
            fullscreen: false,
            vsync: true,
            allow_pulling: false,
            recent_servers: Vec::new(),
            volumes: default(),
            assists: default(),
            keys: default(),
        }
    }
}

impl Stored for Settings {
    const VERSION: i64 = 1;

    fn path(folders: &Folders) -> PathBuf {
        folders.config().join("settings.toml")
    }
}

impl Settings {
    pub(crate) fn remember_server(&mut self, address: &str) {
        self.recent_servers.retain(|recent| recent != address);
        self.recent_servers.insert(0, address.to_owned());
        self.recent_servers.truncate(RECENT_SERVERS_KEPT);
    }
}

/// They apply to games that run on this machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Assists {
    pub(crate) unlimited_lives: bool,
    pub(crate) no_timer: bool,
    pub(crate) slow_motion: bool,
}

impl Assists {
    /// Those that change the rules. Slow motion only changes the clock.
    pub(crate) fn rules(self) -> game::Assists {
        game::Assists {
            unlimited_lives: self.unlimited_lives,
            no_timer: self.no_timer,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Quality {
    /// Low on a software renderer, else high.
    Auto,
    High,
    Low,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Volumes {
    pub(crate) master: Percent,
    pub(crate) effects: Percent,
    pub(crate) music: Percent,
    pub(crate) ambience: Percent,
}

impl Default for Volumes {
    fn default() -> Volumes {
        Volumes {
            master: Percent(80),
            effects: Percent(100),
            music: Percent(60),
            ambience: Percent(60),
        }
    }
}

/// From 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u8")]
pub(crate) struct Percent(u8);

impl Percent {
    pub(crate) fn plus(self, points: i32) -> Percent {
        Percent((i32::from(self.0) + points).clamp(0, 100) as u8)
    }

    pub(crate) fn fraction(self) -> f32 {
        f32::from(self.0) / 100.0
    }
}

impl From<u8> for Percent {
    fn from(value: u8) -> Percent {
        Percent(value.min(100))
    }
}
