//! From a TOML document to a level. Reading goes on past a mistake, so that all can be reported,
//! and it avoids reporting what only follows from an earlier one.

use std::ops::Range;

use bevy::math::UVec2;
use toml_edit::{Document, Item, Key, TableLike};

use super::{Fault, NEWEST_FORMAT, picture, value};
use crate::level::{
    Arena, Coop, Grid, Kind, Layer, Level, Object, Problem, Properties, Property, Settings,
    Subject, spelling,
};
use crate::map::Ground;
use crate::party::PartyGame;

const ENTRY_EXAMPLE: &str = r#"{ kind = "start", at = [0, 0] }"#;

/// One element of `objects`, whether written inline or under a header.
pub(super) struct Entry<'a> {
    pub(super) table: Option<&'a dyn TableLike>,
    pub(super) span: Option<Range<usize>>,
}

pub(super) struct Reading<'a> {
    document: &'a Document<&'a str>,
    /// Has default values in place of those that could not be read.
    pub(super) level: Level,
    pub(super) faults: Vec<Fault>,
    /// One for each placed object of `level`.
    sources: Vec<Source>,
    /// Top-level keys that are misspelt or out of place, and so need not be reported as missing.
    misplaced: Vec<&'static str>,
    /// Some of the file could not be read, so whatever seems to be missing may be there.
    is_partial: bool,
    /// It is an arena, but which game's is unknown, and so is what it needs.
    lacks_game: bool,
}

struct Source {
    span: Option<Range<usize>>,
    /// Every property without a default has been read.
    is_whole: bool,
}

