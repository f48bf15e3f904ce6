//! A scene as surroundings: what a tongue would stick to on the screen, and where ropes end there.

use bevy::math::{Rect, Vec2, Vec3};

use super::track::Blend;
use crate::aim::sticking_point;
use crate::map::Map;
use crate::move_rules::MoveRules;
use crate::scene::{DrawnRope, GameScene};
use crate::state::{PropId, RopePoint, RopeState, ThingId, ThingState};
use crate::surroundings::{Prop, Surroundings};

/// The surroundings as they are on the screen. The props are in the order of their handles.
pub(super) struct Drawn<'a> {
    pub scene: &'a GameScene,
    /// A scene keeps its ropes apart from its props, but a tongue can grab them.
    pub ropes: &'a [Prop],
}

impl Surroundings for Drawn<'_> {
    fn map(&self) -> &Map {
        &self.scene.map
    }

    fn move_rules(&self) -> MoveRules {
        self.scene.mode.move_rules()
    }

    fn prop(&self, handle: PropId) -> Option<Prop> {
        let GameScene {
            props,
            traffic,
            now,
            ..
        } = self.scene;
        match handle {
            PropId::Lane(item) => traffic.item(item, *now),
            PropId::Thing(_) => Some(
                props[props
                    .binary_search_by_key(&handle, |prop| prop.handle)
                    .ok()?],
            ),
        }
    }

    fn props_near(&self, area: Rect) -> impl Iterator<Item = Prop> {
        let reach = area.inflate(ThingState::MAX_REACH);
        let things = self.scene.props.iter().copied();
        (things.filter(move |prop| reach.contains(prop.position)))
            .chain(self.ropes.iter().copied())
            .chain(self.scene.traffic.items_in(area, self.scene.now))
    }
}

pub(super) fn drawn_rope(id: ThingId, blend: &Blend, scene: &GameScene) -> Option<DrawnRope> {
    let (ThingState::Rope(from), ThingState::Rope(to)) = (blend.from.state, blend.to.state) else {
        return None;
    };
    let vector = |point: RopePoint| Vec3::new(point.x.into(), point.y.into(), point.height.into());
    let mut points: Vec<Vec3> = (from.points.into_iter().zip(to.points))
        .map(|(from, to)| blend.position().extend(0.0) + vector(from).lerp(vector(to), blend.share))
        .collect();
    pin_ends(&mut points, &to, scene);
    Some(DrawnRope {
        id,
        is_tongue: to.is_tongue,
        points,
        tension: f32::from(from.tension) / f32::from(u8::MAX),
    })
}

/// Shifts each end of a rope onto the body that it is tied to, and the points between with them.
fn pin_ends(points: &mut [Vec3], rope: &RopeState, scene: &GameScene) {
    let last = points.len() - 1;
    let [first_shift, last_shift] =
        [(0, rope.ends[0]), (last, rope.ends[1])].map(|(index, end)| {
            let point = points[index].truncate();
            let body = end.and_then(|handle| Drawn { scene, ropes: &[] }.prop(handle));
            body.map_or(Vec2::ZERO, |body| sticking_point(&body, point) - point)
        });
    for (index, point) in points.iter_mut().enumerate() {
        *point += first_shift
            .lerp(last_shift, index as f32 / last as f32)
            .extend(0.0);
    }
}
