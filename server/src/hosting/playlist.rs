//! Turns the names that a host gives into levels to play.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use tugpond_server::game::Program;
use tugpond_shared::level::{self, NamedLevel};

pub(super) struct Playlist {
    /// Empty for the campaign.
    pub(super) rotation: Vec<PathBuf>,
    pub(super) extra_folder: Option<PathBuf>,
}

impl Playlist {
    /// The rotation from `first`, or that level alone if it is not in the rotation. Files are read
    /// afresh, so an edited level can be played without a restart.
    pub(super) fn program(&self, first: Option<&Path>) -> Result<Program> {
        if let Some(folder) = &self.extra_folder {
            ensure!(
                folder.is_dir(),
                "the level folder {folder:?} does not exist"
            );
        }
        let levels = match self.rotation.as_slice() {
            [] => level::campaign(),
            names => names
                .iter()
                .map(|name| self.load(name))
                .collect::<Result<_>>()?,
        };
        let Some(first) = first else {
            return Ok(Program::Levels { levels, first: 0 });
        };
        let wanted = self.load(first)?;
        Ok(match levels.iter().position(|level| *level == wanted) {
            Some(first) => Program::Levels { levels, first },
            None if wanted == level::arcade() => Program::Arcade,
            None => Program::Levels {
                levels: vec![wanted],
                first: 0,
            },
        })
    }

    fn load(&self, name: &Path) -> Result<NamedLevel> {
        Ok(level::load(name, self.extra_folder.as_deref())?)
    }
}
