//! The pages of the menus.

mod arcade;
mod backdrop;
mod host;
mod invitation;
mod join;
mod join_questions;
mod keep_level;
mod keys;
mod levels;
mod options;
mod own_key;
pub(super) mod party;
mod pause;
mod person;
mod player_list;
mod replays;
mod results;
mod title;
mod together;
mod votes;
mod wardrobe;
mod worlds;

use std::path::PathBuf;

use bevy::prelude::*;
use tugpond_shared::scene::GameScene;

use crate::base::cli::Flags;
use crate::base::current_scene::ActiveSession;
use crate::base::plan::{Plan, StartGame, WatchReplay};
use crate::base::schedule::ClientSystems;
use crate::base::screen::{EditRequest, Screen};
use crate::play::Hosting;
use crate::ui::menu::{self, Menus};

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(PlayerCount { players: 1 })
        .init_resource::<wardrobe::Dressing>()
        .add_plugins((
            backdrop::plugin,
            keys::plugin,
            player_list::plugin,
            join::plugin,
            pause::plugin,
            results::plugin,
        ))
        .add_systems(Startup, obey_flags)
        .add_systems(Update, track_hosting_choice.in_set(ClientSystems::Ui))
        .add_systems(OnEnter(Screen::Menu), show_title)
        .add_systems(OnExit(Screen::Menu), menu::close_all)
        .add_systems(OnExit(Screen::Playing), menu::close_all);
}

/// Who the next game from the menus is for.
#[derive(Resource)]
struct PlayerCount {
    players: usize,
}

fn start(world: &mut World, plan: Plan) {
    let players = world.resource::<PlayerCount>().players;
    world.write_message(StartGame { plan, players });
}

/// The index that is `step` from `index` among `count`, wrapping round.
fn cycle(index: usize, step: i32, count: usize) -> usize {
    (index + count).saturating_add_signed(step as isize) % count
}

fn scene(world: &World) -> Option<&GameScene> {
    world.get_resource::<ActiveSession>()?.0.scene()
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
    } else if let Some(file) = flags.replay.clone() {
        world.write_message(WatchReplay(file));
    } else if let Some(game) = flags.game() {
        world.resource_mut::<PlayerCount>().players = game.players;
        world.write_message(game);
    }
}

fn show_title(mut menus: ResMut<Menus>) {
    menus.close_all();
    menus.open(title::page);
}

/// The same pages start a hosted game and a private one. It is hosted if they were reached
/// through the host page.
fn track_hosting_choice(menus: Res<Menus>, mut hosting: ResMut<Hosting>) {
    if menus.is_showing(host::page) || menus.is_showing(title::page) {
        hosting.from_the_start = menus.is_showing(host::page);
    }
}

/// Closes the menus, and then does `what` to the game.
fn resume_with(what: fn(&mut World)) -> impl Fn(&mut World) {
    move |world| {
        menu::close_all(world);
        what(world);
    }
}
