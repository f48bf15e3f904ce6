//! What the rules have to tell the water and the clients.

use bevy::prelude::*;
use tugpond_shared::effect::{Effect, EffectKind};
use tugpond_shared::message::Announcement;
use tugpond_shared::state::PlayerId;
use tugpond_shared::units::Point;
use tugpond_shared::water::Splash;

#[derive(Resource, Default)]
pub(in crate::game) struct Outbox {
    /// Of this tick.
    pub(in crate::game) effects: Vec<Effect>,
    /// Of this tick.
    pub(in crate::game) splashes: Vec<Splash>,
    /// Kept until they are taken. Each is for one player or for all.
    pub(in crate::game) announcements: Vec<(Option<PlayerId>, Announcement)>,
}

impl Outbox {
    pub(in crate::game) fn effect(
        &mut self,
        kind: EffectKind,
        at: Vec2,
        by: impl Into<Option<PlayerId>>,
    ) {
        self.effects.push(Effect {
            kind,
            at: Point::nearest(at),
            by: by.into(),
        });
    }

    pub(in crate::game) fn announce(&mut self, announcement: Announcement) {
        self.announcements.push((None, announcement));
    }
}
