//! What the player has chosen.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Settings>();
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub(crate) quality: Quality,
    /// Dither the picture down to four colours.
    pub(crate) retro: bool,
    pub(crate) volumes: Volumes,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            quality: Quality::Auto,
            retro: false,
            volumes: Volumes::default(),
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
#[serde(default)]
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
    pub(crate) fn fraction(self) -> f32 {
        f32::from(self.0) / 100.0
    }
}

impl From<u8> for Percent {
    fn from(value: u8) -> Percent {
        Percent(value.min(100))
    }
}
