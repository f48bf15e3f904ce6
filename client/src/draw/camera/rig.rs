//! Bevy's cameras, which carry the UI. They share one texture: the world is drawn into it first,
//! each seat adds its HUD, and the overlay adds the menus and alone copies it to the window.

use bevy::camera::{CameraMainTextureUsages, CameraOutputMode, Viewport};
use bevy::prelude::*;
use bevy::render::extract_component::{ExtractComponent, ExtractComponentPlugin};
use bevy::render::render_resource::TextureUsages;
use bevy::window::PrimaryWindow;
use tugpond_shared::message::Seat;

use super::{View, Views};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(ExtractComponentPlugin::<OverlayCamera>::default());
    // At once, so that they are there for whatever the first screen spawns.
    spawn_cameras(app.world_mut());
}

/// Covers the view in which this seat is the first, and is active while there is one.
#[derive(Component, Clone, Copy)]
pub(crate) struct SeatCamera(pub(crate) Seat);

/// Covers the whole window, above the seats.
#[derive(Component, Clone, ExtractComponent)]
pub(crate) struct OverlayCamera;

fn spawn_cameras(world: &mut World) {
    let camera = |order: usize, is_active, output_mode| {
        (
            Camera2d,
            Camera {
                order: order as isize,
                is_active,
                output_mode,
                clear_color: ClearColorConfig::None,
                ..default()
            },
            CameraMainTextureUsages::default().with(TextureUsages::COPY_DST),
            Msaa::Off,
        )
    };
    let replace = CameraOutputMode::Write {
        blend_state: None,
        clear_color: ClearColorConfig::None,
    };
    world.spawn((
        OverlayCamera,
        IsDefaultUiCamera,
        camera(Seat::ALL.len(), true, replace),
    ));
    for seat in Seat::ALL {
        world.spawn((
            SeatCamera(seat),
            camera(seat.index(), false, CameraOutputMode::Skip),
        ));
    }
}

/// Keeps the cameras in step with the views, so that each HUD lies over its own.
pub(super) fn aim_cameras(
    views: Res<Views>,
    window: Query<&Window, With<PrimaryWindow>>,
    mut cameras: Query<(
        Option<&SeatCamera>,
        &mut Camera,
        &mut Transform,
        &mut Projection,
    )>,
) {
    let scale_factor = window.single().map_or(1.0, Window::scale_factor);
    for (seat, mut camera, mut transform, mut projection) in &mut cameras {
        let seat = seat.map(|SeatCamera(seat)| *seat);
        let view = views.iter().find(|view| view.seats.iter().next() == seat);
        if seat.is_some() {
            camera.is_active = view.is_some();
            camera.viewport = view.map(viewport_of);
        }
        if let (Some(view), Projection::Orthographic(projection)) = (view, &mut *projection) {
            transform.translation = view.centre.extend(0.0);
            projection.scale = view.units_per_pixel * scale_factor;
        }
    }
}

fn viewport_of(view: &View) -> Viewport {
    Viewport {
        physical_position: view.viewport.min,
        physical_size: view.viewport.size(),
        ..default()
    }
}
