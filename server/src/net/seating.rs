//! Taking seats, losing them, and getting them back.

use std::time::Duration;

use tugpond_shared::identity::Identity;
use tugpond_shared::key::PublicKey;
use tugpond_shared::link::{ConnectionId, Farewell};
use tugpond_shared::message::{Announcement, Seat, Ticket};
use tugpond_shared::state::PlayerId;
use tugpond_shared::status::Score;
use tugpond_shared::text::PlayerName;

use super::client::Client;
use super::inputs::InputBuffer;
use super::lobby::{Lobby, RosterEntry};
use super::names::presentable;
use super::room::{Activity, Machine};
use super::seats::{SeatGroup, Seated};
use crate::game::{Game, Party};

/// On a full server, a client that has been silent this long gives way to a newcomer.
const YIELDING_SILENCE: Duration = Duration::from_secs(1);
/// A newcomer waits this long for that, in case a client was killed just before it came.
const QUEUEING_TIME: Duration = Duration::from_millis(1100);
/// If everyone has been heard from within this time of the newcomer's asking, it need not wait.
const SIGN_OF_LIFE: Duration = Duration::from_millis(100);

pub(super) struct HeldSeats {
    pub group: SeatGroup,
    since: Duration,
}

pub(super) struct SeatRequest {
    connection: ConnectionId,
    seat: Seat,
    name: PlayerName,
    since: Duration,
}

impl Lobby {
    /// Makes a connection a client, with the seats that its ticket had, if any.
    pub(super) fn welcome(&mut self, game: &mut Game, id: ConnectionId, ticket: Ticket) {
        if ticket.is_marked() && self.link.has_plain_handshake(id) {
            return self.dismiss(game, id, Farewell::tampered());
        }
        let (key, machine) = (self.link.key(id), Machine::of(&self.link, id, ticket));
        if self.turn_away_if_barred(game, id, &machine) {
            return;
        }
        let returning = self.reclaim(game, ticket, key);
        // A game that crashed comes back with a new ticket, and its old seats would hold its names.
        if returning.is_none() && key.is_some() {
            self.release_held_seats(game, |group| group.key == key);
        }
        let motd = self.motd.clone().filter(|_| returning.is_none());
        let party = self.room.party_of(&machine).unwrap_or(Party(id.0));
        let mut group = returning.unwrap_or_else(|| SeatGroup::new(ticket, key, machine, party));
        if group.activity.is_dozing() {
            (group.players()).for_each(|player| game.set_away(player, false));
        }
        (group.machine, group.activity) = (machine, Activity::as_of(self.now));
        for seated in group.seats.iter_mut().flatten() {
            seated.inputs = InputBuffer::default();
            self.link.confirm(id);
        }
        let is_local = self.link.is_local(id);
        let client = Client::new(group, self.link.protocol(id), is_local);
        self.clients.insert(id, client);
        self.tell(id, &Announcement::LoadedNewLevel(game.loaded()));
        game.briefing().for_each(|news| self.tell(id, &news));
        let roster = self
            .roster
            .iter()
            .map(|(id, entry)| (*id, entry.name.clone(), entry.score));
        let bots = (game.bots().into_iter()).map(|(id, name)| (id, name, Score(0)));
        self.tell(id, &Announcement::Roster(roster.chain(bots).collect()));
        let groups = (self.clients.values().map(|client| &client.group))
            .chain(self.held.iter().map(|held| &held.group));
        let outfits: Vec<_> = (groups.flat_map(SeatGroup::seats))
            .filter_map(|(_, seated)| Some((seated.player, seated.outfit?)))
            .collect();
        for (player, outfit) in outfits {
            self.tell(id, &Announcement::Dressed { player, outfit });
        }
        self.brief_on_room(id);
        if let Some(motd) = motd {
            self.tell(id, &Announcement::Notice(motd));
        }
    }

