//! The secret that a host shares with friends.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

const MAX_FILE_BYTES: u64 = 4096;

/// It cannot be printed, so it cannot reach a log.
#[derive(Clone, PartialEq, Eq)]
pub struct Password(Vec<u8>);

#[derive(Debug, thiserror::Error)]
pub enum PasswordFileError {
    #[error("cannot read the password file {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    #[error("the password file {} is empty", .0.display())]
    Empty(PathBuf),
    #[error("the password file {} must be one line of at most {MAX_FILE_BYTES} bytes", .0.display())]
    NotOneLine(PathBuf),
}

impl Password {
    pub fn new(text: &str) -> Password {
        Password(text.into())
    }

    /// The file's one line. Its line ending and byte-order mark are not part of the password.
    pub fn from_file(path: &Path) -> Result<Password, PasswordFileError> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| PasswordFileError::Unreadable(path.into(), error))?;
        let mut line = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        while let [rest @ .., b'\r' | b'\n'] = line {
            line = rest;
        }
        if line.is_empty() {
            Err(PasswordFileError::Empty(path.into()))
        } else if line.contains(&b'\n') || bytes.len() as u64 > MAX_FILE_BYTES {
            Err(PasswordFileError::NotOneLine(path.into()))
        } else {
            Ok(Password(line.into()))
        }
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Password(..)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(contents: &str) -> Result<Password, PasswordFileError> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, contents).unwrap();
        Password::from_file(file.path())
    }

    #[test]
    fn line_endings_are_not_part_of_a_password_but_spaces_are() {
        for contents in ["жа ба ", "жа ба \n", "жа ба \r\n", "\u{feff}жа ба \r\n\r\n"]
        {
            assert_eq!(read(contents).unwrap(), Password::new("жа ба "));
        }
    }

    #[test]
    fn a_file_that_is_not_one_line_is_refused() {
        assert!(matches!(read("\n"), Err(PasswordFileError::Empty(_))));
        for contents in ["a\nb\n", &"a".repeat(5000)] {
            let result = read(contents);
            assert!(matches!(result, Err(PasswordFileError::NotOneLine(_))));
        }
    }
}
