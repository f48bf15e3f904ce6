//! The card before a round: how the game is won, who is on which side, and each player's buttons.

use bevy::prelude::*;
use tugpond_shared::party::{PartyGame, PartyStage, Side};

use super::motion::Motion;
use super::pieces::{
    backdrop, centred_page, frog, name, spawn_deadline, spawn_prompt, strip, wash,
};
use super::view::{Entrant, PartyView};
use super::{GameStyle, PartyScreen, demo};
use crate::base::action::Action;
use crate::draw::side::SideStyle;
use crate::ui::widgets::{
    CREAM, DARK_LEAF, FADED_INK, INK, card, centred, column, game_icon, icon, key_cap, label,
    ribbon_on_top, row, tinted,
};
use crate::ui::words::{self, WORD_GAP};

const WIDTH: f32 = 860.0;
const PLAYER_WIDTH: f32 = 222.0;
/// The names in braces that a tip may use.
const VERBS: [&str; 3] = ["hop", "tongue", "stomp"];

#[derive(PartialEq)]
pub(super) struct RuleCard {
    game: PartyGame,
    heading: String,
    entrants: Vec<Entrant>,
    ready_buttons: Vec<String>,
}

impl PartyScreen for RuleCard {
    fn read(party: &PartyView) -> Option<RuleCard> {
        let status = party.during(PartyStage::Card)?.status;
        let arena = &party.scene.level.as_ref()?.settings.name;
        Some(RuleCard {
            game: status.game,
            heading: format!(
                "Round {} of {} · {arena}",
                status.round, status.settings.rounds
            ),
            entrants: party.entrants().collect(),
            ready_buttons: party.ready_buttons(),
        })
    }

    fn draw(&self, view: &mut ChildSpawnerCommands) {
        view.spawn(backdrop());
        let page = centred_page(26.0);
        view.spawn((page, Motion::Enter(0.0)))
            .with_children(|page| {
                self.spawn_rules(page);
                page.spawn(row(10.0)).with_children(|players| {
                    for entrant in self.own() {
                        spawn_player(players, entrant);
                    }
                });
                page.spawn(strip()).with_children(|strip| {
                    if !self.ready_buttons.is_empty() {
                        spawn_prompt(strip, &self.ready_buttons, "Got it!   ", 17.0);
                    }
                    spawn_deadline(strip, "Starts in");
                });
            });
    }
}

impl RuleCard {
    fn own(&self) -> impl Iterator<Item = &Entrant> {
        self.entrants.iter().filter(|it| it.buttons.is_some())
    }

    fn spawn_rules(&self, page: &mut ChildSpawnerCommands) {
        let layout = Node {
            width: px(WIDTH),
            padding: UiRect::axes(px(24), px(16)).with_top(px(32)),
            ..column(8.0)
        };
        page.spawn(card(layout, 26.0, CREAM)).with_children(|card| {
            card.spawn(ribbon_on_top(self.game.title().into()));
            card.spawn((tinted(self.heading.clone(), 15.0, FADED_INK), centred()));
            card.spawn((label(self.game.aim(), 30.0), centred()));
            let beside = Node {
                width: percent(100),
                margin: px(4).vertical(),
                ..row(22.0)
            };
            card.spawn(beside).with_children(|beside| {
                demo::spawn(beside, GameStyle::of(self.game).demo);
                let tips = Node {
                    flex_grow: 1.0,
                    flex_basis: px(0),
                    align_items: AlignItems::Stretch,
                    ..column(12.0)
                };
                beside.spawn(tips).with_children(|tips| {
                    for tip in self.game.tips() {
                        self.spawn_tip(tips, tip);
                    }
                });
            });
            if self.game.has_sides() {
                card.spawn(row(14.0)).with_children(|teams| {
                    self.spawn_team(teams, Side::Sun);
                    teams.spawn(tinted("against", 17.0, FADED_INK));
                    self.spawn_team(teams, Side::Moon);
                });
            }
        });
    }

