//! Aims the first keyboard player's tongue at the point of the world under the cursor.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use tugpond_shared::units::Angle;

use super::Views;
use crate::base::current_scene::CurrentScene;
use crate::platform::input::{Controls, InputSystems, Seating};
use crate::play::SecondFrog;

/// A mouse left alone this long stops aiming, and the frog aims where it faces again.
const ATTENTION: Duration = Duration::from_millis(1500);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, aim_at_cursor.in_set(InputSystems::Aim));
}

fn aim_at_cursor(
    time: Res<Time<Real>>,
    mut moves: MessageReader<CursorMoved>,
    mouse: Res<ButtonInput<MouseButton>>,
    window: Single<&Window, With<PrimaryWindow>>,
    views: Res<Views>,
    seating: Res<Seating>,
    second: Res<SecondFrog>,
    current: CurrentScene,
    mut controls: ResMut<Controls>,
    mut attention: Local<Duration>,
) {
    // A window that opens under the cursor reports a position, but no movement.
    let moved = moves
        .read()
        .filter(|moved| moved.delta.is_some_and(|delta| delta != Vec2::ZERO))
        .count()
        > 0;
    let clicking = mouse.pressed(MouseButton::Left) || mouse.just_pressed(MouseButton::Left);
    *attention = if moved || clicking {
        ATTENTION
    } else {
        attention.saturating_sub(time.delta())
    };
    if !attention.is_zero()
        && let Some(seat) = seating.mouse_seat()
        && let Some(frog) = current.seat(second.steered_by(seat))
        && let Some(cursor) = window.physical_cursor_position()
        && let Some(view) = views.of(frog.seat)
    {
        controls.aim(seat, Angle::of(view.point_under(cursor) - frog.position));
    }
}
