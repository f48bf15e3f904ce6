//! Keeps a local open world on the disk.

use std::path::Path;

use bevy::prelude::*;
use tugpond_server::game::Program;
use tugpond_server::save::{Keeper, SaveError, WorldSettings};
use tugpond_shared::wilds::Seed;

use super::{LocalServer, PlaySystems};
use crate::cli::Flags;
use crate::hud::Toast;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        autosave
            .run_if(resource_exists::<Saving>)
            .in_set(PlaySystems::Judge),
    );
}

#[derive(Resource)]
struct Saving(Keeper);

pub(super) fn open(world: &mut World, dir: &Path) -> Result<Program, SaveError> {
    let flags = world.resource::<Flags>();
    let mut settings = WorldSettings::new(dir);
    // The flags are for the world that they name, not for one made later from the menu.
    if flags.wilds.as_deref() == Some(dir) {
        settings.seed = flags.seed.map(Seed);
    }
    let (mut keeper, program) = Keeper::open(&settings)?;
    world.write_message_batch(keeper.take_warnings().into_iter().map(Toast));
    world.insert_resource(Saving(keeper));
    Ok(program)
}

fn autosave(
    mut saving: ResMut<Saving>,
    server: Res<LocalServer>,
    mut toasts: MessageWriter<Toast>,
) {
    toasts.write_batch(saving.0.tend(server.0.game()).map(apology));
}

/// Saves a last time, and frees the folder.
pub(super) fn close(world: &mut World) {
    if let Some(Saving(mut keeper)) = world.remove_resource()
        && let Some(LocalServer(server)) = world.get_resource()
        && let Err(error) = keeper.save(server.game())
    {
        let apology = apology(error);
        eprintln!("{}", apology.0);
        world.write_message(apology);
    }
}

fn apology(error: SaveError) -> Toast {
    Toast(format!("The world was not saved: {error}"))
}
