//! Materials: the text files that say how triangles become pixels. See `docs/materials.md`.

mod file;
mod gpu;
mod library;
mod parameter;
mod recipe;
mod shader;
#[cfg(test)]
mod tests;
mod vertex;

use bevy::prelude::*;
use bevy::render::renderer::{RenderAdapterInfo, RenderDevice, RenderQueue};

pub(crate) use self::file::AutoTexture;
pub(crate) use self::gpu::{CANVAS_FORMAT, Pass, TextureSource, upload_picture};
pub(crate) use self::library::{Library, Technique};
pub(crate) use self::parameter::{Automatics, PARAMETER_BYTES};
pub(crate) use self::vertex::{Quad, Vertex};
use self::{file::Grade, gpu::Workshop};
use crate::base::schedule::ClientSystems;
use crate::base::settings::{Quality, Settings};
use crate::platform::assets::{self, AssetSaved};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Startup,
        open_library.run_if(resource_exists::<RenderDevice>),
    )
    .add_systems(
        Update,
        (reload_saved, choose_grade)
            .before(ClientSystems::Draw)
            .run_if(resource_exists::<Library>),
    );
}

fn open_library(device: Res<RenderDevice>, queue: Res<RenderQueue>, mut commands: Commands) {
    let mut library = Library::new(Workshop::new(&device, &queue));
    load(&mut library, &mut commands);
    commands.insert_resource(library);
}

fn reload_saved(
    mut saved: MessageReader<AssetSaved>,
    mut library: ResMut<Library>,
    mut commands: Commands,
) {
    if saved
        .read()
        .filter(|AssetSaved(path)| !path.starts_with("sprites/"))
        .count()
        > 0
    {
        load(&mut library, &mut commands);
    }
}

fn load(library: &mut Library, commands: &mut Commands) {
    for error in library.load() {
        commands.queue(move |world: &mut World| assets::report(world, &error));
    }
}

fn choose_grade(
    settings: Res<Settings>,
    adapter: Res<RenderAdapterInfo>,
    mut library: ResMut<Library>,
) {
    library.grade = match (settings.quality, adapter.device_type) {
        (Quality::Low, _) | (Quality::Auto, wgpu::DeviceType::Cpu) => Grade::Low,
        (Quality::High | Quality::Auto, _) => Grade::High,
    };
}
