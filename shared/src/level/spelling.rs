//! Suggestions for misspelt words.

use crate::text::Line;

/// How alike two words must be, from 0 to 1, for one to be suggested for the other.
const LIKENESS: f64 = 0.8;

/// The word in `known` that `word` is most likely a misspelling of.
pub(super) fn nearest<'a>(word: &str, known: &'a [impl AsRef<str>]) -> Option<&'a str> {
    let word = Line::<40>::new(word).as_str().to_lowercase();
    known
        .iter()
        .map(|other| (strsim::jaro_winkler(&word, other.as_ref()), other.as_ref()))
        .filter(|(likeness, _)| *likeness >= LIKENESS)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, other)| other)
}

/// Says that `word` is not `role`, with a suggestion or else the whole list.
pub(super) fn unknown(word: &str, role: &str, known: &[impl AsRef<str>]) -> String {
    let shown = Line::<40>::new(word);
    match nearest(word, known) {
        Some(nearest) => format!("`{shown}` is not {role}; did you mean `{nearest}`?"),
        None => {
            let known = Vec::from_iter(known.iter().map(AsRef::as_ref));
            format!("`{shown}` is not {role}; there are {}", known.join(", "))
        }
    }
}
