//! The ways that a game ends: the player leaves, the program exits, or something goes wrong.

use bevy::prelude::*;
use tugpond_server::signals;
use tugpond_shared::key::PublicKey;
use tugpond_shared::link::{Ending, Farewell};
use tugpond_shared::session::SessionEnd;

use super::{
    CurrentGame, LeaveGame, LocalServer, Muted, Outcome, PlaySystems, ReplayViewer, SecondFrog,
    ghost, outcome, recording,
};
use crate::base::current_scene::{ActivePlayback, ActiveSession};
use crate::base::messages::Toast;
use crate::base::plan::StartGame;
use crate::base::screen::Screen;
use crate::base::spectator::Spectator;
use crate::platform::input::Seating;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        leave
            .run_if(on_message::<LeaveGame>)
            .in_set(PlaySystems::StartOrEnd),
    )
    .add_systems(PreUpdate, exit.run_if(signals::is_asked_to_stop))
    .add_systems(PostUpdate, tear_down.run_if(on_message::<AppExit>));
}

/// Why a game ended or could not start, for the menu to say.
#[derive(Resource)]
pub(crate) struct GameFailure {
    pub(crate) sentence: String,
    /// What the player could do about it, and the game to try again.
    pub(crate) remedy: Option<(Remedy, StartGame)>,
}

#[derive(Clone, Copy)]
pub(crate) enum Remedy {
    GivePassword,
    /// Believe that the server now has this key, or none.
    AcceptKey(Option<PublicKey>),
    JoinWithoutPassword,
    /// The seats are all taken.
    Watch,
}

impl Remedy {
    pub(super) fn of(end: &SessionEnd) -> Option<Remedy> {
        match end {
            SessionEnd::Link(Ending::Told(Farewell::PasswordNeeded | Farewell::WrongPassword)) => {
                Some(Remedy::GivePassword)
            }
            SessionEnd::Link(Ending::ServerKeyChanged { found }) => Some(Remedy::AcceptKey(*found)),
            SessionEnd::Link(Ending::ServerIsOpen) => Some(Remedy::JoinWithoutPassword),
            SessionEnd::Link(Ending::Told(Farewell::Full)) => Some(Remedy::Watch),
            _ => None,
        }
    }
}

pub(super) fn fail(world: &mut World, sentence: String, remedy: Option<(Remedy, StartGame)>) {
    eprintln!("{sentence}");
    if world
        .get_resource::<CurrentGame>()
        .is_some_and(CurrentGame::is_playtest)
    {
        world.write_message(Toast(sentence));
    } else {
        world.insert_resource(GameFailure { sentence, remedy });
    }
    leave(world);
}

fn exit(mut exits: MessageWriter<AppExit>) {
    exits.write(AppExit::Success);
}

fn leave(world: &mut World) {
    let game = world.get_resource::<CurrentGame>();
    if game.is_none() && !world.contains_resource::<ReplayViewer>() {
        return;
    }
    let screen = if game.is_some_and(CurrentGame::is_playtest) {
        Screen::Editor
    } else {
        Screen::Menu
    };
    tear_down(world);
    NextState::set_if_neq(&mut world.resource_mut(), screen);
}

pub(super) fn tear_down(world: &mut World) {
    outcome::keep_abandoned_score(world);
    recording::finish(world);
    ghost::dismiss(world);
    world.remove_resource::<ActivePlayback>();
    world.remove_resource::<ReplayViewer>();
    if let Some(ActiveSession(mut session)) = world.remove_resource() {
        session.leave();
    }
    if let Some(server) = world.remove_resource::<LocalServer>() {
        world.write_message_batch(server.close());
    }
    world.remove_resource::<CurrentGame>();
    world.remove_resource::<Outcome>();
    world.remove_resource::<Spectator>();
    world.insert_resource(Muted::default());
    world.insert_resource(SecondFrog::default());
    world.resource_mut::<Seating>().reset(0);
}
