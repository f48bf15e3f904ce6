//! Everyone who is connected or whose seats are held, and the traffic with them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use tugpond_shared::codec::{self, Limit};
use tugpond_shared::link::{Bytes, Channel, ConnectionId, ServerEvent, ServerLink};
use tugpond_shared::message::{Announcement, PlayerAction};
use tugpond_shared::state::PlayerId;
use tugpond_shared::status::Score;
use tugpond_shared::text::{PlayerName, Sentence};
use tugpond_shared::units::TICKS_PER_SECOND;

use super::client::Client;
use super::seating::{Applicant, Held};
use crate::game::Game;
use crate::server::PlayerInfo;

pub(super) struct Listing {
    pub name: PlayerName,
    /// As last announced.
    pub score: Score,
}

pub(crate) struct Lobby {
    pub(crate) link: ServerLink,
    pub(super) max_players: u16,
    pub(super) motd: Option<Sentence>,
    /// The server's own time, which passes even while the game stands still.
    pub(super) now: Duration,
    pub(super) connections: BTreeSet<ConnectionId>,
    pub(super) clients: BTreeMap<ConnectionId, Client>,
    /// Oldest first.
    pub(super) held: VecDeque<Held>,
    pub(super) applicants: Vec<Applicant>,
    pub(super) roster: BTreeMap<PlayerId, Listing>,
    late_presses: u64,
}

impl Lobby {
    pub(crate) fn new(link: ServerLink, max_players: u16, motd: Option<Sentence>) -> Lobby {
        Lobby {
            link,
            max_players,
            motd,
            now: Duration::ZERO,
            connections: BTreeSet::new(),
            clients: BTreeMap::new(),
            held: VecDeque::new(),
            applicants: Vec::new(),
            roster: BTreeMap::new(),
            late_presses: 0,
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.connections.is_empty()
    }

    pub(crate) fn max_players(&self) -> u16 {
        self.max_players
    }

    pub(crate) fn late_presses(&self) -> u64 {
        self.late_presses
    }

    /// How many players there are, not counting held seats.
    pub(crate) fn present(&self) -> usize {
        self.clients
            .values()
            .map(|client| client.table.players().count())
            .sum()
    }

    pub(crate) fn players(&self) -> impl Iterator<Item = PlayerInfo> {
        let connection_of: BTreeMap<PlayerId, ConnectionId> = (self.clients.iter())
            .flat_map(|(id, client)| client.table.players().map(move |player| (player, *id)))
            .collect();
        self.roster.iter().map(move |(id, listing)| PlayerInfo {
            id: *id,
            name: listing.name.clone(),
            connection: connection_of.get(id).copied(),
        })
    }

    pub(crate) fn receive(&mut self, game: &mut Game, dt: Duration) {
        self.now = self.now.saturating_add(dt);
        self.link.update(dt);
        self.relay_announcements(game);
        while let Some(event) = self.link.next_event() {
            match event {
                ServerEvent::Connected(id) => drop(self.connections.insert(id)),
                ServerEvent::Left(id) => self.see_off(game, id),
                ServerEvent::Lost(id) => self.hold_seats(game, id),
            }
        }
        let heard =
            (self.connections.iter().copied()).filter(|id| self.link.silence(*id).is_zero());
        for id in Vec::from_iter(heard) {
            self.receive_requests(game, id);
            self.receive_actions(game, id);
            self.announce_outfits(id);
        }
        self.release_expired_seats(game);
        self.seat_applicants(game);
        self.relay_announcements(game);
    }

    pub(crate) fn run_tick(&mut self, game: &mut Game) {
        self.clients
            .values_mut()
            .for_each(|client| client.set_inputs(game));
        game.step();
        self.relay_announcements(game);
        self.clients
            .values_mut()
            .for_each(|client| client.gather(game));
        if game.tick().0.is_multiple_of(TICKS_PER_SECOND.into()) {
            self.announce_scores(game);
        }
    }

    pub(crate) fn send_snapshots(&mut self, game: &Game) {
        for (id, client) in &mut self.clients {
            if let Some(snapshot) = client.snapshot_if_due(game) {
                self.link
                    .send(*id, Channel::Unreliable, codec::encode(&snapshot));
                self.link.flush_to(*id);
            }
        }
    }

    pub(crate) fn broadcast(&mut self, announcement: &Announcement) {
        let bytes = Bytes::from(codec::encode(announcement));
        for (id, client) in &mut self.clients {
            if matches!(announcement, Announcement::LoadedNewLevel(_)) {
                client.start_level();
            }
            self.link.send(*id, Channel::Reliable, bytes.clone());
        }
    }

    pub(super) fn tell(&mut self, id: ConnectionId, announcement: &Announcement) {
        let Some(client) = self.clients.get_mut(&id) else {
            return;
        };
        if matches!(announcement, Announcement::LoadedNewLevel(_)) {
            client.start_level();
        }
        self.link
            .send(id, Channel::Reliable, codec::encode(announcement));
    }

    pub(super) fn notify(&mut self, id: ConnectionId, text: &str) {
        self.tell(id, &Announcement::Notice(Sentence::new(text)));
    }

    pub(super) fn connection_of(&self, player: PlayerId) -> Option<ConnectionId> {
        let mut clients = self.clients.iter();
        let (id, _) =
            clients.find(|(_, client)| client.table.players().any(|own| own == player))?;
        Some(*id)
    }

    fn receive_actions(&mut self, game: &Game, id: ConnectionId) {
        let mut client = self.clients.get_mut(&id);
        while let Some(bytes) = self.link.receive(id, Channel::Unreliable) {
            match (
                codec::decode::<PlayerAction>(&bytes, Limit::Packet),
                &mut client,
            ) {
                (Ok(action), Some(client)) => {
                    self.late_presses += client.receive(&action, game.tick())
                }
                // It has overtaken the greeting.
                (Ok(_), None) => {}
                (Err(_), _) => self.link.count_bad_message(id),
            }
        }
    }

    fn relay_announcements(&mut self, game: &mut Game) {
        for (player, announcement) in game.take_announcements() {
            match player.map(|player| self.connection_of(player)) {
                None => self.broadcast(&announcement),
                Some(Some(id)) => self.tell(id, &announcement),
                Some(None) => {}
            }
        }
    }

    fn announce_outfits(&mut self, id: ConnectionId) {
        while let Some(client) = self.clients.get_mut(&id)
            && let Some((player, outfit)) = client.table.take_outfit_change(self.now)
        {
            self.broadcast(&Announcement::Dressed { player, outfit });
        }
    }

    fn announce_scores(&mut self, game: &Game) {
        let changed: Vec<(PlayerId, Score)> = (self.roster.iter_mut())
            .filter_map(|(player, listing)| {
                let score = game.player(*player)?.status.score;
                (std::mem::replace(&mut listing.score, score) != score).then_some((*player, score))
            })
            .collect();
        if !changed.is_empty() {
            self.broadcast(&Announcement::Scores(changed));
        }
    }
}
