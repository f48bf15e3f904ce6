//! The panel in the corner of a view: each of its players, and the team's lives and goals.

use bevy::prelude::*;
use bevy::ui::UiSystems;
use tugpond_shared::message::Seat;
use tugpond_shared::outfit::Outfit;
use tugpond_shared::scene::{GameScene, SeatView};
use tugpond_shared::state::{Condition, ThingState};
use tugpond_shared::status::{Countdown, Phase, PlayerStatus, Progress, TeamStatus};
use tugpond_shared::text::PlayerName;

use super::{Owner, Readout, in_each_view};
use crate::base::action::Action;
use crate::base::current_scene::{CurrentScene, coop};
use crate::base::medals::TimeMedal;
use crate::base::mode_traits::{ModeTraits, Scoring, Setback};
use crate::base::progress::minutes;
use crate::base::schedule::ClientSystems;
use crate::draw::camera::Views;
use crate::platform::input::{Controls, Place, Seating};
use crate::play::SecondFrog;
use crate::ui::widgets::{
    CREAM, DARK_LEAF, FADED_INK, GOLD, LEAF, RED, card, column, icon, key_cap, label, meter,
    portrait, row, tinted,
};

/// The timer turns red with this many seconds left.
const HURRY_SECONDS: f32 = 6.0;
/// A dazed frog's meter runs down in this many steps, since each one redraws the panel.
const DAZE_STEPS: u8 = 16;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PanelAreas>()
        .add_plugins(in_each_view::<PlayerPanel>)
        .add_systems(Update, read_scene.in_set(ClientSystems::Ui))
        .add_systems(PostUpdate, measure.after(UiSystems::Layout));
}

/// What each panel covers, in physical pixels from the top left corner of its view.
#[derive(Resource, Default)]
pub(super) struct PanelAreas([Rect; Seat::ALL.len()]);

impl PanelAreas {
    pub(super) fn of(&self, owner: Owner) -> Rect {
        self.0[owner.0.index()]
    }
}

#[derive(Component, Default, PartialEq)]
struct PlayerPanel(Option<Facts>);

#[derive(Component)]
struct PanelCard;

#[derive(PartialEq)]
struct Facts {
    players: Vec<PlayerFacts>,
    team: TeamStatus,
    mode: ModeTraits,
    /// A view of the whole window has a strip along its top, which fits above the level's edge.
    is_strip: bool,
    /// The time so far, and the best medal that is still within reach.
    pace: Option<(String, TimeMedal)>,
}

#[derive(PartialEq)]
struct PlayerFacts {
    name: PlayerName,
    outfit: Outfit,
    status: PlayerStatus,
    note: Option<Note>,
}

#[derive(PartialEq)]
enum Note {
    NoDevice(&'static str),
    Dazed {
        /// Until it goes back to the checkpoint.
        steps_left: u8,
        /// The button that takes it back at once.
        stomp: String,
    },
    /// It is a lone player's other frog, and this button swaps to it.
    Swap(String),
    Home,
}

fn read_scene(
    current: CurrentScene,
    views: Res<Views>,
    controls: Res<Controls>,
    seating: Res<Seating>,
    second: Res<SecondFrog>,
    mut panels: Query<(&Owner, &mut PlayerPanel)>,
) {
    for (&Owner(owner), mut panel) in &mut panels {
        // In the Wilds the panel is at the foot of the view, where a seat's own menus open.
        let scene = (current.scene()).filter(|scene| {
            let is_unwanted = controls.seat(owner).is_captured() || scene.seats.is_empty();
            let mode = ModeTraits::of(scene.mode);
            !(mode.has_contests() || mode.is_open_world() && is_unwanted)
        });
        let facts = scene.zip(views.led_by(owner)).map(|(scene, view)| {
            let seats = (scene.seats.iter())
                .filter(|frog| view.seats.contains(frog.seat) || second.active().is_some());
            let players = seats.map(|frog| {
                let steering = second.steering(frog.seat);
                let note = match (
                    seating.place(steering),
                    scene.frog(frog).map(|frog| frog.condition),
                ) {
                    (Place::Waiting, _) => Some(Note::NoDevice("needs a gamepad")),
                    (Place::Unplugged(_), _) => Some(Note::NoDevice("unplugged")),
                    (_, Some(Condition::Dazed { left })) => Some(Note::Dazed {
                        steps_left: left.div_ceil(DAZE_STEPS),
                        stomp: controls.seat(steering).label(Action::Stomp).into(),
                    }),
                    _ if second.steered_by(frog.seat) != frog.seat => Some(Note::Swap(
                        controls.seat(steering).label(Action::Swap).into(),
                    )),
                    _ if is_home(scene, frog) => Some(Note::Home),
                    _ => None,
                };
                PlayerFacts {
                    name: scene
                        .players
                        .get(&frog.player)
                        .map(|entry| entry.name.clone())
                        .unwrap_or_default(),
                    outfit: current.outfit(frog.player),
                    status: frog.status,
                    note,
                }
            });
            Facts {
                players: players.collect(),
                team: scene.team,
                mode: ModeTraits::of(scene.mode),
                is_strip: views.len() == 1 && scene.level.is_some(),
                pace: pace(scene),
            }
        });
        panel.set_if_neq(PlayerPanel(facts));
    }
}

/// Whether the frog is in a home pond, in a mode that asks for that.
fn is_home(scene: &GameScene, frog: &SeatView) -> bool {
    let mut ponds = scene
        .props
        .iter()
        .filter(|prop| prop.state == ThingState::HomePond);
    ModeTraits::of(scene.mode).scoring == Scoring::Medals
        && ponds.any(|pond| pond.shape().distance(frog.position) < 0.0)
}

fn pace(scene: &GameScene) -> Option<(String, TimeMedal)> {
    let coop = coop(scene)?;
    let time = scene.now.tick.since(scene.traffic.clock().epoch);
    (scene.team.phase == Phase::Playing)
        .then(|| (minutes(time), TimeMedal::earned(Some(time), &coop)))
}

fn measure(
    cards: Query<(&ChildOf, &ComputedNode, &UiGlobalTransform), With<PanelCard>>,
    owners: Query<&Owner>,
    mut areas: ResMut<PanelAreas>,
) {
    for (parent, node, transform) in &cards {
        if let Ok(Owner(seat)) = owners.get(parent.parent()) {
            areas.0[seat.index()] = Rect::from_center_size(transform.translation, node.size());
        }
    }
}

impl Readout for PlayerPanel {
    const LAYER: i32 = 10;

