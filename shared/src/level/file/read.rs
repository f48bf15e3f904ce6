//! From a TOML document to a level.

use std::ops::Range;

use toml_edit::{Document, Item, Key, TableLike};

use super::{Fault, VERSION, picture, value};
use crate::level::{Kind, Layer, Level, Object, Problem, Properties, Property, Settings, Subject};
use crate::text::Line;

/// How alike two words must be, from 0 to 1, for one to be suggested for the other.
const LIKENESS: f64 = 0.8;

/// One element of `objects`, whether written inline or under a header.
pub(super) struct Entry<'a> {
    pub(super) table: Option<&'a dyn TableLike>,
    pub(super) span: Option<Range<usize>>,
}

pub(super) fn level(document: &Document<&str>) -> Result<Level, Fault> {
    check_version(document)?;
    let mut settings = Settings::default();
    let mut others = vec!["version", "map", "objects", "solution"];
    others.extend(Layer::ALL.map(Layer::key));
    fill(&mut settings, document.as_table(), &others, "a level")?;

    let map = document
        .get("map")
        .ok_or_else(|| Fault::new(None, "there is no `map`"))?;
    let mut grid = picture::read_map(map, document.raw())?;
    for layer in Layer::ALL {
        if let Some(item) = document.get(layer.key()) {
            picture::read_layer(layer, item, document.raw(), &mut grid)?;
        }
    }

    let entries = entries(document);
    if let Some(extra) = entries.get(Level::MAX_OBJECTS) {
        return Err(Fault::new(
            extra.span.clone(),
            format!("a level has at most {} objects", Level::MAX_OBJECTS),
        ));
    }
    let objects = entries.iter().map(object).collect::<Result<Vec<_>, _>>()?;
    let count = |is: fn(&&Object) -> bool| objects.iter().filter(is).count() as u16;
    if !document.contains_key("bays") {
        settings.bays = count(|object| matches!(object, Object::Bay { .. }));
    }
    if !document.contains_key("nuggets") {
        settings.nuggets = count(|object| matches!(object, Object::Nugget { .. }));
    }
    let solution = document.get("solution").map(solution).transpose()?;
    Ok(Level {
        settings,
        grid,
        objects,
        solution,
    })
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

pub(super) fn fault_of(problem: Problem, document: &Document<&str>) -> Fault {
    let span = match problem.subject {
        Subject::Setting(key) => {
            // Either of the water's constants may be the one that the file has changed.
            let partner = || {
                key.strip_prefix("water_")
                    .and_then(|_| document.key("water_stiffness"))
            };
            document.key(key).or_else(partner).and_then(Key::span)
        }
        Subject::Object(index) => entries(document).swap_remove(index).span,
        Subject::Missing(_) => document.key("objects").and_then(Key::span),
    };
    Fault::new(span, problem.cause)
}

fn check_version(document: &Document<&str>) -> Result<(), Fault> {
    let item = document.get("version");
    let cause = match item.and_then(Item::as_integer) {
        Some(1..=VERSION) => return Ok(()),
        Some(newer) if newer > VERSION => {
            format!(
                "this level is in format {newer}, which needs a newer Tugpond; this one reads up to {VERSION}"
            )
        }
        _ => format!("a level begins with `version = {VERSION}`"),
    };
    Err(Fault::new(item.and_then(Item::span), cause))
}

fn object(entry: &Entry) -> Result<Object, Fault> {
    let fault = |cause: String| Fault::new(entry.span.clone(), cause);
    let Some((table, name)) = entry
        .table
        .and_then(|table| Some((table, table.get("kind")?.as_str()?)))
    else {
        return Err(fault(
            r#"`objects` is a list of entries such as { kind = "start", at = [0, 0] }"#.into(),
        ));
    };
    let Some(kind) = Kind::all().find(|kind| kind.key() == name) else {
        let kinds: Vec<String> = Kind::all().map(Kind::key).collect();
        return Err(fault(unknown(name, "a kind of object", &kinds)));
    };
    let mut object = kind.usual();
    let owner = format!("a {}", kind.noun());
    fill(&mut object, table, &["kind"], &owner)?;
    let missing = object
        .properties()
        .find(|(property, _)| !property.is_optional() && !table.contains_key(property.name()));
    match missing {
        Some((property, _)) => Err(fault(format!("{owner} needs `{}`", property.name()))),
        None => Ok(object),
    }
}

/// Sets the properties that `table` gives. It may hold no keys but those and `others`.
fn fill(
    target: &mut impl Properties,
    table: &dyn TableLike,
    others: &[&str],
    owner: &str,
) -> Result<(), Fault> {
    let properties: Vec<Property> = target.properties().map(|(property, _)| property).collect();
    for (key, item) in table.iter().filter(|(key, _)| !others.contains(key)) {
        let fault = |cause| Fault::new(table.key(key).and_then(Key::span), cause);
        let Some(&property) = properties.iter().find(|property| property.name() == key) else {
            let mut known: Vec<&str> = properties.iter().map(|property| property.name()).collect();
            known.extend(others);
            return Err(fault(unknown(key, &format!("a key of {owner}"), &known)));
        };
        let value = value::read(property, item.as_value());
        target.set(
            property,
            value.map_err(|wanted| fault(format!("`{key}` must be {wanted}")))?,
        );
    }
    Ok(())
}

fn unknown(word: &str, role: &str, known: &[impl AsRef<str>]) -> String {
    let word = Line::<40>::new(word);
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    let likeness = |other: &str| strsim::jaro_winkler(&word.as_str().to_lowercase(), other);
    match known
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
    {
        Some(nearest) if likeness(nearest) >= LIKENESS => {
            format!("`{word}` is not {role}; did you mean `{nearest}`?")
        }
        _ => format!("`{word}` is not {role}; there are {}", known.join(", ")),
    }
}

/// Indentation, trailing spaces and blank lines are dropped.
fn solution(item: &Item) -> Result<String, Fault> {
    let tidy = |text: &str| {
        Vec::from_iter(text.lines().map(str::trim).filter(|line| !line.is_empty())).join("\n")
    };
    let is_plain = |text: &String| {
        text.chars()
            .all(|symbol| symbol == '\n' || !symbol.is_control())
    };
    let text = item.as_str().map(|text| tidy(&text.replace('\t', " ")));
    text.filter(|text| text.len() <= Level::MAX_SOLUTION_BYTES && is_plain(text))
        .ok_or_else(|| {
            let most = Level::MAX_SOLUTION_BYTES / 1024;
            Fault::new(
                item.span(),
                format!("`solution` must be plain text in quotes, of at most {most} KiB"),
            )
        })
}
