//! The end of a party: the best three on their steps, the rest below, and the way to a rematch.

use bevy::prelude::*;
use tugpond_shared::party::PartyStage;

use super::PartyScreen;
use super::motion::Motion;
use super::pieces::{
    backdrop, centred_page, frog, headline, name, pinned, spawn_deadline, spawn_prompt, strip,
};
use super::presses::Presses;
use super::view::{Buttons, Entrant, PartyView};
use crate::base::action::Action;
use crate::ui::widgets::{CREAM, GOLD, INK, SHADE, card, column, icon, label, pill, row, tinted};

const STEP_WIDTH: f32 = 200.0;
/// For first, second and third: the step's height and colour, and the seconds until its frogs appear.
const STEPS: [(f32, Color, f32); 3] = [
    (170.0, GOLD, 0.9),
    (125.0, Color::srgb_u8(0xc9, 0xce, 0xdd), 0.5),
    (95.0, Color::srgb_u8(0xd9, 0x98, 0x5a), 0.1),
];
/// Frogs that share a step get smaller, down to this size.
const SMALLEST_FROG: f32 = 72.0;

#[derive(PartialEq)]
pub(super) struct Podium {
    title: String,
    standings: Vec<(usize, Entrant)>,
    /// `None` while a press would not count yet.
    ways_on: Option<WaysOn>,
}

#[derive(PartialEq)]
struct WaysOn {
    ready_buttons: Vec<String>,
    leader: Option<Buttons>,
    /// What comes when the stage's time is up, if it has a limit.
    deadline: Option<&'static str>,
}

impl PartyScreen for Podium {
    fn read(party: &PartyView) -> Option<Podium> {
        let status = party.during(PartyStage::Podium)?.status;
        let champions = Vec::from_iter(status.champions().map(|it| party.name(it.player)));
        let is_rematch_on = status.members.iter().any(|member| member.is_ready);
        Some(Podium {
            title: match &champions[..] {
                [] => "Nobody won a point".into(),
                [one] => format!("{one} wins the party!"),
                [one, other] => format!("{one} and {other} win!"),
                all => format!("{} frogs share the win!", all.len()),
            },
            standings: party.standings(),
            ways_on: party.clock.takes_presses().then(|| WaysOn {
                ready_buttons: party.ready_buttons(),
                leader: party.leader_buttons(),
                deadline: (status.until).map(|_| {
                    if is_rematch_on {
                        "Rematch in"
                    } else {
                        "Lobby in"
                    }
                }),
            }),
        })
    }

    fn draw(&self, view: &mut ChildSpawnerCommands) {
        view.spawn(backdrop());
        let page = centred_page(30.0);
        let steps = Node {
            align_items: AlignItems::End,
            ..row(6.0)
        };
        let ways = Node {
            height: px(44),
            ..row(12.0)
        };
        view.spawn(page).with_children(|page| {
            page.spawn(pinned(50.0, 38.0, (icon("icon_rays", 640.0), Motion::Spin)));
            let size = if self.title.chars().count() > 32 {
                30.0
            } else {
                44.0
            };
            page.spawn((
                headline(self.title.clone(), size, CREAM),
                Motion::Enter(STEPS[0].2),
            ));
            page.spawn(steps).with_children(|steps| {
                for place in [2, 1, 3] {
                    self.spawn_step(steps, place);
                }
            });
            page.spawn(row(8.0))
                .with_children(|rest| self.spawn_rest(rest));
            page.spawn(ways).with_children(|ways| {
                if let Some(ways_on) = &self.ways_on {
                    ways_on.spawn(ways);
                }
            });
        });
    }
}

impl Podium {
    fn spawn_step(&self, steps: &mut ChildSpawnerCommands, place: usize) {
        let standing = self.standings.iter().filter(|(own, _)| *own == place);
        let entrants = Vec::from_iter(standing.map(|(_, entrant)| entrant));
        let Some(points) = entrants.first().map(|entrant| entrant.member.points) else {
            return;
        };
        let (height, colour, delay) = STEPS[place - 1];
        let is_winner = place == 1 && points > 0;
        let largest: f32 = if is_winner { 160.0 } else { 116.0 };
        let size = (1.2 * STEP_WIDTH / entrants.len() as f32).clamp(SMALLEST_FROG, largest);
        let block = Node {
            min_width: px(STEP_WIDTH),
            height: px(height),
            align_self: AlignSelf::Stretch,
            ..column(0.0)
        };
        steps.spawn(column(0.0)).with_children(|step| {
            step.spawn((row(6.0), Motion::Enter(delay)))
                .with_children(|frogs| {
                    for (entrant, phase) in entrants.iter().zip(0u8..) {
                        let jump = Motion::Jump(phase.into()).when(is_winner);
                        let width = size.max(STEP_WIDTH / entrants.len() as f32);
                        frogs.spawn((
                            column(if is_winner { 0.16 * size } else { 8.0 }),
                            children![
                                name(entrant, 21.0, width, CREAM),
                                (
                                    frog(
                                        entrant.outfit,
                                        size,
                                        is_winner || entrant.member.is_ready
                                    ),
                                    jump
                                )
                            ],
                        ));
                    }
                });
            step.spawn(card(block, 12.0, colour))
                .with_children(|block| {
                    match is_winner {
                        true => block.spawn(icon("icon_trophy", 96.0)),
                        false => block.spawn(label(place.to_string(), 44.0)),
                    };
                    let noun = if points == 1 { "point" } else { "points" };
                    block.spawn(tinted(format!("{points} {noun}"), 19.0, INK));
                });
        });
    }

    fn spawn_rest(&self, rest: &mut ChildSpawnerCommands) {
        for (place, entrant) in self
            .standings
            .iter()
            .filter(|(place, _)| *place > STEPS.len())
        {
            let layout = Node {
                padding: UiRect::axes(px(10), px(4)),
                border_radius: pill().border_radius,
                ..row(6.0)
            };
            rest.spawn((
                layout,
                BackgroundColor(SHADE),
                children![
                    tinted(format!("{place}."), 15.0, CREAM),
                    frog(entrant.outfit, 34.0, false),
                    name(entrant, 14.0, 76.0, CREAM),
                    tinted(entrant.member.points.to_string(), 17.0, GOLD)
                ],
            ));
        }
    }
}

impl WaysOn {
    fn spawn(&self, ways: &mut ChildSpawnerCommands) {
        if !self.ready_buttons.is_empty() {
            ways.spawn(strip())
                .with_children(|strip| spawn_prompt(strip, &self.ready_buttons, "Rematch", 19.0));
        }
        if let Some(leader) = &self.leader {
            ways.spawn((strip(), Presses(leader.seat, Action::Stomp)))
                .with_children(|it| {
                    spawn_prompt(it, &[leader.label(Action::Stomp)], "Lobby", 19.0)
                });
        }
        if let Some(words) = self.deadline {
            ways.spawn(strip())
                .with_children(|strip| spawn_deadline(strip, words));
        }
    }
}
