//! The configuration file.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use toml::{Spanned, Value};

use super::Config;
use super::given::{END_OF_ITEM, Given};
use super::settings::{SETTINGS, SWITCH, Sample, Setting};
use crate::hosting::nearest;
use crate::hosting::toml_file::TomlFile;

pub(super) fn apply(path: &Path, config: &mut Config) -> Result<()> {
    let file = TomlFile::read(path)?;
    let table: BTreeMap<Spanned<String>, Value> = file.parse()?;
    if let Some(key) = table
        .keys()
        .find(|key| SETTINGS.iter().all(|setting| setting.key != key.as_ref()))
    {
        return Err(file.error_at(key.span(), unknown_key(key.as_ref())));
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    for setting in SETTINGS {
        if let Some((key, value)) = table.get_key_value(setting.key) {
            as_text(value, setting)
                .and_then(|text| {
                    (setting.apply)(
                        config,
                        Given {
                            text: &text,
                            folder,
                        },
                    )
                })
                .map_err(|cause| {
                    file.error_at(key.span(), format_args!("{}: {cause}", setting.key))
                })?;
        }
    }
    Ok(())
}

fn unknown_key(key: &str) -> String {
    match nearest(key, SETTINGS.iter().map(|setting| setting.key)) {
        Some(meant) => format!("unknown key {key:?}; did you mean \"{meant}\"?"),
        None => format!("unknown key {key:?}; `tugpond-server config` lists the keys"),
    }
}

fn as_text(value: &Value, setting: &Setting) -> Result<String, String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Boolean(is_on) if setting.value_name == SWITCH => Ok(is_on.to_string()),
        Value::Float(number) if setting.value_name == "N" => Ok(number.to_string()),
        Value::Array(items) if setting.value_name == "LIST" => (items.iter())
            .map(|item| Ok(format!("{}{END_OF_ITEM}", as_text(item, setting)?)))
            .collect(),
        _ => {
            let (Sample::Default(sample) | Sample::Example(sample)) = setting.sample;
            Err(format!(
                "expected a value like {sample}, not this {}",
                value.type_str()
            ))
        }
    }
}

pub(in crate::hosting) fn commented_default() -> String {
    let mut text = String::from(
        "# Settings for tugpond-server --config FILE. Remove the # before a key to set it.\n\
         # A variable such as TUGPOND_MAX_PLAYERS overrides this file, and a flag overrides both.\n\
         # Paths are relative to the folder of this file.",
    );
    for Setting {
        key, help, sample, ..
    } in SETTINGS
    {
        text += &match sample {
            Sample::Default(value) => format!("\n\n# {help}.\n#{key} = {value}"),
            Sample::Example(value) => format!("\n\n# {help}. For example:\n#{key} = {value}"),
        };
    }
    text
}
