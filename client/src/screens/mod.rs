//! What fills the window, and the pages of the menus.

mod arcade;
mod backdrop;
mod company;
mod host;
mod join;
mod keys;
mod levels;
mod options;
mod pause;
mod results;
mod title;
mod worlds;

use std::path::PathBuf;

use bevy::prelude::*;

use crate::cli::Flags;
use crate::menu::{self, Menus};
use crate::play::{Plan, StartGame};

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .insert_resource(Party { players: 1 })
        .add_plugins((
            backdrop::plugin,
            keys::plugin,
            company::plugin,
            host::plugin,
            join::plugin,
            pause::plugin,
            results::plugin,
        ))
        .add_systems(Startup, obey_flags)
        .add_systems(OnEnter(Screen::Menu), show_title)
        .add_systems(OnExit(Screen::Menu), menu::close_all)
        .add_systems(OnExit(Screen::Playing), menu::close_all);
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Screen {
    /// The title and the pages that lead from it, over a staged pond.
    #[default]
    Menu,
    /// Playing, paused or looking at results.
    Playing,
    Editor,
}

/// The file for the editor to open as it is entered.
#[derive(Resource)]
pub(crate) struct EditRequest(pub(crate) PathBuf);

/// Who the next game from the menus is for.
#[derive(Resource)]
struct Party {
    players: usize,
}

fn start(world: &mut World, plan: Plan) {
    let players = world.resource::<Party>().players;
    world.write_message(StartGame { plan, players });
}

fn edit(world: &mut World, file: PathBuf) {
    world.insert_resource(EditRequest(file));
    world
        .resource_mut::<NextState<Screen>>()
        .set(Screen::Editor);
}

fn obey_flags(world: &mut World) {
    let flags = world.resource::<Flags>();
    if let Some(file) = flags.edit.clone() {
        edit(world, file);
    } else if let Some(game) = flags.game() {
        world.resource_mut::<Party>().players = game.players;
        world.write_message(game);
    }
}

fn show_title(mut menus: ResMut<Menus>) {
    menus.close_all();
    menus.open(title::page);
}
