//! Finding levels: those that are compiled in, and those in files.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::{Level, LevelError, MAX_FILE_BYTES, file};
use crate::disk::{self, TextError};
use crate::party::PartyGame;
use crate::text::{Line, Sentence};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/../assets/levels");

const TOGETHER_FOLDER: &str = "together";
const PARTY_FOLDER: &str = "party";
/// How the ids of Together's levels begin, in the order of their worlds.
const WORLDS: [&str; 3] = ["millpond", "marsh", "harbour"];

#[derive(Clone, Debug, PartialEq)]
pub struct NamedLevel {
    /// The name of its file, less `.toml`.
    pub id: String,
    pub level: Level,
}

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("{}: cannot be read: {cause}", shown(path))]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{}:{}: {}", shown(path), error.line, error.cause)]
    Broken { path: PathBuf, error: LevelError },
    #[error("there is no level or file named {name:?}; the levels are {}", Line::<2000>::new(&known.join(", ")))]
    Unknown { name: String, known: Vec<String> },
}

fn shown(path: &Path) -> Sentence {
    Sentence::new(&path.to_string_lossy())
}

/// The levels of the campaign, in order.
pub fn campaign() -> Vec<NamedLevel> {
    let numbered = ids_in(&BUILT_IN)
        .into_iter()
        .filter(|id| split_number(id).is_some());
    numbered.map(built_in).collect()
}

/// The levels of Together, world by world.
pub fn together() -> Vec<NamedLevel> {
    together_ids().into_iter().map(built_in).collect()
}

/// The arenas of Party, with the games taking turns.
pub fn arenas() -> Vec<NamedLevel> {
    arena_ids().into_iter().map(built_in).collect()
}

pub fn arcade() -> NamedLevel {
    built_in("arcade")
}

/// The level in a file, or else the one of that name in `extra_folder` or in the game.
/// `03-gap.toml` answers to `03-gap`, `gap` and `3`, and `marsh-2-reeds.toml` to `marsh-2-reeds`,
/// `reeds` and `marsh-2`.
pub fn load(
    name_or_file: impl AsRef<Path>,
    extra_folder: Option<&Path>,
) -> Result<NamedLevel, LoadError> {
    let path = name_or_file.as_ref();
    if path.is_file() {
        return load_file(path);
    }
    let name = path.to_string_lossy();
    let wanted = if is_level_file(path) {
        id_of(path)
    } else {
        name.to_string()
    };
    let extra = extra_folder.map(files_in).unwrap_or_default();
    let mut known: Vec<String> = extra.iter().map(|path| id_of(path)).collect();
    known.extend(built_in_ids().into_iter().map(str::to_owned));
    let found = (known.iter().position(|id| *id == wanted))
        .or_else(|| known.iter().position(|id| answers_to(id, &name)));
    match found {
        _ if path.components().count() > 1 => load_file(path),
        Some(index) if index < extra.len() => load_file(&extra[index]),
        _ if is_level_file(path) => load_file(path),
        Some(index) => Ok(built_in(&known[index])),
        None => Err(LoadError::Unknown {
            name: name.into_owned(),
            known,
        }),
    }
}

/// The level files in `folder`, in order of name. A folder that cannot be read has none.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<PathBuf> = entries
        .map(|entry| entry.path())
        .filter(|path| is_level_file(path) && path.is_file() && !id_of(path).starts_with('.'))
        .collect();
    files.sort();
    files
}

/// The text of a level file. It reads no more than a level may hold.
pub fn read_text(path: &Path) -> Result<String, LoadError> {
    let unreadable = |cause| LoadError::Unreadable {
        path: path.into(),
        cause,
    };
    // Opening a pipe would wait for a writer.
    if !fs::metadata(path).map_err(unreadable)?.is_file() {
        return Err(unreadable(io::Error::other("it is not a file")));
    }
    disk::read_text(path, MAX_FILE_BYTES).map_err(|error| match error {
        TextError::Io(cause) => unreadable(cause),
        TextError::TooLarge { .. } => file::too_large().in_file(path),
        TextError::NotText { line } => {
            let cause = Sentence::new(&error.to_string());
            LevelError { line, cause }.in_file(path)
        }
    })
}

impl LevelError {
    pub fn in_file(self, path: &Path) -> LoadError {
        LoadError::Broken {
            path: path.into(),
            error: self,
        }
    }
}

fn load_file(path: &Path) -> Result<NamedLevel, LoadError> {
    let level = Level::parse(&read_text(path)?).map_err(|error| error.in_file(path))?;
    Ok(NamedLevel {
        id: id_of(path),
        level,
    })
}

fn built_in_ids() -> Vec<&'static str> {
    [ids_in(&BUILT_IN), together_ids(), arena_ids()].concat()
}

fn together_ids() -> Vec<&'static str> {
    let mut ids = BUILT_IN
        .get_dir(TOGETHER_FOLDER)
        .map(ids_in)
        .unwrap_or_default();
    ids.sort_by_key(|id| WORLDS.iter().position(|world| id.starts_with(world)));
    ids
}

