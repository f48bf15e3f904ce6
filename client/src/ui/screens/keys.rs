//! The page that shows the controls and rebinds keys.

use bevy::prelude::*;

use crate::base::action::{Action, KeySet};
use crate::base::bindings::KeyBindings;
use crate::base::settings::Settings;
use crate::platform::input::InputSystems;
use crate::ui::menu::{Element, Menus, PageStyle, Sheet, back_button, button};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, bind_next_key.in_set(InputSystems::Shortcuts));
}

/// The binding that the next key will take.
#[derive(Resource, Clone, Copy)]
struct Rebinding(KeySet, Action);

pub(super) fn page(world: &World) -> Sheet {
    let keys = &world.resource::<Settings>().keys;
    let headings = ["Left of the keyboard", "Right of the keyboard"]
        .map(|heading| Element::Text(heading.into()).into());
    let bindings = Action::ALL.into_iter().flat_map(|action| {
        KeySet::BOTH.map(|set| {
            Element::Entry(action.name().into(), keys.cap(keys.key(set, action))).on_confirm(
                move |world| {
                    world.insert_resource(Rebinding(set, action));
                    world.resource_mut::<Menus>().open(waiting_page);
                },
            )
        })
    });
    Sheet::new(PageStyle::Wide, "Controls")
        .row(headings)
        .grid(2, bindings)
        .with(Element::Small("Mouse: point to aim, left for the tongue, right to stomp. T chats, Tab lists the players.\nGamepad: stick or D-pad hops, A tongue, B stomp, LB emote, Y swap or build, Back checkpoint or map, right stick aims.".into()))
        .row([button("Reset all", |world| world.resource_mut::<Settings>().keys.reset()), back_button()])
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
