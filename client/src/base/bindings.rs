//! Which key does what. Keys are physical positions, so the layout of the keyboard does not matter.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::action::{Action, KeySet};

pub(crate) const CHAT_KEY: KeyCode = KeyCode::KeyT;
pub(crate) const PLAYER_LIST_KEY: KeyCode = KeyCode::Tab;
pub(crate) const STATS_KEY: KeyCode = KeyCode::F3;
pub(crate) const FULLSCREEN_KEY: KeyCode = KeyCode::F11;
/// The second player's in the first release. On Windows, five presses of it open Sticky Keys.
const FIRST_STOMP_KEY: KeyCode = KeyCode::ShiftRight;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct KeyBindings {
    /// Only the keys that have been changed are listed.
    left: BTreeMap<Action, KeyCode>,
    right: BTreeMap<Action, KeyCode>,
    /// What is printed on keys that have been seen to differ from a US keyboard.
    caps: BTreeMap<String, char>,
}

impl KeyBindings {
    pub(crate) fn key(&self, set: KeySet, action: Action) -> KeyCode {
        let changed = match set {
            KeySet::Left => &self.left,
            KeySet::Right => &self.right,
        };
        changed
            .get(&action)
            .copied()
            .unwrap_or_else(|| self.default_key(set, action))
    }

    /// A key that also does `action`, for those who are used to it, until either is bound anew.
    pub(crate) fn former_key(&self, set: KeySet, action: Action) -> Option<KeyCode> {
        let is_left_alone = (set, action) == (KeySet::Right, Action::Stomp)
            && !self.right.contains_key(&action)
            && self.uses(FIRST_STOMP_KEY).is_none();
        is_left_alone.then_some(FIRST_STOMP_KEY)
    }

    /// A version 1 file may have given what is now the usual key to something else.
    fn default_key(&self, set: KeySet, action: Action) -> KeyCode {
        let usual = usual_key(set, action);
        let spares = match (action, set) {
            (Action::Swap, KeySet::Left) => [KeyCode::KeyG, KeyCode::KeyC, KeyCode::KeyV],
            (Action::Swap, KeySet::Right) => {
                [KeyCode::BracketRight, KeyCode::KeyP, KeyCode::BracketLeft]
            }
            (Action::Stomp, KeySet::Right) => [FIRST_STOMP_KEY, KeyCode::Backslash, KeyCode::KeyL],
            (Action::Checkpoint, KeySet::Left) => [KeyCode::KeyX, KeyCode::KeyZ, KeyCode::Digit1],
            (Action::Checkpoint, KeySet::Right) => {
                [KeyCode::Delete, KeyCode::Equal, KeyCode::Minus]
            }
            _ => return usual,
        };
        let is_free = |key: &KeyCode| {
            self.left
                .values()
                .chain(self.right.values())
                .all(|bound| bound != key)
        };
        [usual]
            .into_iter()
            .chain(spares)
            .find(is_free)
            .unwrap_or(usual)
    }

    pub(crate) fn uses(&self, key: KeyCode) -> Option<(KeySet, Action)> {
        KeySet::BOTH
            .into_iter()
            .flat_map(|set| Action::ALL.map(|action| (set, action)))
            .find(|(set, action)| self.key(*set, *action) == key)
    }

    /// Whether `key` is free of the jobs that cannot be moved.
    pub(crate) fn can_bind(key: KeyCode) -> bool {
        !matches!(
            key,
            KeyCode::Escape | KeyCode::Unidentified(_) | STATS_KEY | FULLSCREEN_KEY
        )
    }

    /// Whatever had `key` gets the old key in exchange, so no action is ever left without one.
    pub(crate) fn bind(&mut self, set: KeySet, action: Action, key: KeyCode) {
        if let Some((other_set, other_action)) = self.uses(key) {
            self.assign(other_set, other_action, self.key(set, action));
        }
        self.assign(set, action, key);
    }

    pub(crate) fn reset(&mut self) {
        self.left.clear();
        self.right.clear();
    }

    /// The name of `key` as the player sees it.
    pub(crate) fn cap(&self, key: KeyCode) -> String {
        let learnt = self.caps.get(&format!("{key:?}"));
        learnt
            .filter(|cap| is_latin(**cap))
            .map_or_else(|| us_cap(key), char::to_string)
    }

    pub(crate) fn learn_cap(&mut self, key: KeyCode, cap: char) {
        if us_cap(key) == cap.to_string() {
            self.caps.remove(&format!("{key:?}"));
        } else if is_latin(cap) {
            self.caps.insert(format!("{key:?}"), cap);
        }
    }

    fn assign(&mut self, set: KeySet, action: Action, key: KeyCode) {
        match set {
            KeySet::Left => self.left.insert(action, key),
            KeySet::Right => self.right.insert(action, key),
        };
    }
}

