//! Who has won the round. It has the middle of the window for a moment, and then makes way for the
//! replay.

use bevy::prelude::*;
use tugpond_shared::outfit::Outfit;
use tugpond_shared::party::{PartyStage, Side};

use super::PartyScreen;
use super::motion::Motion;
use super::pieces::{frog, headline, pinned, spawn_prompt, strip};
use super::view::PartyView;
use crate::draw::side::SideStyle;
use crate::ui::widgets::{CREAM, LEAF, card, column, icon, row};

#[derive(PartialEq)]
pub(super) struct RoundBanner {
    words: String,
    side: Option<Side>,
    winners: Vec<Outfit>,
    is_large: bool,
    ready_buttons: Vec<String>,
}

impl PartyScreen for RoundBanner {
    fn read(party: &PartyView) -> Option<RoundBanner> {
        let status = party.during(PartyStage::RoundOver)?.status;
        let result = status.result.as_ref()?;
        let words = match (result.side, result.winners.first()) {
            (Some(side), _) => {
                let [won, lost] = [side, side.other()].map(|it| status.side_scores[it.index()]);
                format!("{} wins {won}–{lost}!", side.name())
            }
            (None, Some(winner)) => format!("{} wins!", party.name(*winner)),
            (None, None) => "Nobody wins this one".into(),
        };
        let winners = party
            .entrants()
            .filter(|it| result.winners.contains(&it.member.player));
        Some(RoundBanner {
            words,
            side: result.side,
            winners: winners.map(|winner| winner.outfit).collect(),
            is_large: party.clock.is_cheering(),
            ready_buttons: party.ready_buttons(),
        })
    }

    fn draw(&self, view: &mut ChildSpawnerCommands) {
        if self.is_large {
            let middle = Node {
                margin: auto().vertical(),
                ..column(0.0)
            };
            view.spawn((middle, Motion::Enter(0.0)))
                .with_children(|middle| {
                    middle.spawn(row(0.0)).with_children(|frogs| {
                        if !self.winners.is_empty() {
                            frogs.spawn(pinned(
                                50.0,
                                60.0,
                                (icon("icon_rays", 520.0), Motion::Spin),
                            ));
                        }
                        self.spawn_winners(frogs, 130.0);
                    });
                    self.spawn_ribbon(middle, 44.0);
                });
            return;
        }
        let top = Node {
            margin: px(-7).top(),
            ..row(10.0)
        };
        view.spawn(top).with_children(|top| {
            top.spawn(row(0.0))
                .with_children(|frogs| self.spawn_winners(frogs, 46.0));
            self.spawn_ribbon(top, 25.0);
            if !self.ready_buttons.is_empty() {
                top.spawn(strip())
                    .with_children(|strip| spawn_prompt(strip, &self.ready_buttons, "Skip", 17.0));
            }
        });
    }
}

impl RoundBanner {
    fn spawn_winners(&self, frogs: &mut ChildSpawnerCommands, size: f32) {
        for (outfit, phase) in self.winners.iter().zip(0u8..) {
            frogs.spawn((frog(*outfit, size, true), Motion::Jump(phase.into())));
        }
    }

    fn spawn_ribbon(&self, parent: &mut ChildSpawnerCommands, size: f32) {
        let style = self.side.map(SideStyle::of);
        let picture = style.map_or("icon_star", |style| style.badge);
        let layout = Node {
            padding: UiRect::axes(px(size / 2.0), px(6)),
            ..row(size / 3.0)
        };
        parent.spawn((
            card(layout, size, style.map_or(LEAF, |style| style.fill.into())),
            children![
                icon(picture, 1.2 * size),
                headline(
                    self.words.clone(),
                    size,
                    style.map_or(CREAM, |style| style.ink.into())
                ),
                icon(picture, 1.2 * size)
            ],
        ));
    }
}
