//! The file that holds a secret key. It is written once, and never replaced: a lost key cannot be
//! made again, and a damaged one may yet be restored from a backup.

use std::fs;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use super::{SecretKey, public};
use crate::disk::{self, TextError};

const VERSION: i64 = 1;
const MAX_BYTES: usize = 4096;
/// So that a secret that is pasted by mistake is never taken for a public key.
const SECRET_PREFIX: &str = "secret-";

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum KeyFileError {
    #[error("cannot read the key in {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    #[error("cannot store a key in {}: {}", .0.display(), .1)]
    Unwritable(PathBuf, io::Error),
    #[error("the key in {} is damaged", .0.display())]
    Damaged(PathBuf),
    #[error("the key in {} was written by a newer Tugpond", .0.display())]
    Newer(PathBuf),
}

impl SecretKey {
    /// The key in the file, which is made if there is none. Only its owner can read it.
    pub fn load_or_create(path: &Path) -> Result<SecretKey, KeyFileError> {
        if path.symlink_metadata().is_err() {
            match create(path, &SecretKey::generate()) {
                // Another process has just made one, which both then use.
                Err(_) if path.exists() => {}
                made => made.map_err(|cause| KeyFileError::Unwritable(path.into(), cause))?,
            }
        }
        let key = read(path)?;
        #[cfg(unix)]
        keep_private(path);
        Ok(key)
    }
}

fn read(path: &Path) -> Result<SecretKey, KeyFileError> {
    let damaged = || KeyFileError::Damaged(path.into());
    let text = disk::read_text(path, MAX_BYTES).map_err(|error| match error {
        TextError::Io(cause) => KeyFileError::Unreadable(path.into(), cause),
        TextError::TooLarge { .. } | TextError::NotText { .. } => damaged(),
    })?;
    // The parser's own error would quote the secret.
    let table: toml::Table = text.parse().map_err(|_| damaged())?;
    if table.get("version").and_then(toml::Value::as_integer) > Some(VERSION) {
        return Err(KeyFileError::Newer(path.into()));
    }
    let secret = table.get("secret").and_then(toml::Value::as_str);
    secret
        .and_then(|text| public::from_text(text.trim().strip_prefix(SECRET_PREFIX)?).ok())
        .map(SecretKey::from_bytes)
        .ok_or_else(damaged)
}

/// The file appears whole or not at all, and is private from its first byte.
fn create(path: &Path, key: &SecretKey) -> io::Result<()> {
    let path = path::absolute(path)?;
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    write!(
        file,
        "# A Tugpond key. Back this file up, and show it to nobody.\n\
         # The half to give to others is {}\n\
         version = {VERSION}\n\
         secret = \"{SECRET_PREFIX}{}\"\n",
        key.public(),
        public::to_text(key.0.as_bytes()),
    )?;
    file.as_file().sync_all()?;
    file.persist_noclobber(&path)?;
    disk::flush_folder(folder);
    Ok(())
}

/// A file that was copied or unpacked is often open to every user.
#[cfg(unix)]
fn keep_private(path: &Path) {
    use std::os::unix::fs::PermissionsExt;

    let mode = fs::metadata(path).map_or(0, |metadata| metadata.permissions().mode());
    if mode & 0o077 != 0 {
        let outcome = match fs::set_permissions(path, fs::Permissions::from_mode(mode & 0o700)) {
            Ok(()) => "it has been made private".to_owned(),
            Err(error) => format!("it cannot be made private: {error}"),
        };
        let path = path.display();
        tracing::warn!("the key in {path} was open to other users, and {outcome}");
    }
}
