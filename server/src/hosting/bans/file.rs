//! `bans.toml`, and the lock that the servers sharing it take in turn.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};
use toml::Spanned;
use tugpond_shared::disk::{self, LockedFile};

use super::Ban;
use crate::hosting::toml_file::TomlFile;

/// Version 2 adds keys and ranges. A file that has neither is written as version 1, so that servers
/// of the first release can go on sharing it.
const VERSION: u32 = 2;
/// A comment, because the first release refuses keys that it does not know.
const RESTORED_MARK: &str = "# Written again, after it had been deleted, at ";
const LOCK_TIME_LIMIT: Duration = Duration::from_secs(5);
const LOCK_RETRY_INTERVAL: Duration = Duration::from_millis(5);

#[derive(Clone, Default, PartialEq)]
pub(super) struct Stored {
    pub(super) bans: Vec<Ban>,
    /// When a server last found the file gone and wrote it from memory.
    pub(super) restored_at: Option<String>,
}

#[derive(Deserialize)]
struct Header {
    version: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents<B> {
    #[serde(default)]
    version: u32,
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    ban: Vec<B>,
}

pub(super) struct BanFile {
    folder: PathBuf,
    /// The text that was last read and its meaning, so that an unchanged file is not parsed again.
    cache: (String, Stored),
}

impl BanFile {
    pub(super) fn new(folder: &Path) -> BanFile {
        disk::remove_abandoned_files(folder);
        remove_released_temporaries(folder);
        BanFile {
            folder: folder.to_owned(),
            cache: Default::default(),
        }
    }

    pub(super) fn path(&self) -> PathBuf {
        self.folder.join("bans.toml")
    }

    /// `None` if there is no file.
    pub(super) fn read(&mut self) -> Result<Option<Stored>> {
        let path = self.path();
        // Asked first, since an error for each look at a missing file could capture a backtrace.
        if !path.exists() {
            return Ok(None);
        }
        let file = match TomlFile::read(&path) {
            // It was deleted just now.
            Err(_) if !path.exists() => return Ok(None),
            file => file?,
        };
        if file.text() != self.cache.0 {
            let Header { version } = file.parse()?;
            ensure!(
                version <= Some(VERSION),
                "{} was written by a newer Tugpond",
                path.display()
            );
            let restored_at = (file.text().lines())
                .find_map(|line| Some(line.strip_prefix(RESTORED_MARK)?.to_owned()));
            let entries = file.parse::<Contents<Spanned<Ban>>>()?.ban;
            if let Some(empty) = entries.iter().find(|ban| ban.get_ref().subject().is_none()) {
                return Err(file.error_at(empty.span(), "a ban needs an `address` or a `key`"));
            }
            let bans = entries.into_iter().map(Spanned::into_inner).collect();
            self.cache = (file.text().to_owned(), Stored { bans, restored_at });
        }
        Ok(Some(self.cache.1.clone()))
    }

    pub(super) fn write(&self, stored: &Stored) -> Result<()> {
        let is_plain = stored.bans.iter().all(Ban::fits_version_1);
        let mut text = toml::to_string(&Contents {
            version: if is_plain { 1 } else { VERSION },
            ban: stored.bans.clone(),
        })?;
        if let Some(time) = &stored.restored_at {
            text = format!("{RESTORED_MARK}{time}\n{text}");
        }
        ensure!(
            text.len() <= TomlFile::MAX_BYTES,
            "it would be larger than {} MiB",
            TomlFile::MAX_BYTES >> 20
        );
        Ok(disk::write_atomically(&self.path(), text.as_bytes())?)
    }

    /// Other servers wait until the returned file is dropped.
    pub(super) fn lock(&self) -> Result<LockedFile> {
        fs::create_dir_all(&self.folder)?;
        let path = self.folder.join("bans.lock");
        // Reading is enough to lock a file that another user made.
        let lock = File::create(&path).or_else(|error| File::open(&path).or(Err(error)))?;
        let start = Instant::now();
        loop {
            match lock.try_lock() {
                Err(TryLockError::WouldBlock) if start.elapsed() < LOCK_TIME_LIMIT => {
                    thread::sleep(LOCK_RETRY_INTERVAL);
                }
                Err(TryLockError::WouldBlock) => bail!("another server keeps it locked"),
                // On a file system without locks, writing is still better than not.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(LockedFile::new(lock)),
            }
        }
    }
}

/// The first release named its temporary files as many programs do, so only their text tells.
fn remove_released_temporaries(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        if entry.file_name().to_string_lossy().starts_with(".tmp")
            && path.is_file()
            && TomlFile::read(&path)
                .is_ok_and(|file| file.text().starts_with("version = 1\n\n[[ban]]"))
        {
            fs::remove_file(path).ok();
        }
    }
}
