//! A world's folder: numbered saves, of which the highest is the newest, and a lock.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tugpond_shared::disk::{self, LockedFile};

use super::{Backups, SaveError};
use crate::save_format::{Flaw, Save, VERSION};

const SAVES_KEPT: usize = 5;
/// Far more than the fullest world needs.
const MAX_FILE_BYTES: u64 = 64 << 20;
const LOCK: &str = "lock";
/// A save has this name until all of it is on the disk.
const UNFINISHED: &str = "unfinished.tmp";

pub(super) struct Folder {
    dir: PathBuf,
    /// The system frees the lock when the process ends, however it ends.
    lock: LockedFile,
    /// The number and the bytes of the save that was last read or written.
    newest: Option<(u64, Vec<u8>)>,
}

impl Folder {
    pub(super) fn lock(dir: &Path) -> Result<Folder, SaveError> {
        let lock = take_lock(dir)?;
        // What a kill left behind.
        fs::remove_file(dir.join(UNFINISHED)).ok();
        disk::remove_abandoned_files(dir);
        Ok(Folder {
            dir: dir.to_owned(),
            lock,
            newest: None,
        })
    }

    /// The newest sound save and any warnings, or `None` if there are no saves. Damaged ones are
    /// set aside only once a sound one is found, so a refusal leaves every file as it was.
    pub(super) fn load(&mut self) -> Result<Option<(Save, Vec<String>)>, SaveError> {
        let (mut candidates, mut warnings) = (saves(&self.dir)?, Vec::new());
        if candidates.is_empty() {
            let backups = Backups::of(&self.dir);
            let names = backups.fallbacks()?;
            candidates.extend(names.iter().map(|name| (0, backups.path(name))));
            warnings.extend(candidates.last().map(|(_, path)| {
                format!("the saves have gone, so the world resumes from {path:?}")
            }));
        }
        let mut damaged = Vec::<(PathBuf, String)>::new();
        for (number, path) in candidates.into_iter().rev() {
            let file = read(&path)?;
            match Save::from_file(&file) {
                Ok(save) => {
                    for (bad, cause) in damaged {
                        let aside = set_aside(&bad).map_err(SaveError::io("set aside", &bad))?;
                        warnings.push(format!(
                            "{bad:?} is damaged ({cause}): it is kept as {aside:?}, and the world \
                             resumes from {path:?}"
                        ));
                    }
                    self.newest = Some((number, file));
                    return Ok(Some((save, warnings)));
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
    pub(super) fn store(&mut self, file: Vec<u8>) -> Result<(), SaveError> {
        self.relock_if_deleted()?;
        let older = saves(&self.dir)?;
        let highest =
            (older.last().map(|save| save.0)).max(self.newest.as_ref().map(|save| save.0));
        let number = highest.unwrap_or(0).saturating_add(1);
        let (unfinished, path) = (self.dir.join(UNFINISHED), self.path(number));
        let written =
            write_through(&unfinished, &file).and_then(|()| fs::rename(&unfinished, &path));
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
        if let Err(error) = Backups::of(&self.dir).offer(&file, SystemTime::now()) {
            tracing::warn!("the world was saved, but not backed up: {error}");
        }
        self.newest = Some((number, file));
        Ok(())
    }

    /// Writes the newest save again if it has gone, by itself or with the whole folder.
    pub(super) fn restore_if_deleted(&mut self) -> Result<(), SaveError> {
        self.relock_if_deleted()?;
        let Some((number, file)) = &self.newest else {
            return Ok(());
        };
        if !saves(&self.dir)?.iter().any(|save| save.0 >= *number) {
            self.store(file.clone())?;
            tracing::warn!(
                "the newest save had gone from {:?}, and is written again",
                self.dir
            );
        }
        Ok(())
    }

    /// If another process has opened a world there meanwhile, that one is left alone.
    fn relock_if_deleted(&mut self) -> Result<(), SaveError> {
        if !is_same_file(self.lock.file(), &self.dir.join(LOCK)) {
            self.lock = take_lock(&self.dir)?;
        }
        Ok(())
    }

    fn path(&self, number: u64) -> PathBuf {
        self.dir.join(format!("{number:08}.save"))
    }
}

fn take_lock(dir: &Path) -> Result<LockedFile, SaveError> {
    fs::create_dir_all(dir).map_err(SaveError::io("make the folder", dir))?;
    let path = dir.join(LOCK);
    let lock = (File::options().create(true).write(true).truncate(false))
        .open(&path)
        .map_err(SaveError::io("open", &path))?;
    match lock.try_lock() {
        Ok(()) => Ok(LockedFile::new(lock)),
        Err(TryLockError::WouldBlock) => Err(SaveError::InUse {
            dir: dir.to_owned(),
        }),
        Err(TryLockError::Error(cause)) => Err(SaveError::io("lock", &path)(cause)),
    }
}

#[cfg(unix)]
fn is_same_file(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    let identity = |metadata: io::Result<fs::Metadata>| {
        (metadata.ok()).map(|metadata| (metadata.dev(), metadata.ino()))
    };
    identity(fs::metadata(path)).is_some_and(|named| Some(named) == identity(file.metadata()))
}

#[cfg(not(unix))]
fn is_same_file(_: &File, path: &Path) -> bool {
    path.exists()
}

/// With their numbers, oldest first.
pub(super) fn saves(dir: &Path) -> Result<Vec<(u64, PathBuf)>, SaveError> {
    let number_of = |path: &Path| {
        path.file_name()?
            .to_str()?
            .strip_suffix(".save")?
            .parse()
            .ok()
    };
    let mut saves: Vec<_> = (list(dir)?.into_iter())
        .filter_map(|path| Some((number_of(&path)?, path)))
        .collect();
    saves.sort();
    Ok(saves)
}

pub(super) fn list(dir: &Path) -> Result<Vec<PathBuf>, SaveError> {
    fs::read_dir(dir)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
        .map_err(SaveError::io("list", dir))
}

pub(super) fn read(path: &Path) -> Result<Vec<u8>, SaveError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes))
        .map_err(SaveError::io("read", path))?;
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