impl<'a> Reading<'a> {
    /// `is_partial` says that lines have been dropped from the text.
    pub(super) fn of(document: &'a Document<&'a str>, is_partial: bool) -> Reading<'a> {
        let mut reading = Reading {
            document,
            level: Level {
                settings: Settings::default(),
                grid: Grid::from_fn(UVec2::ONE, |_| Ground::default()),
                objects: Vec::new(),
                solution: None,
            },
            faults: Vec::new(),
            sources: Vec::new(),
            misplaced: Vec::new(),
            is_partial,
            lacks_game: false,
        };
        match reading.read_version() {
            Some(format) => reading.read_level(format),
            None => reading.is_partial = true,
        }
        reading
    }

    /// The level, or else the first of its faults.
    pub(super) fn into_level(self) -> Result<Level, Fault> {
        match self.faults.into_iter().min_by_key(|fault| fault.offset) {
            Some(fault) => Err(fault),
            None => Ok(self.level),
        }
    }

    /// Adds the level's problems to the faults.
    pub(super) fn validate(&mut self) {
        if self.lacks_game {
            return;
        }
        let Level {
            settings,
            grid,
            objects,
            ..
        } = &self.level;
        let is_partial = self.is_partial;
        let of_level = self
            .level
            .problems()
            .into_iter()
            .filter(|problem| match problem.subject {
                Subject::Object(_) => false,
                Subject::Missing(_) | Subject::Setting("bays" | "nuggets" | "map") => !is_partial,
                Subject::Setting(_) => true,
            });
        // An object whose place is unknown must not be found to be in a wall, or on another's tile.
        let whole = Vec::from_iter((0..objects.len()).filter(|index| {
            self.sources
                .get(*index)
                .is_none_or(|source| source.is_whole)
        }));
        let of_objects = Problem::find(settings, grid, whole.iter().map(|index| &objects[*index]))
            .into_iter()
            .filter_map(|problem| match problem.subject {
                Subject::Object(index) => Some(Problem {
                    subject: Subject::Object(whole[index]),
                    ..problem
                }),
                _ => None,
            });
        let faults = Vec::from_iter(
            of_level
                .chain(of_objects)
                .map(|problem| self.fault_of(problem)),
        );
        self.faults.extend(faults);
    }

    pub(super) fn warnings(&self) -> Vec<Fault> {
        let warnings = self.level.warnings().into_iter();
        warnings.map(|warning| self.fault_of(warning)).collect()
    }

    fn fault_of(&self, problem: Problem) -> Fault {
        let span_of = |key: &str| self.document.key(key).and_then(Key::span);
        let span = match problem.subject {
            // Either of the water's constants may be the one that the file has changed.
            Subject::Setting(key) if key.starts_with("water_") => {
                span_of(key).or_else(|| span_of("water_stiffness"))
            }
            Subject::Setting(key) => span_of(key).or_else(|| span_of("objects")),
            Subject::Object(index) => self.sources[index].span.clone(),
            Subject::Missing(_) => span_of("objects").or(Some(self.end())),
        };
        Fault::new(span, problem.cause)
    }

    /// The last byte of the text.
    fn end(&self) -> Range<usize> {
        let end = self.document.raw().trim_end().len();
        end.saturating_sub(1)..end
    }

    fn report(&mut self, span: Option<Range<usize>>, cause: impl Into<String>) {
        self.faults.push(Fault::new(span, cause));
    }

    /// The format to read by, or `None` for one that is too new to make sense of.
    fn read_version(&mut self) -> Option<u8> {
        let document = self.document;
        let has_newer_keys =
            (coop_keys().chain(arena_keys())).any(|key| document.contains_key(key));
        let likely = if has_newer_keys { 2 } else { 1 };
        let Some(item) = document.get("version") else {
            return Some(likely);
        };
        let known = |number: i64| (1..=NEWEST_FORMAT).find(|format| i64::from(*format) == number);
        let quoted = item
            .as_str()
            .and_then(|text| known(text.trim().parse().ok()?));
        match (item.as_integer(), quoted) {
            (Some(number), _) if known(number).is_some() => known(number),
            (Some(newer @ 1..), _) => {
                self.report(item.span(), format!(
                    "this level is in format {newer}, which needs a newer Tugpond; this one reads up to {NEWEST_FORMAT}"
                ));
                None
            }
            (_, Some(format)) => {
                self.report(
                    item.span(),
                    format!("`version` is a number; take the quotes away: `version = {format}`"),
                );
                Some(format)
            }
            _ => {
                self.report(
                    item.span(),
                    format!("`version` must be a whole number from 1 to {NEWEST_FORMAT}"),
                );
                Some(likely)
            }
        }
    }

    fn read_level(&mut self, format: u8) {
        let document = self.document;
        let is_arena = format == 2 && looks_like_arena(document);
        self.check_level_keys(format, is_arena);
        fill(
            &mut self.level.settings,
            document.as_table(),
            &mut self.faults,
        );
        let mode_settings = if is_arena {
            let mut settings = Arena::default();
            let unread = fill(&mut settings, document.as_table(), &mut self.faults);
            self.lacks_game = unread.iter().any(|property| property.name() == "game");
            Some(Object::Arena { settings })
        } else {
            let mut settings = Coop::default();
            (format == 2).then(|| {
                fill(&mut settings, document.as_table(), &mut self.faults);
                Object::Coop { settings }
            })
        };
        self.read_grid();
        self.read_objects();
        self.level.set_mode_settings(mode_settings);

        let count = |is: fn(&&Object) -> bool| self.level.objects.iter().filter(is).count() as u16;
        let bays = count(|object| matches!(object, Object::Bay { .. }));
        let nuggets = count(|object| matches!(object, Object::Nugget { .. }));
        // Also where the value is bad, so that it is not reported again as a lack of goals.
        let is_given = |key| {
            document
                .get(key)
                .is_some_and(|item| item.is_integer() || item.is_float())
        };
        if !is_given("bays") && format == 1 {
            self.level.settings.bays = bays;
        }
        if !is_given("nuggets") {
            self.level.settings.nuggets = nuggets;
        }
        if let Some(item) = document.get("solution") {
            match solution(item, self.level.max_solution_bytes()) {
                Ok(text) => self.level.solution = Some(text),
                Err(fault) => self.faults.push(fault),
            }
        }

        // Any other mistake says more about a fragment of a level than that it has no map.
        let lacks_only_map = self.faults.is_empty();
        if self.lacks("version") {
            self.report(None, format!("a level begins with `version = {format}`"));
        }
        if is_arena && self.lacks("game") {
            let games = PartyGame::ALL.map(PartyGame::name).join("\", \"");
            self.report(None, format!("an arena needs a `game`: one of \"{games}\""));
        }
        if self.lacks("map") && lacks_only_map {
            self.report(None, "there is no `map`");
        }
        self.is_partial |= self.misplaced.contains(&"objects") || !document.contains_key("map");
    }

    /// Whether a top-level key is absent, and not just misspelt or out of place.
    fn lacks(&self, key: &'static str) -> bool {
        !self.document.contains_key(key) && !self.misplaced.contains(&key) && !self.is_partial
    }

    fn check_level_keys(&mut self, format: u8, is_arena: bool) {
        let (document, known) = (self.document, level_keys(format, is_arena));
        for (key, _) in document.iter().filter(|(key, _)| !known.contains(key)) {
            let is_of_coop = coop_keys().any(|other| other == key);
            let cause = if is_of_coop && is_arena {
                format!("an arena has no `{key}`")
            } else if !is_of_coop && arena_keys().any(|other| other == key) {
                format!("only an arena (`version = 2` and a `game`) can have `{key}`")
            } else if is_of_coop {
                format!("only a Together level (`version = 2`) can have `{key}`")
            } else {
                let meant = spelling::nearest(key, &known);
                self.misplaced
                    .extend(known.iter().find(|other| Some(**other) == meant));
                spelling::unknown(key, "a key of a level", &known)
            };
            self.report(document.key(key).and_then(Key::span), cause);
        }
    }

    fn read_grid(&mut self) {
        let (document, faults) = (self.document, &mut self.faults);
        let map = document
            .get("map")
            .map(|item| picture::read_map(item, document.raw(), faults));
        let Some(Ok(mut grid)) = map else {
            faults.extend(map.and_then(Result::err));
            self.is_partial |= looks_like_arena(document);
            // Any place that could be right is right on this one.
            self.level.grid = Grid::from_fn(UVec2::splat(Grid::MAX_SIDE), |_| Ground::default());
            return;
        };
        for layer in Layer::ALL {
            if let Some(item) = document.get(layer.key()) {
                faults.extend(picture::read_layer(layer, item, document.raw(), &mut grid));
            }
        }
        self.level.grid = grid;
    }

    fn read_objects(&mut self) {
        let entries = entries(self.document);
        if let Some(extra) = entries.get(Level::MAX_OBJECTS) {
            self.is_partial = true;
            self.report(
                extra.span.clone(),
                format!("a level has at most {} objects", Level::MAX_OBJECTS),
            );
        }
        let kinds = Vec::from_iter(Kind::all().map(Kind::key));
        for entry in entries.iter().take(Level::MAX_OBJECTS) {
            match (entry.table, self.read_kind(entry, &kinds)) {
                (Some(table), Some(kind)) => self.read_object(kind, table, entry.span.clone()),
                _ => self.is_partial = true,
            }
        }
    }

    fn read_kind(&mut self, entry: &Entry, kinds: &[String]) -> Option<Kind> {
        let Some(table) = entry.table else {
            self.report(
                entry.span.clone(),
                format!("`objects` is a list of entries such as {ENTRY_EXAMPLE}"),
            );
            return None;
        };
        // A misspelt `kind` is reported with the object's other keys.
        let misspelt = || {
            table
                .iter()
                .find(|(key, _)| spelling::nearest(key, &["kind"]).is_some())
        };
        let Some(item) = table.get("kind").or_else(|| Some(misspelt()?.1)) else {
            self.report(
                entry.span.clone(),
                format!("an object needs a `kind`, as in {ENTRY_EXAMPLE}"),
            );
            return None;
        };
        let Some(name) = item.as_str() else {
            self.report(
                item.span(),
                format!("`kind` must be a name in quotes, as in {ENTRY_EXAMPLE}"),
            );
            return None;
        };
        let index = kinds.iter().position(|kind| kind == name);
        if index.is_none() {
            self.report(
                item.span(),
                spelling::unknown(name, "a kind of object", kinds),
            );
        }
        Kind::all().nth(index?)
    }

    fn read_object(&mut self, kind: Kind, table: &dyn TableLike, span: Option<Range<usize>>) {
        let mut object = kind.usual();
        let mut known = Vec::from_iter(object.properties().map(|(property, _)| property.name()));
        known.push("kind");
        let mut misspelt = Vec::new();
        for (key, _) in table.iter().filter(|(key, _)| !known.contains(key)) {
            let cause = match level_keys(NEWEST_FORMAT, false)
                .into_iter()
                .chain(arena_keys())
                .find(|other| *other == key)
            {
                Some(key) => {
                    self.misplaced.push(key);
                    format!(
                        "`{key}` belongs to the level, not to a {}; move it above the objects",
                        kind.noun()
                    )
                }
                None => {
                    misspelt.extend(spelling::nearest(key, &known));
                    spelling::unknown(key, &format!("a key of a {}", kind.noun()), &known)
                }
            };
            self.report(table.key(key).and_then(Key::span), cause);
        }
        let unread = fill(&mut object, table, &mut self.faults);
        let required = Vec::from_iter(
            unread
                .into_iter()
                .filter(|property| !property.is_optional()),
        );
        for name in required.iter().map(|property| property.name()) {
            if !table.contains_key(name) && !misspelt.contains(&name) {
                self.report(span.clone(), format!("a {} needs `{name}`", kind.noun()));
            }
        }
        self.level.objects.push(object);
        self.sources.push(Source {
            span,
            is_whole: required.is_empty(),
        });
    }
}

