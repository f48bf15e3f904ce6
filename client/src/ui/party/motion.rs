//! How the nodes of the screens move. Most go by the stage's clock, so that a node which is made
//! again carries on where it was.

use std::f32::consts::PI;

use bevy::prelude::*;
use bevy::ui::UiSystems;

use crate::base::party::StageClock;

const POP_SECONDS: f32 = 0.3;
const GROWTH_SECONDS: f32 = 0.8;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (animate, grow).before(UiSystems::Layout));
}

#[derive(Component, Clone, Copy)]
#[require(Age)]
pub(super) enum Motion {
    Still,
    /// Springs up this many seconds into the stage.
    Enter(f32),
    /// Springs up as it is made.
    Pop,
    /// For joy, this many radians out of step.
    Jump(f32),
    Throb,
    Spin,
    /// Down the window and round again, in shares of its size.
    Fall {
        across: f32,
        delay: f32,
        seconds: f32,
    },
}

/// Seconds since the node was made.
#[derive(Component, Default)]
struct Age(f32);

/// A bar whose width goes from one percentage to another, from `at` seconds into the stage.
#[derive(Component)]
pub(super) struct Growth {
    pub(super) from: f32,
    pub(super) to: f32,
    pub(super) at: f32,
}

impl Motion {
    pub(super) fn when(self, is_moving: bool) -> Motion {
        if is_moving { self } else { Motion::Still }
    }

    fn pose(self, stage: f32, age: f32) -> UiTransform {
        let scaled = |size: f32| UiTransform::from_scale(Vec2::splat(size));
        let popped = |seconds| scaled(EaseFunction::BackOut.sample_clamped(seconds / POP_SECONDS));
        match self {
            Self::Still => UiTransform::IDENTITY,
            Self::Enter(delay) => popped(stage - delay),
            Self::Pop => popped(age),
            Self::Jump(phase) => {
                let height = (stage * 6.0 + phase).sin().abs();
                UiTransform {
                    translation: Val2::percent(0.0, -12.0 * height),
                    scale: Vec2::new(1.04 - 0.06 * height, 0.96 + 0.06 * height),
                    ..UiTransform::IDENTITY
                }
            }
            Self::Throb => scaled(1.0 + 0.1 * (stage * 2.0 * PI).sin().abs()),
            Self::Spin => UiTransform::from_rotation(Rot2::radians(0.25 * stage)),
            Self::Fall {
                across,
                delay,
                seconds,
            } => {
                let (down, turn) = (
                    ((stage - delay) / seconds).max(0.0),
                    stage * 5.0 + across * 90.0,
                );
                let x = across + 0.012 * (0.6 * turn).sin();
                UiTransform {
                    translation: Val2::new(vw(100.0 * x), vh(110.0 * down.fract() - 5.0)),
                    scale: Vec2::new(1.0, (1.7 * turn).cos()),
                    rotation: Rot2::radians(turn),
                }
            }
        }
    }
}

fn animate(
    time: Res<Time<Real>>,
    clock: Res<StageClock>,
    mut nodes: Query<(&Motion, &mut Age, &mut UiTransform)>,
) {
    for (motion, mut age, mut transform) in &mut nodes {
        age.0 += time.delta_secs();
        transform.set_if_neq(motion.pose(clock.age().as_secs_f32(), age.0));
    }
}

fn grow(clock: Res<StageClock>, mut bars: Query<(&Growth, &mut Node)>) {
    for (growth, mut node) in &mut bars {
        let progress = (clock.age().as_secs_f32() - growth.at) / GROWTH_SECONDS;
        let width =
            percent((growth.from).lerp(growth.to, EaseFunction::CubicOut.sample_clamped(progress)));
        if node.width != width {
            node.width = width;
        }
    }
}
