//! Copies of saves that outlive the last few autosaves, for a host to go back to. They lie beside
//! the saves, named after their kind and their time in UTC: `hourly-2030-12-31T18.backup`.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use tugpond_shared::disk;

use super::{SaveError, folder};
use crate::game::Game;
use crate::save_format::Save;

const EXTENSION: &str = "backup";

#[derive(Clone, Copy)]
struct Series {
    prefix: &'static str,
    /// How much of `2030-12-31T18-00-00` is in a name, and so how often there is a new one.
    time_length: usize,
    kept: usize,
}

const HOURLY: Series = Series {
    prefix: "hourly-",
    time_length: 13,
    kept: 24,
};
const DAILY: Series = Series {
    prefix: "daily-",
    time_length: 10,
    kept: 30,
};
/// Worlds as they stood before a host went back to a backup or undid some building.
const REPLACED: Series = Series {
    prefix: "replaced-",
    time_length: 19,
    kept: 10,
};

impl Series {
    fn name_at(self, time: SystemTime) -> String {
        let time = humantime::format_rfc3339_seconds(time.max(UNIX_EPOCH)).to_string();
        self.prefix.to_owned() + &time[..self.time_length].replace(':', "-")
    }
}

/// The backups of one world. Every method waits for the disk, so none is for the tick's thread.
#[derive(Clone, Debug)]
pub struct Backups {
    dir: PathBuf,
}

/// A backup that has been read and found sound.
pub struct Backup(Save);

impl Backup {
    /// Replaces what `game` is playing. Its players stay.
    pub fn restore(self, game: &mut Game) {
        let zoom = game.zoom();
        game.restore(self.0);
        game.set_zoom(zoom);
    }
}

impl Backups {
    pub(super) fn of(dir: &Path) -> Backups {
        Backups {
            dir: dir.to_owned(),
        }
    }

    /// In order of the time in the name, oldest first.
    pub fn names(&self) -> Result<Vec<String>, SaveError> {
        let name_of = |path: PathBuf| {
            let name = path.file_stem()?.to_str()?.to_owned();
            (path.extension()? == EXTENSION).then_some(name)
        };
        let mut names: Vec<_> = (folder::list(&self.dir)?.into_iter())
            .filter_map(name_of)
            .collect();
        names.sort_by_cached_key(|name| name.split_once('-').map(|(_, time)| time.to_owned()));
        Ok(names)
    }

    /// What to resume from when the saves have gone, the best last. A world that a host has
    /// replaced on purpose is the last resort, however new.
    pub(super) fn fallbacks(&self) -> Result<Vec<String>, SaveError> {
        let mut names = self.names()?;
        names.sort_by_key(|name| !name.starts_with(REPLACED.prefix));
        Ok(names)
    }

    /// `name` is one of [`Backups::names`], with or without its extension.
    pub fn load(&self, name: &str) -> Result<Backup, SaveError> {
        let stem = name.strip_suffix(".backup").unwrap_or(name);
        if !self.names()?.iter().any(|known| known == stem) {
            return Err(SaveError::NoSuchBackup { name: name.into() });
        }
        let path = self.path(stem);
        let save = Save::from_file(&folder::read(&path)?);
        (save.map(Backup)).map_err(|flaw| SaveError::io("read", &path)(io::Error::other(flaw)))
    }

    /// Copies the newest save to a backup, and gives that backup's name.
    pub fn keep_newest_save(&self) -> Result<String, SaveError> {
        let newest = (folder::saves(&self.dir)?.pop()).ok_or_else(|| {
            SaveError::io("find a save in", &self.dir)(io::ErrorKind::NotFound.into())
        })?;
        let mut name = REPLACED.name_at(SystemTime::now());
        while self.path(&name).exists() {
            name += "-again";
        }
        self.add(REPLACED, &name, &folder::read(&newest.1)?)?;
        Ok(name)
    }

    /// Keeps `file` if it is the first save of its hour or of its day.
    pub(super) fn offer(&self, file: &[u8], now: SystemTime) -> Result<(), SaveError> {
        for series in [HOURLY, DAILY] {
            let name = series.name_at(now);
            if !self.path(&name).exists() {
                self.add(series, &name, file)?;
            }
        }
        Ok(())
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.dir.join(format!("{name}.{EXTENSION}"))
    }

    fn add(&self, series: Series, name: &str, file: &[u8]) -> Result<(), SaveError> {
        let path = self.path(name);
        disk::write_atomically(&path, file).map_err(SaveError::io("write", &path))?;
        let mut others = self.names()?;
        others.retain(|other| other.starts_with(series.prefix) && other != name);
        for stale in others.iter().rev().skip(series.kept - 1) {
            let path = self.path(stale);
            fs::remove_file(&path).map_err(SaveError::io("remove", &path))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_replaced_world_is_the_last_to_be_resumed() {
        let dir = tempfile::tempdir().unwrap();
        let (backups, now) = (Backups::of(dir.path()), UNIX_EPOCH);
        backups.offer(&[], now).unwrap();
        backups.add(REPLACED, &REPLACED.name_at(now), &[]).unwrap();
        assert_eq!(
            backups.fallbacks().unwrap().pop(),
            Some(HOURLY.name_at(now))
        );
    }

    #[test]
    fn the_first_save_of_each_recent_hour_and_day_is_kept() {
        let dir = tempfile::tempdir().unwrap();
        let backups = Backups::of(dir.path());
        let start = humantime::parse_rfc3339("2030-01-01T00:00:00Z").unwrap();
        // Twice an hour, at noon on each of 31 days and then all through one more.
        let hours = (0..31).map(|day| day * 24 + 12).chain(31 * 24..32 * 24);
        for minute in hours.flat_map(|hour| [hour * 60, hour * 60 + 30]) {
            let now = start + Duration::from_secs(minute * 60);
            backups.offer(&[(minute % 60) as u8], now).unwrap();
        }
        let names = backups.names().unwrap();
        assert_eq!(names.len(), 30 + 24);
        assert_eq!(names[0], "daily-2030-01-03");
        assert_eq!(names[29..31], ["daily-2030-02-01", "hourly-2030-02-01T00"]);
        for name in names {
            assert_eq!(fs::read(backups.path(&name)).unwrap(), [0]);
        }
    }
}
