//! The HUD of a round: the clock, and round it each frog's score or each side's.

use bevy::prelude::*;
use tugpond_shared::outfit::Outfit;
use tugpond_shared::party::{Member, PartyGame, PartyStage, Side};
use tugpond_shared::scene::GameScene;
use tugpond_shared::state::ThingState;

use super::motion::Motion;
use super::pieces::{SecondsLeft, frog, pinned};
use super::view::PartyView;
use super::{GameStyle, PartyScreen};
use crate::base::current_scene::arena;
use crate::draw::side::SideStyle;
use crate::ui::widgets::{
    CREAM, GOLD, INK, RED, SHADE, card, game_icon, icon, label, pill, row, tinted,
};

const HEIGHT: f32 = 52.0;
/// Each half of the bar is this wide, so that the clock stays in the middle.
const HALF_WIDTH: f32 = 400.0;

#[derive(PartialEq)]
pub(super) struct ScoreBar {
    game: PartyGame,
    clock: Clock,
    /// From left to right.
    chips: Vec<Chip>,
}

#[derive(Clone, Copy, PartialEq)]
enum Clock {
    /// The round's length in seconds, before it has begun.
    Waiting(u16),
    Running,
    FinalStretch,
    SuddenDeath,
    Stopped,
}

/// The score of a frog, or of a side.
#[derive(PartialEq)]
struct Chip {
    side: Option<Side>,
    /// Each with whether it is out of play.
    frogs: Vec<(Outfit, bool)>,
    score: u16,
    is_own: bool,
    has_just_scored: bool,
}

impl PartyScreen for ScoreBar {
    fn read(party: &PartyView) -> Option<ScoreBar> {
        let status = party.status;
        let clock = match status.stage {
            PartyStage::Countdown => Clock::Waiting(arena(party.scene)?.seconds),
            _ if status.is_final_stretch(party.scene.now.tick) => Clock::FinalStretch,
            PartyStage::Playing => Clock::Running,
            PartyStage::SuddenDeath => Clock::SuddenDeath,
            PartyStage::RoundOver if party.clock.is_cheering() => Clock::Stopped,
            _ => return None,
        };
        let fresh = party.fresh_score;
        let chips = match status.game.has_sides() {
            true => Vec::from_iter(left_to_right(party.scene).map(|side| Chip {
                side: Some(side),
                score: status.side_scores[side.index()],
                has_just_scored: fresh.is_some_and(|scorer| scorer.side == Some(side)),
                ..Chip::of(party, |member| member.side == Some(side))
            })),
            false => Vec::from_iter(status.members.iter().map(|member| Chip {
                score: member.score,
                has_just_scored: fresh.is_some_and(|scorer| scorer.player == Some(member.player)),
                ..Chip::of(party, |other| other.player == member.player)
            })),
        };
        let game = status.game;
        Some(ScoreBar { game, clock, chips })
    }

    fn draw(&self, view: &mut ChildSpawnerCommands) {
        let best = self.chips.iter().map(|chip| chip.score).max();
        let is_lead_shared = self
            .chips
            .iter()
            .filter(|it| Some(it.score) == best)
            .count()
            > 1;
        let spawn_half = |bar: &mut ChildSpawnerCommands, chips: &[Chip], is_left: bool| {
            let layout = Node {
                width: px(HALF_WIDTH),
                justify_content: if is_left {
                    JustifyContent::End
                } else {
                    JustifyContent::Start
                },
                ..row(6.0)
            };
            bar.spawn(layout).with_children(|half| {
                for chip in chips {
                    chip.spawn(half, is_left, !is_lead_shared && Some(chip.score) == best);
                }
            });
        };
        let (left, right) = self.chips.split_at(self.chips.len().div_ceil(2));
        let bar = Node {
            margin: px(-7).top(),
            ..row(8.0)
        };
        view.spawn(bar).with_children(|bar| {
            spawn_half(bar, left, true);
            self.spawn_clock(bar);
            spawn_half(bar, right, false);
        });
        let (note, fill, ink) = match self.clock {
            Clock::Waiting(_) => (GameStyle::of(self.game).scoring, SHADE, CREAM),
            Clock::FinalStretch => ("Double points", GOLD, INK),
            Clock::SuddenDeath => ("Sudden death: take the lead to win", RED, CREAM),
            Clock::Running | Clock::Stopped => return,
        };
        let tag = Node {
            margin: px(-6).top(),
            padding: UiRect::axes(px(10), px(2)),
            ..pill()
        };
        view.spawn((
            tag,
            BackgroundColor(fill),
            children![tinted(note, 14.0, ink)],
        ));
    }
}

