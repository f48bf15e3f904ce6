//! What the rules have to tell the water and the clients.

use bevy::prelude::*;
use tugpond_shared::message::Announcement;
use tugpond_shared::physics::TickEvents;
use tugpond_shared::state::PlayerId;

#[derive(Resource, Default, Deref, DerefMut)]
pub(in crate::game) struct Outbox {
    /// The effects and splashes of this tick.
    #[deref]
    events: TickEvents,
    /// Kept until they are taken. Each is for one player or for all.
    pub(in crate::game) announcements: Vec<(Option<PlayerId>, Announcement)>,
}

impl Outbox {
    pub(in crate::game) fn announce(&mut self, announcement: Announcement) {
        self.announcements.push((None, announcement));
    }
}
