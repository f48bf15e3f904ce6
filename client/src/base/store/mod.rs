//! Keeps a resource in a versioned TOML file: read at the start, written whenever it changes.
//! Whatever makes sense in a file is kept, and a file with mistakes is never overwritten.

mod salvage;

use std::path::{Path, PathBuf};
use std::{fs, io};

use bevy::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tugpond_shared::disk::{TextError, read_text, write_atomically};
use tugpond_shared::text::Sentence;

use super::folders::Folders;
use super::messages::Toast;

/// Far beyond any real file.
const MAX_BYTES: usize = 4 << 20;
const MAX_MISTAKES_NAMED: usize = 3;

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
        mut saving,
        notice,
    } = load::<T>(&path);
    if let Some(notice) = notice {
        app.add_systems(Startup, move |mut toasts: MessageWriter<Toast>| {
            warn!("{notice}");
            toasts.write(Toast(notice.clone()));
        });
    }
    let mut saved = value.clone();
    app.insert_resource(value).add_systems(
        Last,
        move |value: Res<T>, mut toasts: MessageWriter<Toast>| {
            if value.is_changed() && *value != saved {
                saved.clone_from(&value);
                if let Err(error) = save(&saved, &path, &mut saving) {
                    toasts.write(Toast(format!("Could not save {}: {error}", path.display())));
                }
            }
        },
    );
}

struct Loaded<T> {
    value: T,
    saving: Saving,
    notice: Option<String>,
}

/// What a save may do to the file that is there.
#[derive(Clone, Copy, PartialEq)]
enum Saving {
    Replace,
    /// It has mistakes, which the player may yet want to correct.
    SetAsideFirst,
    Never,
}

fn load<T: Stored>(path: &Path) -> Loaded<T> {
    let file = path.display();
    let afresh = |saving, notice| Loaded {
        value: T::default(),
        saving,
        notice,
    };
    let (mut table, mut mistakes) = match read_text(path, MAX_BYTES) {
        Ok(text) => salvage::parse(&text),
        Err(TextError::Io(error)) if error.kind() == io::ErrorKind::NotFound => {
            return afresh(Saving::Replace, None);
        }
        Err(TextError::Io(error)) => {
            let notice = format!("Could not read {file} ({error}), so changes will not be saved.");
            return afresh(Saving::Never, Some(notice));
        }
        Err(error) => return start_afresh(path, &error.to_string()),
    };
    let version = table
        .remove("version")
        .and_then(|version| version.as_integer());
    if version > Some(T::VERSION) {
        let notice = format!(
            "{file} is from a newer Tugpond. It is left as it is, so changes will not be saved."
        );
        return afresh(Saving::Never, Some(notice));
    }
    salvage::prune::<T>(&mut table, &mut mistakes);
    if version < Some(1) && mistakes.is_empty() {
        mistakes.push(format!("it should begin with `version = {}`", T::VERSION));
    }
    if table.is_empty() && !mistakes.is_empty() {
        return start_afresh(path, &list(&mistakes));
    }
    match table.try_into() {
        Ok(value) if mistakes.is_empty() => Loaded {
            value,
            saving: Saving::Replace,
            notice: None,
        },
        Ok(value) => Loaded {
            value,
            saving: Saving::SetAsideFirst,
            notice: Some(format!(
                "{file}: {}. The rest of it is in use.",
                list(&mistakes)
            )),
        },
        Err(error) => start_afresh(path, error.message()),
    }
}

fn list(mistakes: &[String]) -> String {
    let (named, rest) = mistakes.split_at(mistakes.len().min(MAX_MISTAKES_NAMED));
    let named = named
        .iter()
        .map(|mistake| Sentence::new(mistake).to_string());
    let more = (!rest.is_empty()).then(|| format!("and {} more", rest.len()));
    named.chain(more).collect::<Vec<_>>().join("; ")
}

/// For a file of which nothing can be used.
fn start_afresh<T: Stored>(path: &Path, cause: &str) -> Loaded<T> {
    let (saving, outcome) = match set_aside(path) {
        Ok(aside) => (
            Saving::Replace,
            format!(
                "It was set aside as {}",
                aside.file_name().unwrap_or_default().display()
            ),
        ),
        Err(error) => (
            Saving::Never,
            format!("It could not be set aside ({error}), so changes will not be saved"),
        ),
    };
    Loaded {
        value: T::default(),
        saving,
        notice: Some(format!(
            "{} is damaged ({cause}). {outcome}.",
            path.display()
        )),
    }
}

pub(super) fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut copies = 1;
    loop {
        let aside = path.with_extension(format!("damaged-{copies}.toml"));
        if !aside.try_exists()? {
            return fs::rename(path, &aside).map(|()| aside);
        }
        copies += 1;
    }
}

fn save<T: Stored>(value: &T, path: &Path, saving: &mut Saving) -> anyhow::Result<()> {
    match saving {
        Saving::Never => return Ok(()),
        Saving::SetAsideFirst if path.exists() => drop(set_aside(path)?),
        Saving::SetAsideFirst | Saving::Replace => {}
    }
    *saving = Saving::Replace;
    let text = format!("version = {}\n{}", T::VERSION, toml::to_string(value)?);
    Ok(write_atomically(path, text.as_bytes())?)
}
