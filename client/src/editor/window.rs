//! Runs the editor in the window: opens it, draws it with egui, and leaves it.

use bevy::clipboard::Clipboard;
use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use bevy_egui::egui::{self, LayerId, Ui, UiBuilder};
use bevy_egui::{
    EguiContexts, EguiGlobalSettings, EguiPlugin, EguiPrimaryContextPass, EguiUserTextures,
    PrimaryEguiContext,
};

use super::files::CloseAction;
use super::icons::Icons;
use super::{Editor, Exit, preview, theme};
use crate::base::folders::Folders;
use crate::base::plan::{Plan, StartGame};
use crate::base::schedule::ClientSystems;
use crate::base::screen::{EditRequest, Screen};
use crate::base::settings::Settings;
use crate::draw::camera::OverlayCamera;
use crate::platform::assets::Sprites;

pub(super) fn plugin(app: &mut App) {
    let is_editing = || in_state(Screen::Editor).and_then(resource_exists::<Editor>);
    app.add_plugins(EguiPlugin::default())
        .insert_resource(EguiGlobalSettings {
            auto_create_primary_context: false,
            enable_ime: false,
            ..default()
        })
        .add_systems(
            OnEnter(Screen::Editor),
            (open_request, preview::create).chain(),
        )
        .add_systems(OnEnter(Screen::Menu), |mut commands: Commands| {
            commands.remove_resource::<Editor>()
        })
        .add_systems(
            EguiPrimaryContextPass,
            (show, handle_exit).chain().run_if(is_editing()),
        )
        .add_systems(
            Update,
            (ask_before_closing, preview::update)
                .in_set(ClientSystems::Session)
                .run_if(is_editing()),
        );
}

fn open_request(
    request: Option<Res<EditRequest>>,
    folders: Res<Folders>,
    sprites: Res<Sprites>,
    mut textures: ResMut<EguiUserTextures>,
    camera: Single<Entity, With<OverlayCamera>>,
    mut commands: Commands,
) {
    // Without a request this is the way back from a playtest.
    let Some(request) = request else { return };
    let icons = Icons::load(&sprites, &mut textures);
    commands.insert_resource(Editor::new(&request.0, &folders, icons));
    commands.remove_resource::<EditRequest>();
    // Only now, so that players who never edit do not pay for egui's pass.
    commands.entity(*camera).insert_if_new(PrimaryEguiContext);
}

fn show(
    mut contexts: EguiContexts,
    mut editor: ResMut<Editor>,
    mut clipboard: Option<ResMut<Clipboard>>,
    settings: Res<Settings>,
    mut is_themed: Local<bool>,
) -> Result {
    if settings.is_changed() || editor.is_added() {
        editor.bindings = settings.keys.clone();
    }
    let context = contexts.ctx_mut()?;
    if *is_themed {
        let whole = UiBuilder::new()
            .layer_id(LayerId::background())
            .max_rect(context.viewport_rect());
        editor.show(&mut Ui::new(
            context.clone(),
            egui::Id::new("editor"),
            whole,
        ));
        if let Some((text, clipboard)) = context.output(copied_text).zip(clipboard.as_mut())
            && let Err(error) = clipboard.set_text(text)
        {
            editor.notify(format!("Could not copy: {error}"));
        }
    } else {
        // Fonts take effect in the next pass.
        theme::apply(context);
        *is_themed = true;
    }
    Ok(())
}

fn copied_text(output: &egui::PlatformOutput) -> Option<String> {
    output.commands.iter().find_map(|command| match command {
        egui::OutputCommand::CopyText(text) => Some(text.clone()),
        _ => None,
    })
}

pub(super) fn handle_exit(
    mut editor: ResMut<Editor>,
    mut screen: ResMut<NextState<Screen>>,
    mut commands: Commands,
) {
    match editor.exit.clone() {
        Some(Exit::Playtest(level)) => {
            commands.write_message(StartGame {
                plan: Plan::Playtest(level),
                players: editor.players,
            });
            editor.exit = None;
        }
        Some(Exit::Menu) => screen.set(Screen::Menu),
        Some(Exit::Quit) => {
            commands.write_message(AppExit::Success);
        }
        None => {}
    }
}

fn ask_before_closing(
    mut requests: MessageReader<WindowCloseRequested>,
    mut editor: ResMut<Editor>,
) {
    if requests.read().count() > 0 {
        editor.close(CloseAction::Exit(Exit::Quit));
    }
}
