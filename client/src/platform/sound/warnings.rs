//! Sounds that warn of what is about to happen: a timer running out, a snake close by.

use std::time::Duration;

use bevy::math::Rect;
use bevy::prelude::*;
use tugpond_shared::state::ThingState;
use tugpond_shared::status::Phase;
use tugpond_shared::units::{TICKS_PER_SECOND, TILE};

use super::clip::Clip;
use super::hearing::Listeners;
use super::voice::Play;
use crate::base::current_scene::CurrentScene;
use crate::base::schedule::ClientSystems;

pub(super) const TICKING_SECONDS: u32 = 5;
/// World units.
const HISS_DISTANCE: f32 = 3.0 * TILE;
const HISS_INTERVAL: Duration = Duration::from_secs(2);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (tick_away, hiss).in_set(ClientSystems::Draw));
}

fn tick_away(
    current: CurrentScene,
    mut sounds: MessageWriter<Play>,
    mut last_heard: Local<Option<u32>>,
) {
    let seconds_left = current
        .scene()
        .filter(|scene| scene.team.phase == Phase::Playing)
        .into_iter()
        .flat_map(|scene| &scene.seats)
        .filter_map(|seat| Some(seat.status.timer?.left.0.div_ceil(TICKS_PER_SECOND)))
        .filter(|seconds| (1..=TICKING_SECONDS).contains(seconds))
        .min();
    if seconds_left.is_some() && seconds_left != *last_heard {
        sounds.write(Clip::Tick.into());
    }
    *last_heard = seconds_left;
}

fn hiss(
    listeners: Listeners,
    current: CurrentScene,
    time: Res<Time<Real>>,
    mut sounds: MessageWriter<Play>,
    mut quiet_until: Local<Duration>,
    mut last_heard_at: Local<Vec2>,
) {
    let Some(scene) = current.scene().filter(|_| time.elapsed() >= *quiet_until) else {
        return;
    };
    let snake = scene.seats.iter().find_map(|seat| {
        let nearby = Rect::from_center_half_size(seat.position, Vec2::splat(HISS_DISTANCE));
        let in_lanes = scene.traffic.items_in(nearby, scene.now);
        in_lanes.chain(scene.props.iter().copied()).find(|prop| {
            matches!(prop.state, ThingState::Snake { .. }) && nearby.contains(prop.position)
        })
    });
    // A snake that has not moved is in a paused game.
    let Some(snake) = snake.filter(|snake| snake.position != *last_heard_at) else {
        return;
    };
    *quiet_until = time.elapsed() + HISS_INTERVAL;
    *last_heard_at = snake.position;
    let clip = Clip::Hiss;
    sounds.write_batch(
        listeners
            .hear(snake.position)
            .map(|placement| Play { clip, placement }),
    );
}
