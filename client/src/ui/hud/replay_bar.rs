//! A replay's timeline and buttons. Over a party's deciding moment it only says that it is a replay.

use bevy::prelude::*;
use bevy::ui::RelativeCursorPosition;
use tugpond_shared::replay::MarkKind;
use tugpond_shared::session::Playback;
use tugpond_shared::units::Ticks;

use super::spectator_bar::spawn_prompt;
use super::{FOOT_OF_VIEW, Readout, over_the_window};
use crate::base::current_scene::ActivePlayback;
use crate::base::progress::minutes;
use crate::base::schedule::ClientSystems;
use crate::base::spectator::Spectator;
use crate::platform::input::LastDevice;
use crate::play::ReplayViewer;
use crate::ui::widgets::{CREAM, GOLD, INK, LEAF, RED, SAND, card, column, label, row};

/// Marks nearer than this share of the timeline would hide each other.
const MARK_SPACING: f32 = 0.004;
const PURPOSES: [&str; 5] = ["pause", "seek", "speed", "view", "leave"];
const KEYS: [&[&str]; 5] = [&["Space"], &["←", "→"], &["↑", "↓"], &["Tab"], &["Esc"]];
const PAD_BUTTONS: [&[&str]; 5] = [&["A"], &["←", "→"], &["↑", "↓"], &["B"], &["Start"]];

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(over_the_window::<ReplayBar>)
        .add_systems(
            Update,
            (seek_by_mouse, follow_playback)
                .chain()
                .in_set(ClientSystems::Ui),
        )
        .add_systems(
            PostUpdate,
            move_playhead.before(bevy::ui::UiSystems::Layout),
        );
}

#[derive(Component, Default, PartialEq)]
enum ReplayBar {
    #[default]
    Hidden,
    DecidingMoment,
    Controls {
        headline: String,
        /// Each with its share of the way along.
        marks: Vec<(f32, MarkKind)>,
        has_pad: bool,
    },
}

#[derive(Component)]
#[require(Button, RelativeCursorPosition)]
struct Timeline;

#[derive(Component)]
struct Played;

#[derive(Component)]
struct Clock;

fn follow_playback(
    playback: Option<Res<ActivePlayback>>,
    viewer: Option<Res<ReplayViewer>>,
    spectator: Option<Res<Spectator>>,
    device: Res<LastDevice>,
    mut bar: Single<&mut ReplayBar>,
) {
    bar.set_if_neq(match (playback, viewer) {
        (None, _) => ReplayBar::Hidden,
        (Some(_), None) => ReplayBar::DecidingMoment,
        (Some(playback), Some(viewer)) => {
            let replay = playback.0.replay();
            let mut marks = Vec::from_iter(
                (replay.marks().iter()).map(|(at, kind)| (share(&playback.0, *at), *kind)),
            );
            marks.dedup_by(|later, kept| later.0 - kept.0 < MARK_SPACING);
            ReplayBar::Controls {
                headline: headline(&playback.0, &viewer, spectator.as_deref()),
                marks,
                has_pad: device.pad().is_some(),
            }
        }
    });
}

fn headline(playback: &Playback, viewer: &ReplayViewer, spectator: Option<&Spectator>) -> String {
    let followed = (spectator
        .and_then(Spectator::followed)
        .zip(playback.scene()))
    .and_then(|(player, scene)| {
        let limit = if playback.has_view_of(player) {
            ""
        } else {
            ", as far as recorded"
        };
        Some(format!(" · {}{limit}", scene.players.get(&player)?.name))
    });
    let pace = match viewer.speed() {
        _ if playback.is_at_end() => " · The end".into(),
        _ if viewer.is_paused => " · Paused".into(),
        1.0 => String::new(),
        speed => format!(" · {speed}×"),
    };
    format!(
        "{}{}{pace}",
        playback.chapter().title(),
        followed.unwrap_or_default()
    )
}

fn share(playback: &Playback, position: std::time::Duration) -> f32 {
    position.as_secs_f32() / playback.replay().duration().as_secs_f32().max(f32::EPSILON)
}

/// These change in every frame, so they are no part of what the bar is drawn anew for.
fn move_playhead(
    playback: If<Res<ActivePlayback>>,
    mut played: Single<&mut Node, With<Played>>,
    mut clock: Single<&mut Text, With<Clock>>,
) {
    let ActivePlayback(playback) = &**playback;
    played.width = percent(100.0 * share(playback, playback.position()));
    let [now, end] = [playback.position(), playback.replay().duration()]
        .map(|it| minutes(Ticks::from_seconds(it.as_secs_f32())));
    clock.set_if_neq(Text(format!("{now} / {end}")));
}

fn seek_by_mouse(
    mouse: Res<ButtonInput<MouseButton>>,
    timeline: Single<&RelativeCursorPosition, With<Timeline>>,
    mut playback: If<ResMut<ActivePlayback>>,
) {
    if let Some(cursor) = timeline
        .normalized
        .filter(|_| timeline.cursor_over && mouse.just_pressed(MouseButton::Left))
    {
        let ActivePlayback(playback) = &mut **playback;
        playback.seek(
            playback
                .replay()
                .duration()
                .mul_f32((cursor.x + 0.5).clamp(0.0, 1.0)),
        );
    }
}

impl Readout for ReplayBar {
    const LAYER: i32 = 14;

    fn draw(&self, view: &mut ChildSpawnerCommands) {
        let place = Node {
            margin: UiRect {
                top: auto(),
                bottom: px(FOOT_OF_VIEW / 2.0),
                ..default()
            },
            padding: UiRect::axes(px(16), px(8)),
            ..column(6.0)
        };
        match self {
            Self::Hidden => {}
            Self::DecidingMoment => {
                view.spawn((
                    card(place, 18.0, CREAM),
                    children![label("Replay: the deciding moment", 20.0)],
                ));
            }
            Self::Controls {
                headline,
                marks,
                has_pad,
            } => {
                view.spawn(card(place, 18.0, CREAM)).with_children(|bar| {
                    bar.spawn((
                        row(16.0),
                        children![label(headline.clone(), 17.0), (label("", 15.0), Clock)],
                    ));
                    spawn_timeline(bar, marks);
                    bar.spawn(row(16.0)).with_children(|prompts| {
                        for (buttons, purpose) in (if *has_pad { PAD_BUTTONS } else { KEYS })
                            .into_iter()
                            .zip(PURPOSES)
                        {
                            spawn_prompt(prompts, buttons, purpose);
                        }
                    });
                });
            }
        }
    }
}

fn spawn_timeline(bar: &mut ChildSpawnerCommands, marks: &[(f32, MarkKind)]) {
    let strip = |left: f32, width: Val| Node {
        position_type: PositionType::Absolute,
        left: percent(100.0 * left),
        width,
        height: percent(100),
        ..default()
    };
    let track = Node {
        width: percent(100),
        height: px(12),
        ..default()
    };
    bar.spawn((Timeline, track, BackgroundColor(SAND)))
        .with_children(|track| {
            track.spawn((Played, strip(0.0, px(0)), BackgroundColor(LEAF)));
            for (share, kind) in marks {
                let colour = match kind {
                    MarkKind::Accident => RED,
                    MarkKind::Goal | MarkKind::Finish(_) => GOLD,
                    _ => INK,
                };
                track.spawn((strip(*share, px(3)), BackgroundColor(colour)));
            }
        });
}
