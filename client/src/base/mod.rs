//! Plain types and stored files, which every other layer may use.

pub(crate) mod action;
pub(crate) mod bindings;
pub(crate) mod cli;
pub(crate) mod current_scene;
pub(crate) mod folders;
pub(crate) mod known_servers;
pub(crate) mod medals;
pub(crate) mod messages;
pub(crate) mod mode_traits;
pub(crate) mod own_key;
pub(crate) mod party;
pub(crate) mod plan;
pub(crate) mod progress;
pub(crate) mod schedule;
pub(crate) mod screen;
pub(crate) mod settings;
pub(crate) mod spectator;
mod store;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<screen::Screen>().add_plugins((
        messages::plugin,
        schedule::plugin,
        current_scene::plugin,
        party::plugin,
        store::plugin::<settings::Settings>,
        own_key::plugin,
        store::plugin::<known_servers::KnownServers>,
        store::plugin::<progress::Progress>,
    ));
}
