//! Who has won a party, and who has played it to the end.

use tugpond_shared::identity::Identity;
use tugpond_shared::message::Announcement;
use tugpond_shared::party::{PartyStage, PartyStatus};
use tugpond_shared::state::PlayerId;
use tugpond_shared::text::PlayerName;

/// The people who were there at the end, and whether each came first.
pub(crate) struct FinishedParty(pub(super) Vec<(Identity, PlayerName, bool)>);

#[derive(Default)]
pub(crate) struct PartyWatch {
    stage: PartyStage,
    finished: Option<PartyStatus>,
}

impl PartyWatch {
    pub(crate) fn hear(&mut self, announcement: &Announcement) {
        if let Announcement::Party(status) = announcement
            && std::mem::replace(&mut self.stage, status.stage) != PartyStage::Podium
            && status.stage == PartyStage::Podium
        {
            self.finished = Some(status.clone());
        }
    }

    /// Once, as the podium goes up. A party in which nobody has scored does not count.
    pub(crate) fn take_finished<'a>(
        &mut self,
        person: impl Fn(PlayerId) -> Option<(&'a Identity, &'a PlayerName)>,
    ) -> Option<FinishedParty> {
        let status = self.finished.take()?;
        let champions = Vec::from_iter(status.champions().map(|member| member.player));
        let people = (status.members.iter().filter(|member| member.bot.is_none()))
            .filter_map(|member| Some((person(member.player)?, member.player)))
            .map(|((identity, name), player)| {
                (identity.clone(), name.clone(), champions.contains(&player))
            });
        (!champions.is_empty()).then(|| FinishedParty(people.collect()))
    }
}
