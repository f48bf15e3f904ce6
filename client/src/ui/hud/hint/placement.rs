//! Finds a place for a hint's card along the edge of its view, where it covers no frog or goal.

use bevy::prelude::*;
use tugpond_shared::scene::GameScene;
use tugpond_shared::state::{Condition, ThingState};
use tugpond_shared::units::TILE;

use crate::draw::camera::View;

/// Where a card may go, best first: from 0 to 1 across and down the room that the view leaves it.
const ANCHORS: [Vec2; 10] = [
    Vec2::new(1.0, 0.0),
    Vec2::new(1.0, 1.0),
    Vec2::new(0.0, 1.0),
    Vec2::new(0.5, 1.0),
    Vec2::new(0.5, 0.0),
    Vec2::new(1.0, 0.5),
    Vec2::new(0.0, 0.5),
    Vec2::new(1.0, 0.25),
    Vec2::new(1.0, 0.75),
    Vec2::new(0.0, 0.75),
];
/// World units. A card moves before a frog is a hop from it, and to where it may stay for longer.
const NEAR: f32 = 1.4 * TILE;
const FAR: f32 = 3.0 * TILE;

/// What is in a view, in physical pixels from its top left corner.
pub(super) struct Obstacles {
    /// The part of the view that a card may use.
    room: Rect,
    frogs: Vec<Vec2>,
    /// Goals, and the rest of the HUD.
    fixed: Vec<Rect>,
    /// Other things, which it had better not cover.
    clutter: Vec<Vec2>,
    pixels_per_unit: f32,
}

impl Obstacles {
    pub(super) fn new(scene: &GameScene, view: &View, room: Rect, hud: Vec<Rect>) -> Obstacles {
        let pixels_per_unit = view.units_per_pixel.recip();
        let mut obstacles = Obstacles {
            room,
            frogs: Vec::new(),
            fixed: hud,
            clutter: Vec::new(),
            pixels_per_unit,
        };
        for prop in &scene.props {
            let at = view.pixel_of(prop.position);
            let size = prop.shape().bounds().size().max(Vec2::splat(TILE)) * pixels_per_unit;
            match prop.state {
                ThingState::Frog(frog) if frog.condition != Condition::Away => {
                    obstacles.frogs.push(at)
                }
                ThingState::HomePond | ThingState::Bay { .. } | ThingState::Nugget { .. } => {
                    obstacles.fixed.push(Rect::from_center_size(at, size))
                }
                _ => obstacles.clutter.push(at),
            }
        }
        obstacles
    }

    /// The anchor for a card of `size`, which stays at `present` while it can. With no room, the
    /// card is not shown.
    pub(super) fn find_anchor(&self, size: Vec2, present: Option<Vec2>) -> Option<Vec2> {
        let is_clear = |anchor: Vec2, margin: f32| {
            let card = self.card_at(anchor, size);
            let kept_free = card.inflate(margin * self.pixels_per_unit);
            self.fixed
                .iter()
                .all(|other| other.intersect(card).is_empty())
                && !self.frogs.iter().any(|frog| kept_free.contains(*frog))
        };
        let best = |margin| {
            let clear = ANCHORS
                .into_iter()
                .filter(|anchor| is_clear(*anchor, margin));
            clear.min_by_key(|anchor| {
                let card = self
                    .card_at(*anchor, size)
                    .inflate(TILE / 2.0 * self.pixels_per_unit);
                self.clutter
                    .iter()
                    .filter(|thing| card.contains(**thing))
                    .count()
            })
        };
        (present.filter(|anchor| is_clear(*anchor, NEAR)))
            .or_else(|| best(FAR))
            .or_else(|| best(NEAR))
    }

    pub(super) fn card_at(&self, anchor: Vec2, size: Vec2) -> Rect {
        let min = self.room.min + (self.room.size() - size).max(Vec2::ZERO) * anchor;
        Rect {
            min,
            max: min + size,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const CARD: Vec2 = Vec2::new(420.0, 70.0);

    fn obstacles(frogs: Vec<Vec2>, goals: Vec<Vec2>) -> Obstacles {
        Obstacles {
            room: Rect::new(0.0, 0.0, 1280.0, 720.0),
            frogs,
            fixed: goals
                .iter()
                .map(|goal| Rect::from_center_size(*goal, Vec2::splat(TILE)))
                .collect(),
            clutter: Vec::new(),
            pixels_per_unit: 1.0,
        }
    }

    fn points(most: usize) -> impl Strategy<Value = Vec<Vec2>> {
        prop::collection::vec(
            (0.0f32..1280.0, 0.0f32..720.0).prop_map(Vec2::from),
            0..=most,
        )
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..default() })]

        #[test]
        fn a_card_never_covers_a_frog_or_a_goal(frogs in points(4), goals in points(6), present in 0..ANCHORS.len()) {
            let obstacles = obstacles(frogs.clone(), goals.clone());
            if let Some(anchor) = obstacles.find_anchor(CARD, Some(ANCHORS[present])) {
                let card = obstacles.card_at(anchor, CARD).inflate(TILE / 2.0 - 0.1);
                prop_assert!(!frogs.iter().chain(&goals).any(|point| card.contains(*point)));
            }
        }

        #[test]
        fn two_frogs_and_a_goal_always_leave_room(frogs in points(2), goals in points(1)) {
            prop_assert!(obstacles(frogs, goals).find_anchor(CARD, None).is_some());
        }
    }

    #[test]
    fn a_card_stays_where_it_is_while_that_is_clear() {
        let obstacles = obstacles(vec![Vec2::new(640.0, 360.0)], Vec::new());
        assert_eq!(obstacles.find_anchor(CARD, Some(Vec2::Y)), Some(Vec2::Y));
    }
}
