//! Who may moderate, and the bans that they make from inside the game.

use std::collections::BTreeSet;
use std::net::IpAddr;
use std::time::Duration;

use tugpond_shared::key::PublicKey;
use tugpond_shared::link::{ConnectionId, Farewell, Origin};
use tugpond_shared::text::{ChatLine, PlayerName, Sentence};

use super::lobby::Lobby;
use crate::game::Game;

/// A ban of one machine: of its key and its address, as far as it has them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BanOrder {
    pub key: Option<PublicKey>,
    pub address: Option<IpAddr>,
    pub name: PlayerName,
    pub reason: ChatLine,
    /// `None` is for good.
    pub span: Option<Duration>,
    /// On the lobby's clock.
    made_at: Duration,
}

#[derive(Default)]
pub(crate) struct Moderators {
    pub(crate) keys: BTreeSet<PublicKey>,
    /// Enforced here until the host takes them over, which a game hosted from the menu never does.
    pub(crate) bans: Vec<BanOrder>,
}

impl BanOrder {
    fn covers(&self, key: Option<PublicKey>, address: Option<IpAddr>) -> bool {
        let origin = self.address.map(Origin::of);
        (key.is_some() && key == self.key)
            || (origin.is_some() && origin == address.map(Origin::of))
    }

    fn farewell(&self) -> Farewell {
        Farewell::Banned(Sentence::new(self.reason.as_str()))
    }
}

impl Lobby {
    /// Whoever plays in the server's own process is its host.
    pub(crate) fn is_moderator(&self, id: ConnectionId) -> bool {
        let key = self.link.key(id);
        self.link.is_local(id) || key.is_some_and(|key| self.moderators.keys.contains(&key))
    }

    /// Sends a machine away and keeps it out. `name` is for the host's list of bans.
    pub(crate) fn ban(
        &mut self,
        game: &mut Game,
        id: ConnectionId,
        name: PlayerName,
        span: Option<Duration>,
        reason: ChatLine,
    ) {
        let order = BanOrder {
            key: self.link.key(id),
            address: self.link.address(id).map(|address| address.ip()),
            name,
            reason,
            span,
            made_at: self.now,
        };
        self.dismiss(game, id, order.farewell());
        self.moderators.bans.push(order);
    }

    /// Sends away a newcomer that a moderator has banned, and says whether it did.
    pub(super) fn turn_away_if_banned(&mut self, id: ConnectionId) -> bool {
        let (bans, now) = (&mut self.moderators.bans, self.now);
        bans.retain(|ban| ban.span.is_none_or(|span| now - ban.made_at < span));
        let address = self.link.address(id).map(|address| address.ip());
        let key = self.link.key(id);
        // A moderator may share an address with whoever was banned.
        let address =
            address.filter(|_| key.is_none_or(|key| !self.moderators.keys.contains(&key)));
        let ban = bans.iter().find(|ban| ban.covers(key, address));
        ban.inspect(|ban| self.link.dismiss(id, ban.farewell()))
            .is_some()
    }
}