impl ScoreBar {
    fn spawn_clock(&self, bar: &mut ChildSpawnerCommands) {
        let (fill, ink) = match self.clock {
            Clock::FinalStretch => (GOLD, INK),
            Clock::SuddenDeath => (RED, CREAM),
            Clock::Waiting(_) | Clock::Running | Clock::Stopped => (CREAM, INK),
        };
        let layout = Node {
            width: px(108),
            height: px(HEIGHT),
            flex_shrink: 0.0,
            ..row(6.0)
        };
        let throb = Motion::Throb.when(fill != CREAM);
        bar.spawn((card(layout, HEIGHT / 2.0, fill), throb))
            .with_children(|clock| {
                clock.spawn(icon(game_icon(self.game), 30.0));
                match self.clock {
                    Clock::Waiting(seconds) => clock.spawn(label(seconds.to_string(), 30.0)),
                    Clock::Stopped => clock.spawn(label("0", 30.0)),
                    _ => clock.spawn((SecondsLeft, tinted("", 30.0, ink))),
                };
            });
    }
}

impl Chip {
    fn of(party: &PartyView, is_in_it: impl Fn(&Member) -> bool) -> Chip {
        let entrants = Vec::from_iter(party.entrants().filter(|it| is_in_it(&it.member)));
        let is_out = |player| {
            !party.scene.props.iter().any(|prop| {
                matches!(prop.state, ThingState::Frog(frog) if frog.player == player && frog.condition.is_in_play())
            })
        };
        Chip {
            side: None,
            frogs: (entrants
                .iter()
                .map(|it| (it.outfit, is_out(it.member.player))))
            .collect(),
            score: 0,
            is_own: entrants.iter().any(|it| it.buttons.is_some()),
            has_just_scored: false,
        }
    }

    fn spawn(&self, half: &mut ChildSpawnerCommands, is_left: bool, is_leading: bool) {
        let style = self.side.map(SideStyle::of);
        let (fill, ink) = match style {
            Some(style) => (style.fill.into(), style.ink.into()),
            None if self.is_own => (CREAM, INK),
            None => (SHADE, CREAM),
        };
        // The sides mirror each other, with their scores beside the clock.
        let flex_direction = match is_left || style.is_none() {
            true => FlexDirection::Row,
            false => FlexDirection::RowReverse,
        };
        let layout = Node {
            flex_direction,
            height: px(HEIGHT),
            padding: px(if style.is_some() { 10 } else { 5 }).horizontal(),
            ..row(2.0)
        };
        let throb = Motion::Throb.when(self.has_just_scored);
        half.spawn((card(layout, 16.0, fill), throb))
            .with_children(|chip| {
                if let Some(style) = style {
                    chip.spawn(icon(style.badge, 42.0));
                }
                for (outfit, is_out) in &self.frogs {
                    let opacity = if *is_out { 0.3 } else { 1.0 };
                    let tint = ImageNode::default().with_color(Color::WHITE.with_alpha(opacity));
                    chip.spawn((frog(*outfit, 38.0, self.has_just_scored), tint));
                }
                let (size, width) = if style.is_some() {
                    (34.0, 54)
                } else {
                    (25.0, 36)
                };
                let score = Node {
                    min_width: px(width),
                    ..row(0.0)
                };
                chip.spawn(score).with_children(|score| {
                    score.spawn(tinted(self.score.to_string(), size, ink));
                    if is_leading {
                        score.spawn(pinned(50.0, 135.0, icon("icon_star", 26.0)));
                    }
                });
            });
    }
}

/// The sides as their ponds or goals lie on the screen.
fn left_to_right(scene: &GameScene) -> [Side; 2] {
    let objects = scene.level.iter().flat_map(|level| &level.objects);
    let leftmost =
        (objects.filter_map(|object| object.base())).min_by_key(|(at, side)| (at.x, *side));
    let left = leftmost.map(|(_, side)| side).unwrap_or_default();
    [left, left.other()]
}
