//! The text of a hint or a tip, with the buttons that it names drawn as keys.

use bevy::prelude::*;

use crate::base::action::Action;
use crate::platform::input::SeatControls;
use crate::ui::widgets::{key_cap, label, row};

const TEXT_SIZE: f32 = 17.0;
pub(super) const WORD_GAP: f32 = 6.0;

#[derive(Debug, PartialEq)]
pub(super) enum Word {
    Plain(String),
    Button(String),
}

/// What is printed on a player's button for a name in braces.
pub(super) fn cap(controls: &SeatControls, name: &str) -> Option<String> {
    let actions: &[Action] = match name {
        "hop" => &[Action::Up, Action::Left, Action::Down, Action::Right],
        "tongue" => &[Action::Tongue],
        "stomp" => &[Action::Stomp],
        "swap" => &[Action::Swap],
        "build" => &[Action::Build],
        "map" => &[Action::Map],
        "back" => &[Action::Checkpoint],
        _ => return None,
    };
    Some(Vec::from_iter(actions.iter().map(|action| controls.label(*action))).join(" "))
}

/// Splits `text` for wrapping. `caps` gives every reader's key for a `{button}`, and none for
/// anything else in braces.
pub(super) fn split(text: &str, caps: impl Fn(&str) -> Vec<String>) -> Vec<Word> {
    let mut words = Vec::new();
    for mut rest in text.split_whitespace() {
        while let Some((before, opened)) = rest.split_once('{')
            && let Some((name, after)) = opened.split_once('}')
            && let caps = caps(name)
            && !caps.is_empty()
        {
            words.push(Word::Plain(before.into()));
            for (index, cap) in caps.iter().enumerate() {
                if !caps[..index].contains(cap) {
                    words.extend((index > 0).then(|| Word::Plain("or".into())));
                    words.push(Word::Button(cap.clone()));
                }
            }
            rest = after;
        }
        words.push(Word::Plain(rest.into()));
    }
    words.retain(|word| *word != Word::Plain(String::new()));
    words
}

pub(super) fn spawn(card: &mut ChildSpawnerCommands, words: &[Word]) {
    // A button stays on one line with the button, word or stop after it.
    for phrase in words.chunk_by(|before, _| matches!(before, Word::Button(_))) {
        card.spawn(row(WORD_GAP))
            .with_children(|row| phrase.iter().for_each(|word| word.draw(row)));
    }
}

impl Word {
    fn draw(&self, row: &mut ChildSpawnerCommands) {
        match self {
            Word::Plain(text) if text.chars().all(|mark| ".,:;!?)".contains(mark)) => {
                let snug = Node {
                    margin: px(2.0 - WORD_GAP).left(),
                    ..default()
                };
                row.spawn((label(text.clone(), TEXT_SIZE), snug))
            }
            Word::Plain(text) => row.spawn(label(text.clone(), TEXT_SIZE)),
            Word::Button(name) => row.spawn(key_cap(name, TEXT_SIZE - 2.0)),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_different_button_is_named_once_and_other_braces_stay() {
        let plain = |text: &str| Word::Plain(text.into());
        let button = |text: &str| Word::Button(text.into());
        let caps = |name: &str| match name {
            "tongue" => ["A", "Space", "A"].map(String::from).into(),
            _ => Vec::new(),
        };
        assert_eq!(
            split("Tap ({tongue}), {x}", caps),
            [
                plain("Tap"),
                plain("("),
                button("A"),
                plain("or"),
                button("Space"),
                plain("),"),
                plain("{x}")
            ]
        );
    }

    #[test]
    fn every_button_that_a_level_may_name_has_a_cap() {
        for name in tugpond_shared::level::HINT_BUTTONS {
            assert!(cap(&SeatControls::default(), name).is_some(), "{name}");
        }
    }
}
