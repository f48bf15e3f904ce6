//! Puts the editor in the window, and its level on the stage with the lanes and the water live.

use bevy::clipboard::Clipboard;
use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use bevy_egui::egui::load::SizedTexture;
use bevy_egui::egui::{self, LayerId, Ui, UiBuilder};
use bevy_egui::{
    EguiContexts, EguiGlobalSettings, EguiPlugin, EguiPrimaryContextPass, EguiTextureHandle,
    EguiUserTextures, PrimaryEguiContext,
};
use tugpond_shared::level::Kind;
use tugpond_shared::scene::GameScene;
use tugpond_shared::units::{TICK_SECONDS, TILE, Ticks};
use tugpond_shared::water::Splash;

use super::departure::Departure;
use super::panels::Icons;
use super::{Editor, Wish, theme};
use crate::base::current_scene::StagedScene;
use crate::base::folders::Folders;
use crate::base::plan::{Plan, StartGame};
use crate::base::schedule::ClientSystems;
use crate::base::screen::{EditRequest, Screen};
use crate::draw::camera::{FreeView, OverlayCamera};
use crate::platform::assets::Sprites;

/// A drop falls this often, at the cursor if that is on water, to show how the water behaves.
const DROP_INTERVAL: u64 = 75;
/// After a slow frame the preview falls behind rather than catching up.
const MAX_TICKS_PER_FRAME: f32 = 4.0;
/// Waves are simulated only this far from the middle of the view, in world units.
const LIVE_RADIUS: f32 = 20.0 * TILE;
/// The kinds whose sprite's name does not begin with their own.
const STAND_INS: [(&str, &str); 6] = [
    ("start", "frog_1_sit"),
    ("lane", "car_1"),
    ("stone_box", "box"),
    ("checkpoint", "checkpoint_on"),
    ("rope", "tongue_tip"),
    ("hint", "emote_help"),
];

pub(super) fn plugin(app: &mut App) {
    let is_editing = || in_state(Screen::Editor).and_then(resource_exists::<Editor>);
    app.add_plugins(EguiPlugin::default())
        .insert_resource(EguiGlobalSettings {
            auto_create_primary_context: false,
            enable_ime: false,
            ..default()
        })
        .add_systems(OnEnter(Screen::Editor), (open_request, stage_level).chain())
        .add_systems(OnEnter(Screen::Menu), |mut commands: Commands| {
            commands.remove_resource::<Editor>()
        })
        .add_systems(
            EguiPrimaryContextPass,
            (show, grant_wish).chain().run_if(is_editing()),
        )
        .add_systems(
            Update,
            (ask_before_closing, follow_edits)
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
    // Without a request this is the way back from a trial.
    let Some(request) = request else { return };
    let icons = Kind::all().filter_map(|kind| {
        let key = kind.key();
        let start = STAND_INS
            .iter()
            .find(|(other, _)| *other == key)
            .map_or(key.as_str(), |(_, sprite)| sprite);
        let sprite = sprites.get(
            sprites
                .pictures()
                .find(|(name, _)| name.starts_with(start))?
                .0,
        );
        let texture = textures.add_image(EguiTextureHandle::Strong(sprite.image));
        Some((kind, SizedTexture::new(texture, sprite.size.to_array())))
    });
    commands.insert_resource(Editor::new(&request.0, &folders, Icons(icons.collect())));
    commands.remove_resource::<EditRequest>();
    // Only now, so that players who never edit do not pay for egui's pass.
    commands.entity(*camera).insert_if_new(PrimaryEguiContext);
}

fn stage_level(mut editor: ResMut<Editor>, mut commands: Commands) {
    commands.insert_resource(StagedScene(editor.document.draft.preview()));
}

fn show(
    mut contexts: EguiContexts,
    mut editor: ResMut<Editor>,
    mut clipboard: Option<ResMut<Clipboard>>,
    mut is_themed: Local<bool>,
) -> Result {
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
            editor.say(format!("Could not copy: {error}"));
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

fn grant_wish(
    mut editor: ResMut<Editor>,
    mut screen: ResMut<NextState<Screen>>,
    mut commands: Commands,
) {
    match editor.wish {
        Some(Wish::Trial) => {
            let plan = Plan::Trial(Box::new(editor.document.draft.level()));
            commands.write_message(StartGame {
                plan,
                players: editor.players,
            });
            editor.wish = None;
        }
        Some(Wish::Menu) => screen.set(Screen::Menu),
        Some(Wish::Quit) => {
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
        editor.depart(Departure::Out(Wish::Quit));
    }
}

fn follow_edits(
    time: Res<Time<Real>>,
    mut editor: ResMut<Editor>,
    mut staged: If<ResMut<StagedScene>>,
    mut view: ResMut<FreeView>,
) {
    let scene = &mut staged.0.0;
    editor.document.draft.update_preview(scene);
    *view = editor.view.camera;
    let sight = editor.view.area().inflate(2.0 * TILE);
    let live = sight.intersect(Rect::from_center_half_size(
        sight.center(),
        Vec2::splat(LIVE_RADIUS),
    ));
    scene.now.fraction += (time.delta_secs() / TICK_SECONDS).min(MAX_TICKS_PER_FRAME);
    while scene.now.fraction >= 1.0 {
        scene.now.fraction -= 1.0;
        advance(scene, live, editor.view.cursor);
    }
}

fn advance(scene: &mut GameScene, live: Rect, cursor: Option<Vec2>) {
    scene.now.tick = scene.now.tick + Ticks(1);
    if scene.now.tick.0.is_multiple_of(DROP_INTERVAL) {
        let anywhere = live.min + live.size() * Vec2::new(fastrand::f32(), fastrand::f32());
        let at = cursor
            .filter(|cursor| scene.map.terrain_at(*cursor).is_wet())
            .unwrap_or(anywhere);
        scene.water.splash(Splash::ripple(at), &scene.map);
        scene
            .water
            .retain(|chunk| !chunk.intersect(live).is_empty());
    }
    for wake in scene.traffic.wakes(live, scene.now.tick) {
        scene.water.splash(wake, &scene.map);
    }
    scene.water.step(&scene.map);
}
