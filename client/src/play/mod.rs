//! Starting, running and ending a game.

mod emotes;

use std::path::PathBuf;

use bevy::prelude::*;
use tugpond_shared::level::Level;
use tugpond_shared::message::Request;
use tugpond_shared::text::PlayerName;

pub(crate) use self::emotes::{EMOTES, EmotePickers};
use crate::cli::Flags;
use crate::settings::Settings;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<StartGame>().add_message::<LeaveGame>().add_message::<Ask>().add_plugins(emotes::plugin);
}

/// Ends the game in progress, if any, and begins this one.
#[derive(Message, Clone, Debug)]
pub(crate) struct StartGame {
    pub(crate) plan: Plan,
    /// Seats to fill at the start, from 1 to 4.
    pub(crate) players: usize,
}

/// Ends the game in progress, and goes back to where it was started from.
#[derive(Message)]
pub(crate) struct LeaveGame;

/// Exists for as long as there is a game, from before it has connected.
#[derive(Resource)]
pub(crate) struct CurrentGame {
    pub(crate) start: StartGame,
}

impl CurrentGame {
    pub(crate) fn is_trial(&self) -> bool {
        matches!(self.start.plan, Plan::Trial(_))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Plan {
    /// A level's number, name or file. A campaign level leads on to the rest.
    Level(String),
    Arcade,
    /// The folder of a saved world, or of one to create.
    Wilds(PathBuf),
    /// `HOST[:PORT]`.
    Join(String),
    /// The editor's level. Leaving the game goes back to the editor.
    Trial(Box<Level>),
}

/// A request for the session to send.
#[derive(Message)]
pub(crate) struct Ask(pub(crate) Request);

pub(crate) fn own_name(world: &World) -> PlayerName {
    let flag = world.resource::<Flags>().name.as_ref();
    flag.unwrap_or(&world.resource::<Settings>().name).clone()
}

/// Keeps the times of a player's own level apart from those of a campaign level of the same name.
pub(crate) fn own_level_key(id: &str) -> String {
    format!("own/{id}")
}
