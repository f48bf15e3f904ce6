//! One property's value, to and from TOML.

use toml_edit::Value as Toml;

use crate::level::spelling;
use crate::level::{Number, Place, Property, Value};
use crate::text::Sentence;
use crate::units::Tile;

/// The error says what the property must be and, where that is plain, how to put it right.
pub(super) fn read(property: Property, toml: Option<&Toml>) -> Result<Value, String> {
    convert(property, toml).map_err(|wanted| {
        let fix = toml.and_then(|toml| fix(property, toml));
        let fix = fix.map(|fix| format!("; {fix}")).unwrap_or_default();
        format!("`{}` must be {wanted}{fix}", property.name())
    })
}

fn fix(property: Property, toml: &Toml) -> Option<String> {
    let fits = |text: &str| {
        (text.trim().parse::<Toml>()).is_ok_and(|toml| convert(property, Some(&toml)).is_ok())
    };
    match (property.usual(), toml) {
        (Value::Text(_), _) => None,
        (Value::Choice(_), _) => {
            let choices = property.choices();
            let nearest = spelling::nearest(toml.as_str()?, &choices)?;
            Some(format!("did you mean \"{nearest}\"?"))
        }
        (_, Toml::String(text)) if fits(text.value()) => Some("take the quotes away".into()),
        (_, Toml::String(text)) if fits(&text.value().replace(',', ".")) => {
            Some("take the quotes away, and use a point for the comma".into())
        }
        (_, Toml::Array(array)) if array.iter().any(Toml::is_str) => {
            Some("its numbers take no quotes".into())
        }
        (Value::Place(_), Toml::Array(array)) if (3..=4).contains(&array.len()) => {
            Some("a fraction takes a point, as in [2.5, 4]".into())
        }
        _ => None,
    }
}

fn convert(property: Property, toml: Option<&Toml>) -> Result<Value, String> {
    let Number { least, most, .. } = property.number();
    let real = |toml: &Toml| {
        let number = toml
            .as_float()
            .or(toml.as_integer().map(|whole| whole as f64))? as f32;
        (least..=most).contains(&number).then_some(number)
    };
    let whole = |toml: &Toml| {
        real(toml)
            .filter(|number| number.fract() == 0.0)
            .map(|number| number as i32)
    };
    let pair = || {
        let array = toml?.as_array().filter(|array| array.len() == 2)?;
        array.get(0).zip(array.get(1))
    };
    let whole_range = || format!("a whole number from {least} to {most}");
    match property.usual() {
        Value::Tile(_) => pair()
            .and_then(|(x, y)| Some(Value::Tile(Tile::new(whole(x)?, whole(y)?))))
            .ok_or_else(|| "a tile of the map in whole numbers, [column, row]".into()),
        Value::Place(_) => pair()
            .and_then(|(x, y)| Some(Value::Place(Place(real(x)?, real(y)?))))
            .ok_or_else(|| "a place on the map, [column, row]".into()),
        Value::Whole(_) => toml
            .and_then(whole)
            .map(Value::Whole)
            .ok_or_else(whole_range),
        Value::Optional(_) => toml
            .and_then(whole)
            .map(Some)
            .map(Value::Optional)
            .ok_or_else(whole_range),
        Value::Real(_) => toml
            .and_then(real)
            .map(Value::Real)
            .ok_or_else(|| format!("a number from {least} to {most}")),
        Value::Text(_) => {
            let max_chars = property.words().max_chars;
            toml.and_then(Toml::as_str)
                .map(|text| Sentence::new(text).to_string())
                .filter(|text| text.chars().count() <= max_chars)
                .map(Value::Text)
                .ok_or_else(|| format!("text in quotes, of at most {max_chars} characters"))
        }
        Value::Flag(_) => toml
            .and_then(Toml::as_bool)
            .map(Value::Flag)
            .ok_or_else(|| "true or false".into()),
        Value::Choice(_) => {
            let choices = property.choices();
            toml.and_then(Toml::as_str)
                .and_then(|name| choices.iter().position(|choice| choice == name))
                .map(Value::Choice)
                .ok_or_else(|| format!("one of \"{}\"", choices.join("\", \"")))
        }
    }
}

/// `None` for a value that is written by leaving it out.
pub(super) fn write(property: Property, value: &Value) -> Option<String> {
    Some(match value {
        Value::Tile(Tile { x, y }) => format!("[{x}, {y}]"),
        Value::Place(Place(x, y)) => format!("[{}, {}]", real(*x), real(*y)),
        Value::Whole(number) | Value::Optional(Some(number)) => number.to_string(),
        Value::Optional(None) => return None,
        Value::Real(number) => real(*number),
        Value::Text(text) => Toml::from(text).to_string(),
        Value::Flag(flag) => flag.to_string(),
        Value::Choice(index) => format!("\"{}\"", property.choices().get(*index)?),
    })
}

/// The fewest digits that read back as `number`.
fn real(number: f32) -> String {
    let digits = format!("{number:?}");
    digits.strip_suffix(".0").unwrap_or(&digits).to_owned()
}
