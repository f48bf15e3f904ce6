//! Taking seats, losing them, and getting them back.

use std::time::Duration;

use tugpond_shared::link::{ConnectionId, Farewell};
use tugpond_shared::message::{Announcement, Seat, Ticket};
use tugpond_shared::state::PlayerId;
use tugpond_shared::status::Score;
use tugpond_shared::text::PlayerName;

use super::client::Client;
use super::inputs::InputBuffer;
use super::lobby::{Listing, Lobby};
use super::table::{Seated, Table};
use crate::game::{Game, Party};

/// On a full server, a client that has been silent this long gives way to a newcomer.
const YIELDING_SILENCE: Duration = Duration::from_secs(1);
/// A newcomer waits this long for that, in case a client was killed just before it came.
const QUEUEING_TIME: Duration = Duration::from_millis(1100);
/// If everyone has been heard from within this time of the newcomer's asking, it need not wait.
const SIGN_OF_LIFE: Duration = Duration::from_millis(100);

pub(super) struct Held {
    table: Table,
    since: Duration,
}

pub(super) struct Applicant {
    connection: ConnectionId,
    seat: Seat,
    name: PlayerName,
    since: Duration,
}

impl Lobby {
    /// Makes a connection a client, at the table that its ticket had if there is one.
    pub(super) fn welcome(&mut self, game: &mut Game, id: ConnectionId, ticket: Ticket) {
        let returning = self.reclaim(game, ticket);
        let motd = self.motd.clone().filter(|_| returning.is_none());
        let mut table = returning.unwrap_or_else(|| Table::new(ticket, Party(id.0)));
        for seated in table.seats.iter_mut().flatten() {
            seated.inputs = InputBuffer::default();
            self.link.confirm(id);
        }
        self.clients
            .insert(id, Client::new(table, self.link.address(id).is_none()));
        self.tell(id, &Announcement::LoadedNewLevel(game.loaded()));
        game.briefing().for_each(|news| self.tell(id, &news));
        let roster = self
            .roster
            .iter()
            .map(|(id, listing)| (*id, listing.name.clone(), listing.score));
        self.tell(id, &Announcement::Roster(roster.collect()));
        let tables = (self.clients.values().map(|client| &client.table))
            .chain(self.held.iter().map(|held| &held.table));
        let outfits: Vec<_> = (tables.flat_map(Table::seats))
            .filter_map(|(_, seated)| Some((seated.player, seated.outfit?)))
            .collect();
        for (player, outfit) in outfits {
            self.tell(id, &Announcement::Dressed { player, outfit });
        }
        if let Some(motd) = motd {
            self.tell(id, &Announcement::Notice(motd));
        }
    }

    pub(super) fn apply_for_seat(
        &mut self,
        game: &mut Game,
        connection: ConnectionId,
        seat: Seat,
        name: PlayerName,
    ) {
        let Some(Client {
            table, is_local, ..
        }) = self.clients.get_mut(&connection)
        else {
            return;
        };
        if table.player(seat).is_some() {
            return;
        }
        if !*is_local && !table.seat_taking.spend(self.now) {
            return self.notify(connection, "Wait a moment before joining again.");
        }
        self.withdraw(connection, seat);
        let applicant = Applicant {
            connection,
            seat,
            name,
            since: self.now,
        };
        if !self.try_to_seat(game, &applicant) {
            self.applicants.push(applicant);
        }
    }

    pub(super) fn leave_seat(&mut self, game: &mut Game, id: ConnectionId, seat: Seat) {
        self.withdraw(id, seat);
        let client = self.clients.get_mut(&id);
        if let Some(seated) = client.and_then(|client| client.table.seats[seat.index()].take()) {
            self.remove_player(game, seated.player);
        }
    }

    pub(super) fn seat_applicants(&mut self, game: &mut Game) {
        for applicant in std::mem::take(&mut self.applicants) {
            if self.try_to_seat(game, &applicant) {
                continue;
            }
            let waited = self.now - applicant.since;
            let longest_silence = self
                .quietest_client()
                .map_or(Duration::ZERO, |(silence, _)| silence);
            if waited < QUEUEING_TIME && waited < longest_silence + SIGN_OF_LIFE {
                self.applicants.push(applicant);
            } else {
                self.refuse(applicant.connection);
            }
        }
    }

    /// For a connection that has said goodbye or was dismissed.
    pub(super) fn see_off(&mut self, game: &mut Game, id: ConnectionId) {
        if let Some(table) = self.disconnect(id) {
            self.clear_table(game, &table);
        }
    }

