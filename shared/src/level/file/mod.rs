//! The level as text. One parser guards both the disk and the wire.

mod comments;
mod picture;
mod read;
mod value;
mod write;

use std::ops::Range;

use toml_edit::Document;

pub use self::comments::{Comment, Comments};
use super::Level;
use crate::text::Sentence;

/// The format that is written. Every earlier one can be read.
const VERSION: i64 = 1;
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

impl Level {
    /// A level that is safe to simulate, wherever the text came from.
    pub fn parse(text: &str) -> Result<Level, LevelError> {
        with_document(text, |document| {
            let level = read::level(document)?;
            match level.problems().into_iter().next() {
                Some(problem) => Err(read::fault_of(problem, document)),
                None => Ok(level),
            }
        })
    }

    /// A level that is safe to draw and edit, but may have [`Level::problems`].
    pub fn parse_draft(text: &str) -> Result<(Level, Comments), LevelError> {
        with_document(text, |document| {
            Ok((read::level(document)?, Comments::read(document)))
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
    check_size(text.len())?;
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    Document::parse(text.as_str())
        .map_err(|error| {
            Fault::new(
                error.span(),
                format!("this is not TOML: {}", error.message()),
            )
        })
        .and_then(|document| read(&document))
        .map_err(|fault| fault.locate(text.as_bytes()))
}

fn check_size(bytes: usize) -> Result<(), LevelError> {
    if bytes > MAX_FILE_BYTES {
        let cause = format!("a level file is at most {} KiB", MAX_FILE_BYTES / 1024);
        return Err(Fault::new(None, cause).locate(&[]));
    }
    Ok(())
}

/// Reads UTF-8, or the UTF-16 that Windows tools write.
pub(super) fn decode(bytes: Vec<u8>) -> Result<String, LevelError> {
    check_size(bytes.len())?;
    let unit: fn([u8; 2]) -> u16 = match bytes[..] {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => {
            return String::from_utf8(bytes).map_err(|error| {
                let offset = error.utf8_error().valid_up_to();
                Fault {
                    offset,
                    cause: "this is not UTF-8 text; save the file as UTF-8".into(),
                }
                .locate(error.as_bytes())
            });
        }
    };
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    Ok(String::from_utf16_lossy(&units))
}