fn usual_key(set: KeySet, action: Action) -> KeyCode {
    let (left, right) = match action {
        Action::Up => (KeyCode::KeyW, KeyCode::ArrowUp),
        Action::Left => (KeyCode::KeyA, KeyCode::ArrowLeft),
        Action::Down => (KeyCode::KeyS, KeyCode::ArrowDown),
        Action::Right => (KeyCode::KeyD, KeyCode::ArrowRight),
        Action::Tongue => (KeyCode::Space, KeyCode::Enter),
        Action::Stomp => (KeyCode::KeyE, KeyCode::Semicolon),
        Action::Swap => (KeyCode::KeyF, KeyCode::Quote),
        Action::Checkpoint => (KeyCode::KeyR, KeyCode::Backspace),
        Action::Emote => (KeyCode::KeyQ, KeyCode::Slash),
        Action::Build => (KeyCode::KeyB, KeyCode::Period),
        Action::Map => (KeyCode::KeyM, KeyCode::Comma),
    };
    match set {
        KeySet::Left => left,
        KeySet::Right => right,
    }
}

/// A keyboard for another script has Latin letters printed on it too. Naming keys by those keeps
/// a hint in one script, whichever layout was on when each key was last pressed.
fn is_latin(cap: char) -> bool {
    const LAST_LATIN_LETTER: char = '\u{24f}';
    cap <= LAST_LATIN_LETTER
}

fn us_cap(key: KeyCode) -> String {
    let name = format!("{key:?}");
    let cap = match key {
        KeyCode::ArrowUp => "↑",
        KeyCode::ArrowLeft => "←",
        KeyCode::ArrowDown => "↓",
        KeyCode::ArrowRight => "→",
        KeyCode::Backquote => "`",
        KeyCode::Backslash => "\\",
        KeyCode::BracketLeft => "[",
        KeyCode::BracketRight => "]",
        KeyCode::Comma => ",",
        KeyCode::Equal => "=",
        KeyCode::Minus => "-",
        KeyCode::Period => ".",
        KeyCode::Quote => "'",
        KeyCode::Semicolon => ";",
        KeyCode::Slash => "/",
        KeyCode::ShiftLeft => "Left Shift",
        KeyCode::ShiftRight => "Right Shift",
        KeyCode::ControlLeft => "Left Ctrl",
        KeyCode::ControlRight => "Right Ctrl",
        KeyCode::AltLeft => "Left Alt",
        KeyCode::AltRight => "Right Alt",
        _ => name.trim_start_matches("Key").trim_start_matches("Digit"),
    };
    cap.replace("Numpad", "Num ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn binding_a_key_in_use_swaps_the_two() {
        let mut keys = KeyBindings::default();
        keys.bind(KeySet::Left, Action::Stomp, KeyCode::Enter);
        assert_eq!(keys.key(KeySet::Left, Action::Stomp), KeyCode::Enter);
        assert_eq!(keys.key(KeySet::Right, Action::Tongue), KeyCode::KeyE);
    }

    #[test]
    fn a_stored_cap_in_another_script_is_not_shown() {
        let keys: KeyBindings = toml::from_str("caps = { KeyS = 'Ы' }").unwrap();
        assert_eq!(keys.cap(KeyCode::KeyS), "S");
    }

    #[test]
    fn a_later_action_makes_way_for_a_key_that_was_bound_before_it_existed() {
        let keys: KeyBindings =
            toml::from_str("left = { tongue = 'KeyF', stomp = 'KeyR' }").unwrap();
        assert_eq!(keys.key(KeySet::Left, Action::Swap), KeyCode::KeyG);
        assert_eq!(keys.key(KeySet::Left, Action::Checkpoint), KeyCode::KeyX);
    }

    #[test]
    fn no_usual_key_is_one_that_opens_sticky_keys_but_the_former_one_still_stomps() {
        let (keys, stomp) = (KeyBindings::default(), (KeySet::Right, Action::Stomp));
        assert_eq!(
            keys.uses(KeyCode::ShiftLeft).or(keys.uses(FIRST_STOMP_KEY)),
            None
        );
        assert_eq!(keys.former_key(stomp.0, stomp.1), Some(FIRST_STOMP_KEY));

        let keys: KeyBindings = toml::from_str("right = { tongue = 'ShiftRight' }").unwrap();
        assert_eq!(keys.former_key(stomp.0, stomp.1), None);
        let keys: KeyBindings = toml::from_str("right = { tongue = 'Semicolon' }").unwrap();
        assert_eq!(keys.uses(FIRST_STOMP_KEY), Some(stomp));
    }

    #[test]
    fn a_key_is_named_by_what_is_printed_on_it() {
        let mut keys = KeyBindings::default();
        assert_eq!(keys.cap(KeyCode::KeyW), "W");
        keys.learn_cap(KeyCode::KeyW, 'Z');
        assert_eq!(keys.cap(KeyCode::KeyW), "Z");
        assert_eq!(keys.key(KeySet::Left, Action::Up), KeyCode::KeyW);
    }
}
