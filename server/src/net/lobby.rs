//! Everyone who is connected or whose seats are held, and the traffic with them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use tugpond_shared::identity::Identity;
use tugpond_shared::link::{Channel, ConnectionId, ServerEvent, ServerLink};
use tugpond_shared::name::NameKey;
use tugpond_shared::protocol::Protocol;
use tugpond_shared::state::PlayerId;
use tugpond_shared::status::Score;
use tugpond_shared::text::{PlayerName, Sentence};

use super::client::Client;
use super::moderators::Moderators;
use super::replication::Replicator;
use super::room::RoomState;
use super::seating::{HeldSeats, SeatRequest};
use super::witness::Witness;
use crate::game::Game;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerInfo {
    pub id: PlayerId,
    pub name: PlayerName,
    /// `None` while the seat is held for a client that was lost.
    pub connection: Option<ConnectionId>,
}

pub(super) struct RosterEntry {
    pub name: PlayerName,
    pub name_key: NameKey,
    pub identity: Identity,
    /// As last announced.
    pub score: Score,
}

impl RosterEntry {
    /// `name` is from [`Lobby::free_name`].
    pub(super) fn new(name: PlayerName, identity: Identity) -> RosterEntry {
        RosterEntry {
            name_key: NameKey::of(name.as_str()),
            name,
            identity,
            score: Score(0),
        }
    }
}

pub(crate) struct Lobby {
    pub(crate) link: ServerLink,
    pub(crate) moderators: Moderators,
    pub(crate) witness: Witness,
    pub(crate) max_players: u16,
    pub(crate) motd: Option<Sentence>,
    /// The server's own time, which passes even while the game stands still.
    pub(super) now: Duration,
    pub(super) connections: BTreeSet<ConnectionId>,
    pub(super) clients: BTreeMap<ConnectionId, Client>,
    /// Oldest first.
    pub(super) held: VecDeque<HeldSeats>,
    pub(super) seat_requests: Vec<SeatRequest>,
    pub(super) roster: BTreeMap<PlayerId, RosterEntry>,
    pub(super) room: RoomState,
    replicator: Replicator,
    late_presses: u64,
}

impl Lobby {
    pub(crate) fn new(mut link: ServerLink, max_players: u16, motd: Option<Sentence>) -> Lobby {
        link.offer_protocol(Protocol::NEWEST);
        Lobby {
            link,
            moderators: Moderators::default(),
            witness: Witness::default(),
            max_players,
            motd,
            now: Duration::ZERO,
            connections: BTreeSet::new(),
            clients: BTreeMap::new(),
            held: VecDeque::new(),
            seat_requests: Vec::new(),
            roster: BTreeMap::new(),
            room: RoomState::default(),
            replicator: Replicator::default(),
            late_presses: 0,
        }
    }

    pub(crate) fn prepare(&mut self, game: &mut Game) {
        self.replicator.prepare(game);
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
            .map(|client| client.group.players().count())
            .sum()
    }

    pub(crate) fn players(&self) -> impl Iterator<Item = PlayerInfo> {
        let connection_of: BTreeMap<PlayerId, ConnectionId> = (self.clients.iter())
            .flat_map(|(id, client)| client.group.players().map(move |player| (player, *id)))
            .collect();
        self.roster.iter().map(move |(id, entry)| PlayerInfo {
            id: *id,
            name: entry.name.clone(),
            connection: connection_of.get(id).copied(),
        })
    }

    pub(crate) fn identity(&self, player: PlayerId) -> Option<&Identity> {
        Some(&self.roster.get(&player)?.identity)
    }

    pub(crate) fn receive(&mut self, game: &mut Game, dt: Duration) {
        self.now = self.now.saturating_add(dt);
        self.link.update(dt);
        self.relay_announcements(game);
        while let Some(event) = self.link.next_event() {
            match event {
                ServerEvent::Connected(id) if self.turn_away_if_banned(id) => {}
                ServerEvent::Connected(id) => drop(self.connections.insert(id)),
                ServerEvent::Left(id) => self.remove_client(game, id),
                ServerEvent::Lost(id) => self.hold_seats(game, id),
            }
        }
        for id in self.link.heard_from() {
            self.receive_requests(game, id);
            self.receive_actions(game, id);
            self.announce_outfits(id);
        }
        self.release_expired_seats(game);
        self.review_room(game);
        self.retry_seat_requests(game);
        self.relay_announcements(game);
    }

    pub(crate) fn run_tick(&mut self, game: &mut Game) {
        self.clients
            .values_mut()
            .for_each(|client| client.set_inputs(game));
        game.step();
        self.relay_announcements(game);
        self.replicator.record(game);
        self.announce_scores_if_due(game);
        self.witness_tick(game);
    }

    pub(crate) fn send_snapshots(&mut self, game: &mut Game) {
        let (now, link) = (game.tick(), &self.link);
        let due = (self.clients.iter_mut()).filter(|(_, client)| client.is_due_a_snapshot(now));
        let mut due = Vec::from_iter(due.map(|(id, client)| (*id, client)));
        (self.replicator).make_snapshots(game, &mut due, |id, client, frame, scratch| {
            client.snapshot(
                frame,
                link.datagram_size(id).max_unreliable_bytes(),
                scratch,
            );
        });
        self.link.send_and_flush(self.replicator.snapshots());
    }

    pub(super) fn connection_of(&self, player: PlayerId) -> Option<ConnectionId> {
        let mut clients = self.clients.iter();
        let (id, _) =
            clients.find(|(_, client)| client.group.players().any(|own| own == player))?;
        Some(*id)
    }

    fn receive_actions(&mut self, game: &Game, id: ConnectionId) {
        let mut client = self.clients.get_mut(&id);
        while let Some(bytes) = self.link.receive(id, Channel::Unreliable) {
            // Without a client, the action has overtaken the greeting.
            let Some(client) = &mut client else { continue };
            match client.protocol.decode_action_with(&bytes) {
                Ok((action, sight)) => {
                    client.group.activity.note_action(&action, self.now);
                    self.late_presses += client.receive(&action, sight, game.tick());
                }
                Err(_) => self.link.count_bad_message(id),
            }
        }
    }
}
