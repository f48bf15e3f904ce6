//! Hands the mouse and keys to egui in the order in which they came.
//!
//! bevy_egui sorts a frame's events by kind, so in a slow frame a click would land where the
//! cursor went next, and a quick Ctrl+Z would lose its Ctrl.

use bevy::clipboard::Clipboard;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_egui::egui::{self, Event, Modifiers, PointerButton, Pos2};
use bevy_egui::helpers::{bevy_to_egui_key, bevy_to_egui_physical_key};
use bevy_egui::{EguiGlobalSettings, EguiInput, EguiPreUpdateSet};

use super::Editor;

pub(super) fn plugin(app: &mut App) {
    let mut settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    let systems = &mut settings.input_system_settings;
    systems.run_write_window_pointer_moved_messages_system = false;
    systems.run_write_pointer_button_messages_system = false;
    systems.run_write_keyboard_input_messages_system = false;
    app.add_systems(
        PreUpdate,
        pass_on
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
}

#[derive(Default)]
struct Hands {
    pointer: Pos2,
    modifiers: Modifiers,
}

fn pass_on(
    mut events: MessageReader<WindowEvent>,
    mut hands: Local<Hands>,
    editor: Option<Res<Editor>>,
    mut clipboard: Option<ResMut<Clipboard>>,
    mut input: Query<&mut EguiInput>,
) {
    let mut translated = Vec::new();
    for event in events.read() {
        hands.translate(event, &mut translated);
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

impl Hands {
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
            WindowEvent::WindowFocused(focus) if !focus.focused => self.modifiers = Modifiers::NONE,
            _ => {}
        }
    }

    fn translate_key(&mut self, stroke: &KeyboardInput, events: &mut Vec<Event>) {
        let (pressed, held) = (stroke.state.is_pressed(), &mut self.modifiers);
        let is_mac = cfg!(target_os = "macos");
        match stroke.logical_key {
            Key::Shift => held.shift = pressed,
            Key::Alt => held.alt = pressed,
            Key::Control => held.ctrl = pressed,
            Key::Super | Key::Meta => held.mac_cmd = pressed && is_mac,
            _ => {}
        }
        held.command = if is_mac { held.mac_cmd } else { held.ctrl };
        let modifiers = *held;
        // Windows gives AltGr as Ctrl and Alt.
        let is_shortcut = modifiers.command && !modifiers.alt;
        let text = stroke
            .text
            .as_ref()
            .filter(|text| pressed && !is_shortcut && !text.contains(char::is_control));
        events.extend(text.map(|text| Event::Text(text.to_string())));

        // By position where the layout has no Latin letter or digit there.
        let physical_key = bevy_to_egui_physical_key(&stroke.key_code);
        if let Some(key) = bevy_to_egui_key(&stroke.logical_key).or(physical_key) {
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
}

#[cfg(test)]
mod tests {
    use bevy::input::ButtonState;
    use bevy::input::mouse::MouseButtonInput;

    use super::*;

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
        let (mut hands, mut events) = (Hands::default(), Vec::new());
        for event in [
            to(1.0),
            shift(ButtonState::Pressed),
            click.into(),
            shift(ButtonState::Released),
            to(2.0),
        ] {
            hands.translate(&event, &mut events);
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
