//! Each player's corner: name, score, timer, and the team's lives and goals.

use bevy::prelude::*;
use tugpond_shared::state::PlayerId;
use tugpond_shared::status::{Countdown, Mode, PlayerStatus, Progress, TeamStatus};
use tugpond_shared::text::PlayerName;

use super::{Owner, Readout, in_each_view, portrait};
use crate::base::current_scene::CurrentScene;
use crate::base::schedule::ClientSystems;
use crate::platform::input::Controls;
use crate::ui::widgets::{
    CREAM, DARK_LEAF, LEAF, RED, card, column, icon, label, meter, row, tinted,
};

/// The timer turns red with this many seconds left.
const HURRY_SECONDS: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(in_each_view::<PlayerPanel>)
        .add_systems(Update, read_scene.in_set(ClientSystems::Ui));
}

#[derive(Component, Default, PartialEq)]
struct PlayerPanel(Option<Facts>);

#[derive(PartialEq)]
struct Facts {
    player: PlayerId,
    name: PlayerName,
    own: PlayerStatus,
    team: TeamStatus,
    mode: Mode,
}

fn read_scene(
    current: CurrentScene,
    controls: Res<Controls>,
    mut plates: Query<(&Owner, &mut PlayerPanel)>,
) {
    for (Owner(seat), mut plate) in &mut plates {
        // In the Wilds the plate is at the foot of the view, where a seat's own menus open.
        let gives_way = controls.seat(*seat).is_captured()
            && current
                .scene()
                .is_some_and(|scene| scene.mode == Mode::Wilds);
        let view = current.seat(*seat).filter(|_| !gives_way);
        plate.set_if_neq(PlayerPanel(current.scene().zip(view).map(
            |(scene, view)| {
                Facts {
                    player: view.player,
                    name: scene
                        .players
                        .get(&view.player)
                        .map(|entry| entry.name.clone())
                        .unwrap_or_default(),
                    own: view.status,
                    team: scene.team,
                    mode: scene.mode,
                }
            },
        )));
    }
}

impl Readout for PlayerPanel {
    const LAYER: i32 = 10;

    fn draw(&self, view: &mut ChildSpawnerCommands) {
        let Some(facts) = &self.0 else {
            return;
        };
        // The Wilds have their own panels along the top.
        let in_wilds = facts.mode == Mode::Wilds;
        let layout = Node {
            align_self: AlignSelf::Start,
            align_items: AlignItems::Stretch,
            margin: if in_wilds { auto().top() } else { UiRect::ZERO },
            min_width: px(156),
            padding: UiRect::axes(px(8), px(5)),
            ..column(2.0)
        };
        view.spawn(card(layout, 16.0, CREAM))
            .with_children(|plate| {
                plate.spawn(heading(facts));
                if !in_wilds {
                    plate
                        .spawn(row(4.0))
                        .with_children(|line| spawn_goals(line, facts.team));
                }
                if let Some(timer) = facts.own.timer {
                    plate.spawn(clock(timer));
                }
            });
    }
}

fn heading(facts: &Facts) -> impl Bundle {
    let disc = Node {
        border_radius: BorderRadius::MAX,
        ..row(0.0)
    };
    let upright = UiTransform::from_rotation(Rot2::degrees(-90.0));
    let unit = if facts.mode == Mode::Wilds {
        " hauled"
    } else {
        ""
    };
    (
        Node {
            justify_content: JustifyContent::Start,
            ..row(8.0)
        },
        children![
            (
                disc,
                BackgroundColor(DARK_LEAF),
                children![(icon(portrait(facts.player), 38.0), upright)]
            ),
            (
                Node {
                    align_items: AlignItems::Start,
                    ..column(0.0)
                },
                children![
                    (label(facts.name.to_string(), 14.0), TextLayout::no_wrap()),
                    tinted(format!("{}{unit}", facts.own.score.0), 19.0, DARK_LEAF),
                ],
            ),
        ],
    )
}

fn spawn_goals(line: &mut ChildSpawnerCommands, team: TeamStatus) {
    let count =
        |goal: Progress| (goal.needed > 0).then(|| format!("{}/{}", goal.done, goal.needed));
    let lives = team.lives.map_or("∞".into(), |lives| lives.to_string());
    for (picture, text) in [
        ("icon_life", Some(lives)),
        ("icon_bay", count(team.bays)),
        ("icon_nugget", count(team.nuggets)),
    ] {
        if let Some(text) = text {
            line.spawn(icon(picture, 24.0));
            line.spawn((
                label(text, 16.0),
                Node {
                    flex_grow: 1.0,
                    margin: px(4).right(),
                    ..default()
                },
            ));
        }
    }
}

fn clock(timer: Countdown) -> impl Bundle {
    let seconds = timer.left.seconds();
    let colour = if seconds <= HURRY_SECONDS { RED } else { LEAF };
    (
        row(4.0),
        children![
            icon("icon_clock", 22.0),
            meter(seconds / timer.total.seconds().max(1.0), colour, 84.0),
            (
                label(format!("{}", seconds.ceil()), 14.0),
                Node {
                    min_width: px(20),
                    ..default()
                }
            ),
        ],
    )
}
