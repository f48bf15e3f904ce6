//! Who is kept out. Several servers may share one file, and the host may edit it.
//!
//! A change takes effect in memory at once, and is then applied to the file as it stands, under a
//! lock. Until that succeeds, it is laid over whatever the file says.

mod ban;
mod file;

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};

pub(super) use self::ban::{Ban, Expiry};
use self::file::{BanFile, Stored};
use super::config::Subject;
use super::lock;

const SYNC_INTERVAL: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub(super) enum Change {
    /// It replaces any other ban of the same subject.
    Add(Ban),
    /// Lifts every ban that names it.
    Lift(Subject),
}

impl Change {
    fn apply(&self, bans: &mut Vec<Ban>) {
        match self {
            Change::Add(ban) => {
                bans.retain(|old| old.subject() != ban.subject());
                bans.push(ban.clone());
            }
            Change::Lift(subject) => bans.retain(|old| !old.names(*subject)),
        }
    }
}

pub(super) struct Bans {
    /// Never held across a disk access, so the tick's thread may take it.
    memory: Mutex<Memory>,
    /// Held for the whole of a sync.
    file: Mutex<BanFile>,
}

#[derive(Default)]
struct Memory {
    /// As the file had them when it was last read or written.
    stored: Stored,
    unwritten: Vec<Change>,
    in_force: Vec<Ban>,
    has_changed: bool,
}

impl Memory {
    fn refresh(&mut self) {
        let mut bans = self.stored.bans.clone();
        (self.unwritten.iter()).for_each(|change| change.apply(&mut bans));
        remove_expired(&mut bans, SystemTime::now());
        self.has_changed |= bans != self.in_force;
        self.in_force = bans;
    }
}

impl Bans {
    /// A file that cannot be read is an error, so that it is neither ignored nor overwritten.
    pub(super) fn open(folder: &Path) -> Result<Bans> {
        let mut file = BanFile::new(folder);
        let mut memory = Memory {
            stored: file.read()?.unwrap_or_default(),
            ..Memory::default()
        };
        memory.refresh();
        Ok(Bans {
            memory: Mutex::new(memory),
            file: Mutex::new(file),
        })
    }

    /// Starts the thread that calls [`Bans::sync`] for the rest of the process's life.
    pub(super) fn keep_in_sync(self) -> Result<Arc<Bans>> {
        let bans = Arc::new(self);
        let shared = Arc::clone(&bans);
        thread::Builder::new().name("bans".into()).spawn(move || {
            let mut last_error = None;
            loop {
                thread::sleep(SYNC_INTERVAL);
                let error = shared.sync().err().map(|error| format!("{error:#}"));
                match &error {
                    _ if error == last_error => {}
                    Some(error) => tracing::warn!("the bans are held in memory only: {error}"),
                    None => tracing::info!("the bans and their file agree again"),
                }
                last_error = error;
            }
        })?;
        Ok(bans)
    }

    pub(super) fn list(&self) -> Vec<Ban> {
        lock(&self.memory).in_force.clone()
    }

    /// The bans in force, if they have changed since the last call.
    pub(super) fn take_if_changed(&self, now: SystemTime) -> Option<Vec<Ban>> {
        let mut memory = lock(&self.memory);
        let has_expired = remove_expired(&mut memory.in_force, now);
        (std::mem::take(&mut memory.has_changed) || has_expired).then(|| memory.in_force.clone())
    }

    /// In memory only, until the next [`Bans::sync`].
    pub(super) fn change(&self, change: Change) {
        let mut memory = lock(&self.memory);
        memory.unwritten.push(change);
        memory.refresh();
    }

    pub(super) fn has_unwritten_changes(&self) -> bool {
        !lock(&self.memory).unwritten.is_empty()
    }

    /// Whether the file can be read as it stands. It waits for the disk.
    pub(super) fn check(&self) -> Result<()> {
        lock(&self.file).read().map(drop)
    }

    /// Takes in what others have written, and writes what the file lacks. It waits for the disk.
    pub(super) fn sync(&self) -> Result<()> {
        let mut file = lock(&self.file);
        let (known, changes) = {
            let memory = lock(&self.memory);
            (memory.stored.clone(), memory.unwritten.clone())
        };
        let found = file.read()?;
        let mut stored = recover(&known, found.clone());
        let mut written = Ok(0);
        if !changes.is_empty() || stored.bans != found.unwrap_or_default().bans {
            written = write(&mut file, &known, &changes).map(|new| {
                stored = new;
                changes.len()
            });
        }
        if written.is_err() {
            // Or the next sync would take the bans that a restored file lacks for lifted.
            stored.restored_at.clone_from(&known.restored_at);
        }
        let mut memory = lock(&self.memory);
        memory.unwritten.drain(..*written.as_ref().unwrap_or(&0));
        if stored != known || !changes.is_empty() {
            memory.stored = stored;
            memory.refresh();
        }
        written.map(drop).with_context(|| {
            let path = file.path();
            format!(
                "cannot write {} (--state-dir sets its folder)",
                path.display()
            )
        })
    }
}

/// Applies `changes` to the file as it stands, and returns what it then holds.
fn write(file: &mut BanFile, known: &Stored, changes: &[Change]) -> Result<Stored> {
    let _turn = file.lock()?;
    let mut stored = recover(known, file.read()?);
    (changes.iter()).for_each(|change| change.apply(&mut stored.bans));
    remove_expired(&mut stored.bans, SystemTime::now());
    file.write(&stored)?;
    Ok(stored)
}

/// What the file should hold, given what it last held. A ban that is missing from it has been
/// lifted, unless the file has been deleted since: whoever restored it may not have known of all.
fn recover(known: &Stored, found: Option<Stored>) -> Stored {
    let mut stored = found.unwrap_or_else(|| Stored {
        bans: Vec::new(),
        restored_at: (!known.bans.is_empty())
            .then(|| humantime::format_rfc3339_nanos(SystemTime::now()).to_string()),
    });
    if stored.restored_at.is_some() && stored.restored_at != known.restored_at {
        let present: HashSet<_> = stored.bans.iter().map(Ban::subject).collect();
        let lost = (known.bans.iter()).filter(|ban| !present.contains(&ban.subject()));
        stored.bans.extend(lost.cloned());
    }
    stored
}

/// Whether there were any.
fn remove_expired(bans: &mut Vec<Ban>, now: SystemTime) -> bool {
    let before = bans.len();
    bans.retain(|ban| !ban.has_expired(now));
    bans.len() < before
}

#[cfg(test)]
mod tests;
