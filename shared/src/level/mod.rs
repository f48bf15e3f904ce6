//! A level, as the game and the editor use it.

mod arena;
mod arena_checks;
mod catalogue;
mod coop;
mod file;
mod fingerprint;
mod grid;
mod kind;
mod lane;
mod object;
mod problem;
mod property;
mod reachability;
mod settings;
mod spelling;
mod warning;

pub use self::arena::Arena;
pub use self::catalogue::{
    LoadError, NamedLevel, answers_to, arcade, arenas, campaign, files_in, load, read_text,
    together,
};
pub use self::coop::{Coop, Theme};
pub use self::file::{Comment, Comments, LevelError, MAX_FILE_BYTES, Review, review};
pub use self::fingerprint::Fingerprint;
pub use self::grid::{Grid, Layer};
pub use self::kind::Kind;
pub use self::object::{HINT_BUTTONS, Object, Opens, Place};
pub use self::problem::{Problem, Subject};
pub use self::property::{Axis, Number, Properties, Property, Value, Words};
pub use self::settings::Settings;
use crate::map::Map;
pub use crate::released::level::*;
use crate::traffic::{LaneClock, Traffic};

#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub settings: Settings,
    pub grid: Grid,
    pub objects: Vec<Object>,
    /// A recorded run. It is text here, so a stale one never stops a level from loading.
    pub solution: Option<String>,
}

impl Level {
    pub const MAX_OBJECTS: usize = 1000;
    /// In format 1. See [`Level::max_solution_bytes`].
    pub const MAX_SOLUTION_BYTES: usize = 64 * 1024;
    /// As much as still lets the largest level fit in a file.
    const MAX_COOP_SOLUTION_BYTES: usize = 192 * 1024;

    /// The format that it is written in.
    pub fn format(&self) -> u8 {
        format_of(&self.objects)
    }

    /// Format 2 allows more, since its solutions have a track for each frog.
    pub fn max_solution_bytes(&self) -> usize {
        match self.format() {
            1 => Self::MAX_SOLUTION_BYTES,
            _ => Self::MAX_COOP_SOLUTION_BYTES,
        }
    }

    /// Its look and its tune.
    pub fn theme(&self) -> Theme {
        self.mode_settings().map(Object::theme).unwrap_or_default()
    }

    /// The unplaced object that makes it a level of Together or an arena.
    pub(crate) fn mode_settings(&self) -> Option<&Object> {
        self.objects.iter().rfind(|it| it.is_mode_settings())
    }

    pub(crate) fn set_mode_settings(&mut self, settings: Option<Object>) {
        self.objects.retain(|object| !object.is_mode_settings());
        self.objects.extend(settings);
    }

    pub fn map(&self) -> Map {
        self.settings.map_of(self.grid.clone())
    }

    pub fn traffic(&self, clock: LaneClock) -> Traffic {
        let size = self.grid.size();
        let lanes = self
            .objects
            .iter()
            .filter_map(|object| object.oriented_lane(size));
        Traffic::oriented(lanes.collect(), clock)
    }
}

fn format_of<'a>(objects: impl IntoIterator<Item = &'a Object>) -> u8 {
    let is_newer = objects.into_iter().any(Object::is_mode_settings);
    if is_newer { 2 } else { 1 }
}

impl Object {
    fn is_mode_settings(&self) -> bool {
        matches!(self, Self::Coop { .. } | Self::Arena { .. })
    }

    pub(crate) fn theme(&self) -> Theme {
        match self {
            Self::Coop { settings } => settings.theme,
            Self::Arena { settings } => settings.theme,
            _ => Theme::default(),
        }
    }
}
