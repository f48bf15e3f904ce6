//! From a level to text that people can go on editing by hand.

use super::{Comment, Comments, picture, value};
use crate::level::{Arena, Coop, Layer, Level, Object, Properties, Value};

const INDENT: &str = "    ";

struct Writer<'a> {
    text: String,
    comments: &'a Comments,
}

impl Level {
    pub fn to_toml_with(&self, comments: &Comments) -> String {
        let mut writer = Writer {
            text: String::new(),
            comments,
        };
        writer.key("version", Some(self.format().to_string()));
        let coop = self.coop();
        let mut settings = Vec::from_iter(self.settings.properties());
        // The author and the theme read best straight after the name.
        settings.splice(1..1, coop.iter().flat_map(Coop::properties));
        settings.splice(1..1, self.arena().into_iter().flat_map(Arena::properties));
        for (property, value) in settings {
            let is_unused = match property.name() {
                "timer" | "bays" => self.format() == 2 && value == Value::Whole(0),
                "tether" => self.arena().is_some() && value == Value::Real(0.0),
                "nuggets" => self.arena().is_some() && value == Value::Whole(self.count_nuggets()),
                _ => false,
            };
            writer.key(
                property.name(),
                value::write(property, &value).filter(|_| !is_unused),
            );
        }
        writer.paragraph("map", Some(picture::write_map(&self.grid)));
        for layer in Layer::ALL {
            writer.paragraph(layer.key(), picture::write_layer(layer, &self.grid));
        }
        writer.paragraph("objects", Some("[".into()));
        let placed = self
            .objects
            .iter()
            .filter(|object| object.kind().is_placed());
        for (index, object) in placed.enumerate() {
            writer.entry(
                INDENT,
                comments.objects.get(index),
                Some(object_line(object)),
            );
        }
        writer.text.push_str("]\n");
        writer.paragraph("solution", self.solution.as_deref().map(quoted_lines));
        writer.entry("", Some(&comments.end), None);
        format!("{}\n", writer.text.trim())
    }

    fn count_nuggets(&self) -> i32 {
        let is_nugget = |object: &&Object| matches!(object, Object::Nugget { .. });
        self.objects.iter().filter(is_nugget).count() as i32
    }
}

impl Writer<'_> {
    fn paragraph(&mut self, key: &str, value: Option<String>) {
        self.blank_line();
        self.key(key, value);
    }

    fn key(&mut self, key: &str, value: Option<String>) {
        self.entry(
            "",
            self.comments.keys.get(key),
            value.map(|value| format!("{key} = {value}")),
        );
    }

    /// The comments of an entry that is left out are still written.
    fn entry(&mut self, indent: &str, comment: Option<&Comment>, entry: Option<String>) {
        for line in comment.iter().flat_map(|comment| &comment.above) {
            if line.is_empty() {
                self.blank_line();
            } else {
                self.text.extend([indent, line, "\n"]);
            }
        }
        let beside = comment.and_then(|comment| comment.beside.clone());
        let parts: Vec<String> = entry.into_iter().chain(beside).collect();
        if !parts.is_empty() {
            self.text.extend([indent, &parts.join(" "), "\n"]);
        }
    }

    fn blank_line(&mut self) {
        if !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }
}

fn object_line(object: &Object) -> String {
    let fields: String = object
        .properties()
        .filter_map(|(property, value)| {
            Some(format!(
                ", {} = {}",
                property.name(),
                value::write(property, &value)?
            ))
        })
        .collect();
    format!("{{ kind = \"{}\"{fields} }},", object.kind().key())
}

fn quoted_lines(text: &str) -> String {
    toml_edit::Value::from(format!("{}\n", text.trim_end())).to_string()
}
