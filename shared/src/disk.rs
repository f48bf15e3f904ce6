//! Reading the text files that people save, and saving a file so that a crash leaves either the
//! old one or the new one.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{self, Path};
use std::time::Duration;

const TEMPORARY_PREFIX: &str = ".tugpond-";
const TEMPORARY_SUFFIX: &str = ".tmp";
/// No writer takes this long between making a temporary file and locking it.
const LOCKING_TIME: Duration = Duration::from_secs(60);

/// Why a file gave no text. The caller adds the file's name, and the line if there is one.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TextError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the file is larger than {} KiB", max_bytes / 1024)]
    TooLarge { max_bytes: usize },
    #[error("this is not UTF-8 text; save the file as UTF-8")]
    NotText { line: usize },
}

/// The text of a file, as [`decode_text`] gives it. No more than `max_bytes` are ever held.
pub fn read_text(path: &Path, max_bytes: usize) -> Result<String, TextError> {
    let mut bytes = Vec::new();
    let limit = (max_bytes as u64).saturating_add(1);
    if File::open(path)?.take(limit).read_to_end(&mut bytes)? > max_bytes {
        return Err(TextError::TooLarge { max_bytes });
    }
    decode_text(&bytes)
}

/// Decodes UTF-8, or UTF-16 with a byte-order mark. The mark is dropped; line endings are kept.
pub fn decode_text(bytes: &[u8]) -> Result<String, TextError> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let is_bad = |character| character == '\0' || (is_malformed && character == '\u{fffd}');
    match text.find(is_bad) {
        Some(offset) => Err(TextError::NotText {
            line: text[..offset].split('\n').count(),
        }),
        None => Ok(text.into_owned()),
    }
}

/// Makes the folder if need be, keeps an existing file's permissions, and writes through a
/// symbolic link rather than over it. A read-only file is refused.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = path.canonicalize().or_else(|_| path::absolute(path))?;
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    let permissions = fs::metadata(&path).map(|old| old.permissions()).ok();
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    fs::create_dir_all(folder)?;
    remove_abandoned_files(folder);
    // Made like any other file, so that others may read it as far as the umask allows.
    let mut temporary = tempfile::Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .suffix(TEMPORARY_SUFFIX)
        .make_in(folder, |name| File::create_new(name))?;
    // Marks it as in use. Where the file system has no locks, nothing is taken for abandoned.
    temporary.as_file().lock().ok();
    temporary.write_all(bytes)?;
    if let Some(permissions) = permissions {
        temporary.as_file().set_permissions(permissions)?;
    }
    temporary.as_file().sync_all()?;
    temporary.persist(&path)?;
    flush_folder(folder);
    Ok(())
}

/// A locked file, which is unlocked when this is dropped. Closing it would not do: a program that
/// another thread is starting has a copy of every open file for a moment, and so of its lock.
#[derive(Debug)]
#[non_exhaustive]
pub struct LockedFile(File);

impl LockedFile {
    /// Takes over a file that the caller has locked.
    pub fn new(locked: File) -> LockedFile {
        LockedFile(locked)
    }

    pub fn file(&self) -> &File {
        &self.0
    }
}

impl Drop for LockedFile {
    fn drop(&mut self) {
        self.0.unlock().ok();
    }
}

/// Makes a new name survive a power cut. Not every system can flush a folder.
pub(crate) fn flush_folder(folder: &Path) {
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
}

/// Removes the temporary files of writers that were killed in [`write_atomically`].
pub fn remove_abandoned_files(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_temporary = entry.file_name().to_str().is_some_and(|name| {
            name.starts_with(TEMPORARY_PREFIX) && name.ends_with(TEMPORARY_SUFFIX)
        });
        if is_temporary && is_abandoned(&entry.path()).unwrap_or(false) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

/// A writer locks its file before the first byte, and the system frees the lock when it dies.
fn is_abandoned(path: &Path) -> io::Result<bool> {
    let metadata = fs::symlink_metadata(path)?;
    let age = metadata.modified()?.elapsed().unwrap_or_default();
    let was_locked = metadata.len() > 0 || age > LOCKING_TIME;
    Ok(metadata.is_file() && was_locked && File::open(path)?.try_lock().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(to_bytes).collect()
    }

    #[test]
    fn text_is_the_same_however_windows_saved_it() {
        let (text, marked) = ("жаба\r\n\u{fffd}🐸", "\u{feff}жаба\r\n\u{fffd}🐸");
        for bytes in [
            text.into(),
            marked.into(),
            utf16(marked, u16::to_le_bytes),
            utf16(marked, u16::to_be_bytes),
        ] {
            assert_eq!(decode_text(&bytes).unwrap(), text);
        }
    }

    #[test]
    fn other_encodings_are_refused_at_their_line() {
        for (bytes, expected) in [
            (b"pond\n\xc9tang".to_vec(), 2),
            (utf16("no mark", u16::to_le_bytes), 1),
        ] {
            let result = decode_text(&bytes);
            assert!(matches!(result, Err(TextError::NotText { line }) if line == expected));
        }
    }

    #[test]
    fn a_file_past_the_limit_is_refused() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, "four").unwrap();
        assert_eq!(read_text(file.path(), 4).unwrap(), "four");
        let result = read_text(file.path(), 3);
        assert!(matches!(result, Err(TextError::TooLarge { .. })));
    }

    #[test]
    fn a_write_removes_what_a_killed_writer_left_and_spares_a_live_one() {
        let folder = tempfile::tempdir().unwrap();
        let files = [".tugpond-dead.tmp", ".tugpond-live.tmp", "notes.tmp"]
            .map(|name| folder.path().join(name));
        for file in &files {
            fs::write(file, "half").unwrap();
        }
        let live = File::open(&files[1]).unwrap();
        live.lock().unwrap();
        write_atomically(&folder.path().join("file"), b"whole").unwrap();
        assert_eq!(files.map(|file| file.exists()), [false, true, true]);
    }

    #[test]
    fn a_dropped_lock_is_free_while_a_copy_of_its_file_is_still_open() {
        let named = tempfile::NamedTempFile::new().unwrap();
        let [file, rival] = [(); 2].map(|()| named.reopen().unwrap());
        file.lock().unwrap();
        let lock = LockedFile::new(file);
        let _inherited = lock.file().try_clone().unwrap();
        assert!(rival.try_lock().is_err());
        drop(lock);
        rival.try_lock().unwrap();
    }

    #[cfg(unix)]
    #[test]
    fn a_link_and_permissions_are_kept_and_nothing_is_left_behind() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("deep/file"), folder.path().join("link"));
        write_atomically(&file, b"old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&file, &link).unwrap();
        write_atomically(&link, b"new").unwrap();
        assert_eq!(fs::read(&file).unwrap(), b"new");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
        assert_eq!(fs::read_dir(folder.path().join("deep")).unwrap().count(), 1);
    }
}
