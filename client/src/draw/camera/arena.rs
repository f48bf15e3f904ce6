//! The one fixed view in which everyone sees the whole of an arena.

use bevy::prelude::*;
use tugpond_shared::message::Seat;
use tugpond_shared::scene::GameScene;
use tugpond_shared::units::TILE;

use super::View;

/// World units that show past the arena's edges.
const MARGIN: f32 = 0.2 * TILE;
/// The share of the window's shorter side that the scores take, along the top.
const SCORES_SHARE: f32 = 0.085;

pub(super) fn frame(scene: &GameScene, window: UVec2) -> View {
    let (shown, pixels) = (scene.map.bounds().inflate(MARGIN), window.as_vec2());
    let scores = Vec2::Y * SCORES_SHARE * pixels.min_element();
    let units_per_pixel = (shown.size() / (pixels - scores)).max_element();
    // The first seat's camera carries the HUD of somebody who has no frog.
    let spectator = scene.seats.is_empty().then_some(Seat::ALL[0]);
    View {
        seats: (scene.seats.iter().map(|frog| frog.seat).chain(spectator)).collect(),
        viewport: URect::from_corners(UVec2::ZERO, window),
        centre: shown.center() + scores * units_per_pixel / 2.0,
        units_per_pixel,
    }
}

#[cfg(test)]
mod tests {
    use tugpond_shared::draft::Draft;
    use tugpond_shared::level;

    use super::*;

    #[test]
    fn every_arena_lies_wholly_below_the_scores_in_a_window_of_any_shape() {
        for named in level::arenas() {
            let scene = Draft::new(named.level, default()).preview();
            for window in [[1280, 720], [600, 900], [3440, 1440]].map(UVec2::from) {
                let (view, map) = (frame(&scene, window), scene.map.bounds());
                assert_eq!(view.area().union(map), view.area(), "{}", named.id);
                let scores = SCORES_SHARE * window.min_element() as f32;
                assert!(view.pixel_of(map.max).y >= scores, "{}", named.id);
            }
        }
    }
}
