//! What there is to show: the scene of the moment, and what has just happened in it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tugpond_shared::effect::Effect;
use tugpond_shared::level::{Arena, Coop, Level, Theme};
use tugpond_shared::message::{Announcement, Seat};
use tugpond_shared::outfit::Outfit;
use tugpond_shared::party::PartyStatus;
use tugpond_shared::scene::{GameScene, SeatView};
use tugpond_shared::session::{Playback, Session};
use tugpond_shared::state::PlayerId;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Happened>().add_message::<Announced>();
}

#[derive(Resource)]
pub(crate) struct ActiveSession(pub(crate) Session);

/// A recording that has the screen, in front of any session.
#[derive(Resource)]
pub(crate) struct ActivePlayback(pub(crate) Playback);

/// A run that is being raced, kept at the same moment of the level as the session.
#[derive(Resource)]
pub(crate) struct Ghost(pub(crate) Playback);

/// A scene that no server drives: the editor's level, or the pond behind the menus.
#[derive(Resource)]
pub(crate) struct StagedScene(pub(crate) GameScene);

#[derive(SystemParam)]
pub(crate) struct CurrentScene<'w> {
    session: Option<Res<'w, ActiveSession>>,
    playback: Option<Res<'w, ActivePlayback>>,
    ghost: Option<Res<'w, Ghost>>,
    staged: Option<Res<'w, StagedScene>>,
}

impl CurrentScene<'_> {
    /// The scene of a recording or of the session, or else the staged one.
    pub(crate) fn scene(&self) -> Option<&GameScene> {
        (self.shown().and_then(Session::scene)).or(self.staged.as_ref().map(|staged| &staged.0))
    }

    pub(crate) fn is_replay(&self) -> bool {
        self.playback.is_some()
    }

    /// Until its run is over.
    pub(crate) fn ghost(&self) -> Option<&GameScene> {
        self.ghost
            .as_ref()
            .filter(|ghost| !ghost.0.is_at_end())?
            .0
            .scene()
    }

    pub(crate) fn seat(&self, seat: Seat) -> Option<&SeatView> {
        self.scene()?.seat(seat)
    }

    /// Where the party stands, while one is on.
    pub(crate) fn party(&self) -> Option<&PartyStatus> {
        self.live().or(self.shown())?.party()
    }

    /// Where it stood at the moment of the scene, which may be a round's deciding one.
    pub(crate) fn party_in_scene(&self) -> Option<&PartyStatus> {
        self.shown()?.party()
    }

    pub(crate) fn leader_seat(&self) -> Option<Seat> {
        leader_seat(self.live()?.party()?, self.scene()?)
    }

    pub(crate) fn theme(&self) -> Theme {
        self.scene().map(theme).unwrap_or_default()
    }

    pub(crate) fn outfit(&self, player: PlayerId) -> Outfit {
        (self.live().or(self.shown())).map_or(Outfit::default_for(player), |session| {
            session.outfit(player)
        })
    }

    fn live(&self) -> Option<&Session> {
        self.session.as_ref().map(|session| &session.0)
    }

    fn shown(&self) -> Option<&Session> {
        (self.playback.as_ref().map(|playback| playback.0.session())).or(self.live())
    }
}

/// `None` unless the party's leader sits at this machine.
pub(crate) fn leader_seat(party: &PartyStatus, scene: &GameScene) -> Option<Seat> {
    let leader = (scene.seats.iter()).find(|own| Some(own.player) == party.leader);
    leader.map(|own| own.seat)
}

/// `Some` if the scene is of a level of Together, in play or in the editor.
pub(crate) fn coop(scene: &GameScene) -> Option<Coop> {
    scene.level.as_ref()?.coop()
}

/// `Some` if the scene is of one of Party's arenas, in play or in the editor.
pub(crate) fn arena(scene: &GameScene) -> Option<&Arena> {
    scene.level.as_ref()?.arena()
}

pub(crate) fn theme(scene: &GameScene) -> Theme {
    scene.level.as_deref().map(Level::theme).unwrap_or_default()
}

#[derive(Message, Clone, Copy, Debug)]
pub(crate) struct Happened(pub(crate) Effect);

#[derive(Message, Clone, Debug)]
pub(crate) struct Announced(pub(crate) Announcement);

impl Announced {
    /// Whether a level or round has begun.
    pub(crate) fn is_new_level(&self) -> bool {
        matches!(self.0, Announcement::LoadedNewLevel(_))
    }
}
