//! A level, as the game and the editor use it.

mod catalogue;
mod coop;
mod file;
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

pub use self::catalogue::{
    LoadError, NamedLevel, arcade, campaign, files_in, load, read_text, together,
};
pub use self::coop::{Coop, Theme};
pub use self::file::{Comment, Comments, LevelError, MAX_FILE_BYTES, Review, review};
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

    /// The format that it is written in, which also decides the rules that it is played by.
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
    let is_coop = objects.into_iter().any(|object| object.coop().is_some());
    if is_coop { 2 } else { 1 }
}
