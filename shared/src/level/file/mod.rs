//! The level as text. The same parser reads files and what a server sends.

mod comments;
mod picture;
mod read;
mod syntax;
mod value;
mod write;

use std::mem;
use std::ops::Range;

use toml_edit::Document;

pub use self::comments::{Comment, Comments};
use self::read::Reading;
use super::Level;
use crate::text::Sentence;

const NEWEST_FORMAT: u8 = 2;
pub const MAX_FILE_BYTES: usize = 512 * 1024;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct LevelError {
    /// From 1.
    pub line: usize,
    pub cause: Sentence,
}

/// What is wrong at a byte of the text.
struct Fault {
    offset: usize,
    cause: String,
}

impl Fault {
    fn new(span: Option<Range<usize>>, cause: impl Into<String>) -> Fault {
        Fault {
            offset: span.map_or(0, |span| span.start),
            cause: cause.into(),
        }
    }

    fn locate(self, text: &[u8]) -> LevelError {
        let breaks = text.iter().take(self.offset).filter(|byte| **byte == b'\n');
        LevelError {
            line: breaks.count() + 1,
            cause: Sentence::new(&self.cause),
        }
    }
}

/// Everything that is wrong with the text of a level.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Review {
    /// The level, if there are no errors.
    pub level: Option<Level>,
    /// In order of line.
    pub errors: Vec<LevelError>,
    /// What is legal but surely unmeant, in order of line. Only a level with no errors has any.
    pub warnings: Vec<LevelError>,
}

/// Like [`Level::parse`], but it goes on past the first mistake.
pub fn review(text: &str) -> Review {
    let mut review = Review::default();
    let text = match normalised(text) {
        Ok(text) => text,
        Err(error) => {
            review.errors.push(error);
            return review;
        }
    };
    let repaired = syntax::repair(text);
    review.errors = repaired.errors;
    if let Ok(document) = Document::parse(repaired.text.as_str()) {
        let mut reading = Reading::of(&document, repaired.lost_lines);
        reading.validate();
        review
            .errors
            .extend(located(mem::take(&mut reading.faults), &repaired.text));
        if review.errors.is_empty() {
            review.warnings = located(reading.warnings(), &repaired.text);
            review.level = Some(reading.level);
        }
    }
    review.errors.sort_by_key(|error| error.line);
    review
}

impl Level {
    /// A level that is safe to simulate, wherever the text came from.
    pub fn parse(text: &str) -> Result<Level, LevelError> {
        with_document(text, |document| {
            let mut reading = Reading::of(document, false);
            reading.validate();
            reading.into_level()
        })
    }

    /// A level that is safe to draw and edit, but may have [`Level::problems`].
    pub fn parse_draft(text: &str) -> Result<(Level, Comments), LevelError> {
        with_document(text, |document| {
            Ok((
                Reading::of(document, false).into_level()?,
                Comments::read(document),
            ))
        })
    }

    pub fn to_toml(&self) -> String {
        self.to_toml_with(&Comments::default())
    }
}

fn with_document<T>(
    text: &str,
    read: impl FnOnce(&Document<&str>) -> Result<T, Fault>,
) -> Result<T, LevelError> {
    let text = normalised(text)?;
    Document::parse(text.as_str())
        .map_err(|error| syntax::diagnose(&text, &error).fault)
        .and_then(|document| read(&document))
        .map_err(|fault| fault.locate(text.as_bytes()))
}

fn normalised(text: &str) -> Result<String, LevelError> {
    if text.len() > MAX_FILE_BYTES {
        return Err(too_large());
    }
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

/// The faults in order, each with its line.
fn located(mut faults: Vec<Fault>, text: &str) -> Vec<LevelError> {
    faults.sort_by_key(|fault| fault.offset);
    let breaks = Vec::from_iter(text.match_indices('\n').map(|(offset, _)| offset));
    let errors = faults.into_iter().map(|fault| LevelError {
        line: breaks.partition_point(|offset| *offset < fault.offset) + 1,
        cause: Sentence::new(&fault.cause),
    });
    errors.collect()
}

pub(super) fn too_large() -> LevelError {
    LevelError {
        line: 1,
        cause: Sentence::new(&format!(
            "a level file is at most {} KiB",
            MAX_FILE_BYTES / 1024
        )),
    }
}
