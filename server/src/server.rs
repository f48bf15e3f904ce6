//! The game, its clients and the link between them, on whatever clock the caller keeps.

use std::collections::BTreeSet;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use tugpond_shared::identity::Identity;
use tugpond_shared::key::PublicKey;
use tugpond_shared::link::{
    ClientLink, ConnectionId, Farewell, LinkSettings, ListenError, ServerLink, ServerName,
    ServerStatus,
};
use tugpond_shared::message::Announcement;
use tugpond_shared::replay::ReplayFolder;
use tugpond_shared::room::Person;
use tugpond_shared::state::PlayerId;
use tugpond_shared::text::{ChatLine, Line, PlayerName, Sentence};
use tugpond_shared::units::TICK_DURATION;

use crate::game::{Game, GameSetup};
use crate::net::{BanOrder, Lobby, PlayerInfo, RoomSettings, SpectatorInfo, TickTimer};
use crate::records::Records;

/// After a longer stall the rest of the time is dropped, so a slow server never falls ever further behind.
const MAX_CATCH_UP_TICKS: u32 = 15;
const STATUS_INTERVAL_TICKS: u64 = 6;

pub struct ServerSetup {
    pub game: GameSetup,
    pub name: ServerName,
    /// The message of the day, shown to each client as it joins.
    pub motd: Option<Sentence>,
    pub max_players: u16,
    pub link: LinkSettings,
}

impl ServerSetup {
    pub const DEFAULT_MAX_PLAYERS: u16 = 256;

    pub fn new(game: GameSetup) -> ServerSetup {
        ServerSetup {
            game,
            name: ServerName::new("Tugpond"),
            motd: None,
            max_players: Self::DEFAULT_MAX_PLAYERS,
            link: LinkSettings::default(),
        }
    }
}

pub struct Server {
    name: ServerName,
    game: Game,
    lobby: Lobby,
    /// Time that has passed but has not been simulated.
    backlog: Duration,
    timer: TickTimer,
}

impl Server {
    pub fn new(setup: ServerSetup) -> Server {
        let mut server = Server {
            name: setup.name,
            game: Game::new(setup.game),
            lobby: Lobby::new(ServerLink::new(setup.link), setup.max_players, setup.motd),
            backlog: Duration::ZERO,
            timer: TickTimer::default(),
        };
        server.lobby.prepare(&mut server.game);
        server.publish_status();
        server
    }

    pub fn set_name(&mut self, name: ServerName) {
        self.name = name;
    }

    pub fn set_motd(&mut self, motd: Option<Sentence>) {
        self.lobby.motd = motd;
    }

    /// Nobody who has a seat loses it to a lower limit.
    pub fn set_max_players(&mut self, most: u16) {
        self.lobby.max_players = most;
    }

    /// From now on, best times and party wins are kept, and teams are told their rank.
    pub fn keep_records(&mut self, records: Records) {
        self.lobby.witness.records = Some(records);
    }

    /// Records every game as a replay. To be called before anyone has joined.
    pub fn record_to(&mut self, folder: ReplayFolder) {
        self.lobby.witness.record_to(folder, &self.game);
    }

    /// Ends the replay, and waits until it and the records are on the disk. False if that took
    /// too long.
    pub fn finish_writing(&mut self) -> bool {
        self.lobby.witness.finish()
    }

    pub fn connect_local(&mut self) -> ClientLink {
        self.lobby.link.connect_local()
    }

    /// Returns the address that was bound, which tells the port if that was 0.
    pub fn listen(&mut self, address: SocketAddr) -> Result<SocketAddr, ListenError> {
        self.lobby.link.listen(address)
    }

    /// Reads what has arrived, runs the ticks that `dt` makes due, and sends what came of them.
    pub fn advance(&mut self, dt: Duration) {
        let mut lap = Instant::now();
        let was_idle = self.is_idle();
        if was_idle {
            // A query may be waiting, and a setting may have changed since the last call.
            self.publish_status();
        }
        self.lobby.receive(&mut self.game, dt);
        if was_idle || self.is_idle() {
            self.backlog = Duration::ZERO;
            self.lobby.witness.end_replay();
            self.lobby.link.flush();
            if was_idle != self.is_idle() {
                self.publish_status();
            }
            return;
        }
        self.backlog = self
            .backlog
            .saturating_add(dt)
            .min(TICK_DURATION * MAX_CATCH_UP_TICKS);
        while let Some(backlog) = self.backlog.checked_sub(TICK_DURATION) {
            self.backlog = backlog;
            self.lobby.run_tick(&mut self.game);
            if backlog < TICK_DURATION {
                self.lobby.send_snapshots(&mut self.game);
            }
            if self.game.tick().0.is_multiple_of(STATUS_INTERVAL_TICKS) {
                self.publish_status();
            }
            self.timer
                .end_tick(std::mem::replace(&mut lap, Instant::now()).elapsed());
        }
        self.timer.add(lap.elapsed());
    }

