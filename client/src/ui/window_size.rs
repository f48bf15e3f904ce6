//! The window opens as large as it last was, but never larger than its screen.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::{Monitor, OnMonitor, PrimaryMonitor, PrimaryWindow};

use crate::base::cli::{Flags, USUAL_WINDOW};
use crate::base::settings::Settings;

/// The share of a screen's width and height that is left beside title bars and task bars.
const USABLE: Vec2 = Vec2::new(0.96, 0.86);
const SMALLEST: UVec2 = UVec2::new(320, 180);
/// A size is kept once it has lasted this long, and not in every frame of a drag.
const SETTLING: Duration = Duration::from_secs(1);

pub(super) fn plugin(app: &mut App) {
    let world = app.world_mut();
    let chosen = world.resource::<Flags>().window_size();
    let remembered = (world.resource::<Settings>().window)
        .map(|size| UVec2::from(size.map(u32::from)).max(SMALLEST));
    for mut window in world.query::<&mut Window>().iter_mut(world) {
        window.resolution = chosen.or(remembered).unwrap_or(USUAL_WINDOW).into();
    }
    if chosen.is_none() {
        app.add_systems(Update, (fit_screen.run_if(run_once), remember).chain());
    }
}

fn fit_screen(
    window: Single<(&mut Window, Option<&OnMonitor>), With<PrimaryWindow>>,
    monitors: Query<(Entity, &Monitor, Has<PrimaryMonitor>)>,
) {
    let (mut window, on) = window.into_inner();
    let likeliest = (monitors.iter())
        .max_by_key(|(entity, _, is_primary)| (on.is_some_and(|on| on.0 == *entity), *is_primary));
    let Some((_, monitor, _)) = likeliest else {
        return;
    };
    let room = monitor.physical_size().as_vec2() / monitor.scale_factor as f32 * USABLE;
    let scale = (room / window.size()).min_element();
    if scale > 0.0 && scale < 1.0 {
        let size = (window.size() * scale).floor();
        window.resolution.set(size.x, size.y);
        window.position.center(MonitorSelection::Current);
    }
}

fn remember(
    time: Res<Time<Real>>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut settings: ResMut<Settings>,
    mut seen: Local<([u16; 2], Duration)>,
) {
    let size = window.size().round().as_u16vec2().to_array();
    if seen.0 != size || settings.fullscreen {
        *seen = (size, time.elapsed());
    } else if time.elapsed() >= seen.1 + SETTLING
        && settings.window != Some(size)
        && !size.contains(&0)
    {
        settings.window = Some(size);
    }
}