fn arena_ids() -> Vec<&'static str> {
    let mut ids = (BUILT_IN.get_dir(PARTY_FOLDER).map(ids_in)).unwrap_or_default();
    ids.sort_by_key(|id| {
        let (game, rest) = id.split_once('-').unwrap_or_default();
        let number = split_number(rest).map(|(number, _)| number);
        (
            number,
            PartyGame::ALL.iter().position(|it| it.name() == game),
        )
    });
    ids
}

fn ids_in(folder: &Dir<'static>) -> Vec<&'static str> {
    let paths = folder
        .files()
        .map(|file| file.path())
        .filter(|path| is_level_file(path));
    let mut ids: Vec<_> = paths
        .filter_map(|path| path.file_stem()?.to_str())
        .collect();
    ids.sort_unstable();
    ids
}

/// A test loads every one of these, so none fails in a build that has passed it.
fn built_in(id: &str) -> NamedLevel {
    let text = BUILT_IN
        .get_file(format!("{id}.toml"))
        .or_else(|| BUILT_IN.get_file(format!("{TOGETHER_FOLDER}/{id}.toml")))
        .or_else(|| BUILT_IN.get_file(format!("{PARTY_FOLDER}/{id}.toml")))
        .and_then(|file| file.contents_utf8());
    match Level::parse(text.unwrap_or_default()) {
        Ok(level) => NamedLevel {
            id: id.to_owned(),
            level,
        },
        Err(error) => panic!("the built-in level {id} is broken: {error}"),
    }
}

fn is_level_file(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

fn id_of(path: &Path) -> String {
    Sentence::new(&path.file_stem().unwrap_or_default().to_string_lossy()).to_string()
}

fn split_number(id: &str) -> Option<(u32, &str)> {
    let (number, rest) = id.split_once('-')?;
    Some((number.parse().ok()?, rest))
}

/// `marsh-2-reeds` as `marsh-2` and `reeds`. An arena's id begins with its game in the same way.
fn split_world(id: &str) -> Option<(&str, &str)> {
    let (_, rest) = id.split_once('-').filter(|(world, _)| {
        WORLDS.contains(world) || PartyGame::ALL.map(PartyGame::name).contains(world)
    })?;
    let (_, slug) = split_number(rest)?;
    Some((&id[..id.len() - slug.len() - 1], slug))
}

/// Whether `name` is one of those that [`load`] takes for the level with this `id`.
pub fn answers_to(id: &str, name: &str) -> bool {
    let (id, name) = (id.to_lowercase(), name.to_lowercase());
    id == name
        || split_world(&id).is_some_and(|(place, slug)| place == name || slug == name)
        || split_number(&id)
            .is_some_and(|(number, rest)| rest == name || name.parse() == Ok(number))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_level_loads_and_is_written_back_unchanged() {
        for id in built_in_ids() {
            let level = built_in(id).level;
            assert_eq!(Level::parse(&level.to_toml()), Ok(level), "{id}");
        }
    }

    #[test]
    fn a_level_answers_to_its_number_its_name_and_both() {
        let first = campaign().remove(0);
        for name in ["1", "01", &first.id, &first.id[3..].to_uppercase()] {
            assert_eq!(load(name, None).unwrap(), first);
        }
        let error = load("nowhere", None).unwrap_err().to_string();
        assert!(
            error.contains("\"nowhere\"") && error.contains(&first.id),
            "{error}"
        );
    }

    #[test]
    fn a_together_level_answers_to_its_place_and_to_its_slug() {
        let answers = |name| answers_to("marsh-2-tall-reeds", name);
        assert!(answers("Marsh-2") && answers("tall-reeds") && answers("marsh-2-tall-reeds"));
        assert!(!answers("2") && !answers("marsh") && !answers("marsh-1"));
        for named in together() {
            let (place, slug) = split_world(&named.id).unwrap();
            assert_eq!(named.level.format(), 2, "{}", named.id);
            assert_eq!(load(place, None).unwrap().id, named.id);
            assert_eq!(load(slug, None).unwrap().id, named.id);
        }
    }

    #[test]
    fn the_extra_folder_is_searched_and_its_errors_name_the_file() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("étang.toml"), arcade().level.to_toml()).unwrap();
        fs::write(folder.path().join("bad.toml"), "version = 1\nzoom = 99").unwrap();
        assert_eq!(
            load("étang", Some(folder.path())).unwrap().level,
            arcade().level
        );
        let error = load("bad", Some(folder.path())).unwrap_err().to_string();
        assert!(error.contains("bad.toml:2: "), "{error}");
    }

    #[test]
    fn a_huge_file_is_refused_unread() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(1 << 32).unwrap();
        assert!(
            load(file.path(), None)
                .unwrap_err()
                .to_string()
                .contains("512 KiB")
        );
    }
}
