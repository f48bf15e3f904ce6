//! The party points between rounds, with the last round's added as everyone watches.

use bevy::prelude::*;
use tugpond_shared::party::PartyStage;

use super::PartyScreen;
use super::motion::{Growth, Motion};
use super::pieces::{backdrop, centred_page, frog, name, spawn_deadline, spawn_prompt, strip};
use super::view::{Entrant, PartyView};
use crate::draw::outfit;
use crate::ui::widgets::{
    CREAM, DARK_LEAF, FADED_INK, INK, SAND, card, column, label, ribbon_on_top, row, tinted,
};

const NAME_WIDTH: f32 = 170.0;
/// A bar is full at no fewer points than this, so that one win does not look like the end.
const SHORTEST_SCALE: u16 = 9;
/// Seconds into the stage at which the round's points are added.
const ADDED_AT: f32 = 0.6;

#[derive(PartialEq)]
pub(super) struct Scoreboard {
    round: u8,
    rounds: u8,
    standings: Vec<(usize, Entrant)>,
    ready_buttons: Vec<String>,
}

impl PartyScreen for Scoreboard {
    fn read(party: &PartyView) -> Option<Scoreboard> {
        let status = party.during(PartyStage::Scoreboard)?.status;
        Some(Scoreboard {
            round: status.round,
            rounds: status.settings.rounds,
            standings: party.standings(),
            ready_buttons: party.ready_buttons(),
        })
    }

    fn draw(&self, view: &mut ChildSpawnerCommands) {
        view.spawn(backdrop());
        let page = centred_page(26.0);
        let board = Node {
            width: px(780),
            padding: UiRect::axes(px(20), px(18)).with_top(px(40)),
            align_items: AlignItems::Center,
            ..column(4.0)
        };
        let best = self
            .standings
            .first()
            .map_or(0, |(_, first)| first.member.points);
        view.spawn((page, Motion::Enter(0.0)))
            .with_children(|page| {
                page.spawn(card(board, 26.0, CREAM)).with_children(|board| {
                    board.spawn(ribbon_on_top(format!(
                        "After round {} of {}",
                        self.round, self.rounds
                    )));
                    for (place, entrant) in &self.standings {
                        spawn_line(board, *place, entrant, best.max(SHORTEST_SCALE));
                    }
                });
                page.spawn(strip()).with_children(|strip| {
                    if !self.ready_buttons.is_empty() {
                        spawn_prompt(strip, &self.ready_buttons, "Go on   ", 17.0);
                    }
                    let is_last = self.round >= self.rounds;
                    spawn_deadline(
                        strip,
                        if is_last {
                            "Podium in"
                        } else {
                            "Next round in"
                        },
                    );
                });
            });
    }
}

fn spawn_line(board: &mut ChildSpawnerCommands, place: usize, entrant: &Entrant, scale: u16) {
    let member = entrant.member;
    let cell = |width: f32, justify_content| Node {
        width: px(width),
        flex_shrink: 0.0,
        justify_content,
        ..row(0.0)
    };
    let layout = Node {
        width: percent(100),
        padding: UiRect::axes(px(10), px(3)),
        border_radius: BorderRadius::all(px(16)),
        ..row(10.0)
    };
    let fill = entrant.buttons.as_ref().map_or(Color::NONE, |_| SAND);
    board
        .spawn((layout, BackgroundColor(fill)))
        .with_children(|line| {
            line.spawn(cell(22.0, JustifyContent::Center))
                .with_child(tinted(place.to_string(), 21.0, FADED_INK));
            let has_gained = member.points_won > 0;
            line.spawn((
                frog(entrant.outfit, 50.0, has_gained),
                Motion::Jump(place as f32).when(has_gained),
            ));
            line.spawn(cell(NAME_WIDTH, JustifyContent::Start))
                .with_child(name(entrant, 19.0, NAME_WIDTH, INK));
            line.spawn(bar(entrant, scale));
            let mut gain = line.spawn(cell(40.0, JustifyContent::Center));
            if has_gained {
                gain.with_child((
                    tinted(format!("+{}", member.points_won), 21.0, DARK_LEAF),
                    Motion::Enter(ADDED_AT),
                ));
            }
            line.spawn(cell(44.0, JustifyContent::End))
                .with_child(label(member.points.to_string(), 30.0));
        });
}

fn bar(entrant: &Entrant, scale: u16) -> impl Bundle + use<> {
    let member = entrant.member;
    let share = |points: u16| 100.0 * f32::from(points) / f32::from(scale);
    let track = Node {
        flex_grow: 1.0,
        height: px(26),
        border: px(3).all(),
        border_radius: BorderRadius::MAX,
        ..default()
    };
    let fill = (
        Node {
            border_radius: BorderRadius::MAX,
            ..default()
        },
        BackgroundColor(outfit::colour(entrant.outfit.colour)),
        Growth {
            from: share(member.points.saturating_sub(member.points_won)),
            to: share(member.points),
            at: ADDED_AT,
        },
    );
    (
        track,
        BackgroundColor(INK.with_alpha(0.8)),
        BorderColor::all(INK),
        children![fill],
    )
}
