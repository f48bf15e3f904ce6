//! A session's view of a party.

use super::Session;
use crate::outfit::{Colour, Outfit};
use crate::party::PartyStatus;
use crate::state::PlayerId;

impl Session {
    /// Where the party stands, while one is on. Its ticks count as the scene's `now` does.
    pub fn party(&self) -> Option<&PartyStatus> {
        self.party.as_ref()
    }

    /// How to draw a player. In a party, one whose colour an earlier member wears gets a free one.
    pub fn outfit(&self, player: PlayerId) -> Outfit {
        let chosen = self.chosen_outfit(player);
        let Some(party) = self.party().filter(|party| party.member(player).is_some()) else {
            return chosen;
        };
        let mut members = Vec::from_iter(&party.members);
        members.sort_by_key(|member| !self.outfits.contains_key(&member.player));
        let mut free = Colour::ALL.to_vec();
        let mut clashing = Vec::new();
        for member in members {
            let colour = self.chosen_outfit(member.player).colour;
            match free.iter().position(|other| *other == colour) {
                Some(_) if member.player == player => return chosen,
                Some(index) => drop(free.remove(index)),
                None => clashing.push(member.player),
            }
        }
        let given = (clashing.into_iter().zip(free)).find(|(other, _)| *other == player);
        given.map_or(chosen, |(_, colour)| Outfit { colour, ..chosen })
    }
}
