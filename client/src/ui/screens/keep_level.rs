//! Keeps a level that a server sent, among the player's own.

use std::io;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use tugpond_shared::disk::write_atomically;
use tugpond_shared::level::{self, Level};

use super::levels::file_name;
use super::scene;
use crate::base::folders::Folders;
use crate::base::messages::Toast;
use crate::base::mode_traits::ModeTraits;
use crate::play::{BuiltInLevels, LocalServer};
use crate::ui::menu::{Widget, button};

/// There is none for a level that the player has already, since it comes with the game.
pub(super) fn keep_button(world: &World) -> Option<Widget> {
    let level = scene(world)
        .filter(|scene| ModeTraits::of(scene.mode).has_levels())?
        .level
        .clone()?;
    let is_new = !world.contains_resource::<LocalServer>()
        && world.resource::<BuiltInLevels>().find(&level).is_none();
    is_new.then(|| {
        button("Keep this level", move |world| {
            let folder = world.resource::<Folders>().levels();
            world.write_message(Toast(match keep(&level, &folder) {
                Ok(file) => format!("It is in My levels, as {}.", file.display()),
                Err(error) => format!("Could not keep the level in {}: {error}", folder.display()),
            }));
        })
    })
}

/// Never replaces a file, and never keeps the same level twice.
fn keep(level: &Level, folder: &Path) -> io::Result<PathBuf> {
    let stem = file_name(&level.settings.name, "level");
    let mut file = folder.join(format!("{stem}.toml"));
    let mut copies = 1;
    while file.try_exists()? {
        if level::load(&file, None).is_ok_and(|kept| kept.level == *level) {
            return Ok(file);
        }
        copies += 1;
        file.set_file_name(format!("{stem}-{copies}.toml"));
    }
    write_atomically(&file, level.to_toml().as_bytes())?;
    Ok(file)
}
