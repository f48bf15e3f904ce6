//! Reads as much of a TOML file as makes sense, and says what it had to leave out.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::de::{DeTable, Deserializer};
use toml::{Table, Value};

/// The keys and values of `text`, with a remark on each line that is not TOML.
pub(super) fn parse(text: &str) -> (Table, Vec<String>) {
    let (table, errors) = DeTable::parse_recoverable(text);
    let remark = |error: &toml::de::Error| {
        let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start.min(text.len()))];
        let line = before.split(|byte| *byte == b'\n').count();
        format!("line {line}: {}", error.message())
    };
    // One slip in the syntax sets off more errors, and only the first names its cause.
    let mut mistakes = Vec::from_iter(errors.first().map(remark));
    let table = Table::deserialize(Deserializer::from(table))
        .inspect_err(|error| mistakes.push(remark(error)))
        .unwrap_or_default();
    mistakes.dedup();
    (table, mistakes)
}

/// Removes whatever a `T` cannot hold, and adds a remark on each to `mistakes`. `T` must have a
/// default for every key.
pub(super) fn prune<T: DeserializeOwned>(table: &mut Table, mistakes: &mut Vec<String>) {
    let check = |file: Value| file.try_into::<T>().map(drop);
    table.retain(|key, value| keep(value, key, &|value| check(under(key, value)), mistakes));
}

fn under(key: &str, value: Value) -> Value {
    Value::Table(Table::from_iter([(key.to_owned(), value)]))
}

/// Whether any of `value` is worth keeping. `check` tries a value in its place, alone in the file.
fn keep(
    value: &mut Value,
    path: &str,
    check: &dyn Fn(Value) -> Result<(), toml::de::Error>,
    mistakes: &mut Vec<String>,
) -> bool {
    let Err(error) = check(value.clone()) else {
        return true;
    };
    match value {
        Value::Table(table) if check(Table::new().into()).is_ok() => table.retain(|key, value| {
            keep(
                value,
                &format!("{path}.{key}"),
                &|value| check(under(key, value)),
                mistakes,
            )
        }),
        Value::Array(items) if check(Value::Array(Vec::new())).is_ok() => {
            items.retain_mut(|item| {
                keep(
                    item,
                    path,
                    &|item| check(Value::Array(vec![item])),
                    mistakes,
                )
            })
        }
        _ => {
            mistakes.push(format!("{path}: {}", error.message()));
            return false;
        }
    }
    true
}