pub(super) fn entries<'a>(document: &'a Document<&str>) -> Vec<Entry<'a>> {
    match document.get("objects") {
        None => Vec::new(),
        Some(Item::ArrayOfTables(tables)) => tables
            .iter()
            .map(|table| Entry {
                table: Some(table),
                span: table.span(),
            })
            .collect(),
        Some(Item::Value(toml_edit::Value::Array(array))) => array
            .iter()
            .map(|value| Entry {
                table: value.as_inline_table().map(|table| table as _),
                span: value.span(),
            })
            .collect(),
        Some(other) => vec![Entry {
            table: None,
            span: other.span(),
        }],
    }
}

fn coop_keys() -> impl Iterator<Item = &'static str> {
    Property::of_struct::<Coop>().map(Property::name)
}

fn arena_keys() -> impl Iterator<Item = &'static str> {
    Property::of_struct::<Arena>().map(Property::name)
}

/// Whether it names a game or, having forgotten to, places what only arenas have.
fn looks_like_arena(document: &Document<&str>) -> bool {
    let arena_kinds = Vec::from_iter(
        Kind::all()
            .filter(|it| it.is_only_in_arenas())
            .map(Kind::key),
    );
    document.contains_key("game")
        || (entries(document).iter())
            .filter_map(|entry| entry.table?.get("kind")?.as_str())
            .any(|name| arena_kinds.iter().any(|kind| kind == name))
}

