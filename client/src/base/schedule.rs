//! The order of a frame.

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    use ClientSystems::{Camera, Draw, Input, Session, Ui};
    app.configure_sets(Update, (Input, Session, Camera, Draw, Ui).chain());
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ClientSystems {
    /// Devices are read, and become presses for the seats and the menus.
    Input,
    /// The local server and the session advance, which brings the scene up to date.
    Session,
    /// The window is split, and each view follows its frog.
    Camera,
    /// The scene becomes sprites, meshes and sounds.
    Draw,
    /// Menus and the HUD.
    Ui,
}
