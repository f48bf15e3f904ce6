//! Finding a file by its path below `assets/`.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fmt, fs};

use include_dir::{Dir, include_dir};
use tugpond_shared::disk::{TextError, decode_text};

const LARGEST_FILE_BYTES: u64 = 32 << 20;

static BUILT_IN: [(&str, Dir); 4] = [
    (
        "materials",
        include_dir!("$CARGO_MANIFEST_DIR/../assets/materials"),
    ),
    (
        "shaders",
        include_dir!("$CARGO_MANIFEST_DIR/../assets/shaders"),
    ),
    (
        "sprites",
        include_dir!("$CARGO_MANIFEST_DIR/../assets/sprites"),
    ),
    (
        "textures",
        include_dir!("$CARGO_MANIFEST_DIR/../assets/textures"),
    ),
];

static FOLDER: OnceLock<PathBuf> = OnceLock::new();

/// What is wrong, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) struct AssetError {
    pub(crate) file: String,
    /// From 1.
    pub(crate) line: Option<usize>,
    pub(crate) cause: String,
}

impl AssetError {
    pub(crate) fn new(file: &str, line: Option<usize>, cause: impl fmt::Display) -> AssetError {
        AssetError {
            file: file.to_owned(),
            line,
            cause: cause.to_string(),
        }
    }

    /// An error at byte `offset` of `text`.
    pub(crate) fn at(
        file: &str,
        text: &str,
        offset: usize,
        cause: impl fmt::Display,
    ) -> AssetError {
        let breaks = text
            .bytes()
            .take(offset)
            .filter(|byte| *byte == b'\n')
            .count();
        AssetError::new(file, Some(breaks + 1), cause)
    }
}

impl fmt::Display for AssetError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let printable = |text: &str| text.replace(char::is_control, " ");
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(
            f,
            "{}{line}: {}",
            printable(&self.file),
            printable(&self.cause)
        )
    }
}

/// Prefers the files in `folder` to the built-in ones for the rest of the run.
pub(crate) fn use_folder(folder: impl AsRef<Path>) -> Result<(), AssetError> {
    let folder = folder.as_ref();
    let refuse = |cause| AssetError::new(&folder.to_string_lossy(), None, cause);
    fs::read_dir(folder)
        .map_err(|error| refuse(format!("cannot open this assets folder: {error}")))?;
    FOLDER
        .set(folder.to_owned())
        .map_err(|_| refuse("an assets folder is already in use".to_owned()))
}

pub(super) fn folder() -> Option<&'static Path> {
    FOLDER.get().map(PathBuf::as_path)
}

/// The file at `path`, such as `sprites/pad.svg`.
pub(crate) fn read(path: &str) -> Result<Cow<'static, [u8]>, AssetError> {
    read_preferring(folder(), path)
}

/// The stems of the files in `subfolder` that end in `.extension`, in order.
pub(crate) fn names_in(subfolder: &str, extension: &str) -> BTreeSet<String> {
    let built_in = built_in_folder(subfolder)
        .into_iter()
        .flat_map(Dir::files)
        .map(|file| file.path().to_owned());
    let on_disk = folder()
        .into_iter()
        .flat_map(|folder| files_on_disk(&folder.join(subfolder)));
    built_in
        .chain(on_disk)
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned()))
        .collect()
}

/// Leaves out hidden files, which is where editors keep their locks and drafts.
pub(super) fn files_on_disk(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
        .map(|entry| entry.path())
        .collect()
}

fn read_preferring(folder: Option<&Path>, path: &str) -> Result<Cow<'static, [u8]>, AssetError> {
    match folder.map(|folder| read_from_disk(&folder.join(path))) {
        Some(Ok(bytes)) => Ok(bytes.into()),
        Some(Err(error)) if error.kind() != io::ErrorKind::NotFound => {
            Err(AssetError::new(path, None, error))
        }
        _ => built_in(path).map(Cow::Borrowed),
    }
}

fn read_from_disk(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("this is not a plain file"));
    }
    let mut bytes = Vec::new();
    fs::File::open(path)?
        .take(LARGEST_FILE_BYTES + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_FILE_BYTES {
        return Err(io::Error::other(format!(
            "larger than {} MiB",
            LARGEST_FILE_BYTES >> 20
        )));
    }
    Ok(bytes)
}

/// The file as it was compiled in, whatever is on disk.
pub(crate) fn built_in(path: &str) -> Result<&'static [u8], AssetError> {
    path.split_once('/')
        .and_then(|(subfolder, name)| built_in_folder(subfolder)?.get_file(name))
        .map(|file| file.contents())
        .ok_or_else(|| AssetError::new(path, None, "there is no such file"))
}

fn built_in_folder(name: &str) -> Option<&'static Dir<'static>> {
    BUILT_IN
        .iter()
        .find(|(found, _)| *found == name)
        .map(|(_, folder)| folder)
}

pub(crate) fn decode(path: &str, bytes: &[u8]) -> Result<String, AssetError> {
    decode_text(bytes).map_err(|error| {
        let line = match error {
            TextError::NotText { line } => Some(line),
            _ => None,
        };
        AssetError::new(path, line, error.to_string())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_takes_precedence_file_by_file() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir_all(folder.path().join("sprites/fly_1.svg")).unwrap();
        fs::write(folder.path().join("sprites/pad.svg"), "mine").unwrap();
        let read = |path| read_preferring(Some(folder.path()), path);
        assert_eq!(&*read("sprites/pad.svg").unwrap(), b"mine");
        assert!(read("sprites/post.svg").unwrap().starts_with(b"<svg"));
        assert_eq!(
            read("sprites/fly_1.svg").unwrap_err().cause,
            "this is not a plain file"
        );
        assert_eq!(
            read("sprites/none.svg").unwrap_err().to_string(),
            "sprites/none.svg: there is no such file"
        );
    }

    #[test]
    fn text_may_have_a_byte_order_mark_but_must_be_utf8() {
        assert_eq!(decode("a", "\u{feff}x".as_bytes()).unwrap(), "x");
        assert_eq!(
            decode("a", b"x\ny\xff").unwrap_err().to_string(),
            "a:2: this is not UTF-8 text; save the file as UTF-8"
        );
    }
}
