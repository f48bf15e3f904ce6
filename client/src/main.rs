//! The Tugpond client: input, drawing, screens, sound and the editor. It holds no rules.
//!
//! The modules are layers, and each uses only those before it:
//! `base`, `platform`, `play`, `draw`, `ui`, `editor`.

#![cfg_attr(not(test), windows_subsystem = "windows")]

mod base;
mod draw;
mod editor;
mod platform;
mod play;
#[cfg(test)]
mod tests;
mod ui;

use std::io::{self, IsTerminal, Write};
use std::panic;

use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use clap::{CommandFactory, Parser};
use tugpond_server::signals;
use tugpond_shared::link::{self, Password, QUIET_TRANSPORT_LOGS};

use self::base::cli::{Flags, Tool};
use self::base::folders::Folders;
use self::base::own_key::OwnKey;
use self::platform::{alert, assets, awake, backend, input, panic_hook, sound};

/// The engine's remarks about a machine are no use to a player. `RUST_LOG` brings them back.
const LOG_FILTER: &str = "wgpu=off,wgpu_hal=off,wgpu_core=off,naga=error,winit=error,bevy_winit=error,bevy_render::renderer=error,bevy_egui=error,bevy_gilrs=off,gilrs=off,gilrs_core=off,arboard=off,sctk_adwaita=off";

fn main() -> AppExit {
    #[cfg(windows)]
    platform::windows::borrow_console();
    let mut flags = Flags::try_parse().unwrap_or_else(|error| {
        if error.use_stderr() {
            alert::if_launched(&error.to_string());
        }
        error.exit()
    });
    flags.is_typed = io::stdin().is_terminal() && io::stderr().is_terminal();
    let is_for_a_person = flags.tool.is_none() && !flags.is_scripted();
    let tell: fn(&str) = if is_for_a_person {
        alert::if_launched
    } else {
        |_| {}
    };
    panic_hook::install(tell);
    match panic::catch_unwind(|| run(flags)) {
        Ok(Ok(exit)) => exit,
        Ok(Err(error)) => {
            eprintln!("tugpond: {error:#}");
            tell(&format!("{error:#}"));
            AppExit::error()
        }
        Err(bug) => {
            tell("Tugpond met a bug. Start it from a terminal to see what went wrong.");
            panic::resume_unwind(bug)
        }
    }
}

fn run(flags: Flags) -> anyhow::Result<AppExit> {
    if let Some(Tool::Alert { message }) = &flags.tool {
        alert::show(message)?;
        return Ok(AppExit::Success);
    }
    if let Some(Tool::Completions { shell }) = flags.tool {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Flags::command(), "tugpond", &mut script);
        io::stdout().write_all(&script)?;
        return Ok(AppExit::Success);
    }
    if let Some(Tool::Key) = flags.tool {
        let key = OwnKey::load(&Folders::of_this_user()).0?;
        writeln!(io::stdout(), "{}", key.public())?;
        return Ok(AppExit::Success);
    }
    if let Some(folder) = &flags.assets {
        assets::use_folder(folder)?;
    }
    let from_file = flags
        .password_file
        .as_deref()
        .map(Password::from_file)
        .transpose()?;
    signals::watch()?;
    let engine = DefaultPlugins
        .build()
        // It skips the last save at a second signal, and under nohup or a script's `&` it does nothing.
        .disable::<TerminalCtrlCHandlerPlugin>()
        .set(ui::window::opening())
        .set(AssetPlugin {
            watch_for_changes_override: Some(false),
            ..default()
        })
        .set(LogPlugin {
            level: Level::WARN,
            filter: format!("{LOG_FILTER},{QUIET_TRANSPORT_LOGS}"),
            ..default()
        })
        .set(RenderPlugin {
            render_creation: WgpuSettings {
                backends: Some(backend::choose()),
                ..default()
            }
            .into(),
            // A screenshot must not miss what is still waiting for its shader.
            synchronous_pipeline_compilation: flags.screenshot.is_some(),
            ..default()
        });
    let exit = App::new()
        .insert_resource(Folders::of_this_user())
        .insert_resource(play::Passwords::new(from_file))
        .insert_resource(flags)
        .add_plugins(engine)
        .add_plugins(shell)
        .add_plugins((
            assets::plugin,
            sound::plugin,
            awake::plugin,
            #[cfg(windows)]
            platform::windows::plugin,
            draw::plugin,
            ui::plugin,
            editor::plugin,
        ))
        .run();
    link::finish_invitations();
    Ok(exit)
}

/// All that runs without a window: input, menus and the game itself.
fn shell(app: &mut App) {
    app.add_plugins((
        base::plugin,
        input::plugin,
        play::plugin,
        ui::menu::plugin,
        ui::screens::plugin,
        ui::party::plugin,
    ));
}
