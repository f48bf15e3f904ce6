//! Keeps an open world on the disk. The tick's thread only copies the world; another encodes and
//! writes it.

mod backups;
mod folder;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{io, mem};

use tugpond_shared::wilds::{DepositCount, Seed};

pub use self::backups::{Backup, Backups};
use self::folder::Folder;
pub use self::writer::PendingSave;
use self::writer::Writer;
use crate::game::{Game, Program};
pub use crate::save_format::{Lasting, Ledger, Resident, SavedWorld};
use crate::save_format::{Owners, Save};

#[doc(hidden)]
#[deprecated = "renamed to `WorldStore`"]
pub use self::WorldStore as Keeper;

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
        "{path:?} is damaged ({cause}) and there is no sound save before it: rename a .backup file beside it to that name, or choose another folder for a new world"
    )]
    AllDamaged { path: PathBuf, cause: String },
    #[error("cannot {action} {path:?}: {cause}")]
    Io {
        action: &'static str,
        path: PathBuf,
        cause: io::Error,
    },
    #[error("there is no backup {name:?}; `backups` lists them")]
    NoSuchBackup { name: String },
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
pub struct WorldStore {
    settings: WorldSettings,
    writer: Writer,
    warnings: Vec<String>,
    /// Until [`WorldStore::resume`] hands them to the game.
    owners: Owners,
    autosave: Option<PendingSave>,
    last_tried: Instant,
}

impl WorldStore {
    /// Reads the world in the folder, or makes and saves a new one. Start a game on the program,
    /// and then call [`WorldStore::resume`].
    pub fn open(settings: &WorldSettings) -> Result<(WorldStore, Program), SaveError> {
        let (mut folder, dir) = (Folder::lock(&settings.dir)?, &settings.dir);
        let (Save { world, owners }, mut warnings) = match folder.load()? {
            Some(resumed) => resumed,
            None => {
                let seed = settings
                    .seed
                    .unwrap_or_else(|| Seed(fastrand::u32(..).into()));
                let save = Save {
                    world: SavedWorld::generate(seed, settings.deposits),
                    owners: Owners::default(),
                };
                folder.store(save.to_file())?;
                (save, Vec::new())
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
        let store = WorldStore {
            settings: settings.clone(),
            writer: Writer::start(folder, dir)?,
            warnings,
            owners,
            autosave: None,
            last_tried: Instant::now(),
        };
        Ok((store, Program::Wilds(Arc::new(world))))
    }

    /// Tells a game that has not yet stepped who built what, and the hauls that go by key, which a
    /// [`Program`] does not say.
    pub fn resume(&mut self, game: &mut Game) {
        game.set_owners(&mem::take(&mut self.owners));
    }

    pub fn set_autosave(&mut self, interval: Duration) {
        self.settings.autosave = interval;
    }

    /// The warnings from opening. They are logged already; this is for players, who see no log.
    pub fn take_warnings(&mut self) -> Vec<String> {
        mem::take(&mut self.warnings)
    }

    /// Starts a save if one is due, and never waits. Call it often, also while the game stands
    /// still. A save that failed is logged, returned once, and tried again when the next is due.
    pub fn poll_autosave(&mut self, game: &Game) -> Option<SaveError> {
        if let Some(autosave) = &mut self.autosave {
            let outcome = autosave.poll()?;
            self.autosave = None;
            return outcome.inspect_err(log_failure).err();
        }
        if self.last_tried.elapsed() >= self.settings.autosave {
            self.last_tried = Instant::now();
            if self.writer.last_save().tick == Some(game.tick()) {
                self.writer.last_save().at = self.last_tried;
            } else {
                self.autosave = Some(self.start_save(game));
            }
        }
        None
    }

    #[doc(hidden)]
    #[deprecated = "renamed to `poll_autosave`"]
    pub fn tend(&mut self, game: &Game) -> Option<SaveError> {
        self.poll_autosave(game)
    }

    /// Copies the world now, and never waits.
    pub fn start_save(&mut self, game: &Game) -> PendingSave {
        self.last_tried = Instant::now();
        let mut save = game.to_save();
        // A program that never called `resume` must not lose them.
        if let Some(save) = &mut save {
            save.owners.absorb(&self.owners);
        }
        self.writer.queue(save, game.tick())
    }

    /// Saves now, and waits as [`PendingSave::wait`] does.
    pub fn save(&mut self, game: &Game) -> Result<(), SaveError> {
        // Whether the one before failed no longer matters.
        self.autosave = None;
        self.start_save(game).wait()
    }

    /// How long ago the disk was last known to hold the world as it stood.
    pub fn age(&self) -> Duration {
        self.writer.last_save().at.elapsed()
    }

    pub fn backups(&self) -> Backups {
        Backups::of(&self.settings.dir)
    }
}

impl Drop for WorldStore {
    fn drop(&mut self) {
        if let Some(Err(error)) = self.autosave.take().map(PendingSave::wait) {
            log_failure(&error);
        }
    }
}

fn log_failure(error: &SaveError) {
    tracing::error!("the world was not saved: {error}");
}