    /// A lone player's buttons are in the tip. Several players' would crowd it.
    fn spawn_tip(&self, tips: &mut ChildSpawnerCommands, tip: &str) {
        let reader = self.own().next().filter(|_| self.own().count() == 1);
        let cap = |verb: &str| match verb {
            "tongue" => reader?.label(Action::Tongue),
            "stomp" => reader?.label(Action::Stomp),
            _ => None,
        };
        let text = spell_out(tip, |verb| cap(verb).is_some());
        let words = words::split(&text, |verb| Vec::from_iter(cap(verb).map(String::from)));
        let wrapping = Node {
            flex_wrap: FlexWrap::Wrap,
            flex_grow: 1.0,
            flex_basis: px(0),
            justify_content: JustifyContent::Start,
            ..row(WORD_GAP)
        };
        tips.spawn(row(10.0)).with_children(|line| {
            line.spawn(icon(game_icon(self.game), 26.0));
            line.spawn(wrapping)
                .with_children(|text| words::spawn(text, &words));
        });
    }

    fn spawn_team(&self, teams: &mut ChildSpawnerCommands, side: Side) {
        let layout = Node {
            padding: UiRect::axes(px(12), px(4)),
            border_radius: BorderRadius::MAX,
            ..row(4.0)
        };
        let mut team = teams.spawn((layout, BackgroundColor(wash(Some(side)))));
        team.with_children(|team| {
            team.spawn(icon(SideStyle::of(side).badge, 36.0));
            team.spawn(label(side.name(), 19.0));
            for entrant in self
                .entrants
                .iter()
                .filter(|it| it.member.side == Some(side))
            {
                team.spawn(frog(entrant.outfit, 42.0, false));
            }
        });
    }
}

/// Writes each `{verb}` as a word, and keeps it after that word if it `has_button`.
fn spell_out(tip: &str, has_button: impl Fn(&str) -> bool) -> String {
    let mut text = VERBS.iter().fold(tip.to_owned(), |text, verb| {
        let button = format!("{{{verb}}}");
        match has_button(verb) {
            true => text.replace(&button, &format!("{verb} {button}")),
            false => text.replace(&button, verb),
        }
    });
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

fn spawn_player(players: &mut ChildSpawnerCommands, entrant: &Entrant) {
    let member = entrant.member;
    let layout = Node {
        width: px(PLAYER_WIDTH),
        padding: UiRect::axes(px(10), px(6)),
        align_items: AlignItems::Stretch,
        ..column(3.0)
    };
    let spread = || Node {
        justify_content: JustifyContent::SpaceBetween,
        ..row(6.0)
    };
    let mut player = players.spawn(card(layout, 16.0, wash(member.side)));
    player.with_children(|player| {
        player.spawn(spread()).with_children(|top| {
            let jump = Motion::Jump(0.0).when(member.is_ready);
            top.spawn((frog(entrant.outfit, 42.0, member.is_ready), jump));
            top.spawn(name(entrant, 17.0, PLAYER_WIDTH - 110.0, INK));
            let badge = match member.side {
                _ if member.is_ready => "icon_check",
                Some(side) => SideStyle::of(side).badge,
                None => "pad",
            };
            top.spawn(icon(badge, 32.0));
        });
        let hops = [Action::Up, Action::Left, Action::Down, Action::Right];
        let verbs: [(_, &[Action]); 3] = [
            ("Hop", &hops),
            ("Tongue", &[Action::Tongue]),
            ("Stomp", &[Action::Stomp]),
        ];
        for (verb, actions) in verbs {
            player.spawn(spread()).with_children(|line| {
                line.spawn(tinted(verb, 15.0, DARK_LEAF));
                line.spawn(row(2.0)).with_children(|keys| {
                    for cap in actions.iter().filter_map(|action| entrant.label(*action)) {
                        keys.spawn(key_cap(cap, 13.0));
                    }
                });
            });
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tip_names_its_verbs_and_keeps_the_buttons_that_are_known() {
        let text = spell_out("{hop} behind it, and {stomp}", |verb| verb == "stomp");
        assert_eq!(text, "Hop behind it, and stomp {stomp}");
        for tip in PartyGame::ALL.into_iter().flat_map(PartyGame::tips) {
            assert!(!spell_out(tip, |_| false).contains('{'), "{tip}");
        }
    }
}
