//! A draft and the file that it belongs to.

use std::io;
use std::path::{self, Path, PathBuf};

use bevy::math::UVec2;
use tugpond_shared::disk;
use tugpond_shared::draft::{Draft, Revision};
use tugpond_shared::level::{self, Comments, Grid, Level, LevelError, LoadError, Settings};
use tugpond_shared::map::{Ground, Terrain};

/// A new level is a pond with a bank all round it.
const FRESH_SIZE: UVec2 = UVec2::new(19, 13);
const FRESH_BANK: i32 = 3;

pub(super) struct Document {
    pub(super) draft: Draft,
    /// `None` until it is given a name.
    pub(super) path: Option<PathBuf>,
    /// The file's text when it was last read or written, which tells if someone else changes it.
    pub(super) on_disk: Option<String>,
    /// The revision that is on disk. `None` for recovered work.
    pub(super) saved: Option<Revision>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum SaveError {
    #[error(
        "{0}\n\nA file that is not a valid level is never overwritten. Mend it, or save under another name."
    )]
    NotALevel(LoadError),
    #[error("The file holds another level, or has been changed elsewhere.")]
    WouldReplace,
    #[error("The level could not be opened again, so it is not saved: {}", .0.cause)]
    Unreadable(LevelError),
    #[error("It could not be saved: {0}")]
    Disk(#[from] io::Error),
}

impl Document {
    pub(super) fn of(level: Level, comments: Comments) -> Document {
        let draft = Draft::new(level, comments);
        Document {
            saved: Some(draft.revision()),
            draft,
            path: None,
            on_disk: None,
        }
    }

    pub(super) fn fresh(path: Option<PathBuf>) -> Document {
        let is_inside = |value, side: u32| (FRESH_BANK..side as i32 - FRESH_BANK).contains(&value);
        let grid = Grid::from_fn(FRESH_SIZE, |tile| {
            let is_pond = is_inside(tile.x, FRESH_SIZE.x) && is_inside(tile.y, FRESH_SIZE.y);
            Ground::plain(if is_pond {
                Terrain::Water
            } else {
                Terrain::Grass
            })
        });
        let level = Level {
            settings: Settings::default(),
            grid,
            objects: Vec::new(),
            solution: None,
        };
        Document {
            path,
            ..Document::of(level, Comments::default())
        }
    }

    /// A file that does not exist yet gives a new level that will be saved there.
    pub(super) fn open(path: &Path) -> Result<Document, LoadError> {
        let path = path::absolute(path).unwrap_or_else(|_| path.into());
        let Some(text) = text_at(&path)? else {
            return Ok(Document::fresh(Some(path)));
        };
        let (level, comments) = Level::parse_draft(&text).map_err(|error| error.in_file(&path))?;
        Ok(Document {
            path: Some(path),
            on_disk: Some(text),
            ..Document::of(level, comments)
        })
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.saved != Some(self.draft.revision())
    }

    pub(super) fn title(&self) -> String {
        let name = self.path.as_deref().and_then(Path::file_name);
        name.map_or("a new level".into(), |name| {
            name.to_string_lossy().into_owned()
        })
    }

    /// Overwrites a level that was written by someone else only if `may_replace`. A file that is
    /// not a level is never overwritten.
    pub(super) fn save_to(&mut self, path: &Path, may_replace: bool) -> Result<(), SaveError> {
        let known = self
            .on_disk
            .as_ref()
            .filter(|_| self.path.as_deref() == Some(path));
        if let Some(found) = text_at(path)
            .map_err(SaveError::NotALevel)?
            .filter(|found| Some(found) != known)
        {
            Level::parse_draft(&found)
                .map_err(|error| SaveError::NotALevel(error.in_file(path)))?;
            if !may_replace {
                return Err(SaveError::WouldReplace);
            }
        }
        let mut text = self.draft.to_toml();
        if known.is_some_and(|known| known.contains("\r\n")) {
            text = text.replace('\n', "\r\n");
        }
        Level::parse_draft(&text).map_err(SaveError::Unreadable)?;
        disk::write_atomically(path, text.as_bytes())?;
        self.draft.end_step();
        (self.path, self.on_disk, self.saved) =
            (Some(path.into()), Some(text), Some(self.draft.revision()));
        Ok(())
    }
}

/// `None` if the file is missing or empty.
fn text_at(path: &Path) -> Result<Option<String>, LoadError> {
    match level::read_text(path) {
        Err(LoadError::Unreadable { cause, .. }) if cause.kind() == io::ErrorKind::NotFound => {
            Ok(None)
        }
        read => read.map(|text| Some(text).filter(|text| !text.is_empty())),
    }
}
