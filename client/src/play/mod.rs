//! Starting, running and ending a game. A local game is a server in this process.

mod advance;
mod begin;
mod checkpoint;
mod deciding_moment;
mod emotes;
mod end;
mod ghost;
mod hosting;
mod levels;
mod local_server;
mod mute;
mod outcome;
mod passwords;
mod recording;
mod replay;
mod seats;
mod second_frog;
mod spectating;
mod spectator_controls;
mod votes;

use std::net::SocketAddr;

use bevy::prelude::*;
use tugpond_shared::link::InviteStatus;
use tugpond_shared::message::Request;
use tugpond_shared::status::{Rank, Summary};

pub(crate) use self::begin::NameWanted;
pub(crate) use self::checkpoint::CheckpointHold;
pub(crate) use self::emotes::{EMOTES, EmotePickers};
pub(crate) use self::end::{GameFailure, Remedy};
pub(crate) use self::hosting::{Hosting, copy_invitation, directions, invite, open_to_friends};
pub(crate) use self::levels::{BuiltInLevels, MapPlace, WORLDS, own_level_key};
pub(crate) use self::local_server::LocalServer;
pub(crate) use self::mute::Muted;
pub(crate) use self::outcome::{Finish, Outcome, Verdict, next_level, restart};
pub(crate) use self::passwords::Passwords;
pub(crate) use self::replay::ReplayViewer;
pub(crate) use self::seats::own_name;
pub(crate) use self::second_frog::SecondFrog;
pub(crate) use self::spectating::{JoinAs, SeatWish, spectate};
pub(crate) use self::votes::GuestVotes;
use crate::base::plan::{Plan, StartGame};
use crate::base::schedule::ClientSystems;

pub(super) fn plugin(app: &mut App) {
    use PlaySystems::{Advance, Conclude, Judge, Prepare, StartOrEnd};
    app.add_message::<StartGame>()
        .init_resource::<BuiltInLevels>()
        .init_resource::<SecondFrog>()
        .add_message::<LeaveGame>()
        .add_message::<SendRequest>()
        .configure_sets(
            Update,
            (StartOrEnd, Prepare, Advance, Judge, Conclude)
                .chain()
                .in_set(ClientSystems::Session),
        )
        .configure_sets(
            Update,
            (Prepare, Advance, Judge, Conclude).run_if(resource_exists::<CurrentGame>),
        )
        .add_plugins((
            passwords::plugin,
            begin::plugin,
            end::plugin,
            hosting::plugin,
            seats::plugin,
            advance::plugin,
            outcome::plugin,
            checkpoint::plugin,
            emotes::plugin,
            mute::plugin,
            local_server::plugin,
        ))
        .add_plugins((
            spectating::plugin,
            spectator_controls::plugin,
            votes::plugin,
        ))
        .add_plugins((
            recording::plugin,
            replay::plugin,
            ghost::plugin,
            deciding_moment::plugin,
        ));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum PlaySystems {
    StartOrEnd,
    /// Seats, requests and presses go to the session.
    Prepare,
    /// The local server runs, and then the session.
    Advance,
    /// What has happened becomes progress.
    Judge,
    /// A session that has ended takes the game with it, so nothing that needs one may follow.
    Conclude,
}

/// Ends the game in progress, and goes back to where it was started from.
#[derive(Message)]
pub(crate) struct LeaveGame;

/// A request for the session to send.
#[derive(Message)]
pub(crate) struct SendRequest(pub(crate) Request);

/// Exists for as long as there is a game, from before it has connected.
#[derive(Resource)]
pub(crate) struct CurrentGame {
    pub(crate) start: StartGame,
    /// Where the local server listens, once it is open to friends.
    pub(crate) listening: Option<SocketAddr>,
    /// `None` unless friends have been invited over the internet.
    pub(crate) invitation: Option<InviteStatus>,
    /// Whether an assist has been on at any time in this level or Arcade run.
    assisted: bool,
    /// What the server has told of the Together level that has just ended.
    summary: Option<Summary>,
    /// Where the level that has just ended puts the team among the server's records.
    pub(crate) rank: Option<Rank>,
}

impl CurrentGame {
    pub(crate) fn is_playtest(&self) -> bool {
        matches!(self.start.plan, Plan::Playtest(_))
    }

    /// Whether people on other machines may be in it, so that it cannot pause.
    pub(crate) fn is_shared(&self) -> bool {
        self.listening.is_some() || matches!(self.start.plan, Plan::Join(_))
    }
}
