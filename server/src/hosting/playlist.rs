//! Turns the names that a host gives into levels to play.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use tugpond_server::game::Program;
use tugpond_shared::level::{self, LoadError, NamedLevel};

use super::config::Config;

pub(super) struct Playlist {
    /// Empty for the campaign.
    rotation: Vec<PathBuf>,
    extra_folder: Option<PathBuf>,
}

impl Playlist {
    pub(super) fn of(config: &Config) -> Playlist {
        Playlist {
            rotation: config.rotation.clone(),
            extra_folder: config.level_dir.clone(),
        }
    }

    /// What a server starts with. The host is there to mend a mistake, so any is an error.
    pub(super) fn start(&self, first: Option<&Path>) -> Result<Program> {
        if let Some(folder) = &self.extra_folder {
            ensure!(
                folder.is_dir(),
                "the level folder {folder:?} does not exist"
            );
        }
        let (levels, broken) = self.load_rotation();
        if let Some(error) = broken.into_iter().next() {
            return Err(error.into());
        }
        Ok(match first {
            Some(first) => starting_at(self.load(first)?, levels),
            None => Program::Levels { levels, first: 0 },
        })
    }

    /// What to play from `first` on, and the levels left out of the rotation because they are
    /// broken. Files are read afresh, so an edited level can be played without a restart.
    pub(super) fn change_to(&self, first: &Path) -> Result<(Program, Vec<LoadError>)> {
        let wanted = self.load(first)?;
        let (levels, broken) = self.load_rotation();
        Ok((starting_at(wanted, levels), broken))
    }

    fn load_rotation(&self) -> (Vec<NamedLevel>, Vec<LoadError>) {
        if self.rotation.is_empty() {
            return (level::campaign(), Vec::new());
        }
        let (mut levels, mut broken) = (Vec::new(), Vec::new());
        for name in &self.rotation {
            match self.load(name) {
                Ok(level) => levels.push(level),
                Err(error) => broken.push(error),
            }
        }
        (levels, broken)
    }

    fn load(&self, name: &Path) -> Result<NamedLevel, LoadError> {
        level::load(name, self.extra_folder.as_deref())
    }
}

/// The rotation from `wanted`, or that level alone if it is not in the rotation.
fn starting_at(wanted: NamedLevel, levels: Vec<NamedLevel>) -> Program {
    match levels.iter().position(|level| *level == wanted) {
        Some(first) => Program::Levels { levels, first },
        None if wanted == level::arcade() => Program::Arcade,
        None => Program::Levels {
            levels: vec![wanted],
            first: 0,
        },
    }
}
