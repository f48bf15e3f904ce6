//! Shows the level through the game's own drawers, with its lanes and its water moving.

use bevy::prelude::*;
use tugpond_shared::scene::GameScene;
use tugpond_shared::units::{TICK_SECONDS, TILE, Ticks};
use tugpond_shared::water::Splash;

use super::Editor;
use crate::base::current_scene::StagedScene;
use crate::draw::camera::FreeView;

/// Ticks between the drops that show how the water behaves. They fall at the cursor if they can.
const DROP_INTERVAL: u64 = 75;
/// After a slow frame the preview falls behind rather than catching up.
const MAX_TICKS_PER_FRAME: f32 = 4.0;
/// Waves are simulated only this far from the middle of the view, in world units.
const LIVE_RADIUS: f32 = 20.0 * TILE;

pub(super) fn create(mut editor: ResMut<Editor>, mut commands: Commands) {
    commands.insert_resource(StagedScene(editor.document.draft.preview()));
}

pub(super) fn update(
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
