//! Opens and closes a seat's build menu and full map. While one is open it takes the seat's
//! presses, and the world goes on.

use bevy::prelude::*;

use super::{Owner, ViewRoot, WildsSystems};
use crate::base::action::Action;
use crate::base::messages::UiSound;
use crate::platform::input::Controls;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(
        |added: On<Add, SeatMenu>, owners: Query<&Owner>, mut controls: ResMut<Controls>| {
            owners
                .get(added.entity)
                .into_iter()
                .for_each(|owner| controls.capture(owner.0, true));
        },
    )
    .add_observer(
        |removed: On<Remove, SeatMenu>, owners: Query<&Owner>, mut controls: ResMut<Controls>| {
            owners
                .get(removed.entity)
                .into_iter()
                .for_each(|owner| controls.capture(owner.0, false));
        },
    )
    .add_systems(Update, toggle_menus.in_set(WildsSystems::Control));
}

/// An open menu, which `build_menu` or `full_map` fills with nodes. Despawning it closes it.
#[derive(Component, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SeatMenu {
    Build,
    Map,
}

fn toggle_menus(
    controls: Res<Controls>,
    roots: Query<(Entity, &Owner), With<ViewRoot>>,
    menus: Query<(Entity, &SeatMenu, &Owner)>,
    mut sounds: MessageWriter<UiSound>,
    mut commands: Commands,
) {
    for (root, &owner) in &roots {
        let buttons = [
            (Action::Build, SeatMenu::Build),
            (Action::Map, SeatMenu::Map),
        ];
        let Some((_, asked)) = buttons
            .into_iter()
            .find(|(action, _)| controls.seat(owner.0).just_pressed(*action))
        else {
            continue;
        };
        let open = menus.iter().find(|(_, _, whose)| whose.0 == owner.0);
        if let Some((entity, ..)) = open {
            commands.entity(entity).despawn();
        }
        if open.is_some_and(|(_, menu, _)| *menu == asked) {
            sounds.write(UiSound::Back);
        } else {
            sounds.write(UiSound::Confirm);
            commands.spawn((
                asked,
                owner,
                super::filling(),
                ZIndex(1),
                Pickable::IGNORE,
                ChildOf(root),
            ));
        }
    }
}
