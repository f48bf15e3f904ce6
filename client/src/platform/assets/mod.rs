//! The files of `assets/`. They are compiled in, and a folder on disk takes precedence.

mod bitmap;
mod files;
mod fonts;
mod sprites;
mod watch;

use bevy::prelude::*;

pub(crate) use self::bitmap::{Bitmap, Drawing};
pub(crate) use self::files::{AssetError, built_in, decode, names_in, read, use_folder};
pub(crate) use self::fonts::Fonts;
pub(crate) use self::sprites::{SPRITE_TEXELS_PER_UNIT, Sprites};
pub(crate) use self::watch::AssetSaved;
use crate::base::messages::Toast;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((watch::plugin, fonts::plugin, sprites::plugin));
}

/// Tells the log and the player what is wrong with a file in the `--assets` folder.
pub(crate) fn report(world: &mut World, error: &AssetError) {
    error!("{error}");
    world.write_message(Toast(error.to_string()));
}