fn level_keys(format: u8, is_arena: bool) -> Vec<&'static str> {
    let mut keys = Vec::from_iter(Property::of_struct::<Settings>().map(Property::name));
    keys.extend(coop_keys().filter(|_| format == 2 && !is_arena));
    keys.extend(arena_keys().filter(|_| is_arena));
    keys.extend(["version", "map", "objects", "solution"]);
    keys.extend(Layer::ALL.map(Layer::key));
    keys
}

/// Sets the properties that `table` gives, and returns those that are absent or bad.
fn fill(
    target: &mut impl Properties,
    table: &dyn TableLike,
    faults: &mut Vec<Fault>,
) -> Vec<Property> {
    let mut unread = Vec::from_iter(target.properties().map(|(property, _)| property));
    unread.retain(|property| {
        let Some((key, item)) = table.get_key_value(property.name()) else {
            return true;
        };
        value::read(*property, item.as_value())
            .map(|value| target.set(*property, value))
            .map_err(|cause| faults.push(Fault::new(key.span(), cause)))
            .is_err()
    });
    unread
}

/// Indentation, trailing spaces and blank lines are dropped.
fn solution(item: &Item, max_bytes: usize) -> Result<String, Fault> {
    let tidy = |text: &str| {
        Vec::from_iter(text.lines().map(str::trim).filter(|line| !line.is_empty())).join("\n")
    };
    let is_plain = |text: &String| {
        text.chars()
            .all(|symbol| symbol == '\n' || !symbol.is_control())
    };
    let text = item.as_str().map(|text| tidy(&text.replace('\t', " ")));
    text.filter(|text| text.len() <= max_bytes && is_plain(text))
        .ok_or_else(|| {
            let most = max_bytes / 1024;
            Fault::new(
                item.span(),
                format!("`solution` must be plain text in quotes, of at most {most} KiB"),
            )
        })
}
