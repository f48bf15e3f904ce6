//! A page that asks for a line of text. Bevy's `EditableText` does the editing, and an on-screen
//! keyboard feeds it for those who have only a pad or a mouse.

use std::sync::Arc;

use bevy::ecs::component::Mutable;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input_focus::{AutoFocus, FocusedInput};
use bevy::prelude::*;
use bevy::text::{EditableText, TextCursorStyle, TextEdit};

use super::{Element, Menus, PageStyle, Sheet, back_button, button};
use crate::platform::input::{InputSystems, LastDevice};
use crate::ui::widgets::{GOLD, INK, TEXT_SIZE};

const KEYS: &str = "1234567890qwertyuiopasdfghjkl:zxcvbnm.- ";
const SHIFTED_KEYS: &str = "!@#$%&*?[]QWERTYUIOPASDFGHJKL/ZXCVBNM,_+";
const KEYS_IN_A_ROW: usize = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(handle_key).add_systems(
        Update,
        close_when_over
            .after(super::focus::act_on_press)
            .in_set(InputSystems::Menus),
    );
}

/// While its page is open, it is on the entity of its text field.
#[derive(Component)]
pub(crate) struct Prompt {
    title: &'static str,
    note: String,
    initial_text: String,
    max_chars: usize,
    style: PageStyle,
    secret: bool,
    shifted: bool,
    /// Enter or Done has been pressed.
    is_done: bool,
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
            initial_text: String::new(),
            max_chars,
            style: PageStyle::Narrow,
            secret: false,
            shifted: false,
            is_done: false,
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
            initial_text: text.into(),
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
        let text = EditableText {
            max_characters: Some(self.max_chars),
            ..EditableText::new(&self.initial_text)
        };
        // Bevy cannot mask a field, so a secret is invisible and the page draws dots over it.
        let (ink, selection) = match self.secret {
            true => (Color::NONE, Color::NONE),
            false => (INK, GOLD),
        };
        let field = world
            .spawn((
                self,
                text,
                AutoFocus,
                Node {
                    width: percent(100),
                    ..default()
                },
                TextLayout::no_wrap(),
                TextFont::from_font_size(TEXT_SIZE),
                TextColor(ink),
                TextCursorStyle {
                    color: ink,
                    selection_color: selection,
                    unfocused_selection_color: selection,
                    selected_text_color: None,
                },
            ))
            .id();
        world
            .resource_mut::<Menus>()
            .open_with_field(field, move |world: &World| page(world, field));
    }
}

fn page(world: &World, field: Entity) -> Sheet {
    let Some((prompt, text)) = world
        .get::<Prompt>(field)
        .zip(world.get::<EditableText>(field))
    else {
        return Sheet::default();
    };
    let mask = (prompt.secret).then(|| "•".repeat(text.value().chars().count()));
    let sheet = Sheet::new(prompt.style, prompt.title)
        .taking_keys()
        .with_all((!prompt.note.is_empty()).then(|| Element::Small(prompt.note.clone())))
        .with(Element::Field { field, mask });
    // A strip is kept small for those who have real keys.
    if prompt.style == PageStyle::Strip && world.resource::<LastDevice>().pad().is_none() {
        return sheet;
    }
    let edit = |edit: TextEdit| {
        change(field, move |text: &mut EditableText| {
            text.queue_edit(edit.clone())
        })
    };
    let keys = if prompt.shifted { SHIFTED_KEYS } else { KEYS };
    let keys = (keys.chars())
        .map(|key| Element::Key(key).on_confirm(edit(TextEdit::Insert(key.to_string().into()))));
    sheet.grid(KEYS_IN_A_ROW, keys).row([
        back_button(),
        button(
            "Shift",
            change(field, |prompt: &mut Prompt| prompt.shifted ^= true),
        ),
        button("Erase", edit(TextEdit::Backspace)),
        button(
            "Done",
            change(field, |prompt: &mut Prompt| prompt.is_done = true),
        )
        .focused_first(true),
    ])
}

/// A button's callback that changes one component of the field.
fn change<T: Component<Mutability = Mutable>>(
    field: Entity,
    how: impl Fn(&mut T),
) -> impl Fn(&mut World) {
    move |world| {
        if let Some(mut component) = world.get_mut::<T>(field) {
            how(&mut component);
        }
    }
}

/// The keys that Bevy's field leaves to us.
fn handle_key(
    input: On<FocusedInput<KeyboardInput>>,
    held: Res<ButtonInput<Key>>,
    mut fields: Query<(&mut Prompt, &mut EditableText)>,
) {
    let press = &input.input;
    let Ok((mut prompt, mut text)) = fields.get_mut(input.focused_entity) else {
        return;
    };
    if !press.state.is_pressed() || press.repeat || text.is_composing() {
        return;
    }
    match &press.logical_key {
        Key::Enter => prompt.is_done = true,
        // Bevy knows Ctrl+V by its letter, which a layout for another script does not have.
        Key::Character(letter)
            if !letter.is_ascii()
                && press.key_code == KeyCode::KeyV
                && held.any_pressed([Key::Control, Key::Super]) =>
        {
            text.queue_edit(TextEdit::Paste);
        }
        _ => {}
    }
}

/// Hands over the text once its last edits are in, and removes a field whose page has gone.
fn close_when_over(
    mut commands: Commands,
    mut menus: ResMut<Menus>,
    fields: Query<(Entity, &Prompt, &EditableText)>,
) {
    for (field, prompt, text) in &fields {
        if prompt.is_done && text.pending_edits.is_empty() {
            let line: String = text
                .value()
                .chars()
                .filter(|typed| !typed.is_control())
                .collect();
            let on_done = prompt.on_done.clone();
            commands.queue(move |world: &mut World| on_done(world, &line));
        } else if menus
            .stack
            .last()
            .is_some_and(|top| top.field == Some(field))
        {
            continue;
        }
        menus.stack.retain(|page| page.field != Some(field));
        commands.entity(field).despawn();
    }
}