    fn draw(&self, view: &mut ChildSpawnerCommands) {
        let Some(facts) = &self.0 else {
            return;
        };
        // The Wilds have their own panels along the top.
        let is_at_foot = facts.mode.is_open_world();
        let layout = Node {
            align_self: AlignSelf::Start,
            align_items: AlignItems::Stretch,
            margin: if is_at_foot {
                auto().top()
            } else {
                UiRect::ZERO
            },
            min_width: px(156),
            padding: UiRect::axes(px(8), px(6)),
            ..column(4.0)
        };
        let layout = match facts.is_strip {
            true => Node {
                flex_direction: FlexDirection::Row,
                flex_wrap: FlexWrap::Wrap,
                column_gap: px(14),
                padding: UiRect {
                    right: px(14),
                    ..layout.padding
                },
                ..layout
            },
            false => layout,
        };
        view.spawn((PanelCard, card(layout, 16.0, CREAM)))
            .with_children(|panel| {
                for player in &facts.players {
                    panel
                        .spawn(from_the_left(8.0))
                        .with_children(|line| spawn_player(line, player, facts.mode.scoring));
                    if let Some(timer) = player.status.timer {
                        panel.spawn(clock(timer));
                    }
                }
                if !is_at_foot {
                    panel
                        .spawn(from_the_left(4.0))
                        .with_children(|line| spawn_goals(line, facts));
                }
                if let Some((time, medal)) = &facts.pace {
                    panel.spawn((
                        from_the_left(4.0),
                        children![icon(medal.sprite(), 24.0), label(time.clone(), 16.0)],
                    ));
                }
            });
    }
}

fn from_the_left(gap: f32) -> Node {
    Node {
        justify_content: JustifyContent::Start,
        ..row(gap)
    }
}

fn spawn_player(line: &mut ChildSpawnerCommands, player: &PlayerFacts, scoring: Scoring) {
    let points = player.status.score.0;
    let score = match scoring {
        Scoring::Points => Some(points.to_string()),
        Scoring::Metal => Some(format!("{points} hauled")),
        Scoring::Medals => None,
    };
    line.spawn(portrait(player.outfit, 38.0));
    line.spawn(Node {
        align_items: AlignItems::Start,
        ..column(0.0)
    })
    .with_children(|words| {
        words.spawn((label(player.name.to_string(), 14.0), TextLayout::no_wrap()));
        match (&player.note, score) {
            (Some(Note::NoDevice(why)), _) => {
                words.spawn(tinted(*why, 12.0, FADED_INK));
            }
            (Some(Note::Dazed { steps_left, stomp }), _) => {
                let left = f32::from(*steps_left) / f32::from(DAZE_STEPS);
                words.spawn((
                    row(4.0),
                    children![
                        icon("icon_dazed", 20.0),
                        meter(left, GOLD, 48.0),
                        prompt(stomp, "to give up")
                    ],
                ));
            }
            (Some(Note::Swap(button)), _) => {
                words.spawn(prompt(button, "to swap"));
            }
            (Some(Note::Home), _) => {
                words.spawn((
                    row(2.0),
                    children![icon("icon_check", 16.0), tinted("home", 12.0, DARK_LEAF)],
                ));
            }
            (None, Some(score)) => {
                words.spawn(tinted(score, 19.0, DARK_LEAF));
            }
            (None, None) => {}
        }
    });
}

fn prompt(button: &str, purpose: &'static str) -> impl Bundle + use<> {
    (
        row(4.0),
        children![key_cap(button, 11.0), tinted(purpose, 12.0, FADED_INK)],
    )
}

fn spawn_goals(line: &mut ChildSpawnerCommands, &Facts { team, mode, .. }: &Facts) {
    let count =
        |goal: Progress| (goal.needed > 0).then(|| format!("{}/{}", goal.done, goal.needed));
    let (lives, homes) = match mode.setback {
        Setback::Checkpoint | Setback::Cargo | Setback::Time => (None, "icon_home"),
        Setback::Life => (
            Some(team.lives.map_or("∞".into(), |lives| lives.to_string())),
            "icon_bay",
        ),
    };
    for (picture, text) in [
        ("icon_life", lives),
        (homes, count(team.bays)),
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
