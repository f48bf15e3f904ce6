//! What the rest of the server asks of a party.

use tugpond_shared::party::{PartyRequest, PartyStatus};
use tugpond_shared::state::PlayerId;

use super::mode::party::{self, PartyState};
use super::{Game, PartyRefusal};
use crate::bots::Perception;

impl Game {
    /// Where the party stands, while one is on.
    pub fn party(&self) -> Option<&PartyStatus> {
        Some(&self.world.get_resource::<PartyState>()?.status)
    }

    /// `from` is a player, or `None` for the host, who may do all that the leader may.
    pub fn ask_party(
        &mut self,
        from: Option<PlayerId>,
        request: PartyRequest,
    ) -> Result<(), PartyRefusal> {
        party::request(&mut self.world, from, request)
    }

    /// Whether the player can only wait for a place in a party.
    pub(crate) fn is_queued(&self, player: PlayerId) -> bool {
        (self.party()).is_some_and(|party| party.member(player).is_none())
    }

    /// What a player in the party sees of the last tick, for a bot to play by.
    pub fn perceive_party(&self) -> Option<Perception<'_>> {
        party::perceive(&self.world)
    }
}
