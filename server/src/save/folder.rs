//! A world's folder: numbered saves, of which the highest is the newest, and a lock.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::frame::Flaw;
use super::world::VERSION;
use super::{SaveError, SavedWorld};

const SAVES_KEPT: usize = 5;
/// Far more than the fullest world needs.
const MAX_FILE_BYTES: u64 = 64 << 20;
const LOCK: &str = "lock";
/// A save has this name until all of it is on the disk.
const UNFINISHED: &str = "unfinished.tmp";

pub(super) struct Folder {
    dir: PathBuf,
    /// The system frees the lock when the process ends, however it ends.
    _lock: File,
}

impl Folder {
    pub(super) fn lock(dir: &Path) -> Result<Folder, SaveError> {
        fs::create_dir_all(dir).map_err(SaveError::io("make the folder", dir))?;
        let path = dir.join(LOCK);
        let options = File::options()
            .create(true)
            .write(true)
            .truncate(false)
            .clone();
        let lock = options.open(&path).map_err(SaveError::io("open", &path))?;
        match lock.try_lock() {
            Ok(()) => Ok(Folder {
                dir: dir.to_owned(),
                _lock: lock,
            }),
            Err(TryLockError::WouldBlock) => Err(SaveError::InUse {
                dir: dir.to_owned(),
            }),
            Err(TryLockError::Error(cause)) => Err(SaveError::io("lock", &path)(cause)),
        }
    }

    /// The newest sound save, or `None` if there are no saves. Damaged ones are set aside only
    /// once a sound one is found, so a refusal leaves every file as it was.
    pub(super) fn load(&self) -> Result<Option<(SavedWorld, Vec<String>)>, SaveError> {
        let mut damaged = Vec::new();
        for (_, path) in self.saves()?.into_iter().rev() {
            match SavedWorld::from_file(&read(&path).map_err(SaveError::io("read", &path))?) {
                Ok(world) => {
                    let warnings = damaged.into_iter().map(|(bad, cause): (PathBuf, String)| {
                        let aside = set_aside(&bad).map_err(SaveError::io("set aside", &bad))?;
                        Ok(format!("{bad:?} is damaged ({cause}): it is kept as {aside:?}, and the world resumes from {path:?}"))
                    });
                    return Ok(Some((world, warnings.collect::<Result<_, SaveError>>()?)));
                }
                Err(Flaw::Newer(version)) => {
                    return Err(SaveError::Newer {
                        path,
                        version,
                        known: VERSION,
                    });
                }
                Err(Flaw::Damaged(cause)) => damaged.push((path, cause)),
            }
        }
        match damaged.into_iter().next() {
            Some((path, cause)) => Err(SaveError::AllDamaged { path, cause }),
            None => Ok(None),
        }
    }

    /// Older saves are removed only after the new one is safe.
    pub(super) fn store(&self, world: &SavedWorld) -> Result<(), SaveError> {
        let older = self.saves()?;
        let number = older
            .last()
            .map_or(1, |(number, _)| number.saturating_add(1));
        let (unfinished, path) = (
            self.dir.join(UNFINISHED),
            self.dir.join(format!("{number:08}.save")),
        );
        let written = write_through(&unfinished, &world.to_file())
            .and_then(|()| fs::rename(&unfinished, &path));
        if let Err(cause) = written {
            // It may not exist, and if it cannot be removed the next save replaces it.
            fs::remove_file(&unfinished).ok();
            return Err(SaveError::io("write", &path)(cause));
        }
        #[cfg(unix)]
        (File::open(&self.dir).and_then(|dir| dir.sync_all()))
            .map_err(SaveError::io("flush", &self.dir))?;
        for (_, stale) in older.iter().rev().skip(SAVES_KEPT - 1) {
            if let Err(cause) = fs::remove_file(stale) {
                tracing::warn!("cannot remove the old save {stale:?}: {cause}");
            }
        }
        Ok(())
    }

    /// Oldest first.
    fn saves(&self) -> Result<Vec<(u64, PathBuf)>, SaveError> {
        let number_of = |path: &Path| {
            path.file_name()?
                .to_str()?
                .strip_suffix(".save")?
                .parse()
                .ok()
        };
        let paths: io::Result<Vec<_>> = fs::read_dir(&self.dir)
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut saves: Vec<_> = (paths.map_err(SaveError::io("list", &self.dir))?.into_iter())
            .filter_map(|path| Some((number_of(&path)?, path)))
            .collect();
        saves.sort();
        Ok(saves)
    }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(MAX_FILE_BYTES)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn write_through(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create(path)?;
    file.write_all(bytes)?;
    file.sync_all()
}

fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut aside = path.with_added_extension("damaged");
    while aside.try_exists()? {
        aside.add_extension("again");
    }
    fs::rename(path, &aside)?;
    Ok(aside)
}
