//! Carries out a [`DrawList`] in the render world. All views share one render pass.

mod buffers;
mod noise;

use bevy::core_pipeline::upscaling::upscaling;
use bevy::core_pipeline::{Core2d, Core2dSystems};
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::view::ViewTarget;
use bevy::render::{MainWorld, Render, RenderApp, RenderStartup, RenderSystems};
use bevy::ui_render::ui_pass;

use self::buffers::GpuBuffers;
use super::draw_list::DrawList;
use crate::draw::camera::OverlayCamera;

pub(super) fn plugin(app: &mut App) {
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else {
        return;
    };
    render_app
        .init_resource::<DrawList>()
        .add_systems(RenderStartup, |world: &mut World| {
            let buffers = GpuBuffers::from_world(world);
            world.insert_resource(buffers);
        })
        .add_systems(ExtractSchedule, extract_draw_list)
        .add_systems(
            Render,
            (
                copy_without_blending.in_set(RenderSystems::Queue),
                upload.in_set(RenderSystems::PrepareResources),
            ),
        )
        .add_systems(
            Core2d,
            (
                draw_world.in_set(Core2dSystems::Prepass),
                draw_finish.after(ui_pass).before(upscaling),
            ),
        );
}

fn extract_draw_list(mut main_world: ResMut<MainWorld>, mut list: ResMut<DrawList>) {
    *list = std::mem::take(&mut main_world.resource_mut::<DrawList>());
}

/// Bevy blends every camera but a window's first onto it. Only the overlay writes to the window
/// here, and blending a whole window is slow on a software renderer.
fn copy_without_blending(mut overlay: Query<&mut ExtractedCamera, With<OverlayCamera>>) {
    for mut camera in &mut overlay {
        camera.sorted_camera_index_for_target = 0;
    }
}

fn upload(list: Res<DrawList>, mut buffers: ResMut<GpuBuffers>) {
    buffers.upload(&list);
}

/// Runs for every camera, and draws for the first: they all share one texture.
fn draw_world(
    view: ViewQuery<&ViewTarget>,
    list: Res<DrawList>,
    mut buffers: ResMut<GpuBuffers>,
    mut context: RenderContext,
) {
    if std::mem::take(&mut buffers.is_world_due) {
        buffers.draw(
            context.command_encoder(),
            &list,
            &list.world,
            view.into_inner().main_texture(),
        );
    }
}

fn draw_finish(
    view: ViewQuery<(&ViewTarget, Has<OverlayCamera>)>,
    list: Res<DrawList>,
    mut buffers: ResMut<GpuBuffers>,
    mut context: RenderContext,
) {
    let (target, is_last) = view.into_inner();
    if is_last && list.finish.is_some() {
        buffers.capture(context.command_encoder(), target.main_texture());
        buffers.draw(
            context.command_encoder(),
            &list,
            list.finish.as_slice(),
            target.main_texture(),
        );
    }
}
