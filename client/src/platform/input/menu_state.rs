//! What the layers below the menus need to know of them.

use bevy::prelude::*;

/// Written by the menus as a frame begins, and again once they have handled its presses.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MenuState {
    pub(crate) is_open: bool,
    /// This frame's presses belong to a menu, even to one that they have just closed.
    pub(crate) has_input: bool,
    /// The top page reads the keyboard itself.
    pub(crate) is_typing: bool,
}