    pub(super) fn hold_seats(&mut self, game: &mut Game, id: ConnectionId) {
        if let Some(table) = self.disconnect(id).filter(|table| !table.is_empty()) {
            table
                .players()
                .for_each(|player| game.set_away(player, true));
            self.held.push_back(Held {
                table,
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
            self.clear_table(game, &held.table);
        }
    }

    pub(super) fn dismiss(&mut self, game: &mut Game, id: ConnectionId, farewell: Farewell) {
        self.link.dismiss(id, farewell);
        self.see_off(game, id);
    }

    pub(crate) fn kick(&mut self, game: &mut Game, player: PlayerId, farewell: Farewell) -> bool {
        if let Some(id) = self.connection_of(player) {
            self.dismiss(game, id, farewell);
            return true;
        }
        let table = self.take_held(|table| table.players().any(|own| own == player));
        table
            .inspect(|table| self.clear_table(game, table))
            .is_some()
    }

    fn reclaim(&mut self, game: &mut Game, ticket: Ticket) -> Option<Table> {
        if let Some(table) = self.take_held(|table| table.ticket == ticket) {
            table
                .players()
                .for_each(|player| game.set_away(player, false));
            return Some(table);
        }
        // The client has noticed that its old connection is dead before the server has.
        let (&old, _) = self
            .clients
            .iter()
            .find(|(_, client)| client.table.ticket == ticket)?;
        self.link.dismiss(old, Farewell::Replaced);
        self.disconnect(old)
    }

    fn take_held(&mut self, is_wanted: impl Fn(&Table) -> bool) -> Option<Table> {
        let index = self.held.iter().position(|held| is_wanted(&held.table))?;
        self.held.remove(index).map(|held| held.table)
    }

    fn disconnect(&mut self, id: ConnectionId) -> Option<Table> {
        self.connections.remove(&id);
        self.clients.remove(&id).map(|client| client.table)
    }

    fn withdraw(&mut self, id: ConnectionId, seat: Seat) {
        self.applicants
            .retain(|other| (other.connection, other.seat) != (id, seat));
    }

    /// False if the applicant is still waiting.
    fn try_to_seat(&mut self, game: &mut Game, applicant: &Applicant) -> bool {
        if !self.make_room(game) {
            return false;
        }
        let Some(Client { table, .. }) = self.clients.get_mut(&applicant.connection) else {
            return true;
        };
        let name = match applicant.name.as_str() {
            "" => PlayerName::new("Frog"),
            _ => applicant.name.clone(),
        };
        let player = game.add_player(name.clone(), table.party);
        table.seats[applicant.seat.index()] = Some(Seated {
            player,
            inputs: InputBuffer::default(),
            outfit: None,
        });
        let (number, address) = (
            u32::from(player.0) + 1,
            self.link.address(applicant.connection),
        );
        let address = address.map(|address| tracing::field::display(address.ip()));
        tracing::info!(address, "{name} joined as player {number}");
        self.link.confirm(applicant.connection);
        self.roster.insert(
            player,
            Listing {
                name: name.clone(),
                score: Score(0),
            },
        );
        self.broadcast(&Announcement::AddPlayer { player, name });
        true
    }

    fn make_room(&mut self, game: &mut Game) -> bool {
        if self.roster.len() < self.max_players.into() {
            return true;
        }
        if let Some(held) = self.held.pop_front() {
            self.clear_table(game, &held.table);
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
            .filter(|(_, client)| !client.is_local && !client.table.is_empty())
            .map(|(id, _)| (self.link.silence(*id), *id))
            .max()
    }

    fn refuse(&mut self, id: ConnectionId) {
        match self.clients.get(&id) {
            Some(client) if client.table.is_empty() => {
                self.link.dismiss(id, Farewell::Full);
                self.disconnect(id);
            }
            _ => self.notify(id, "The server has no room for another player."),
        }
    }

    fn clear_table(&mut self, game: &mut Game, table: &Table) {
        table
            .players()
            .for_each(|player| self.remove_player(game, player));
    }

    fn remove_player(&mut self, game: &mut Game, player: PlayerId) {
        game.remove_player(player);
        if let Some(Listing { name, .. }) = self.roster.remove(&player) {
            tracing::info!("{name} left");
        }
        self.broadcast(&Announcement::RemovePlayer { player });
    }
}