    pub(super) fn request_seat(
        &mut self,
        game: &mut Game,
        connection: ConnectionId,
        seat: Seat,
        name: PlayerName,
    ) {
        let Some(Client {
            group, is_local, ..
        }) = self.clients.get_mut(&connection)
        else {
            return;
        };
        if group.player(seat).is_some() {
            return;
        }
        if !*is_local && !group.seat_taking.spend(self.now) {
            self.keep_watching(connection);
            return self.notify(connection, "Wait a moment before joining again.");
        }
        self.withdraw(connection, seat);
        let request = SeatRequest {
            connection,
            seat,
            name,
            since: self.now,
        };
        if !self.try_to_seat(game, &request) {
            self.seat_requests.push(request);
        }
    }

    pub(super) fn leave_seat(&mut self, game: &mut Game, id: ConnectionId, seat: Seat) {
        self.withdraw(id, seat);
        let client = self.clients.get_mut(&id);
        if let Some(seated) = client.and_then(|client| client.group.seats[seat.index()].take()) {
            self.remove_player(game, seated.player);
        }
    }

    pub(super) fn retry_seat_requests(&mut self, game: &mut Game) {
        for request in std::mem::take(&mut self.seat_requests) {
            if self.try_to_seat(game, &request) {
                continue;
            }
            let waited = self.now - request.since;
            let longest_silence = self
                .quietest_client()
                .map_or(Duration::ZERO, |(silence, _)| silence);
            if waited < QUEUEING_TIME && waited < longest_silence + SIGN_OF_LIFE {
                self.seat_requests.push(request);
            } else {
                self.refuse(request.connection);
            }
        }
    }

    /// For a connection that has said goodbye or was dismissed.
    pub(super) fn remove_client(&mut self, game: &mut Game, id: ConnectionId) {
        if let Some(group) = self.disconnect(id) {
            self.remove_players(game, &group);
        }
    }

    pub(super) fn hold_seats(&mut self, game: &mut Game, id: ConnectionId) {
        if let Some(group) = self.disconnect(id).filter(|group| !group.is_empty()) {
            group
                .players()
                .for_each(|player| game.set_away(player, true));
            self.held.push_back(HeldSeats {
                group,
                since: self.now,
            });
        }
    }

    pub(super) fn release_expired_seats(&mut self, game: &mut Game) {
        let now = self.now;
        while let Some(held) = self
            .held
            .pop_front_if(|held| now - held.since > Ticket::HOLD)
        {
            self.remove_players(game, &held.group);
        }
    }

    pub(super) fn release_held_seats(
        &mut self,
        game: &mut Game,
        is_meant: impl Fn(&SeatGroup) -> bool,
    ) {
        while let Some(group) = self.take_held(&is_meant) {
            self.remove_players(game, &group);
        }
    }

    pub(super) fn dismiss(&mut self, game: &mut Game, id: ConnectionId, farewell: Farewell) {
        self.link.dismiss(id, farewell);
        self.remove_client(game, id);
    }

    pub(crate) fn kick(&mut self, game: &mut Game, player: PlayerId, farewell: Farewell) -> bool {
        if let Some(id) = self.connection_of(player) {
            self.dismiss(game, id, farewell);
            return true;
        }
        let group = self.take_held(|group| group.players().any(|own| own == player));
        group
            .inspect(|group| self.remove_players(game, group))
            .is_some()
    }

    fn reclaim(
        &mut self,
        game: &mut Game,
        ticket: Ticket,
        key: Option<PublicKey>,
    ) -> Option<SeatGroup> {
        let is_own = |group: &SeatGroup| (group.ticket, group.key) == (ticket, key);
        if let Some(group) = self.take_held(is_own) {
            group
                .players()
                .for_each(|player| game.set_away(player, false));
            return Some(group);
        }
        // The client has noticed that its old connection is dead before the server has.
        let (&old, _) = self
            .clients
            .iter()
            .find(|(_, client)| is_own(&client.group))?;
        self.link.dismiss(old, Farewell::Replaced);
        self.disconnect(old)
    }

