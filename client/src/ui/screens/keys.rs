//! The page that shows the controls and rebinds keys.

use bevy::prelude::*;
use tugpond_shared::units::Direction;

use crate::base::action::{Action, KeySet};
use crate::base::bindings::KeyBindings;
use crate::base::settings::Settings;
use crate::platform::input::InputSystems;
use crate::ui::menu::{Element, Menus, PageStyle, Sheet, back_button, button};

const OTHER_CONTROLS: &str = "\
Mouse: point to aim, left for the tongue, right to stomp. T chats, Tab lists the players.
Gamepad: stick or D-pad hops, right stick aims, A tongue, B stomp, LB emote.
Y swaps frogs or builds. Back opens the map, or goes to the checkpoint if held.";

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ShownKeys(KeySet::Left))
        .add_systems(Update, bind_next_key.in_set(InputSystems::Shortcuts));
}

/// The key set that the page lists.
#[derive(Resource)]
struct ShownKeys(KeySet);

/// The binding that the next key will take.
#[derive(Resource, Clone, Copy)]
struct Rebinding(KeySet, Action);

pub(super) fn page(world: &World) -> Sheet {
    let keys = &world.resource::<Settings>().keys;
    let set = world.resource::<ShownKeys>().0;
    let (side, other) = match set {
        KeySet::Left => ("Left", KeySet::Right),
        KeySet::Right => ("Right", KeySet::Left),
    };
    let choice = Element::Choice("Side of the keyboard".into(), side.into())
        .on_adjust(move |world, _| world.insert_resource(ShownKeys(other)));
    let bindings = Action::ALL.map(|action| {
        Element::Entry(action.name().into(), keys.cap(keys.key(set, action)))
            .on_confirm(move |world| {
                world.insert_resource(Rebinding(set, action));
                world.resource_mut::<Menus>().open(waiting_page);
            })
            .focused_first(action == Action::Up)
    });
    let (hops, buttons) = bindings.split_at(Direction::ALL.len());
    Sheet::new(PageStyle::Wide, "Controls")
        .with(choice)
        .row(hops.to_vec())
        .grid(2, buttons.to_vec())
        .with(Element::Small(OTHER_CONTROLS.into()))
        .row([
            button("Reset all", |world| {
                world.resource_mut::<Settings>().keys.reset()
            }),
            back_button(),
        ])
}

fn waiting_page(world: &World) -> Sheet {
    let Rebinding(_, action) = world.resource::<Rebinding>();
    Sheet::new(PageStyle::Narrow, action.name())
        .taking_keys()
        .with(Element::Text("Press the new key.".into()))
        .with(Element::Small(
            "If it is in use, the two keys change places. Escape leaves it as it is.".into(),
        ))
        .with(back_button())
}

fn bind_next_key(
    keys: Res<ButtonInput<KeyCode>>,
    rebinding: Option<Res<Rebinding>>,
    mut menus: ResMut<Menus>,
    mut settings: ResMut<Settings>,
) {
    // Until the page is showing, the key that opened it is still fresh.
    if menus.is_showing(waiting_page)
        && menus.is_typing()
        && let Some(&Rebinding(set, action)) = rebinding.as_deref()
        && let Some(key) = keys
            .get_just_pressed()
            .find(|key| KeyBindings::can_bind(**key))
    {
        settings.keys.bind(set, action, *key);
        menus.close();
    }
}
