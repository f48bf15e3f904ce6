//! Watching a replay: pause, speed, seeking and whose view it is. The menus' buttons work it, since
//! they come from every device.

use std::path::Path;
use std::time::Duration;

use bevy::prelude::*;
use tugpond_shared::replay::{Flaw, Replay, ReplayError};
use tugpond_shared::session::{Perspective, Playback, SessionEvent};
use tugpond_shared::state::PlayerId;
use tugpond_shared::units::Direction;

use super::{LeaveGame, PlaySystems, end};
use crate::base::current_scene::{ActivePlayback, Announced, Happened};
use crate::base::messages::Toast;
use crate::base::plan::WatchReplay;
use crate::base::schedule::ClientSystems;
use crate::base::screen::Screen;
use crate::base::spectator::Spectator;
use crate::platform::input::{MenuPress, MenuState};

const SPEEDS: [f32; 5] = [0.25, 0.5, 1.0, 2.0, 4.0];
const NORMAL_SPEED: usize = 2;
const SEEK_STEP: Duration = Duration::from_secs(5);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<WatchReplay>()
        .add_systems(Update, open_on_request.in_set(PlaySystems::StartOrEnd))
        .add_systems(
            Update,
            (obey_presses, advance)
                .chain()
                .after(PlaySystems::StartOrEnd)
                .in_set(ClientSystems::Session)
                .distributive_run_if(resource_exists::<ReplayViewer>),
        );
}

/// Exists while a replay is being watched.
#[derive(Resource)]
pub(crate) struct ReplayViewer {
    pub(crate) is_paused: bool,
    speed: usize,
}

impl ReplayViewer {
    pub(crate) fn speed(&self) -> f32 {
        SPEEDS[self.speed]
    }
}

fn open_on_request(mut commands: Commands, mut requests: MessageReader<WatchReplay>) {
    if let Some(WatchReplay(path)) = requests.read().last().cloned() {
        commands.queue(move |world: &mut World| {
            if let Err(error) = open(world, &path) {
                end::fail(
                    world,
                    format!("Cannot play {}: {error}.", path.display()),
                    None,
                );
            }
        });
    }
}

fn open(world: &mut World, path: &Path) -> Result<(), ReplayError> {
    let playback = Playback::new(Replay::open(path)?, Perspective::AsPlayed)?;
    end::tear_down(world);
    let warning = playback.replay().flaw().map(|flaw| match flaw {
        Flaw::Cut => "This replay was cut short, and plays as far as it goes.",
        _ => "This replay is damaged, and plays only up to the damage.",
    });
    world.write_message_batch(warning.map(|words| Toast(words.into())));
    if !playback.has_seats() {
        world.init_resource::<Spectator>();
    }
    world.insert_resource(ActivePlayback(playback));
    world.insert_resource(ReplayViewer {
        is_paused: false,
        speed: NORMAL_SPEED,
    });
    NextState::set_if_neq(&mut world.resource_mut(), Screen::Playing);
    Ok(())
}

fn obey_presses(
    mut commands: Commands,
    press: Res<MenuPress>,
    keys: Res<ButtonInput<KeyCode>>,
    menus: Res<MenuState>,
    spectator: Option<Res<Spectator>>,
    mut viewer: ResMut<ReplayViewer>,
    mut playback: ResMut<ActivePlayback>,
    mut leave: MessageWriter<LeaveGame>,
) {
    let playback = &mut playback.0;
    let press = if keys.just_pressed(KeyCode::Tab) {
        MenuPress::Back
    } else {
        *press
    };
    match press {
        _ if menus.has_input => {}
        MenuPress::Nothing => {}
        MenuPress::Escape => _ = leave.write(LeaveGame),
        MenuPress::Confirm if playback.is_at_end() => {
            playback.seek(Duration::ZERO);
            viewer.is_paused = false;
        }
        MenuPress::Confirm => viewer.is_paused ^= true,
        MenuPress::Step(Direction::Left) => {
            playback.seek(playback.position().saturating_sub(SEEK_STEP))
        }
        MenuPress::Step(Direction::Right) => playback.seek(playback.position() + SEEK_STEP),
        MenuPress::Step(Direction::Up) => viewer.speed = (viewer.speed + 1).min(SPEEDS.len() - 1),
        MenuPress::Step(Direction::Down) => viewer.speed = viewer.speed.saturating_sub(1),
        MenuPress::Back => match next_player(playback, spectator.as_deref()) {
            Some(player) => {
                let mut spectator = spectator.as_deref().copied().unwrap_or_default();
                spectator.follow(player);
                commands.insert_resource(spectator);
            }
            None if playback.has_seats() => commands.remove_resource::<Spectator>(),
            None => commands.insert_resource(Spectator::default()),
        },
    }
}

/// The views go from the game as it was played through each player in turn.
fn next_player(playback: &Playback, spectator: Option<&Spectator>) -> Option<PlayerId> {
    let followed = spectator.and_then(Spectator::followed);
    (playback.scene()?.players.keys().copied()).find(|player| Some(*player) > followed)
}

fn advance(
    time: Res<Time<Real>>,
    viewer: Res<ReplayViewer>,
    mut spectator: Option<ResMut<Spectator>>,
    mut playback: ResMut<ActivePlayback>,
    mut announced: MessageWriter<Announced>,
    mut happened: MessageWriter<Happened>,
    mut toasts: MessageWriter<Toast>,
) {
    let playback = &mut playback.0;
    if let Some((spectator, scene)) = spectator.as_mut().zip(playback.scene()) {
        spectator.keep_up(scene);
    }
    playback.set_perspective(
        spectator.map_or(Perspective::AsPlayed, |it| Perspective::At(it.centre())),
    );
    playback.advance(time.delta().mul_f32(if viewer.is_paused {
        0.0
    } else {
        viewer.speed()
    }));
    for event in playback.take_events() {
        match event {
            SessionEvent::Announced(announcement) => _ = announced.write(Announced(announcement)),
            SessionEvent::Happened(effect) => _ = happened.write(Happened(effect)),
            SessionEvent::StateChanged(_) => {}
        }
    }
    let failure = playback.take_failure();
    toasts.write_batch(
        failure.map(|error| Toast(format!("A part of the replay was skipped: {error}."))),
    );
}
