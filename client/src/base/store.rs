//! Keeps a resource in a versioned TOML file: read at the start, written whenever it changes.
//! A file that cannot be understood is never overwritten.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use bevy::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tugpond_shared::disk::write_atomically;

use super::folders::Folders;
use super::messages::Toast;

/// Far beyond any real file.
const MAX_BYTES: u64 = 4 << 20;

pub(crate) trait Stored:
    Resource + Clone + Default + PartialEq + Serialize + DeserializeOwned
{
    /// Goes up with every new key, so that an older game knows to leave the file alone.
    const VERSION: i64;

    fn path(folders: &Folders) -> PathBuf;
}

pub(crate) fn plugin<T: Stored>(app: &mut App) {
    let path = T::path(app.world().resource::<Folders>());
    let Loaded {
        value,
        writable,
        notice,
    } = load::<T>(&path);
    if let Some(notice) = notice {
        app.add_systems(Startup, move |mut toasts: MessageWriter<Toast>| {
            warn!("{notice}");
            toasts.write(Toast(notice.clone()));
        });
    }
    if writable {
        let mut saved = value.clone();
        app.add_systems(
            Last,
            move |value: Res<T>, mut toasts: MessageWriter<Toast>| {
                if value.is_changed() && *value != saved {
                    saved.clone_from(&value);
                    if let Err(error) = save(&saved, &path) {
                        toasts.write(Toast(format!("Could not save {}: {error}", path.display())));
                    }
                }
            },
        );
    }
    app.insert_resource(value);
}

struct Loaded<T> {
    value: T,
    writable: bool,
    notice: Option<String>,
}

enum Fault {
    Unreadable(io::Error),
    Newer,
    Damaged(anyhow::Error),
}

fn load<T: Stored>(path: &Path) -> Loaded<T> {
    let file = path.display();
    let (writable, notice) = match read(path) {
        Ok(value) => {
            return Loaded {
                value,
                writable: true,
                notice: None,
            };
        }
        Err(Fault::Unreadable(error)) if error.kind() == io::ErrorKind::NotFound => (true, None),
        Err(Fault::Unreadable(error)) => (
            false,
            Some(format!(
                "Could not read {file} ({error}), so changes will not be saved."
            )),
        ),
        Err(Fault::Newer) => (
            false,
            Some(format!(
                "{file} is from a newer Tugpond. It is left as it is, so changes will not be saved."
            )),
        ),
        Err(Fault::Damaged(cause)) => match set_aside(path) {
            Ok(aside) => (
                true,
                Some(format!(
                    "{file} is damaged ({cause}). It was set aside as {}.",
                    aside.file_name().unwrap_or_default().display()
                )),
            ),
            Err(error) => (
                false,
                Some(format!(
                    "{file} is damaged ({cause}) and could not be set aside ({error}), so changes will not be saved."
                )),
            ),
        },
    };
    Loaded {
        value: T::default(),
        writable,
        notice,
    }
}

fn read<T: Stored>(path: &Path) -> Result<T, Fault> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(Fault::Unreadable)?;
    let mut table = parse(&bytes).map_err(Fault::Damaged)?;
    match table
        .remove("version")
        .and_then(|version| version.as_integer())
    {
        Some(version) if version > T::VERSION => Err(Fault::Newer),
        Some(1..) => table
            .try_into()
            .map_err(|error| Fault::Damaged(anyhow!("{}", error.message()))),
        _ => Err(Fault::Damaged(anyhow!("it states no version"))),
    }
}

fn parse(bytes: &[u8]) -> anyhow::Result<toml::Table> {
    anyhow::ensure!(bytes.len() as u64 <= MAX_BYTES, "it is far too large");
    let text = str::from_utf8(bytes).context("it is not UTF-8 text")?;
    text.parse().map_err(|error: toml::de::Error| {
        let before = &bytes[..error.span().map_or(0, |span| span.start.min(bytes.len()))];
        anyhow!(
            "line {}: {}",
            before.split(|byte| *byte == b'\n').count(),
            error.message()
        )
    })
}

fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut copies = 1;
    loop {
        let aside = path.with_extension(format!("damaged-{copies}.toml"));
        if !aside.try_exists()? {
            return fs::rename(path, &aside).map(|()| aside);
        }
        copies += 1;
    }
}

fn save<T: Stored>(value: &T, path: &Path) -> anyhow::Result<()> {
    let text = format!("version = {}\n{}", T::VERSION, toml::to_string(value)?);
    Ok(write_atomically(path, text.as_bytes())?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::progress::Progress;
    use crate::base::settings::Settings;

    fn load_bytes(bytes: &[u8]) -> (tempfile::TempDir, Loaded<Settings>) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        fs::write(&path, bytes).unwrap();
        let loaded = load(&path);
        (folder, loaded)
    }

    /// Every key of the sample must come out again when it is saved.
    fn assert_opens_whole<T: Stored>(sample: &str) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("sample.toml");
        fs::write(&path, sample).unwrap();
        let loaded = load::<T>(&path);
        assert_eq!(loaded.notice, None);
        save(&loaded.value, &path).unwrap();
        let saved: toml::Table = fs::read_to_string(&path).unwrap().parse().unwrap();
        for (key, value) in sample.parse::<toml::Table>().unwrap() {
            assert!(key == "version" || saved[&key] == value, "{key} changed");
        }
    }

    #[test]
    fn files_of_version_1_open_whole() {
        assert_opens_whole::<Settings>(include_str!("../../../tests/samples/settings-1.toml"));
        assert_opens_whole::<Progress>(include_str!("../../../tests/samples/progress-1.toml"));
    }

    #[test]
    fn a_byte_order_mark_and_crlf_change_nothing() {
        let (_folder, loaded) =
            load_bytes("\u{feff}version = 1 \r\n\r\nretro = true\r\n".as_bytes());
        assert!(loaded.value.retro && loaded.notice.is_none());
    }

    #[test]
    fn a_damaged_file_is_set_aside_with_a_notice() {
        let damaged: [&[u8]; 5] = [
            b"",
            b"\xff\x00",
            b"version = 1\nretro = ",
            b"version = 1\nretro = 7",
            b"version = 1\nretor = true",
        ];
        for bytes in damaged {
            let (folder, loaded) = load_bytes(bytes);
            assert!(loaded.notice.unwrap().contains("settings.damaged-1.toml"));
            assert_eq!(
                fs::read(folder.path().join("settings.damaged-1.toml")).unwrap(),
                bytes
            );
        }
    }

    #[test]
    fn a_second_damaged_file_does_not_replace_the_first() {
        let (folder, _) = load_bytes(b"first");
        let path = folder.path().join("settings.toml");
        fs::write(&path, "second").unwrap();
        load::<Settings>(&path);
        assert_eq!(
            fs::read(folder.path().join("settings.damaged-1.toml")).unwrap(),
            b"first"
        );
        assert_eq!(
            fs::read(folder.path().join("settings.damaged-2.toml")).unwrap(),
            b"second"
        );
    }

    #[test]
    fn a_file_from_a_newer_game_is_left_alone() {
        let (folder, loaded) = load_bytes(b"version = 99\nhats = true");
        assert!(!loaded.writable && loaded.notice.unwrap().contains("newer"));
        assert!(folder.path().join("settings.toml").exists());
    }
}
