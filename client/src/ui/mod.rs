//! The HUD, the menus and the window that they are in.

mod bidi;
mod hud;
pub(crate) mod menu;
pub(crate) mod party;
mod scale;
pub(crate) mod screens;
mod widgets;
pub(crate) mod wilds;
pub(crate) mod window;
mod window_size;
mod words;

use bevy::prelude::*;

/// The parts that need a window. The menus and Party's screens run without one, and are added with the shell.
pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        widgets::plugin,
        scale::plugin,
        hud::plugin,
        wilds::plugin,
        window::plugin,
        window_size::plugin,
    ));
}
