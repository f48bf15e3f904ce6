//! The little cartoon on a rule card, in which sprites act out how a point is won.

use bevy::prelude::*;
use bevy::ui::UiSystems;

use super::pieces::pinned;
use crate::base::party::StageClock;
use crate::ui::widgets::{CARD_BORDER, INK, Icon};

/// In logical pixels. Places are measured from its middle, with `y` down.
const SIZE: Vec2 = Vec2::new(330.0, 190.0);
const LOOP_SECONDS: f32 = 3.0;
const WATER: Color = Color::srgb_u8(0x3f, 0xa9, 0xc9);
const GRASS: Color = Color::srgb_u8(0x63, 0xb0, 0x5a);
const ROAD: Color = Color::srgb_u8(0x62, 0x66, 0x7d);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, act.before(UiSystems::Layout));
}

pub(super) struct Demo {
    /// Upright bands from left to right, each with its share of the width.
    ground: &'static [(Color, f32)],
    /// From the bottom up.
    actors: &'static [Actor],
}

#[derive(Component, Clone, Copy)]
struct Actor {
    sprite: &'static str,
    size: [f32; 2],
    degrees: f32,
    keyframes: &'static [Keyframe],
}

/// Seconds, x, y and scale.
type Keyframe = [f32; 4];

const fn actor(sprite: &'static str, size: f32, keyframes: &'static [Keyframe]) -> Actor {
    Actor {
        sprite,
        size: [size; 2],
        degrees: 0.0,
        keyframes,
    }
}

impl Actor {
    const fn turned(self, degrees: f32) -> Actor {
        Actor { degrees, ..self }
    }

    const fn with_height(mut self, height: f32) -> Actor {
        self.size[1] = height;
        self
    }

    fn pose(&self, seconds: f32) -> UiTransform {
        let next = self.keyframes.partition_point(|[at, ..]| *at <= seconds);
        let [from, to] = [next.saturating_sub(1), next.min(self.keyframes.len() - 1)]
            .map(|index| Vec4::from(self.keyframes[index]));
        let share = (seconds - from.x) / (to.x - from.x).max(f32::EPSILON);
        let [_, x, y, scale] = from.lerp(to, share.clamp(0.0, 1.0)).into();
        UiTransform {
            translation: Val2::px(x, y),
            scale: Vec2::splat(scale),
            rotation: Rot2::degrees(self.degrees),
        }
    }
}

#[rustfmt::skip]
pub(super) const SUMO: Demo = Demo {
    ground: &[(WATER, 1.0)],
    actors: &[
        actor("ring", 150.0, &[[0.5, -62., 0., 0.], [1.2, -62., 0., 1.15], [1.2, -62., 0., 0.]]),
        actor("pad", 68.0, &[[0.0, -62., 0., 1.]]),
        actor("pad", 68.0, &[[0.0, 8., 0., 1.]]).turned(130.0),
        actor("pad", 56.0, &[[0.0, -122., 50., 1.]]).turned(250.0),
        actor("pad_withered", 56.0, &[[0.0, -120., -52., 1.]]).turned(40.0),
        actor("ring", 70.0, &[[1.5, 108., 0., 0.], [2.1, 108., 0., 1.2], [2.1, 108., 0., 0.]]),
        actor("frog_1_sit", 64.0, &[[0.2, -62., 0., 1.], [0.4, -62., 0., 1.35], [0.5, -62., 0., 0.9], [0.7, -62., 0., 1.]]),
        actor("frog_4_sit", 64.0, &[[1.0, 8., 0., 1.], [1.25, 58., -14., 1.3], [1.5, 108., 0., 0.9], [1.9, 108., 0., 0.]]).turned(180.0),
        actor("pow", 56.0, &[[0.95, -12., -8., 0.], [1.1, -12., -8., 1.], [1.35, -12., -8., 0.]]),
        actor("icon_star", 44.0, &[[1.7, -62., -30., 0.], [2.0, -62., -58., 1.]]),
    ],
};

