//! Where the game keeps things, by the custom of the platform.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use directories::ProjectDirs;
use tugpond_shared::level::Level;
use tugpond_shared::replay;

#[derive(Resource, Clone, Debug)]
pub(crate) struct Folders {
    config: PathBuf,
    data: PathBuf,
}

impl Folders {
    /// With no home folder, everything goes in `tugpond-data` under the current one.
    pub(crate) fn of_this_user() -> Folders {
        match ProjectDirs::from("", "", "Tugpond") {
            Some(folders) => Folders {
                config: folders.config_dir().into(),
                data: folders.data_dir().into(),
            },
            None => Folders::all_in(Path::new("tugpond-data")),
        }
    }

    pub(crate) fn all_in(folder: &Path) -> Folders {
        Folders {
            config: folder.into(),
            data: folder.into(),
        }
    }

    pub(crate) fn config(&self) -> &Path {
        &self.config
    }

    pub(crate) fn data(&self) -> &Path {
        &self.data
    }

    /// The player's own levels.
    pub(crate) fn levels(&self) -> PathBuf {
        self.data.join("levels")
    }

    /// The recordings of the last few games.
    pub(crate) fn replays(&self) -> PathBuf {
        self.data.join("replays")
    }

    /// The recording of the fastest run of each level.
    pub(crate) fn best_runs(&self) -> PathBuf {
        self.data.join("best-runs")
    }

    pub(crate) fn best_run(&self, level: &Level) -> PathBuf {
        (self.best_runs()).join(format!("{}.{}", level.fingerprint(), replay::EXTENSION))
    }

    /// One folder for each saved world.
    pub(crate) fn worlds(&self) -> PathBuf {
        self.data.join("worlds")
    }
}
