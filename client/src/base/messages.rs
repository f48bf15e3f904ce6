//! Feedback for the player, which any layer may ask for and a higher one shows or plays.

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Toast>().add_message::<UiSound>();
}

/// A notice that shows for a while at the foot of the window.
#[derive(Message, Clone, Debug)]
pub(crate) struct Toast(pub(crate) String);

#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UiSound {
    Move,
    Confirm,
    Back,
}
