//! Materials: the text files that say how triangles become pixels. See `docs/materials.md`.

mod descriptor;
mod file;
mod gpu;
mod library;
mod parameter;
mod shader;
#[cfg(test)]
mod tests;
mod vertex;

use bevy::prelude::*;
use bevy::render::renderer::{RenderAdapterInfo, RenderDevice, RenderQueue};

pub(crate) use self::file::AutoTexture;
pub(crate) use self::gpu::{CANVAS_FORMAT, Pass, TextureSource, upload_picture};
pub(crate) use self::library::{MaterialLibrary, Technique};
pub(crate) use self::parameter::{Automatics, PARAMETER_BYTES};
pub(crate) use self::vertex::{Quad, Vertex};
use self::{file::Grade, gpu::PassFactory};
use super::DrawSystems;
use crate::base::current_scene::CurrentScene;
use crate::base::settings::{Quality, Settings};
use crate::platform::assets::{self, AssetError, AssetSaved};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Startup,
        open_library.run_if(resource_exists::<RenderDevice>),
    )
    .add_systems(
        Update,
        (reload_saved, choose_theme, choose_grade)
            .in_set(DrawSystems::Animate)
            .run_if(resource_exists::<MaterialLibrary>),
    );
}

fn open_library(device: Res<RenderDevice>, queue: Res<RenderQueue>, mut commands: Commands) {
    commands.insert_resource(MaterialLibrary::new(PassFactory::new(&device, &queue)));
}

fn reload_saved(
    mut saved: MessageReader<AssetSaved>,
    mut library: ResMut<MaterialLibrary>,
    mut commands: Commands,
) {
    if saved
        .read()
        .filter(|AssetSaved(path)| !path.starts_with("sprites/"))
        .count()
        > 0
    {
        report(library.reload(), &mut commands);
    }
}

fn choose_theme(
    current: CurrentScene,
    mut library: ResMut<MaterialLibrary>,
    mut commands: Commands,
) {
    report(library.select(current.theme()), &mut commands);
}

fn report(errors: Vec<AssetError>, commands: &mut Commands) {
    for error in errors {
        commands.queue(move |world: &mut World| assets::report(world, &error));
    }
}

fn choose_grade(
    settings: Res<Settings>,
    adapter: Res<RenderAdapterInfo>,
    mut library: ResMut<MaterialLibrary>,
) {
    library.grade = match (settings.quality, adapter.device_type) {
        (Quality::Low, _) | (Quality::Auto, wgpu::DeviceType::Cpu) => Grade::Low,
        (Quality::High | Quality::Auto, _) => Grade::High,
    };
}