    fn take_held(&mut self, is_wanted: impl Fn(&SeatGroup) -> bool) -> Option<SeatGroup> {
        let index = self.held.iter().position(|held| is_wanted(&held.group))?;
        self.held.remove(index).map(|held| held.group)
    }

    fn disconnect(&mut self, id: ConnectionId) -> Option<SeatGroup> {
        self.end_watching(id);
        self.connections.remove(&id);
        let group = self.clients.remove(&id)?.group;
        self.room.remember_visit(group.machine, group.party);
        Some(group)
    }

    fn withdraw(&mut self, id: ConnectionId, seat: Seat) {
        self.seat_requests
            .retain(|other| (other.connection, other.seat) != (id, seat));
    }

    /// False if the request is still waiting.
    fn try_to_seat(&mut self, game: &mut Game, request: &SeatRequest) -> bool {
        if !self.make_room(game) {
            return false;
        }
        // The newcomer may get the number of a bot whose leaving has yet to be announced.
        self.relay_announcements(game);
        self.end_watching(request.connection);
        let (wanted, name) = (
            presentable(&request.name),
            self.free_name(&request.name, None),
        );
        let Some(Client { group, .. }) = self.clients.get_mut(&request.connection) else {
            return true;
        };
        let identity = Identity::new(group.key, request.seat, &wanted);
        let player = game.add_player(name.clone(), group.party);
        game.identify(player, identity.clone(), wanted);
        if let Some(bookmark) = group.bookmarks[request.seat.index()].take() {
            game.resume(player, bookmark);
        }
        if group.is_empty() {
            group.activity = Activity::as_of(self.now);
        }
        group.seats[request.seat.index()] = Some(Seated {
            player,
            inputs: InputBuffer::default(),
            outfit: None,
        });
        let (number, address) = (
            u32::from(player.0) + 1,
            self.link.address(request.connection),
        );
        let address = address.map(|address| tracing::field::display(address.ip()));
        let key = identity.key().map(tracing::field::display);
        tracing::info!(address, key, "{name} joined as player {number}");
        self.link.confirm(request.connection);
        (self.roster).insert(player, RosterEntry::new(name.clone(), identity));
        self.explain_name(request.connection, &request.name, &name);
        self.broadcast(&Announcement::AddPlayer { player, name });
        self.send_away_spare_idlers(game);
        true
    }

    fn make_room(&mut self, game: &mut Game) -> bool {
        if self.roster.len() < self.max_players.into() {
            return true;
        }
        if let Some(held) = self.held.pop_front() {
            self.remove_players(game, &held.group);
            return true;
        }
        if self.take_dozers_seats(game) {
            return true;
        }
        let silent = self
            .quietest_client()
            .filter(|(silence, _)| *silence >= YIELDING_SILENCE);
        silent
            .inspect(|(_, id)| self.dismiss(game, *id, Farewell::Full))
            .is_some()
    }

    fn quietest_client(&self) -> Option<(Duration, ConnectionId)> {
        (self.clients.iter())
            .filter(|(_, client)| !client.is_local && !client.group.is_empty())
            .map(|(id, _)| (self.link.silence(*id), *id))
            .max()
    }

    fn refuse(&mut self, id: ConnectionId) {
        match self.clients.get(&id) {
            Some(client) if client.group.is_empty() && client.group.spectator.is_none() => {
                self.link.dismiss(id, Farewell::Full);
                self.disconnect(id);
            }
            _ => {
                self.keep_watching(id);
                self.notify(id, "The server has no room for another player.");
            }
        }
    }

    fn remove_players(&mut self, game: &mut Game, group: &SeatGroup) {
        group
            .players()
            .for_each(|player| self.remove_player(game, player));
    }

    fn remove_player(&mut self, game: &mut Game, player: PlayerId) {
        game.remove_player(player);
        if let Some(RosterEntry { name, .. }) = self.roster.remove(&player) {
            tracing::info!("{name} left");
        }
        self.broadcast(&Announcement::RemovePlayer { player });
    }
}
