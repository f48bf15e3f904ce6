//! A level, as the game and the editor use it.

mod catalogue;
pub mod draft;
mod file;
mod grid;
mod object;
mod problem;
mod property;
mod settings;

pub use self::catalogue::{LoadError, NamedLevel, arcade, campaign, files_in, load, read_text};
pub use self::file::{Comment, Comments, LevelError, MAX_FILE_BYTES};
pub use self::grid::{Grid, Layer};
pub use self::object::{Kind, Object, Place};
pub use self::problem::{Problem, Subject};
pub use self::property::{Axis, Number, Properties, Property, Value, Words};
pub use self::settings::Settings;
use crate::map::Map;
use crate::traffic::{LaneClock, Traffic};

#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub settings: Settings,
    pub grid: Grid,
    pub objects: Vec<Object>,
    /// A recorded one-player run. It is text here, so a stale one never stops a level from loading.
    pub solution: Option<String>,
}

impl Level {
    pub const MAX_OBJECTS: usize = 1000;
    pub const MAX_SOLUTION_BYTES: usize = 64 * 1024;

    pub fn map(&self) -> Map {
        self.settings.map_of(self.grid.clone())
    }

    pub fn traffic(&self, clock: LaneClock) -> Traffic {
        let width = self.grid.size().x;
        let lanes = self.objects.iter().filter_map(|object| object.lane(width));
        Traffic::new(lanes.collect(), clock)
    }
}
