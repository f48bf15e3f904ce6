//! This installation's key, which is made on the first run.

use std::path::PathBuf;
use std::{fs, io};

use bevy::prelude::*;
use tugpond_shared::key::{KeyFileError, SecretKey};

use super::folders::Folders;
use super::messages::Toast;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(OwnKey::load(app.world().resource()))
        .add_systems(Startup, warn_if_missing);
}

/// Without a key the game plays on, known only by its names.
#[derive(Resource)]
pub(crate) struct OwnKey(pub(crate) Result<SecretKey, KeyFileError>);

impl OwnKey {
    pub(crate) fn path(folders: &Folders) -> PathBuf {
        folders.data().join("key.toml")
    }

    pub(crate) fn load(folders: &Folders) -> OwnKey {
        OwnKey(SecretKey::load_or_create(&Self::path(folders)))
    }

    pub(crate) fn get(&self) -> Option<SecretKey> {
        self.0.as_ref().ok().cloned()
    }

    /// Makes a key in place of a damaged one, whose file is kept under another name.
    pub(crate) fn replace(folders: &Folders) -> io::Result<OwnKey> {
        let path = Self::path(folders);
        if fs::exists(&path)? {
            super::store::set_aside(&path)?;
        }
        Ok(OwnKey::load(folders))
    }
}

fn warn_if_missing(key: Res<OwnKey>, mut toasts: MessageWriter<Toast>) {
    if let Err(error) = &key.0 {
        let notice = format!("Servers will not know you: {error}. See Your key, under Settings.");
        warn!("{notice}");
        toasts.write(Toast(notice));
    }
}
