//! A copy of unsaved work, to offer back after a crash.
//!
//! Each running editor locks a numbered slot. The lock ends with the process, so a slot that has
//! a copy and can be locked was left by one that died.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tugpond_shared::disk::{self, LockedFile};
use tugpond_shared::draft::Revision;
use tugpond_shared::level::Level;

use super::document::Document;

const VERSION: u32 = 1;
const SLOTS: u32 = 64;

#[derive(Serialize, Deserialize)]
struct RecoveryFile {
    version: u32,
    file: Option<String>,
    level: String,
    on_disk: Option<String>,
}

struct Slot {
    copy: PathBuf,
    _lock: LockedFile,
}

pub(super) struct Recovery {
    folder: PathBuf,
    slot: Option<Slot>,
    /// What was last copied, and when.
    copied: Option<(Revision, f64)>,
}

pub(super) struct LostWork {
    pub(super) document: Document,
    slot: Slot,
}

impl Recovery {
    pub(super) fn new(folder: PathBuf) -> Recovery {
        Recovery {
            folder,
            slot: None,
            copied: None,
        }
    }

    /// The work on `file` if there is any, or else any other. Copies that cannot be read are left.
    pub(super) fn find_lost(&self, file: Option<&Path>) -> Option<LostWork> {
        let slots = (0..SLOTS).filter(|number| self.copy_path(*number).exists());
        let lost = slots.filter_map(|number| {
            let slot = self.lock(number).ok()?;
            Some(LostWork {
                document: read(&fs::read_to_string(&slot.copy).ok()?)?,
                slot,
            })
        });
        lost.min_by_key(|lost| lost.document.path.as_deref() != file)
    }

    /// The copy stays until the work is saved or given up.
    pub(super) fn adopt(&mut self, lost: LostWork) -> Document {
        self.clear();
        self.slot = Some(lost.slot);
        lost.document
    }

    /// Copies the document if it has changed and the last copy is `interval` seconds old.
    pub(super) fn update(
        &mut self,
        document: &Document,
        now: f64,
        interval: f64,
    ) -> io::Result<()> {
        if !document.is_unsaved() {
            self.clear();
            return Ok(());
        }
        let revision = document.draft.revision();
        if self
            .copied
            .is_some_and(|(copied, then)| copied == revision || now - then < interval)
        {
            return Ok(());
        }
        self.copied = Some((revision, now));
        let copy = RecoveryFile {
            version: VERSION,
            file: document
                .path
                .as_ref()
                .map(|path| path.to_string_lossy().into_owned()),
            level: document.draft.to_toml(),
            on_disk: document.on_disk.clone(),
        };
        let text = toml::to_string(&copy).map_err(io::Error::other)?;
        disk::write_atomically(&self.slot()?.copy, text.as_bytes())
    }

    pub(super) fn clear(&mut self) {
        self.copied = None;
        if let Some(slot) = self.slot.take() {
            slot.delete();
        }
    }

    fn slot(&mut self) -> io::Result<&Slot> {
        let slot = match self.slot.take() {
            Some(slot) => slot,
            None => {
                fs::create_dir_all(&self.folder)?;
                let mut slots = (0..SLOTS).filter_map(|number| self.lock(number).ok());
                slots
                    .find(|slot| !slot.copy.exists())
                    .ok_or_else(|| io::Error::other("no slot is free"))?
            }
        };
        Ok(self.slot.insert(slot))
    }

    fn lock(&self, number: u32) -> io::Result<Slot> {
        let copy = self.copy_path(number);
        let lock = File::create(copy.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Slot {
            copy,
            _lock: LockedFile::new(lock),
        })
    }

    fn copy_path(&self, number: u32) -> PathBuf {
        self.folder.join(format!("{number}.toml"))
    }
}

impl LostWork {
    pub(super) fn discard(self) {
        self.slot.delete();
    }
}

impl Slot {
    fn delete(self) {
        // If it cannot be removed it is offered again, which loses nothing.
        fs::remove_file(&self.copy).ok();
    }
}

fn read(text: &str) -> Option<Document> {
    let copy = toml::from_str::<RecoveryFile>(text)
        .ok()
        .filter(|copy| copy.version <= VERSION)?;
    let (level, comments) = Level::parse_draft(&copy.level).ok()?;
    Some(Document {
        path: copy.file.map(PathBuf::from),
        on_disk: copy.on_disk,
        saved: None,
        ..Document::of(level, comments)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn format_1_opens_whole() {
        let document = read(include_str!("../../../tests/samples/recovery-v1.toml")).unwrap();
        assert_eq!(document.title(), "pond.toml");
        assert!(document.is_unsaved() && document.draft.to_toml().contains("# Half done."));
        assert_eq!(document.on_disk.unwrap(), "version = 1\nmap = '..'\n");
    }
}
