//! Tells whether two names could be taken for each other, by Unicode's rules (UTS #39).

use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

/// Draws nothing, though Unicode counts it as neither a space nor ignorable.
const BLANK_BRAILLE: char = '\u{2800}';

/// What is left of a name without its spaces, invisible characters and choice of look-alikes.
///
/// It has two forms, because folding the case hides some likenesses: `Ian` looks like `lan` and is
/// spelt like `ian`, yet those two are nothing alike.
#[derive(Clone, Debug)]
pub struct NameKey {
    looks: String,
    spelling: String,
}

impl NameKey {
    pub fn of(name: &str) -> NameKey {
        let plain = String::from_iter(name.nfkc());
        // By way of upper case, so that ß meets ss and ς meets σ.
        let folded = plain.to_uppercase().to_lowercase();
        NameKey {
            looks: visible_skeleton(&plain),
            spelling: visible_skeleton(&folded).to_lowercase(),
        }
    }

    pub fn resembles(&self, other: &NameKey) -> bool {
        self.looks == other.looks || self.spelling == other.spelling
    }

    /// Whether the name shows nothing at all.
    pub fn is_blank(&self) -> bool {
        self.looks.is_empty()
    }
}

fn visible_skeleton(text: &str) -> String {
    skeleton(text)
        .filter(|character| !character.is_whitespace() && *character != BLANK_BRAILLE)
        .collect()
}
