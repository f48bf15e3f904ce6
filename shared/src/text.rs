//! Text that people type. It is cleaned as it is made or decoded, so it is safe wherever it goes.

use std::fmt;

use serde::{Deserialize, Serialize};

pub type PlayerName = Line<20>;
pub type ChatLine = Line<160>;
/// Something that the server tells a player.
pub type Sentence = Line<300>;

/// At most `MAX` characters on one line, with nothing that steers a terminal or reorders text.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Line<const MAX: usize>(String);

impl<const MAX: usize> Line<MAX> {
    pub const MAX_CHARS: usize = MAX;

    pub fn new(text: &str) -> Self {
        let visible: String = text
            .trim_start()
            .chars()
            .map(|character| {
                if character.is_whitespace() {
                    ' '
                } else {
                    character
                }
            })
            .filter(|character| !steers_text(*character))
            .take(MAX)
            .collect();
        Line(visible.trim().to_owned())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

fn steers_text(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

impl<const MAX: usize> From<String> for Line<MAX> {
    fn from(text: String) -> Self {
        Line::new(&text)
    }
}

impl<const MAX: usize> fmt::Display for Line<MAX> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_line_breaks_and_direction_marks_are_removed() {
        assert_eq!(
            ChatLine::new(" a\x1b[2J\nb\u{202e}\u{9b}c ").as_str(),
            "a[2J bc"
        );
    }

    #[test]
    fn length_is_counted_in_characters() {
        assert_eq!(Line::<4>::new("Жабка").as_str(), "Жабк");
    }
}
