//! The mouse aims and fires the tongue of the first keyboard player.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use tugpond_shared::units::Angle;

use super::buttons::{Actions, Reading};
use super::{Action, Controls, InputSystems, Seating};
use crate::camera::SeatCamera;
use crate::shown::Shown;

/// A mouse left alone this long stops aiming, and the frog aims where it faces again.
const ATTENTION: Duration = Duration::from_millis(1500);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, aim_at_cursor.in_set(InputSystems::Aim));
}

pub(super) fn reading(mouse: &ButtonInput<MouseButton>) -> Reading {
    let button = |action| match action {
        Action::Tongue => Some(MouseButton::Left),
        Action::Stomp => Some(MouseButton::Right),
        _ => None,
    };
    Reading {
        down: Actions::those(|action| button(action).is_some_and(|button| mouse.pressed(button))),
        fresh: Actions::those(|action| {
            button(action).is_some_and(|button| mouse.just_pressed(button))
        }),
    }
}

fn aim_at_cursor(
    time: Res<Time<Real>>,
    mut moves: MessageReader<CursorMoved>,
    mouse: Res<ButtonInput<MouseButton>>,
    window: Single<&Window, With<PrimaryWindow>>,
    cameras: Query<(&SeatCamera, &Camera, &GlobalTransform)>,
    seating: Res<Seating>,
    shown: Shown,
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
        && let Some(view) = shown.seat(seat)
        && let Some(cursor) = window.cursor_position()
        && let Some((_, camera, transform)) = cameras.iter().find(|(owner, ..)| owner.0 == seat)
        && let Ok(target) = camera.viewport_to_world_2d(transform, cursor)
    {
        controls.aim(seat, Angle::of(target - view.position));
    }
}
