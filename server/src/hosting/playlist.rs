//! Turns the names that a host gives into levels to play.

use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tugpond_server::LevelPool;
use tugpond_server::game::{PartyPlan, Program};
use tugpond_shared::level::{self, LoadError, NamedLevel};
use tugpond_shared::status::Mode;

use super::config::Config;

const CAMPAIGN: &str = "campaign";
const TOGETHER: &str = "together";
const PARTY: &str = "party";

pub(super) struct Playlist {
    /// The host's own, or empty.
    rotation: Vec<PathBuf>,
    /// What is played where the host has no rotation.
    default_set: &'static str,
    extra_folder: Option<PathBuf>,
    /// How any party is run, whatever its arenas.
    party: PartyPlan,
}

impl Playlist {
    pub(super) fn of(config: &Config) -> Playlist {
        Playlist {
            rotation: config.rotation.clone(),
            default_set: match config.mode {
                Mode::Together => TOGETHER,
                Mode::Party => PARTY,
                Mode::Campaign | Mode::Arcade | Mode::Wilds => CAMPAIGN,
            },
            party: config.party.clone(),
            extra_folder: config.level_dir.clone(),
        }
    }

    /// What a server starts with. The host is there to mend a mistake, so any is an error.
    pub(super) fn start(&self, first: Option<&Path>) -> Result<Program> {
        let levels = self.checked_rotation()?;
        let program = match first {
            Some(first) => self.starting_at(self.load(first)?, levels),
            None => self.program(levels, 0),
        };
        ensure!(
            self.default_set != PARTY || matches!(program, Program::Party(_)),
            "a party is played in arenas, and the level to start on is not one"
        );
        Ok(program)
    }

    /// What votes and moderators may choose: the server's own game, and then the rest.
    pub(super) fn level_pool(&self, config: &Config) -> Result<LevelPool> {
        let mut pool = LevelPool::default();
        match config.mode {
            Mode::Wilds => pool.add_wilds(),
            Mode::Arcade => pool.add(Program::Arcade),
            _ => pool.add(self.start(config.first_level.as_deref())?),
        }
        if !self.rotation.is_empty() && !matches!(config.mode, Mode::Wilds | Mode::Arcade) {
            pool.add(self.start(None)?);
        }
        if config.vote_levels.is_none() && self.rotation.is_empty() && config.mode != Mode::Wilds {
            pool.add(self.program(level::arenas(), 0));
            pool.append(LevelPool::built_in());
        }
        let mut named = Vec::new();
        for name in config.vote_levels.iter().flatten() {
            match self.load(name).context("vote_levels")? {
                levels if levels == [level::arcade()] => pool.add(Program::Arcade),
                levels => named.extend(levels),
            }
        }
        pool.add_by_mode(named);
        Ok(pool)
    }

    /// The whole rotation, or the first mistake in it.
    pub(super) fn checked_rotation(&self) -> Result<Vec<NamedLevel>> {
        if let Some(folder) = &self.extra_folder {
            ensure!(
                folder.is_dir(),
                "the level folder {folder:?} does not exist"
            );
        }
        let (levels, broken) = self.load_rotation();
        (broken.into_iter().next()).map_or(Ok(levels), |error| Err(error.into()))
    }

    /// What to play from `first` on, and the levels left out of the rotation because they are
    /// broken. Files are read afresh, so an edited level can be played without a restart.
    pub(super) fn change_to(&self, first: &Path) -> Result<(Program, Vec<LoadError>)> {
        let wanted = self.load(first)?;
        let (levels, broken) = self.load_rotation();
        Ok((self.starting_at(wanted, levels), broken))
    }

    /// A party if the level to start on is an arena.
    fn program(&self, levels: Vec<NamedLevel>, first: usize) -> Program {
        let Some(arenas) = PartyPlan::arenas_from(&levels, first) else {
            return Program::Levels { levels, first };
        };
        let mut plan = self.party.clone();
        plan.arenas = arenas;
        Program::Party(plan)
    }

    fn load_rotation(&self) -> (Vec<NamedLevel>, Vec<LoadError>) {
        if self.rotation.is_empty() {
            return (built_in_set(self.default_set), Vec::new());
        }
        let (mut levels, mut broken) = (Vec::new(), Vec::new());
        for name in &self.rotation {
            match self.load(name) {
                Ok(named) => levels.extend(named),
                Err(error) => broken.push(error),
            }
        }
        (levels, broken)
    }

    /// The level of that name, or else the set of that name. Never empty.
    fn load(&self, name: &Path) -> Result<Vec<NamedLevel>, LoadError> {
        match level::load(name, self.extra_folder.as_deref()) {
            Ok(level) => Ok(vec![level]),
            Err(error @ LoadError::Unknown { .. }) => {
                let set = built_in_set(&name.to_string_lossy().to_lowercase());
                if set.is_empty() { Err(error) } else { Ok(set) }
            }
            Err(error) => Err(error),
        }
    }

    /// The rotation from the start of `wanted`, or `wanted` alone if that is not in the rotation.
    /// Where the host has none, a built-in level is followed by the rest of its kind.
    fn starting_at(&self, wanted: Vec<NamedLevel>, rotation: Vec<NamedLevel>) -> Program {
        if wanted == [level::arcade()] && !rotation.contains(&wanted[0]) {
            return Program::Arcade;
        }
        // A party is shuffled, so naming an arena could not mean to start on it.
        if wanted[0].level.arena().is_some() {
            return self.program(wanted, 0);
        }
        let built_in = [CAMPAIGN, TOGETHER]
            .into_iter()
            .filter(|_| self.rotation.is_empty());
        let found = (iter::once(rotation).chain(built_in.map(built_in_set))).find_map(|levels| {
            let first = levels.windows(wanted.len()).position(|run| run == wanted)?;
            Some(Program::Levels { levels, first })
        });
        found.unwrap_or(Program::Levels {
            levels: wanted,
            first: 0,
        })
    }
}

/// The campaign, Together or Party, or one world or game of those, such as `marsh` or `polo`. Empty
/// for any other name.
fn built_in_set(name: &str) -> Vec<NamedLevel> {
    let is_of_world = |level: &NamedLevel| level.id.split('-').next() == Some(name);
    match name {
        CAMPAIGN => level::campaign(),
        TOGETHER => level::together(),
        PARTY => level::arenas(),
        _ => (level::together().into_iter().chain(level::arenas()))
            .filter(is_of_world)
            .collect(),
    }
}
