//! From keys, pads and the mouse to what each seat and the menus are asked to do.

mod action;
mod bindings;
mod buttons;
mod controls;
mod devices;
mod mouse;
mod navigation;
mod seating;

use bevy::prelude::*;

pub(crate) use self::action::{Action, Device, KeySet};
pub(crate) use self::bindings::{
    CHAT_KEY, FULLSCREEN_KEY, KeyBindings, PLAYER_LIST_KEY, STATS_KEY,
};
pub(crate) use self::controls::Controls;
pub(crate) use self::navigation::{LastDevice, MenuPress};
pub(crate) use self::seating::{Place, Seating};
use crate::schedule::ClientSystems;

pub(super) fn plugin(app: &mut App) {
    use InputSystems::{Aim, Devices, Menus, Navigation, Seating, Seats};
    app.configure_sets(
        Update,
        (Devices, Navigation, Menus, Seating, Seats, Aim)
            .chain()
            .in_set(ClientSystems::Input),
    )
    .add_plugins((
        devices::plugin,
        navigation::plugin,
        seating::plugin,
        controls::plugin,
        mouse::plugin,
    ));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum InputSystems {
    Devices,
    Navigation,
    /// An open menu acts on the presses, and then keeps them from the seats.
    Menus,
    Seating,
    /// [`Controls`] is up to date after this.
    Seats,
    Aim,
}