    /// With nobody connected, the game stands still.
    pub fn is_idle(&self) -> bool {
        self.lobby.is_empty()
    }

    pub fn until_next_tick(&self) -> Duration {
        TICK_DURATION - self.backlog
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    pub fn link(&self) -> &ServerLink {
        &self.lobby.link
    }

    pub fn link_mut(&mut self) -> &mut ServerLink {
        &mut self.lobby.link
    }

    pub fn players(&self) -> impl Iterator<Item = PlayerInfo> {
        self.lobby.players()
    }

    pub fn spectators(&self) -> impl Iterator<Item = SpectatorInfo> {
        self.lobby.spectators()
    }

    /// Nobody is dropped for it, even where a limit is now exceeded.
    pub fn set_room_settings(&mut self, settings: RoomSettings) {
        self.lobby.set_room_settings(settings);
    }

    /// Removes a player and everyone else on the same machine. False if there is no such player.
    pub fn kick(&mut self, player: PlayerId, farewell: Farewell) -> bool {
        self.lobby.kick(&mut self.game, player, farewell)
    }

    /// The player whose number or name `text` begins with, and the rest of it. The longest name
    /// that fits is meant, unless quotes say where it ends.
    pub fn find_player<'a>(&self, text: &'a str) -> Option<(PlayerInfo, &'a str)> {
        let (person, rest) = self.lobby.find_person(text)?;
        let is_meant = |player: &PlayerInfo| Person::Player(player.id) == person;
        Some((self.players().find(is_meant)?, rest))
    }

    /// Like [`Self::find_player`]. No text fits both.
    pub fn find_spectator<'a>(&self, text: &'a str) -> Option<(SpectatorInfo, &'a str)> {
        let (person, rest) = self.lobby.find_person(text)?;
        let is_meant = |spectator: &SpectatorInfo| Person::Spectator(spectator.id) == person;
        Some((self.spectators().find(is_meant)?, rest))
    }

    /// Who a player is from one visit to the next. It lasts while the seat is held.
    pub fn identity(&self, player: PlayerId) -> Option<&Identity> {
        self.lobby.identity(player)
    }

    pub fn set_moderators(&mut self, keys: BTreeSet<PublicKey>) {
        self.lobby.moderators.keys = keys;
    }

    pub fn is_moderator(&self, connection: ConnectionId) -> bool {
        self.lobby.is_moderator(connection)
    }

    /// Sends a machine away and keeps it out, as a moderator does. `name` is for the list of bans.
    pub fn ban(
        &mut self,
        connection: ConnectionId,
        name: PlayerName,
        span: Option<Duration>,
        reason: ChatLine,
    ) {
        (self.lobby).ban(&mut self.game, connection, name, span, reason);
    }

    /// The bans made in the game, which the caller must store and enforce from now on.
    pub fn take_ban_orders(&mut self) -> Vec<BanOrder> {
        std::mem::take(&mut self.lobby.moderators.bans)
    }

    pub fn say(&mut self, text: Sentence) {
        self.lobby.broadcast(&Announcement::Notice(text));
    }

    /// How many presses have arrived after the tick that they were meant for.
    pub fn late_presses(&self) -> u64 {
        self.lobby.late_presses()
    }

    pub fn status(&self) -> ServerStatus {
        ServerStatus {
            name: self.name.clone(),
            version: Line::new(env!("CARGO_PKG_VERSION")),
            mode: self.game.mode(),
            level: Line::new(self.game.level_id()),
            players: self.lobby.present() as u16,
            max_players: self.lobby.max_players(),
            tick: self.game.tick(),
            tick_ms: self.timer.summary(),
            needs_password: self.lobby.link.settings().password.is_some(),
        }
    }

    /// Tells every client. Advancing for a moment longer repeats that for those on bad links.
    pub fn shutdown(&mut self) {
        self.lobby.link.shut_down();
        self.lobby.link.flush();
    }

    fn publish_status(&mut self) {
        let status = self.status();
        self.lobby.link.set_status(status);
    }
}