#[rustfmt::skip]
pub(super) const HEIST: Demo = Demo {
    ground: &[(GRASS, 0.47), (ROAD, 0.21), (GRASS, 0.32)],
    actors: &[
        actor("pond_sun", 124.0, &[[0.0, -92., 0., 1.]]),
        actor("tongue", 62.0, &[[0.2, 66., 0., 0.], [0.4, 92., 0., 1.], [0.6, 92., 0., 1.], [1.9, -98., 0., 1.], [1.9, -98., 0., 0.]]).with_height(11.0),
        actor("nugget_3", 46.0, &[[0.6, 130., 0., 1.], [1.9, -60., 0., 1.], [2.2, -70., 0., 0.]]),
        actor("frog_1_sit", 60.0, &[[0.6, 58., 0., 1.], [1.9, -132., 0., 1.]]),
        actor("car_1", 84.0, &[[1.3, 25., -150., 1.], [2.3, 25., 150., 1.]]).with_height(45.0).turned(90.0),
        actor("icon_star", 44.0, &[[2.0, -70., -10., 0.], [2.3, -70., -48., 1.]]),
    ],
};

#[rustfmt::skip]
pub(super) const POLO: Demo = Demo {
    ground: &[(WATER, 1.0)],
    actors: &[
        actor("ring", 150.0, &[[0.5, -104., 0., 0.], [1.3, -104., 0., 1.2], [1.3, -104., 0., 0.]]),
        actor("raft", 78.0, &[[0.0, -104., 0., 1.]]),
        actor("net", 56.0, &[[0.0, 128., -28., 1.]]).turned(180.0),
        actor("net", 56.0, &[[0.0, 128., 28., 1.]]).turned(180.0),
        actor("flag_moon", 52.0, &[[0.0, 116., -68., 1.]]),
        actor("ball", 46.0, &[[0.9, -36., 0., 1.], [1.4, 60., 0., 1.], [2.0, 122., 0., 1.]]),
        actor("frog_1_sit", 60.0, &[[0.2, -104., 0., 1.], [0.4, -104., 0., 1.35], [0.5, -104., 0., 0.9], [0.7, -104., 0., 1.]]),
        actor("icon_star", 44.0, &[[2.0, -104., -30., 0.], [2.3, -104., -60., 1.]]),
    ],
};

pub(super) fn spawn(parent: &mut ChildSpawnerCommands, demo: &Demo) {
    let stage = Node {
        width: px(SIZE.x),
        height: px(SIZE.y),
        flex_shrink: 0.0,
        overflow: Overflow::clip(),
        ..default()
    };
    let outline = Outline::new(px(CARD_BORDER), px(0), INK);
    parent.spawn((stage, outline)).with_children(|stage| {
        for (colour, share) in demo.ground {
            let band = Node {
                flex_grow: *share,
                ..default()
            };
            stage.spawn((band, BackgroundColor(*colour)));
        }
        for actor in demo.actors {
            let layout = Node {
                width: px(actor.size[0]),
                height: px(actor.size[1]),
                flex_shrink: 0.0,
                ..default()
            };
            let stretched = ImageNode::default().with_mode(NodeImageMode::Stretch);
            stage.spawn(pinned(
                50.0,
                50.0,
                (*actor, Icon(actor.sprite), stretched, layout),
            ));
        }
    });
}

fn act(clock: Res<StageClock>, mut actors: Query<(&Actor, &mut UiTransform)>) {
    for (actor, mut transform) in &mut actors {
        *transform = actor.pose(clock.age().as_secs_f32() % LOOP_SECONDS);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::assets::names_in;

    #[test]
    fn every_actor_has_a_sprite_and_keyframes_in_order() {
        let sprites = Vec::from_iter(names_in("sprites", "svg"));
        for actor in [SUMO, HEIST, POLO].iter().flat_map(|demo| demo.actors) {
            let times = Vec::from_iter(actor.keyframes.iter().map(|[at, ..]| *at));
            assert!(sprites.contains(&actor.sprite.into()), "{}", actor.sprite);
            assert!(times.is_sorted() && times[times.len() - 1] < LOOP_SECONDS);
        }
    }

    #[test]
    fn an_actor_waits_at_its_first_keyframe_and_stays_at_its_last() {
        let actor = actor("pad", 1.0, &[[1.0, 0.0, 0.0, 1.0], [2.0, 10.0, 0.0, 1.0]]);
        let across = [0.0, 1.5, 2.9].map(|seconds| actor.pose(seconds).translation.x);
        assert_eq!(across, [px(0), px(5), px(10)]);
    }
}
