//! Which announcements a replay keeps, and what of them still holds at any moment.

use std::collections::BTreeMap;

use crate::codec;
use crate::message::Announcement;
use crate::outfit::Outfit;
use crate::party::PartyStatus;
use crate::scene::{PlayerEntry, update_roster};
use crate::state::PlayerId;
use crate::status::{Mode, Zoom};

// Twice what a server can have. They keep a briefing small whatever a server claims.
const MAX_PLAYERS: usize = 2048;
const MAX_PARTY_BYTES: usize = 24 << 10;

/// What is said to one client, or asks it for an answer, is no part of the game's story.
pub(super) fn is_kept(announcement: &Announcement) -> bool {
    matches!(
        announcement,
        Announcement::AddPlayer { .. }
            | Announcement::RemovePlayer { .. }
            | Announcement::Renamed { .. }
            | Announcement::Roster(_)
            | Announcement::Scores(_)
            | Announcement::Dressed { .. }
            | Announcement::ChangeZoomLevel(_)
            | Announcement::Chat { .. }
            | Announcement::Emote { .. }
            | Announcement::Summary(_)
            | Announcement::LevelComplete { .. }
            | Announcement::GameOver { .. }
            | Announcement::Ranked(_)
            | Announcement::LodeWon
            | Announcement::Party(_)
    )
}

#[derive(Default)]
pub(super) struct Standing {
    players: BTreeMap<PlayerId, PlayerEntry>,
    outfits: BTreeMap<PlayerId, Outfit>,
    zoom: Zoom,
    party: Option<PartyStatus>,
}

impl Standing {
    pub(super) fn follow(&mut self, announcement: &Announcement) {
        update_roster(&mut self.players, announcement);
        match *announcement {
            Announcement::LoadedNewLevel(ref loaded) => {
                self.zoom = loaded.zoom;
                self.party.take_if(|_| loaded.mode != Mode::Party);
            }
            Announcement::Party(ref status) if codec::size_of(status) <= MAX_PARTY_BYTES => {
                self.party = Some(status.clone());
            }
            Announcement::ChangeZoomLevel(zoom) => self.zoom = zoom,
            Announcement::Roster(_) => self.outfits.clear(),
            Announcement::RemovePlayer { player } => drop(self.outfits.remove(&player)),
            Announcement::Dressed { player, outfit } => drop(self.outfits.insert(player, outfit)),
            _ => {}
        }
    }

    /// What somebody who arrives now must be told, after the level.
    pub(super) fn briefing(&self) -> Vec<Announcement> {
        let roster = (self.players.iter().take(MAX_PLAYERS))
            .map(|(player, entry)| (*player, entry.name.clone(), entry.score));
        let outfits = (self.outfits.iter().take(MAX_PLAYERS))
            .map(|(&player, &outfit)| Announcement::Dressed { player, outfit });
        [
            Announcement::ChangeZoomLevel(self.zoom),
            Announcement::Roster(roster.collect()),
        ]
        .into_iter()
        .chain(outfits)
        .chain(self.party.clone().map(Announcement::Party))
        .collect()
    }
}
