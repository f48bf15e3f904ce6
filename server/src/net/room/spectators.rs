//! Clients that watch with no seat.

use bevy::math::Vec2;
use tugpond_shared::link::{ConnectionId, Farewell};
use tugpond_shared::message::Seat;
use tugpond_shared::name::NameKey;
use tugpond_shared::room::{RoomNews, SpectatorId, Viewpoint, WhyWatching};
use tugpond_shared::text::{PlayerName, Sentence};
use tugpond_shared::wilds::START;

use super::idle::SEAT_NEEDED;
use super::{Activity, Refusal};
use crate::game::Game;
use crate::net::lobby::Lobby;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpectatorInfo {
    pub id: SpectatorId,
    pub name: PlayerName,
    pub connection: ConnectionId,
    /// It was playing, and did not choose to watch.
    pub is_idle: bool,
}

pub(in crate::net) struct Spectator {
    pub id: SpectatorId,
    pub name: PlayerName,
    pub name_key: NameKey,
    viewpoint: Option<Viewpoint>,
    is_idle: bool,
}

impl Spectator {
    /// The middle of what it is sent.
    pub(in crate::net) fn centre(&self, game: &Game) -> Vec2 {
        let bounds = game.map().bounds();
        let wanted = match self.viewpoint {
            Some(Viewpoint::Player(player)) => game.player(player).map(|view| view.position),
            Some(Viewpoint::Place(place)) => Some(place.vector()),
            None => None,
        };
        (wanted.or_else(|| Some(game.player(game.first_player()?)?.position)))
            .or(Some(START.centre()).filter(|start| bounds.contains(*start)))
            .map_or(bounds.center(), |at| at.clamp(bounds.min, bounds.max))
    }
}

impl Lobby {
    pub(crate) fn spectators(&self) -> impl Iterator<Item = SpectatorInfo> {
        self.watchers()
            .map(|(connection, spectator)| SpectatorInfo {
                id: spectator.id,
                name: spectator.name.clone(),
                connection,
                is_idle: spectator.is_idle,
            })
    }

    pub(in crate::net) fn watchers(&self) -> impl Iterator<Item = (ConnectionId, &Spectator)> {
        (self.clients.iter())
            .filter_map(|(id, client)| Some((*id, client.group.spectator.as_ref()?)))
    }

    pub(super) fn spectate(
        &mut self,
        game: &mut Game,
        id: ConnectionId,
        name: PlayerName,
    ) -> Result<(), Refusal> {
        let chose_to_watch = self.watchers().filter(|(_, other)| !other.is_idle).count();
        let has_room = chose_to_watch < self.room.settings.max_spectators.into();
        let Some(client) = self.clients.get_mut(&id) else {
            return Ok(());
        };
        if !client.can_watch() {
            return Err("Watching needs a newer Tugpond.".into());
        }
        let is_seated = !client.group.is_empty();
        match &mut client.group.spectator {
            Some(spectator) if !spectator.is_idle => {}
            Some(spectator) if has_room => {
                spectator.is_idle = false;
                let (spectator, why) = (spectator.id, WhyWatching::Asked);
                self.tell_news(id, RoomNews::Watching { spectator, why });
            }
            None if has_room => self.begin_watching(game, id, name, WhyWatching::Asked),
            None if !is_seated => self.dismiss(game, id, Farewell::Full),
            _ => return Err("There is no room for another spectator.".into()),
        }
        Ok(())
    }

    pub(super) fn begin_watching(
        &mut self,
        game: &mut Game,
        id: ConnectionId,
        wanted: PlayerName,
        why: WhyWatching,
    ) {
        for seat in Seat::ALL {
            if let Some(client) = self.clients.get_mut(&id) {
                let player = client.group.player(seat);
                client.group.bookmarks[seat.index()] = player.and_then(|own| game.bookmark(own));
            }
            self.leave_seat(game, id, seat);
        }
        let name = self.free_name(&wanted, None);
        self.explain_name(id, &wanted, &name);
        let spectator = SpectatorId(self.room.last_spectator.0.wrapping_add(1));
        self.room.last_spectator = spectator;
        let Some(client) = self.clients.get_mut(&id) else {
            return;
        };
        client.group.activity = Activity::as_of(self.now);
        client.group.spectator = Some(Spectator {
            id: spectator,
            name: name.clone(),
            name_key: NameKey::of(name.as_str()),
            viewpoint: None,
            is_idle: why == WhyWatching::Idle,
        });
        self.link.confirm(id);
        let address = (self.link.address(id)).map(|address| tracing::field::display(address.ip()));
        let key = self.link.key(id).map(tracing::field::display);
        tracing::info!(address, key, "{name} is watching");
        self.tell_room(RoomNews::SpectatorJoined { spectator, name });
        self.tell_news(id, RoomNews::Watching { spectator, why });
        self.send_away_spare_idlers(game);
    }

    /// `name` is from [`Lobby::free_name`].
    pub(in crate::net) fn rename_spectator(
        &mut self,
        id: ConnectionId,
        name: PlayerName,
    ) -> Option<()> {
        let own = self.clients.get_mut(&id)?.group.spectator.as_mut()?;
        tracing::info!("{} is now called {name}", own.name);
        (own.name, own.name_key) = (name.clone(), NameKey::of(name.as_str()));
        let spectator = own.id;
        self.tell_room(RoomNews::SpectatorJoined { spectator, name });
        Some(())
    }

    /// For a client that leaves or gets a seat. Nothing happens if it is no spectator.
    pub(in crate::net) fn end_watching(&mut self, id: ConnectionId) {
        let client = self.clients.get_mut(&id);
        if let Some(left) = client.and_then(|client| client.group.spectator.take()) {
            let (spectator, name) = (left.id, left.name);
            self.tell_room(RoomNews::SpectatorLeft { spectator, name });
        }
    }

    /// Tells a spectator that the seats which it asked for are not coming.
    pub(in crate::net) fn keep_watching(&mut self, id: ConnectionId) {
        let client = self.clients.get(&id);
        if let Some(spectator) = client.and_then(|client| client.group.spectator.as_ref()) {
            let (spectator, why) = (spectator.id, WhyWatching::NoSeat);
            self.tell_news(id, RoomNews::Watching { spectator, why });
        }
    }

    /// Idle players may watch beyond the limit only while their seats stand empty.
    pub(in crate::net) fn send_away_spare_idlers(&mut self, game: &mut Game) {
        let places = usize::from(self.max_players) + usize::from(self.room.settings.max_spectators);
        while self.roster.len() + self.watchers().count() > places
            && let Some((id, _)) = (self.watchers())
                .filter(|(id, spectator)| spectator.is_idle && !self.link.is_local(*id))
                .min_by_key(|(_, spectator)| spectator.id)
        {
            self.dismiss(game, id, Farewell::Kicked(Sentence::new(SEAT_NEEDED)));
        }
    }

    pub(super) fn look_at(&mut self, id: ConnectionId, viewpoint: Viewpoint) {
        let client = self.clients.get_mut(&id);
        if let Some(spectator) = client.and_then(|client| client.group.spectator.as_mut()) {
            spectator.viewpoint = Some(viewpoint);
        }
    }

    pub(super) fn brief_on_spectators(&mut self, id: ConnectionId) {
        let everyone = (self.watchers()).map(|(_, other)| (other.id, other.name.clone()));
        self.tell_news(id, RoomNews::Spectators(everyone.collect()));
    }
}
