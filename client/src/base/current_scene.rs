//! What there is to show: the scene of the moment, and what has just happened in it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tugpond_shared::effect::Effect;
use tugpond_shared::level::{Arena, Coop, Level, Theme};
use tugpond_shared::message::{Announcement, Seat};
use tugpond_shared::outfit::Outfit;
use tugpond_shared::party::PartyStatus;
use tugpond_shared::scene::{GameScene, SeatView};
use tugpond_shared::session::Session;
use tugpond_shared::state::PlayerId;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Happened>().add_message::<Announced>();
}

#[derive(Resource)]
pub(crate) struct ActiveSession(pub(crate) Session);

/// A scene that no server drives: the editor's level, or the pond behind the menus.
#[derive(Resource)]
pub(crate) struct StagedScene(pub(crate) GameScene);

#[derive(SystemParam)]
pub(crate) struct CurrentScene<'w> {
    session: Option<Res<'w, ActiveSession>>,
    staged: Option<Res<'w, StagedScene>>,
}

impl CurrentScene<'_> {
    /// The session's scene, or else the staged one.
    pub(crate) fn scene(&self) -> Option<&GameScene> {
        let played = self.session.as_ref().and_then(|session| session.0.scene());
        played.or(self.staged.as_ref().map(|staged| &staged.0))
    }

    pub(crate) fn seat(&self, seat: Seat) -> Option<&SeatView> {
        self.scene()?.seat(seat)
    }

    /// Where the party stands, while one is on.
    pub(crate) fn party(&self) -> Option<&PartyStatus> {
        self.session.as_ref()?.0.party()
    }

    pub(crate) fn leader_seat(&self) -> Option<Seat> {
        super::party::leader_seat(self.party()?, self.scene()?)
    }

    pub(crate) fn theme(&self) -> Theme {
        self.scene().map(theme).unwrap_or_default()
    }

    pub(crate) fn outfit(&self, player: PlayerId) -> Outfit {
        match &self.session {
            Some(session) => session.0.outfit(player),
            None => Outfit::default_for(player),
        }
    }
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
