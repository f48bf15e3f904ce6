//! Draws the current scene. Nothing here keeps an entity: each frame, the drawers stamp quads onto a
//! canvas for each view, and every layer of it is one draw call. See `docs/graphics.md`.

mod atlas;
pub(crate) mod camera;
mod canvas;
mod draw_list;
mod effects;
mod fade;
mod gpu;
pub(crate) mod link;
mod material;
mod measure;
pub(crate) mod outfit;
mod palette;
mod particles;
mod scatter;
mod screenshot;
pub(crate) mod side;
mod stamp;
mod terrain;
#[cfg(test)]
mod tests;
mod theme;
mod things;
mod weather;

use bevy::prelude::*;

use self::atlas::Atlas;
use self::camera::Views;
use self::canvas::Canvas;
use self::draw_list::DrawList;
use self::fade::Fade;
use self::material::MaterialLibrary;
use self::particles::Particles;
use self::terrain::TerrainChunks;
use self::theme::ThemeStyle;
use self::things::FrogAnimations;
use crate::base::current_scene::CurrentScene;
use crate::base::schedule::ClientSystems;
use crate::base::settings::Settings;

/// The clock of the animations starts again after this many seconds, so that it stays precise.
/// The period of every drift in a shader divides it, so the restart does not show.
const CLOCK_PERIOD: f64 = 3600.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<DrawList>()
        .init_resource::<TerrainChunks>()
        .configure_sets(
            Update,
            (DrawSystems::Animate, DrawSystems::Paint)
                .chain()
                .in_set(ClientSystems::Draw),
        )
        .add_plugins((
            camera::plugin,
            material::plugin,
            atlas::plugin,
            things::plugin,
            particles::plugin,
            effects::plugin,
            fade::plugin,
            gpu::plugin,
            measure::plugin,
            screenshot::plugin,
        ))
        .add_systems(
            Update,
            paint
                .in_set(DrawSystems::Paint)
                .run_if(resource_exists::<MaterialLibrary>),
        );
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum DrawSystems {
    /// Advances the state that lasts between frames: once, however many views there are.
    Animate,
    /// Fills the [`DrawList`] from the scene and that state.
    Paint,
}

fn paint(
    current: CurrentScene,
    views: Res<Views>,
    time: Res<Time<Real>>,
    library: Res<MaterialLibrary>,
    settings: Res<Settings>,
    atlas: Res<Atlas>,
    frogs: Res<FrogAnimations>,
    particles: Res<Particles>,
    fade: Res<Fade>,
    mut terrain: ResMut<TerrainChunks>,
    mut list: ResMut<DrawList>,
) {
    let seconds = (time.elapsed_secs_f64() % CLOCK_PERIOD) as f32;
    *list = DrawList::new(&library, &atlas, seconds, fade.darkness());
    if let Some(scene) = current.scene() {
        list.uploads = terrain.prepare(scene, &views);
        let style = ThemeStyle::of(current.theme());
        let canvases = views.iter().map(|view| {
            let mut canvas = Canvas::new(&atlas, style, *view, seconds);
            terrain.draw(&mut canvas, scene);
            if let Some(ghost) = current.ghost() {
                things::ghost::draw(&mut canvas, ghost);
            }
            things::draw(&mut canvas, scene, &frogs);
            particles.draw(&mut canvas);
            weather::draw(&mut canvas);
            canvas
        });
        list.add_world(&library, &canvases.collect::<Vec<_>>());
    }
    let window = views
        .iter()
        .fold(URect::default(), |all, view| all.union(view.viewport));
    if settings.retro {
        list.add_finish(&library, "retro", window);
    } else if fade.darkness() > 0.0 {
        list.add_finish(&library, "fade", window);
    }
}
