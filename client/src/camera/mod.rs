//! Which part of the world each part of the window shows.

mod follow;
mod rig;
mod split;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use tugpond_shared::message::Seat;

use self::follow::Follower;
pub(crate) use self::rig::{OverlayCamera, SeatCamera};
use crate::schedule::ClientSystems;
use crate::shown::Shown;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FreeView>()
        .init_resource::<Views>()
        .add_plugins(rig::plugin)
        .add_systems(
            Update,
            (frame_views, rig::aim_cameras)
                .chain()
                .in_set(ClientSystems::Camera),
        );
}

/// What the window shows while nobody here has a frog: in the editor and behind the menus.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub(crate) struct FreeView {
    pub(crate) centre: Vec2,
    /// World units across a logical pixel.
    pub(crate) units_per_pixel: f32,
}

impl Default for FreeView {
    fn default() -> FreeView {
        FreeView {
            centre: Vec2::ZERO,
            units_per_pixel: 1.0,
        }
    }
}

/// This frame's views. There are none while the window has no area.
#[derive(Resource, Default, Deref)]
pub(crate) struct Views(Vec<View>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct View {
    pub(crate) seat: Option<Seat>,
    /// Physical pixels of the window, never empty.
    pub(crate) viewport: URect,
    pub(crate) centre: Vec2,
    /// World units across a physical pixel.
    pub(crate) units_per_pixel: f32,
}

impl View {
    /// The part of the world that it shows.
    pub(crate) fn area(&self) -> Rect {
        Rect::from_center_size(
            self.centre,
            self.viewport.size().as_vec2() * self.units_per_pixel,
        )
    }
}

fn frame_views(
    shown: Shown,
    free: Res<FreeView>,
    time: Res<Time<Real>>,
    window: Query<&Window, With<PrimaryWindow>>,
    mut followers: Local<[Option<Follower>; Seat::ALL.len()]>,
    mut views: ResMut<Views>,
) {
    views.0.clear();
    let Some(window) = window
        .single()
        .ok()
        .filter(|window| window.physical_size().min_element() > 0)
    else {
        return;
    };
    let Some(scene) = shown.scene().filter(|scene| !scene.seats.is_empty()) else {
        views.0.push(View {
            seat: None,
            viewport: URect::from_corners(UVec2::ZERO, window.physical_size()),
            centre: free.centre,
            units_per_pixel: free.units_per_pixel / window.scale_factor(),
        });
        return;
    };
    let viewports = split::viewports(window.physical_size(), scene.seats.len());
    for (seat, viewport) in scene
        .seats
        .iter()
        .zip(viewports)
        .filter(|(_, viewport)| !viewport.is_empty())
    {
        let follower =
            followers[seat.seat.index()].get_or_insert_with(|| Follower::new(scene, seat));
        views
            .0
            .push(follower.follow(scene, seat, viewport, time.delta_secs()));
    }
}
