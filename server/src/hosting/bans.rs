//! Who is kept out, in a file that outlives the process.

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use tugpond_shared::disk;
use tugpond_shared::link::{self, Origin};
use tugpond_shared::text::{ChatLine, PlayerName, Sentence};

use super::toml_file::TomlFile;

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Ban {
    pub(super) address: IpAddr,
    /// Who was playing there, to help the host remember.
    #[serde(default)]
    pub(super) name: PlayerName,
    #[serde(default)]
    pub(super) reason: ChatLine,
    pub(super) until: Option<Moment>,
}

/// A time that is written as RFC 3339.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(super) struct Moment(pub(super) SystemTime);

impl TryFrom<String> for Moment {
    type Error = humantime::TimestampError;

    fn try_from(text: String) -> Result<Moment, Self::Error> {
        humantime::parse_rfc3339_weak(&text).map(Moment)
    }
}

impl From<Moment> for String {
    fn from(moment: Moment) -> String {
        humantime::format_rfc3339_seconds(moment.0).to_string()
    }
}

impl Ban {
    pub(super) fn origin(&self) -> Origin {
        Origin::of(self.address)
    }

    /// The reason, and how long it lasts.
    pub(super) fn notice(&self) -> Sentence {
        let reason = match self.reason.as_str() {
            "" => "no reason was given",
            reason => reason,
        };
        Sentence::new(&match self.until {
            Some(until) => format!("{reason} (until {})", String::from(until)),
            None => reason.to_owned(),
        })
    }

    fn has_expired(&self, now: SystemTime) -> bool {
        self.until.is_some_and(|Moment(until)| until <= now)
    }
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    version: u32,
    #[serde(default)]
    ban: Vec<Ban>,
}

pub(super) struct Bans {
    folder: PathBuf,
    list: Vec<Ban>,
}

impl Bans {
    /// A file that cannot be read is an error, so that it is neither ignored nor overwritten.
    pub(super) fn open(folder: &Path) -> Result<Bans> {
        let mut bans = Bans {
            folder: folder.to_owned(),
            list: Vec::new(),
        };
        let path = bans.path();
        if path.exists() {
            let file = TomlFile::read(&path)?;
            let Header { version } = file.parse()?;
            ensure!(
                version <= VERSION,
                "{} was written by a newer Tugpond",
                path.display()
            );
            bans.list = file.parse::<Contents>()?.ban;
            bans.expire(SystemTime::now());
        }
        Ok(bans)
    }

    pub(super) fn list(&self) -> &[Ban] {
        &self.list
    }

    pub(super) fn for_link(&self) -> Vec<link::Ban> {
        let to_link = |ban: &Ban| link::Ban {
            origin: ban.origin(),
            notice: ban.notice(),
        };
        self.list.iter().map(to_link).collect()
    }

    /// Starts from the file, which other servers of the same host may have added to. Nothing
    /// changes unless it is safely on the disk.
    pub(super) fn change(&mut self, edit: impl FnOnce(&mut Vec<Ban>) -> Result<()>) -> Result<()> {
        let mut changed = Bans::open(&self.folder)?;
        edit(&mut changed.list)?;
        changed
            .store()
            .with_context(|| format!("cannot write {}", self.path().display()))?;
        *self = changed;
        Ok(())
    }

    /// Whether any ran out.
    pub(super) fn expire(&mut self, now: SystemTime) -> bool {
        let before = self.list.len();
        self.list.retain(|ban| !ban.has_expired(now));
        self.list.len() < before
    }

    fn path(&self) -> PathBuf {
        self.folder.join("bans.toml")
    }

    fn store(&self) -> Result<()> {
        let contents = Contents {
            version: VERSION,
            ban: self.list.clone(),
        };
        disk::write_atomically(&self.path(), toml::to_string(&contents)?.as_bytes())?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn folder_with(text: &str) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("bans.toml"), text).unwrap();
        folder
    }

    #[test]
    fn the_first_format_opens_is_written_back_whole_and_expires() {
        let folder = folder_with(include_str!("../../../tests/samples/bans-v1.toml"));
        let mut bans = Bans::open(folder.path()).unwrap();
        let original = bans.list.clone();
        assert_eq!(
            original[0].notice().as_str(),
            "drowned everyone (until 2999-01-01T00:00:00Z)"
        );
        bans.change(|_| Ok(())).unwrap();
        assert_eq!(Bans::open(folder.path()).unwrap().list, original);
        assert!(bans.expire(original[0].until.unwrap().0));
        assert_eq!(bans.list, original[1..]);
    }

    #[test]
    fn a_damaged_or_newer_file_is_reported() {
        for (text, complaint) in [
            ("version = 1\n[[ban]]\naddress = 'pond'", "bans.toml:3: "),
            ("version = 2\nbanned = []", "a newer Tugpond"),
        ] {
            let error = Bans::open(folder_with(text).path()).err().unwrap();
            assert!(error.to_string().contains(complaint), "{error}");
        }
    }
}
