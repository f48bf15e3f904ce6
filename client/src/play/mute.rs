//! The players and spectators whose chat and emotes are kept out.

use std::collections::BTreeSet;

use bevy::prelude::*;
use tugpond_shared::message::Announcement;
use tugpond_shared::room::{Person, RoomNews};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Muted>();
}

#[derive(Resource, Default)]
pub(crate) struct Muted(BTreeSet<Person>);

impl Muted {
    pub(crate) fn has(&self, person: Person) -> bool {
        self.0.contains(&person)
    }

    pub(crate) fn toggle(&mut self, person: Person) {
        if !self.0.remove(&person) {
            self.0.insert(person);
        }
    }

    /// Also forgets players who leave, since the next to join gets the same number.
    pub(super) fn lets_through(&mut self, announcement: &Announcement) -> bool {
        match announcement {
            Announcement::Chat { player, .. } | Announcement::Emote { player, .. } => {
                !self.has(Person::Player(*player))
            }
            Announcement::Room(RoomNews::SpectatorChat { spectator, .. }) => {
                !self.has(Person::Spectator(*spectator))
            }
            Announcement::RemovePlayer { player } => {
                self.0.remove(&Person::Player(*player));
                true
            }
            _ => true,
        }
    }
}

#[cfg(test)]
mod tests {
    use tugpond_shared::state::PlayerId;

    use super::*;

    #[test]
    fn a_mute_silences_one_player_until_they_leave() {
        let chat = |number| Announcement::Chat {
            player: PlayerId(number),
            text: default(),
        };
        let mut muted = Muted::default();
        muted.toggle(Person::Player(PlayerId(1)));
        assert!(!muted.lets_through(&chat(1)) && muted.lets_through(&chat(2)));
        assert!(muted.lets_through(&Announcement::RemovePlayer {
            player: PlayerId(1)
        }));
        assert!(muted.lets_through(&chat(1)));
    }
}
