//! Arabic and Hebrew in the game's left-to-right lines. Left alone, a name in either would turn its
//! whole line round, and pull the numbers after it to its other side.

const LEFT_TO_RIGHT_MARK: char = '\u{200e}';
const ISOLATE: char = '\u{2068}';
const END_ISOLATE: char = '\u{2069}';

/// Makes `text` read from the left, with each right-to-left stretch in its place.
pub(super) fn left_to_right(text: String) -> String {
    if !text.contains(is_right_to_left) {
        return text;
    }
    let mut marked = String::from(LEFT_TO_RIGHT_MARK);
    for (at, letter) in text.char_indices() {
        marked.push(letter);
        let mut later = text[at + letter.len_utf8()..].chars();
        if is_right_to_left(letter)
            && !(later.find(|next| next.is_alphabetic() || is_right_to_left(*next)))
                .is_some_and(is_right_to_left)
        {
            marked.push(LEFT_TO_RIGHT_MARK);
        }
    }
    marked
}

/// Lets a player's whole sentence take its own direction, numbers and punctuation included.
pub(super) fn isolated(text: &str) -> String {
    match text.contains(is_right_to_left) {
        true => format!("{ISOLATE}{text}{END_ISOLATE}"),
        false => text.to_owned(),
    }
}

/// Unicode keeps these blocks for such scripts.
fn is_right_to_left(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_opens_the_line_and_closes_each_right_to_left_stretch() {
        for (text, marked) in [
            ("Ada 2", "Ada 2"),
            ("青蛙 2", "青蛙 2"),
            ("مريم 2", "|مريم| 2"),
            ("3 أبو علي left", "|3 أبو علي| left"),
        ] {
            assert_eq!(
                left_to_right(text.into()).replace(LEFT_TO_RIGHT_MARK, "|"),
                marked
            );
        }
    }
}
