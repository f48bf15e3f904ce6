//! The window: fullscreen, vsync and closing.

use bevy::prelude::*;
use bevy::window::{PresentMode, PrimaryWindow, WindowCloseRequested, WindowMode};

use crate::base::bindings::FULLSCREEN_KEY;
use crate::base::screen::Screen;
use crate::base::settings::Settings;
use crate::play::{CurrentGame, LeaveGame};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            toggle_fullscreen,
            apply_settings.run_if(resource_changed::<Settings>),
            close_on_request,
        )
            .chain(),
    );
}

pub(crate) fn opening() -> WindowPlugin {
    WindowPlugin {
        primary_window: Some(Window {
            title: "Tugpond".into(),
            name: Some("tugpond".into()),
            ..default()
        }),
        close_when_requested: false,
        ..default()
    }
}

fn toggle_fullscreen(keys: Res<ButtonInput<KeyCode>>, mut settings: ResMut<Settings>) {
    // macOS keeps F11 for itself, and its own programs use Control, Command and F.
    let is_mac_chord = keys.just_pressed(KeyCode::KeyF)
        && keys.any_pressed([KeyCode::ControlLeft, KeyCode::ControlRight])
        && keys.any_pressed([KeyCode::SuperLeft, KeyCode::SuperRight]);
    if keys.just_pressed(FULLSCREEN_KEY) || is_mac_chord {
        settings.fullscreen ^= true;
    }
}

fn apply_settings(settings: Res<Settings>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    window.mode = if settings.fullscreen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    window.present_mode = if settings.vsync {
        PresentMode::AutoVsync
    } else {
        PresentMode::AutoNoVsync
    };
}

/// The editor may hold unsaved work, so it gets the request, even from a playtest of its level.
fn close_on_request(
    mut commands: Commands,
    mut requests: MessageReader<WindowCloseRequested>,
    screen: Res<State<Screen>>,
    game: Option<Res<CurrentGame>>,
    mut for_editor: Local<Option<WindowCloseRequested>>,
) {
    let request = requests.read().last().cloned();
    if *screen.get() == Screen::Editor {
        if let Some(request) = for_editor.take() {
            commands.write_message(request);
        }
    } else if request.is_some() && game.is_some_and(|game| game.is_playtest()) {
        *for_editor = request;
        commands.write_message(LeaveGame);
    } else if request.is_some() {
        commands.write_message(AppExit::Success);
    }
}
