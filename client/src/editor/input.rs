//! Passes the mouse and keys to egui in the order in which they came.
//!
//! bevy_egui sorts a frame's events by kind, so in a slow frame a click would land where the
//! cursor went next, and a quick Ctrl+Z would lose its Ctrl.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use bevy::clipboard::Clipboard;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_egui::egui::{self, Event, Modifiers, PointerButton, Pos2};
use bevy_egui::helpers::{bevy_to_egui_key, bevy_to_egui_physical_key};
use bevy_egui::{EguiGlobalSettings, EguiInput, EguiPreUpdateSet};

use super::{Editor, command};

/// These go by their place on the keyboard, whatever is printed on them.
pub(super) const PAN_KEYS: [KeyCode; 4] =
    [KeyCode::KeyW, KeyCode::KeyA, KeyCode::KeyS, KeyCode::KeyD];
pub(super) const TURN_KEYS: [KeyCode; 2] = [KeyCode::KeyQ, KeyCode::KeyE];
const DIGIT_KEYS: RangeInclusive<KeyCode> = KeyCode::Digit0..=KeyCode::Digit9;

pub(super) fn plugin(app: &mut App) {
    let mut settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    let systems = &mut settings.input_system_settings;
    systems.run_write_window_pointer_moved_messages_system = false;
    systems.run_write_pointer_button_messages_system = false;
    systems.run_write_keyboard_input_messages_system = false;
    app.add_systems(
        PreUpdate,
        forward_input
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
}

#[derive(Default)]
struct Translator {
    pointer: Pos2,
    modifiers: Modifiers,
    /// What each held key meant when it went down. It may come up under another name: with Shift
    /// held, X11 calls Alt "Meta".
    held: HashMap<KeyCode, (Key, Option<egui::Key>)>,
}

fn forward_input(
    mut events: MessageReader<WindowEvent>,
    mut translator: Local<Translator>,
    editor: Option<Res<Editor>>,
    mut clipboard: Option<ResMut<Clipboard>>,
    mut input: Query<&mut EguiInput>,
) {
    let mut translated = Vec::new();
    for event in events.read() {
        translator.translate(event, &mut translated);
    }
    let is_typing = editor.is_some_and(|editor| editor.focus.is_some());
    if let Some(clipboard) = clipboard.as_mut().filter(|_| is_typing) {
        translated = translated
            .into_iter()
            .map(|event| clipboard_event(&event, clipboard).unwrap_or(event))
            .collect();
    }
    if let Ok(mut input) = input.single_mut() {
        input.events.extend(translated);
        input.modifiers = translator.modifiers;
    }
}

fn clipboard_event(event: &Event, clipboard: &mut Clipboard) -> Option<Event> {
    match event {
        Event::Key {
            key,
            pressed: true,
            modifiers,
            ..
        } if modifiers.command => match key {
            egui::Key::C => Some(Event::Copy),
            egui::Key::X => Some(Event::Cut),
            egui::Key::V => clipboard.fetch_text().poll_result()?.ok().map(Event::Paste),
            _ => None,
        },
        _ => None,
    }
}

impl Translator {
    fn translate(&mut self, event: &WindowEvent, events: &mut Vec<Event>) {
        match event {
            WindowEvent::CursorMoved(moved) => {
                self.pointer = moved.position.to_array().into();
                events.push(Event::PointerMoved(self.pointer));
            }
            WindowEvent::CursorLeft(_) => events.push(Event::PointerGone),
            WindowEvent::MouseButtonInput(click) => {
                let button = match click.button {
                    MouseButton::Left => PointerButton::Primary,
                    MouseButton::Right => PointerButton::Secondary,
                    MouseButton::Middle => PointerButton::Middle,
                    _ => return,
                };
                let (pos, pressed, modifiers) =
                    (self.pointer, click.state.is_pressed(), self.modifiers);
                events.push(Event::PointerButton {
                    pos,
                    button,
                    pressed,
                    modifiers,
                });
            }
            WindowEvent::KeyboardInput(stroke) => self.translate_key(stroke, events),
            WindowEvent::WindowFocused(focus) if !focus.focused => {
                self.held.clear();
                self.modifiers = Modifiers::NONE;
            }
            _ => {}
        }
    }

    fn translate_key(&mut self, stroke: &KeyboardInput, events: &mut Vec<Event>) {
        let pressed = stroke.state.is_pressed();
        let meaning = (stroke.logical_key.clone(), egui_key(stroke, self.modifiers));
        let (_, key) = if pressed {
            self.held.entry(stroke.key_code).or_insert(meaning).clone()
        } else {
            self.held.remove(&stroke.key_code).unwrap_or(meaning)
        };
        self.modifiers = self.held_modifiers();
        let modifiers = self.modifiers;
        // Windows gives AltGr as Ctrl and Alt.
        let is_shortcut = modifiers.command && !modifiers.alt;
        let text = stroke
            .text
            .as_ref()
            .filter(|text| pressed && !is_shortcut && !text.contains(char::is_control));
        events.extend(text.map(|text| Event::Text(text.to_string())));

        if let Some(key) = key {
            let physical_key = bevy_to_egui_physical_key(&stroke.key_code);
            let event = |pressed| Event::Key {
                key,
                physical_key,
                pressed,
                repeat: false,
                modifiers,
            };
            events.push(event(pressed));
            // The S of Ctrl+S must not pan if Ctrl is let go first.
            events.extend((pressed && is_shortcut).then(|| event(false)));
        }
    }

    fn held_modifiers(&self) -> Modifiers {
        let is_held = |key: Key| self.held.values().any(|(held, _)| *held == key);
        let is_mac = cfg!(target_os = "macos");
        let ctrl = is_held(Key::Control);
        let mac_cmd = is_mac && (is_held(Key::Super) || is_held(Key::Meta));
        Modifiers {
            alt: is_held(Key::Alt),
            ctrl,
            shift: is_held(Key::Shift),
            mac_cmd,
            command: if is_mac { mac_cmd } else { ctrl },
        }
    }
}

/// Shortcuts go by the letter on a key. Digits, and the keys that pan and turn, go by position, as
/// does any key whose letter is no shortcut, so that every layout can reach them all.
fn egui_key(stroke: &KeyboardInput, modifiers: Modifiers) -> Option<egui::Key> {
    let by_position = bevy_to_egui_physical_key(&stroke.key_code);
    let by_letter = bevy_to_egui_key(&stroke.logical_key);
    if modifiers.command || !matches!(stroke.logical_key, Key::Character(_)) {
        return by_letter.or(by_position);
    }
    let is_positional = |key: Option<egui::Key>| {
        (PAN_KEYS.iter().chain(&TURN_KEYS)).any(|code| bevy_to_egui_physical_key(code) == key)
    };
    match by_letter {
        // Many layouts have these on the digits, with AltGr.
        Some(egui::Key::OpenBracket | egui::Key::CloseBracket) => by_letter,
        _ if DIGIT_KEYS.contains(&stroke.key_code) => by_position,
        _ if is_positional(by_position) || is_positional(by_letter) => by_position,
        Some(key) if command::is_plain_shortcut(key) => by_letter,
        _ => by_position,
    }
}

#[cfg(test)]
mod tests {
    use bevy::input::ButtonState;
    use bevy::input::mouse::MouseButtonInput;

    use super::*;

    /// The events for keys that go down (`true`) and up.
    fn type_keys(strokes: &[(KeyCode, Key, bool)]) -> Vec<Event> {
        let (mut translator, mut events) = (Translator::default(), Vec::new());
        for (key_code, key, is_down) in strokes.iter().cloned() {
            let stroke = KeyboardInput {
                key_code,
                text: match &key {
                    Key::Character(text) => Some(text.clone()),
                    _ => None,
                },
                logical_key: key,
                state: if is_down {
                    ButtonState::Pressed
                } else {
                    ButtonState::Released
                },
                repeat: false,
                window: Entity::PLACEHOLDER,
            };
            translator.translate(&stroke.into(), &mut events);
        }
        events
    }

    fn letter(text: &str) -> Key {
        Key::Character(text.into())
    }

    fn keys_in(events: &[Event]) -> Vec<(egui::Key, bool)> {
        let keys = events.iter().filter_map(|event| match event {
            Event::Key { key, pressed, .. } => Some((*key, *pressed)),
            _ => None,
        });
        keys.collect()
    }

    #[test]
    fn digits_and_panning_go_by_position_and_other_shortcuts_by_letter() {
        use egui::Key as Egui;
        for (layout, code, text, meant) in [
            ("AZERTY", KeyCode::Digit4, "'", Egui::Num4),
            ("AZERTY", KeyCode::Digit6, "-", Egui::Num6),
            ("AZERTY", KeyCode::Digit5, "[", Egui::OpenBracket),
            ("AZERTY", KeyCode::KeyW, "z", Egui::W),
            ("AZERTY", KeyCode::KeyA, "q", Egui::A),
            ("AZERTY", KeyCode::KeyQ, "a", Egui::Q),
            ("AZERTY", KeyCode::KeyZ, "w", Egui::Z),
            ("AZERTY", KeyCode::Semicolon, "m", Egui::M),
            ("AZERTY", KeyCode::Minus, ")", Egui::Minus),
            ("QWERTZ", KeyCode::Slash, "-", Egui::Minus),
            ("Colemak", KeyCode::KeyS, "r", Egui::S),
            ("Colemak", KeyCode::KeyR, "p", Egui::R),
            ("Russian", KeyCode::KeyV, "м", Egui::V),
        ] {
            let events = type_keys(&[(code, letter(text), true)]);
            assert_eq!(keys_in(&events), [(meant, true)], "{text} on {layout}");
            assert_eq!(events[0], Event::Text(text.into()));
        }
        let control = (KeyCode::ControlLeft, Key::Control, true);
        let undo = type_keys(&[control, (KeyCode::KeyW, letter("z"), true)]);
        assert_eq!(keys_in(&undo)[0], (Egui::Z, true));
    }

    #[test]
    fn a_key_comes_up_as_what_it_went_down_as() {
        let events = type_keys(&[
            (KeyCode::AltLeft, Key::Alt, true),
            (KeyCode::ShiftLeft, Key::Shift, true),
            (KeyCode::AltLeft, Key::Meta, false),
            (KeyCode::ShiftLeft, Key::Shift, false),
            (KeyCode::KeyW, letter("z"), true),
            (KeyCode::ControlLeft, Key::Control, true),
            (KeyCode::KeyW, letter("z"), false),
            (KeyCode::KeyC, letter("c"), true),
        ]);
        assert_eq!(
            keys_in(&events)[..2],
            [(egui::Key::W, true), (egui::Key::W, false)]
        );
        assert!(!events.contains(&Event::Text("c".into())));
    }

    #[test]
    fn a_click_keeps_the_place_and_the_modifiers_of_its_own_moment() {
        let window = Entity::PLACEHOLDER;
        let to = |x| {
            WindowEvent::from(CursorMoved {
                window,
                position: Vec2::splat(x),
                delta: None,
            })
        };
        let shift = |state| {
            WindowEvent::from(KeyboardInput {
                key_code: KeyCode::ShiftLeft,
                logical_key: Key::Shift,
                state,
                text: None,
                repeat: false,
                window,
            })
        };
        let click = MouseButtonInput {
            button: MouseButton::Left,
            state: ButtonState::Pressed,
            window,
        };
        let (mut translator, mut events) = (Translator::default(), Vec::new());
        for event in [
            to(1.0),
            shift(ButtonState::Pressed),
            click.into(),
            shift(ButtonState::Released),
            to(2.0),
        ] {
            translator.translate(&event, &mut events);
        }
        events.retain(|event| !matches!(event, Event::Key { .. }));
        let (pos, modifiers) = (Pos2::new(1.0, 1.0), Modifiers::SHIFT);
        let press = Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed: true,
            modifiers,
        };
        assert_eq!(
            events,
            [
                Event::PointerMoved(pos),
                press,
                Event::PointerMoved(Pos2::new(2.0, 2.0))
            ]
        );
    }
}
