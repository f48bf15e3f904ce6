//! The system's clipboard, which some desktops lack.

use bevy::clipboard::Clipboard;
use bevy::prelude::*;

/// Says whether it worked.
pub(crate) fn copy(world: &mut World, text: String) -> bool {
    (world.get_resource_mut::<Clipboard>()).is_some_and(|mut board| board.set_text(text).is_ok())
}

pub(crate) fn paste(world: &mut World) -> Option<String> {
    let mut board = world.get_resource_mut::<Clipboard>()?;
    board.fetch_text().poll_result()?.ok()
}
