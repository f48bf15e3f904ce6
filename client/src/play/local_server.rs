//! The server of a local game, which also keeps an open world on the disk.

use std::path::Path;
use std::thread;

use bevy::prelude::*;
use tugpond_server::Server;
use tugpond_server::game::Program;
use tugpond_server::save::{Keeper, SaveError, WorldSettings};
use tugpond_shared::wilds::Seed;

use super::PlaySystems;
use crate::base::cli::Flags;
use crate::base::messages::Toast;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, autosave.in_set(PlaySystems::Judge));
}

#[derive(Resource, Deref, DerefMut)]
pub(crate) struct LocalServer {
    #[deref]
    server: Server,
    keeper: Option<Keeper>,
}

impl LocalServer {
    pub(super) fn new(server: Server, keeper: Option<Keeper>) -> LocalServer {
        LocalServer { server, keeper }
    }

    /// Saves a last time and frees the folder. If that fails, the apology is printed and returned.
    pub(super) fn close_world(&mut self) -> Option<Toast> {
        let error = self.keeper.take()?.save(self.server.game()).err()?;
        Some(apology(error)).inspect(|apology| eprintln!("{}", apology.0))
    }
}

/// Some exits get no last frame: quitting from the macOS menu only drops the resources.
impl Drop for LocalServer {
    fn drop(&mut self) {
        // A panic may have left the world halfway through a tick.
        if !thread::panicking() {
            self.close_world();
            self.server.shutdown();
        }
    }
}

pub(super) fn open_world(world: &mut World, dir: &Path) -> Result<(Keeper, Program), SaveError> {
    let flags = world.resource::<Flags>();
    let mut settings = WorldSettings::new(dir);
    // The flags are for the world that they name, not for one made later from the menu.
    if flags.wilds.as_deref() == Some(dir) {
        settings.seed = flags.seed.map(Seed);
    }
    let (mut keeper, program) = Keeper::open(&settings)?;
    world.write_message_batch(keeper.take_warnings().into_iter().map(Toast));
    Ok((keeper, program))
}

fn autosave(local: Option<ResMut<LocalServer>>, mut toasts: MessageWriter<Toast>) {
    if let Some(LocalServer {
        server,
        keeper: Some(keeper),
    }) = local.map(ResMut::into_inner)
    {
        toasts.write_batch(keeper.tend(server.game()).map(apology));
    }
}

fn apology(error: SaveError) -> Toast {
    Toast(format!("The world was not saved: {error}"))
}
