//! From keys, pads and the mouse to what each seat and the menus are asked to do.

mod buttons;
mod controls;
mod device;
mod key_caps;
mod menu_state;
mod modifiers;
mod mouse;
mod navigation;
mod readings;
mod seating;
mod shortcuts;

use bevy::prelude::*;

pub(crate) use self::controls::{Controls, SeatControls};
pub(crate) use self::device::Device;
pub(crate) use self::menu_state::MenuState;
pub(crate) use self::navigation::{LastDevice, MenuPress};
pub(crate) use self::seating::{Place, Seating};
pub(crate) use self::shortcuts::{AnyPress, BallotButtons};
use crate::base::schedule::ClientSystems;

pub(crate) fn plugin(app: &mut App) {
    use InputSystems::{Aim, Devices, Menus, Navigation, Seating, Seats, Shortcuts};
    app.init_resource::<MenuState>()
        .configure_sets(
            Update,
            (Devices, Navigation, Menus, Shortcuts, Seating, Seats, Aim)
                .chain()
                .in_set(ClientSystems::Input),
        )
        .add_plugins((
            modifiers::plugin,
            readings::plugin,
            key_caps::plugin,
            navigation::plugin,
            seating::plugin,
            controls::plugin,
        ));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum InputSystems {
    Devices,
    Navigation,
    /// An open menu acts on the presses, and then keeps them from the seats.
    Menus,
    /// Keys that open a page do so. [`MenuState`] is up to date after this.
    Shortcuts,
    Seating,
    /// [`Controls`] is up to date after this.
    Seats,
    Aim,
}
