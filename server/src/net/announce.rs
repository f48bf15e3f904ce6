//! Sends announcements, each in its receiver's protocol.

use tugpond_shared::link::{Bytes, Channel, ConnectionId, Farewell, ServerLink};
use tugpond_shared::message::{Announcement, Emote};
use tugpond_shared::protocol::Protocol;
use tugpond_shared::state::PlayerId;
use tugpond_shared::status::Score;
use tugpond_shared::text::Sentence;
use tugpond_shared::units::TICKS_PER_SECOND;

use super::client::Client;
use super::lobby::Lobby;
use crate::game::Game;

/// The first release shows it after "The host removed you from the game: ".
const UPDATE_NEEDED: &str = "this level needs a newer Tugpond, so please update the game.";

/// Scores are announced once a second, and a second less often for each so many players.
const PLAYERS_PER_SCORE_SECOND: usize = 64;

/// An announcement on its way out. It is encoded once for each protocol in use.
struct Outgoing<'a> {
    announcement: &'a Announcement,
    encoded: Vec<(Protocol, Option<Bytes>)>,
}

impl Outgoing<'_> {
    fn new(announcement: &Announcement) -> Outgoing<'_> {
        Outgoing {
            announcement,
            encoded: Vec::new(),
        }
    }

    fn send(&mut self, link: &mut ServerLink, id: ConnectionId, client: &mut Client) {
        let is_level = matches!(self.announcement, Announcement::LoadedNewLevel(_));
        match self.bytes(client.protocol) {
            Some(bytes) => {
                if is_level {
                    client.start_level();
                }
                link.send(id, Channel::Reliable, bytes);
            }
            // Its players are removed when the link reports that it has left.
            None if is_level => {
                tracing::info!("sent away a client that is too old for this level");
                link.dismiss(id, Farewell::Kicked(Sentence::new(UPDATE_NEEDED)));
            }
            None => {}
        }
    }

    fn bytes(&mut self, protocol: Protocol) -> Option<Bytes> {
        if let Some((_, bytes)) = self.encoded.iter().find(|(of, _)| *of == protocol) {
            return bytes.clone();
        }
        let bytes = (protocol.encode_announcement(self.announcement)).map(Bytes::from);
        self.encoded.push((protocol, bytes.clone()));
        bytes
    }
}

impl Lobby {
    pub(crate) fn broadcast(&mut self, announcement: &Announcement) {
        self.tell_each(announcement, |_| true);
    }

    /// Only a call for help means anything to those who do not see the frog.
    pub(super) fn announce_emote(&mut self, game: &Game, player: PlayerId, emote: Emote) {
        let frog = game.player(player).map(|view| view.frog);
        self.tell_each(&Announcement::Emote { player, emote }, |client| {
            emote == Emote::Help || frog.is_some_and(|frog| client.sees(frog))
        });
    }

    fn tell_each(&mut self, announcement: &Announcement, is_meant: impl Fn(&Client) -> bool) {
        self.witness.hear(announcement);
        let mut outgoing = Outgoing::new(announcement);
        for (id, client) in self.clients.iter_mut().filter(|(_, it)| is_meant(it)) {
            outgoing.send(&mut self.link, *id, client);
        }
    }

    pub(super) fn tell(&mut self, id: ConnectionId, announcement: &Announcement) {
        if let Some(client) = self.clients.get_mut(&id) {
            Outgoing::new(announcement).send(&mut self.link, id, client);
        }
    }

    pub(super) fn notify(&mut self, id: ConnectionId, text: &str) {
        self.tell(id, &Announcement::Notice(Sentence::new(text)));
    }

    pub(super) fn relay_announcements(&mut self, game: &mut Game) {
        for (player, announcement) in game.take_announcements() {
            match player.map(|player| self.connection_of(player)) {
                None => self.broadcast(&announcement),
                Some(Some(id)) => self.tell(id, &announcement),
                Some(None) => {}
            }
        }
    }

    pub(super) fn announce_outfits(&mut self, id: ConnectionId) {
        while let Some(client) = self.clients.get_mut(&id)
            && let Some((player, outfit)) = client.group.take_outfit_change(self.now)
        {
            self.broadcast(&Announcement::Dressed { player, outfit });
        }
    }

    /// A player's own score is in their HUD at once.
    pub(super) fn announce_scores_if_due(&mut self, game: &Game) {
        let seconds = 1 + (self.roster.len() / PLAYERS_PER_SCORE_SECOND) as u64;
        if !(game.tick().0).is_multiple_of(seconds * u64::from(TICKS_PER_SECOND)) {
            return;
        }
        let changed: Vec<(PlayerId, Score)> = (self.roster.iter_mut())
            .filter_map(|(player, entry)| {
                let score = game.player(*player)?.status.score;
                (std::mem::replace(&mut entry.score, score) != score).then_some((*player, score))
            })
            .collect();
        if !changed.is_empty() {
            self.broadcast(&Announcement::Scores(changed));
        }
    }
}
