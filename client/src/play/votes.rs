//! This machine's part in running a server: its ballots, its signs of life, and as a host its rules.

use std::time::Duration;

use bevy::prelude::*;
use tugpond_server::{AllowedVotes, LevelPool, RoomSettings};
use tugpond_shared::message::Request;
use tugpond_shared::room::{Part, RoomRequest};
use tugpond_shared::status::Mode;

use super::{CurrentGame, LocalServer, PlaySystems, begin};
use crate::base::current_scene::ActiveSession;
use crate::base::messages::UiSound;
use crate::base::plan::Plan;
use crate::platform::input::{AnyPress, BallotButtons};

/// The server hears the frog's own buttons. Of the others, such as a menu's, it is told this often.
const SIGN_OF_LIFE_INTERVAL: Duration = Duration::from_secs(10);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<GuestVotes>().add_systems(
        Update,
        (cast_ballot, show_life)
            .chain()
            .in_set(PlaySystems::Prepare),
    );
}

/// What the guests of a hosted game may vote on.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum GuestVotes {
    #[default]
    Anything,
    ThisMode,
    /// But for going back to the checkpoint.
    Nothing,
}

impl GuestVotes {
    pub(crate) const ALL: [GuestVotes; 3] = [Self::Anything, Self::ThisMode, Self::Nothing];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Anything => "Any mode",
            Self::ThisMode => "This mode",
            Self::Nothing => "Off",
        }
    }
}

/// For a local game that is being opened to friends.
pub(super) fn room_settings(world: &World, server: &LocalServer) -> RoomSettings {
    let (mut settings, mode) = (RoomSettings::default(), server.game().mode());
    settings.pool = LevelPool::built_in();
    if let Plan::Level(name) = &world.resource::<CurrentGame>().start.plan
        && let Ok(own) = begin::levels_from(world, name)
    {
        settings.pool.add(own);
    } else if mode == Mode::Wilds {
        settings.pool.add_wilds();
    }
    match world.resource::<GuestVotes>() {
        GuestVotes::Anything => {}
        GuestVotes::ThisMode => settings.pool.retain_mode(mode),
        GuestVotes::Nothing => settings.votes = AllowedVotes::NONE,
    }
    settings
}

fn cast_ballot(
    buttons: BallotButtons,
    mut session: ResMut<ActiveSession>,
    mut sounds: MessageWriter<UiSound>,
) {
    if let Some(ballot) = buttons.just_pressed()
        && (session.0.room().poll.as_ref()).is_some_and(|poll| poll.part != Part::Onlooker)
    {
        session.0.vote(ballot);
        sounds.write(UiSound::Confirm);
    }
}

fn show_life(
    time: Res<Time<Real>>,
    any: AnyPress,
    mut session: ResMut<ActiveSession>,
    mut quiet_until: Local<Duration>,
) {
    let room = session.0.room();
    let is_due = room.idle_time_left.is_some() || time.elapsed() >= *quiet_until;
    if room.rules.is_some() && is_due && any.just_pressed() {
        *quiet_until = time.elapsed() + SIGN_OF_LIFE_INTERVAL;
        session.0.request(Request::Room(RoomRequest::StillHere));
    }
}
