//! Which part of the world each part of the window shows.

mod arena;
mod director;
mod follow;
mod mouse_aim;
mod rig;
mod seat_set;
mod shake;
mod split;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use tugpond_shared::message::Seat;

use self::director::{Director, Sharing};
pub(crate) use self::rig::{OverlayCamera, SeatCamera};
pub(crate) use self::seat_set::SeatSet;
use crate::base::cli::Flags;
use crate::base::current_scene::{self, CurrentScene};
use crate::base::mode_traits::ModeTraits;
use crate::base::schedule::ClientSystems;
use crate::base::settings::Settings;
use crate::base::spectator::Spectator;
use crate::play::SecondFrog;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FreeView>()
        .init_resource::<Views>()
        .add_plugins((rig::plugin, mouse_aim::plugin))
        .add_systems(
            Update,
            (frame_views, shake::shake_views, rig::aim_cameras)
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
    /// Whose frogs it follows: nobody's in the editor and behind the menus. A spectator's view
    /// has the first seat, for its HUD, though the scene has none.
    pub(crate) seats: SeatSet,
    /// Physical pixels of the window, never empty.
    pub(crate) viewport: URect,
    pub(crate) centre: Vec2,
    /// World units across a physical pixel.
    pub(crate) units_per_pixel: f32,
}

impl Views {
    /// The view whose HUD this seat's camera carries: the one in which it is the first seat.
    pub(crate) fn led_by(&self, seat: Seat) -> Option<&View> {
        self.iter()
            .find(|view| view.seats.iter().next() == Some(seat))
    }

    /// The view that follows this seat's frog.
    pub(crate) fn of(&self, seat: Seat) -> Option<&View> {
        self.iter().find(|view| view.seats.contains(seat))
    }
}

impl View {
    /// Where a point of the world is drawn, in physical pixels from the view's top left corner.
    pub(crate) fn pixel_of(&self, point: Vec2) -> Vec2 {
        self.viewport.size().as_vec2() / 2.0
            + (point - self.centre) * Vec2::new(1.0, -1.0) / self.units_per_pixel
    }

    /// The point of the world that is drawn at this physical pixel of the window.
    pub(crate) fn point_under(&self, pixel: Vec2) -> Vec2 {
        let offset = pixel - self.viewport.as_rect().center();
        self.centre + offset * Vec2::new(1.0, -1.0) * self.units_per_pixel
    }

    /// The part of the world that it shows.
    pub(crate) fn area(&self) -> Rect {
        Rect::from_center_size(
            self.centre,
            self.viewport.size().as_vec2() * self.units_per_pixel,
        )
    }
}

fn frame_views(
    current: CurrentScene,
    free: Res<FreeView>,
    time: Res<Time<Real>>,
    window: Query<&Window, With<PrimaryWindow>>,
    flags: Res<Flags>,
    settings: Res<Settings>,
    second: Res<SecondFrog>,
    spectator: Option<ResMut<Spectator>>,
    mut director: Local<Director>,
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
    if let Some(scene) = current
        .scene()
        .filter(|scene| current_scene::arena(scene).is_some())
        && (current.party().is_some() || spectator.is_some() || !scene.seats.is_empty())
    {
        return views.0.push(arena::frame(scene, window.physical_size()));
    }
    if let Some((scene, mut spectator)) = current.scene().zip(spectator)
        && scene.seats.is_empty()
    {
        let (size, seconds) = (window.physical_size(), time.delta_secs());
        return (views.0).push(director.watch(scene, &mut spectator, size, seconds));
    }
    let Some(scene) = current.scene().filter(|scene| !scene.seats.is_empty()) else {
        views.0.push(View {
            seats: default(),
            viewport: URect::from_corners(UVec2::ZERO, window.physical_size()),
            centre: free.centre,
            units_per_pixel: free.units_per_pixel / window.scale_factor(),
        });
        return;
    };
    // In the Wilds each player has maps and menus of their own, which need a view to be in.
    let is_always_split = settings.always_split
        || flags.measure_graphics
        || ModeTraits::of(scene.mode).is_open_world();
    let sharing = match second.active() {
        Some(seat) => Sharing::OnePlayer(seat),
        None if is_always_split => Sharing::Never,
        None => Sharing::WhileClose,
    };
    views.0 = director.frame(scene, sharing, window.physical_size(), time.delta_secs());
}
