//! Keeps an open world on the disk. The tick's thread only copies the world; another encodes and
//! writes it.

mod folder;
mod frame;
mod world;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{io, mem};

use tugpond_shared::units::Tick;
use tugpond_shared::wilds::{DepositCount, Seed};

use self::folder::Folder;
pub use self::world::{Lasting, Ledger, Resident, SavedWorld};
use crate::game::{Game, Program};

#[derive(Clone, Debug, PartialEq)]
pub struct WorldSettings {
    pub dir: PathBuf,
    /// For a new world. Without it, one is chosen at random.
    pub seed: Option<Seed>,
    /// For a new world.
    pub deposits: DepositCount,
    pub autosave: Duration,
}

impl WorldSettings {
    pub fn new(dir: impl Into<PathBuf>) -> WorldSettings {
        WorldSettings {
            dir: dir.into(),
            seed: None,
            deposits: DepositCount::default(),
            autosave: Duration::from_secs(30),
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    #[error("the world in {dir:?} is already open in another game or server")]
    InUse { dir: PathBuf },
    #[error(
        "{path:?} was saved by a newer Tugpond (format {version}; this one reads up to {known}), so it is left untouched: update to open it"
    )]
    Newer {
        path: PathBuf,
        version: u32,
        known: u32,
    },
    #[error(
        "{path:?} is damaged ({cause}) and there is no sound save before it: restore a backup, or choose another folder for a new world"
    )]
    AllDamaged { path: PathBuf, cause: String },
    #[error("cannot {action} {path:?}: {cause}")]
    Io {
        action: &'static str,
        path: PathBuf,
        cause: io::Error,
    },
}

impl SaveError {
    fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> SaveError {
        move |cause| SaveError::Io {
            action,
            path: path.to_owned(),
            cause,
        }
    }
}

/// Holds a world's folder, and saves the game into it.
pub struct Keeper {
    settings: WorldSettings,
    folder: Arc<Folder>,
    warnings: Vec<String>,
    writing: Option<Writing>,
    last_tried: Instant,
    last_saved: Instant,
    /// A game that has not moved on since this tick need not be saved again.
    saved_tick: Option<Tick>,
}

struct Writing {
    tick: Tick,
    thread: JoinHandle<Result<(), SaveError>>,
}

impl Keeper {
    /// Resumes the world in the folder, or makes and saves a new one.
    pub fn open(settings: &WorldSettings) -> Result<(Keeper, Program), SaveError> {
        let (folder, dir) = (Folder::lock(&settings.dir)?, &settings.dir);
        let (world, mut warnings) = match folder.load()? {
            Some(resumed) => resumed,
            None => {
                let seed = settings
                    .seed
                    .unwrap_or_else(|| Seed(fastrand::u32(..).into()));
                let world = SavedWorld::generate(seed, settings.deposits);
                folder.store(&world)?;
                (world, Vec::new())
            }
        };
        let Seed(seed) = world.seed;
        if let Some(Seed(asked)) = settings.seed.filter(|asked| *asked != world.seed) {
            warnings.push(format!(
                "{dir:?} already holds a world with seed {seed}, so seed {asked} is not used"
            ));
        }
        warnings
            .iter()
            .for_each(|warning| tracing::warn!("{warning}"));
        tracing::info!("opened the world in {dir:?}, with seed {seed}");
        let keeper = Keeper {
            settings: settings.clone(),
            folder: Arc::new(folder),
            warnings,
            writing: None,
            last_tried: Instant::now(),
            last_saved: Instant::now(),
            saved_tick: None,
        };
        Ok((keeper, Program::Wilds(Arc::new(world))))
    }

    /// What went amiss in opening. It is logged already; this is for those who see no log.
    pub fn take_warnings(&mut self) -> Vec<String> {
        mem::take(&mut self.warnings)
    }

    /// Starts a save if one is due, and never waits. Call it often, also while the game stands
    /// still. A save that failed is logged, returned once, and tried again when the next is due.
    pub fn tend(&mut self, game: &Game) -> Option<SaveError> {
        let is_due = self.last_tried.elapsed() >= self.settings.autosave;
        let outcome = match &self.writing {
            Some(writing) if writing.thread.is_finished() => self.finish(),
            None if is_due && self.saved_tick == Some(game.tick()) => {
                (self.last_tried, self.last_saved) = (Instant::now(), Instant::now());
                Ok(())
            }
            None if is_due => self.begin(game),
            _ => Ok(()),
        };
        outcome
            .inspect_err(|error| tracing::error!("the world was not saved: {error}"))
            .err()
    }

    /// Saves now, and waits until it is on the disk.
    pub fn save(&mut self, game: &Game) -> Result<(), SaveError> {
        // Whether the one before failed no longer matters.
        self.finish().ok();
        self.begin(game)?;
        self.finish()
    }

    /// How long ago the disk was last known to hold the world as it stood.
    pub fn age(&self) -> Duration {
        self.last_saved.elapsed()
    }

    fn begin(&mut self, game: &Game) -> Result<(), SaveError> {
        self.last_tried = Instant::now();
        let Some(world) = game.saved_world() else {
            return Ok(());
        };
        let folder = Arc::clone(&self.folder);
        let thread = (thread::Builder::new().name("save".into()))
            .spawn(move || folder.store(&world))
            .map_err(SaveError::io("start saving to", &self.settings.dir))?;
        self.writing = Some(Writing {
            tick: game.tick(),
            thread,
        });
        Ok(())
    }

    fn finish(&mut self) -> Result<(), SaveError> {
        if let Some(Writing { tick, thread }) = self.writing.take() {
            thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            (self.saved_tick, self.last_saved) = (Some(tick), self.last_tried);
        }
        Ok(())
    }
}

impl Drop for Keeper {
    /// Frees the folder at once, so that it can be opened again.
    fn drop(&mut self) {
        if let Err(error) = self.finish() {
            tracing::error!("the world was not saved: {error}");
        }
    }
}
