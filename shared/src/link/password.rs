//! The secret that a host shares with friends.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use crate::disk::{self, TextError};

const MAX_FILE_BYTES: usize = 4096;

/// It cannot be printed, so it cannot reach a log.
#[derive(Clone, PartialEq, Eq)]
pub struct Password(String);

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

    /// The file's one line. Its line ending and blank lines round it are not part of the password.
    pub fn from_file(path: &Path) -> Result<Password, PasswordFileError> {
        let text = disk::read_text(path, MAX_FILE_BYTES).map_err(|error| match error {
            TextError::Io(cause) => PasswordFileError::Unreadable(path.into(), cause),
            TextError::TooLarge { .. } => PasswordFileError::NotOneLine(path.into()),
            TextError::NotText { .. } => {
                PasswordFileError::Unreadable(path.into(), io::Error::other(error))
            }
        })?;
        let mut lines: Vec<&str> = (text.lines().map(|line| line.trim_end_matches('\r')))
            .filter(|line| !line.is_empty())
            .collect();
        if lines.len() > 1 {
            lines.retain(|line| !line.trim().is_empty());
        }
        match lines[..] {
            [] => Err(PasswordFileError::Empty(path.into())),
            [line] => Ok(Password::new(line)),
            _ => Err(PasswordFileError::NotOneLine(path.into())),
        }
    }

    /// Says so if the password has characters that its owner probably did not mean to include.
    pub fn warning(&self) -> Option<&'static str> {
        const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
        let (text, trimmed) = (self.0.as_str(), self.0.trim());
        if trimmed.starts_with(QUOTES) && trimmed.ends_with(QUOTES) {
            Some("the password has quotes round it, which players must type too")
        } else if text.contains(char::is_control) {
            Some("the password holds a tab or a line break, which players cannot type")
        } else if text.ends_with(char::is_whitespace) {
            Some("the password ends in a space, which players must type too")
        } else if text.starts_with(char::is_whitespace) {
            Some("the password begins with a space, which players must type too")
        } else {
            None
        }
    }

    pub(super) fn bytes(&self) -> &[u8] {
        self.0.as_bytes()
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
    fn blank_lines_are_not_part_of_a_password() {
        for contents in ["\r\nnewt\r\n", " \nnewt\n\t\n", "newt\r"] {
            assert_eq!(read(contents).unwrap(), Password::new("newt"));
        }
    }

    #[test]
    fn stray_spaces_and_quotes_get_a_warning() {
        for (text, cause) in [
            ("newt ", "ends in a space"),
            (" newt", "begins with a space"),
            ("newt\r", "line break"),
            ("\"newt\" ", "quotes"),
            ("“newt”", "quotes"),
        ] {
            assert!(Password::new(text).warning().unwrap().contains(cause));
        }
        assert_eq!(Password::new("the newts' pond").warning(), None);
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
