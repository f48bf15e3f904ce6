//! Tells a player who has a seat but no place in the party when they will get one.

use bevy::prelude::*;
use tugpond_shared::party::{MAX_FROGS, PartyStage};

use super::PartyScreen;
use super::view::PartyView;
use crate::ui::widgets::{GOLD, card, icon, label, row};

#[derive(PartialEq)]
pub(super) struct WaitingNotice(String);

impl PartyScreen for WaitingNotice {
    const LAYER: i32 = 11;

    fn read(party: &PartyView) -> Option<WaitingNotice> {
        let status = party.status;
        let waiting = (party.scene.seats.iter()).filter(|own| status.member(own.player).is_none());
        let names = Vec::from_iter(waiting.map(|own| party.name(own.player).to_string()));
        let humans = status.members.iter().filter(|member| member.bot.is_none());
        let when = match status.stage {
            _ if names.is_empty() => return None,
            _ if humans.count() >= MAX_FROGS => "as soon as there is a place",
            // They are let in at once.
            PartyStage::Lobby | PartyStage::Card => return None,
            _ => "for the next round",
        };
        Some(WaitingNotice(format!(
            "{} will join {when}",
            names.join(", ")
        )))
    }

    fn draw(&self, view: &mut ChildSpawnerCommands) {
        let layout = Node {
            margin: auto().top(),
            padding: UiRect::axes(px(14), px(3)),
            ..row(8.0)
        };
        view.spawn((
            card(layout, 18.0, GOLD),
            children![icon("icon_clock", 24.0), label(self.0.clone(), 17.0)],
        ));
    }
}
