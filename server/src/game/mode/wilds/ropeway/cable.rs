//! A span's cable: a rope stretched high between two masts, which sags under its loads.

use bevy::math::{Vec2, Vec3};
use tugpond_shared::rope::{Load, Rope, RopeEnd, RopeSpec, Surroundings};
use tugpond_shared::state::{ROPE_POINTS, RopePoint, RopeState, ThingState};
use tugpond_shared::wilds::MAST_HEIGHT;

/// The share of the span that the cable is cut to, which stretches it to about 330 N.
const CUT: f32 = 0.9;

const SPEC: RopeSpec = RopeSpec {
    mass: 0.06,
    stiffness: 12_000.0,
    segment: 0.25,
    inner_friction: 2.0,
    air_friction: 0.2,
    end_friction: 0.0,
    ..RopeSpec::TONGUE
};

pub(super) struct Cable {
    rope: Rope,
    masts: [RopeEnd; 2],
}

impl Cable {
    pub(super) fn between(head: Vec2, tail: Vec2) -> Cable {
        let masts = [head, tail].map(|position| RopeEnd {
            position,
            height: MAST_HEIGHT,
            ..RopeEnd::default()
        });
        let rope = Rope::new(SPEC, &masts, head.distance(tail) * CUT);
        Cable { rope, masts }
    }

    /// From mast to mast, in world units.
    pub(super) fn span(&self) -> f32 {
        self.masts[0].position.distance(self.masts[1].position)
    }

    /// Advances one tick, and says whether it may have moved.
    pub(super) fn step(&mut self, loads: &[Load]) -> bool {
        if loads.is_empty() && self.rope.is_resting() {
            return false;
        }
        self.rope.hang(loads);
        let open_air = Surroundings {
            posts: &[],
            water: &|_| None,
        };
        self.rope.step(&self.masts, &open_air);
        true
    }

    /// With the height as z.
    pub(super) fn point(&self, along: f32) -> Vec3 {
        self.rope.point_along(along)
    }

    /// For a thing that is at the first mast.
    pub(super) fn state(&self) -> ThingState {
        let control_point = |index: usize| {
            let point = self.point(index as f32 / (ROPE_POINTS - 1) as f32);
            let offset = (point.truncate() - self.masts[0].position).round();
            RopePoint {
                x: offset.x as i16,
                y: offset.y as i16,
                height: point.z as u8,
            }
        };
        ThingState::Rope(RopeState {
            is_tongue: false,
            ends: [None; 2],
            points: std::array::from_fn(control_point),
            tension: 0,
        })
    }
}

#[cfg(test)]
mod tests {
    use tugpond_shared::units::TILE;

    use super::*;

    fn height_of_middle(tiles: f32, loads: &[Load]) -> f32 {
        let mut cable = Cable::between(Vec2::ZERO, Vec2::X * tiles * TILE);
        (0..600).for_each(|_| _ = cable.step(loads));
        cable.point(0.5).z
    }

    #[test]
    fn it_sags_with_its_load_and_its_span_and_rests_when_it_is_empty() {
        assert_eq!(SPEC.check(), Ok(()));
        let load = |kilograms| [Load::new(0.5, kilograms)];
        let heights = [
            height_of_middle(12.0, &[]),
            height_of_middle(12.0, &load(6.0)),
            height_of_middle(12.0, &load(17.0)),
        ];
        assert!(
            heights.is_sorted_by(|high, low| *high > low + 10.0),
            "{heights:?}"
        );
        assert!(height_of_middle(6.0, &load(17.0)) > heights[2] + 10.0);

        let mut cable = Cable::between(Vec2::ZERO, Vec2::X * 12.0 * TILE);
        assert!((0..1200).any(|_| !cable.step(&[])));
    }
}
