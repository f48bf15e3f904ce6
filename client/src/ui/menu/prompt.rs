//! A page that asks for a line of text, with an on-screen keyboard for pads.

use std::sync::Arc;

use bevy::clipboard::Clipboard;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use super::{Look, Menus, PageStyle, Sheet, back_button, button};
use crate::platform::input::{InputSystems, LastDevice};

const KEYS: &str = "1234567890qwertyuiopasdfghjkl:zxcvbnm.- ";
const SHIFTED_KEYS: &str = "!@#$%&*?[]QWERTYUIOPASDFGHJKL/ZXCVBNM,_+";
const KEYS_IN_A_ROW: usize = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        type_text
            .before(super::focus::act_on_press)
            .in_set(InputSystems::Menus),
    );
}

#[derive(Resource, Clone)]
pub(crate) struct Prompt {
    title: &'static str,
    note: String,
    text: String,
    max_chars: usize,
    style: PageStyle,
    secret: bool,
    shifted: bool,
    on_done: Arc<dyn Fn(&mut World, &str) + Send + Sync>,
}

impl Prompt {
    pub(crate) fn new(
        title: &'static str,
        max_chars: usize,
        on_done: impl Fn(&mut World, &str) + Send + Sync + 'static,
    ) -> Prompt {
        Prompt {
            title,
            note: String::new(),
            text: String::new(),
            max_chars,
            style: PageStyle::Narrow,
            secret: false,
            shifted: false,
            on_done: Arc::new(on_done),
        }
    }

    pub(crate) fn note(self, note: impl Into<String>) -> Prompt {
        Prompt {
            note: note.into(),
            ..self
        }
    }

    pub(crate) fn starting_with(self, text: impl Into<String>) -> Prompt {
        Prompt {
            text: text.into(),
            ..self
        }
    }

    pub(crate) fn secret(self) -> Prompt {
        Prompt {
            secret: true,
            ..self
        }
    }

    pub(crate) fn styled(self, style: PageStyle) -> Prompt {
        Prompt { style, ..self }
    }

    pub(crate) fn open(self, world: &mut World) {
        world.insert_resource(self);
        super::open(world, page);
    }

    fn insert(&mut self, text: &str) {
        let room = self.max_chars.saturating_sub(self.text.chars().count());
        self.text
            .extend(text.chars().filter(|typed| !typed.is_control()).take(room));
    }
}

fn page(world: &World) -> Sheet {
    let prompt = world.resource::<Prompt>();
    let shown = if prompt.secret {
        "•".repeat(prompt.text.chars().count())
    } else {
        prompt.text.clone()
    };
    let mut sheet = Sheet::new(prompt.style, prompt.title)
        .taking_keys()
        .with_all((!prompt.note.is_empty()).then(|| Look::Small(prompt.note.clone())))
        .with(Look::Field(shown));
    // A strip is kept small for those who have real keys.
    if prompt.style == PageStyle::Strip && world.resource::<LastDevice>().pad().is_none() {
        return sheet;
    }
    let keys = if prompt.shifted { SHIFTED_KEYS } else { KEYS };
    sheet = sheet.grid(
        KEYS_IN_A_ROW,
        keys.chars().map(|key| {
            Look::Key(key)
                .on_confirm(move |world| world.resource_mut::<Prompt>().insert(&key.to_string()))
        }),
    );
    sheet.row([
        back_button(),
        button("Shift", |world| {
            world.resource_mut::<Prompt>().shifted ^= true
        }),
        button("Erase", |world| {
            world.resource_mut::<Prompt>().text.pop();
        }),
        button("Done", finish).focused_first(true),
    ])
}

fn finish(world: &mut World) {
    super::close(world);
    if let Some(prompt) = world.remove_resource::<Prompt>() {
        (prompt.on_done)(world, &prompt.text);
    }
}

fn type_text(
    mut commands: Commands,
    mut presses: MessageReader<KeyboardInput>,
    held: Res<ButtonInput<Key>>,
    menus: Res<Menus>,
    prompt: Option<ResMut<Prompt>>,
    mut clipboard: Option<ResMut<Clipboard>>,
) {
    let Some(mut prompt) = prompt.filter(|_| menus.is_showing(page) && menus.is_typing()) else {
        presses.clear();
        return;
    };
    let down = |key: Key| held.pressed(key.clone()) || held.just_released(key);
    // Windows reports AltGr, which types characters, as Control with Alt.
    let command =
        (down(Key::Control) || down(Key::Super)) && !down(Key::Alt) && !down(Key::AltGraph);
    for press in presses.read().filter(|press| press.state.is_pressed()) {
        match &press.logical_key {
            Key::Enter if !press.repeat => return commands.queue(finish),
            Key::Backspace if command => prompt.text.clear(),
            Key::Backspace => {
                prompt.text.pop();
            }
            _ if command => {
                if press.key_code == KeyCode::KeyV
                    && let Some(clipboard) = &mut clipboard
                    && let Some(Ok(text)) = clipboard.fetch_text().poll_result()
                {
                    prompt.insert(&text);
                }
            }
            _ => prompt.insert(press.text.as_deref().unwrap_or_default()),
        }
    }
}
