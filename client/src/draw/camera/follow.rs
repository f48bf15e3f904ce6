//! A view that glides after its frog and looks a little ahead of it.

use bevy::math::DVec2;
use bevy::prelude::*;
use tugpond_shared::scene::{GameScene, SceneId, SeatView};
use tugpond_shared::status::{Mode, Zoom};
use tugpond_shared::units::TILE;

use super::View;

/// How far ahead it looks, as a share of the view's shorter side.
const LEAD: f32 = 0.1;
/// Rates of easing, in e-folds a second. The lead is slow, so that turning on the spot is calm.
const LEAD_RATE: f32 = 1.6;
const GLIDE_RATE: f32 = 6.0;
const ZOOM_RATE: f32 = 4.0;
/// World units of hedge that show past a level's edges, with room above for the HUD.
const LOWER_MARGIN: Vec2 = Vec2::splat(0.75 * TILE);
const UPPER_MARGIN: Vec2 = Vec2::new(0.75 * TILE, 1.75 * TILE);
/// How far down a split view its HUD reaches, as a share of the shorter side. The frog stays below.
const HUD_SHARE: f32 = 0.25;
/// A frog that is suddenly this many world units away has travelled, and the view cuts to it.
const CUT_DISTANCE: f32 = 40.0 * TILE;

pub(super) struct Follower {
    scene: SceneId,
    /// In 64 bits, or the last of a glide would round away at the far side of the world.
    centre: Option<DVec2>,
    lead: Vec2,
    /// World units along the view's shorter side.
    span: f32,
}

impl Follower {
    pub(super) fn new(scene: &GameScene, seat: &SeatView) -> Follower {
        Follower {
            scene: scene.id,
            centre: None,
            lead: facing(scene, seat) * LEAD,
            span: span_of(scene.zoom),
        }
    }

    pub(super) fn follow(
        &mut self,
        scene: &GameScene,
        seat: &SeatView,
        viewport: URect,
        seconds: f32,
    ) -> View {
        if self.scene != scene.id {
            *self = Follower::new(scene, seat);
        }
        self.span
            .smooth_nudge(&span_of(scene.zoom), ZOOM_RATE, seconds);
        self.lead
            .smooth_nudge(&(facing(scene, seat) * LEAD), LEAD_RATE, seconds);
        let pixels = viewport.size().as_vec2();
        let units_per_pixel = units_per_pixel(self.span, pixels);
        let size = pixels * units_per_pixel;
        let mut goal = seat.position + self.lead * size.min_element();
        if scene.mode != Mode::Wilds {
            goal = keep_inside(scene.map.bounds(), goal, size);
        }
        if scene.seats.len() > 1 {
            goal.y = goal
                .y
                .max(seat.position.y - size.y / 2.0 + HUD_SHARE * size.min_element());
        }
        let goal = goal.as_dvec2();
        let centre = match self
            .centre
            .filter(|centre| centre.distance(goal) < CUT_DISTANCE.into())
        {
            Some(centre) => goal.lerp(centre, (-GLIDE_RATE * seconds).exp().into()),
            None => goal,
        };
        self.centre = Some(centre);
        View {
            seats: [seat.seat].into_iter().collect(),
            viewport,
            centre: centre.as_vec2(),
            units_per_pixel,
        }
    }
}

fn span_of(zoom: Zoom) -> f32 {
    f32::from(zoom.tiles()) * TILE
}

fn facing(scene: &GameScene, seat: &SeatView) -> Vec2 {
    (scene.frog(seat)).map_or(Vec2::ZERO, |frog| frog.gait.facing.vector())
}

/// A very long view is zoomed in, since the server sends nothing from farther out.
fn units_per_pixel(span: f32, pixels: Vec2) -> f32 {
    span / pixels
        .min_element()
        .max(pixels.max_element() / Zoom::MAX_ASPECT)
}

/// Along an axis on which the whole map fits, the map is centred.
fn keep_inside(map: Rect, centre: Vec2, size: Vec2) -> Vec2 {
    let shown = Rect::from_corners(map.min - LOWER_MARGIN, map.max + UPPER_MARGIN);
    let room = (shown.half_size() - size / 2.0).max(Vec2::ZERO);
    centre.clamp(shown.center() - room, shown.center() + room)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_view_shows_more_than_the_widest_aspect() {
        assert_eq!(units_per_pixel(600.0, Vec2::new(1000.0, 600.0)), 1.0);
        for pixels in [Vec2::new(3000.0, 100.0), Vec2::new(1.0, 900.0)] {
            let longest = (pixels * units_per_pixel(600.0, pixels)).max_element();
            assert!((longest - 600.0 * Zoom::MAX_ASPECT).abs() < 0.01);
        }
    }

    #[test]
    fn a_view_stops_at_the_edge_and_centres_a_narrow_map() {
        let centre = keep_inside(
            Rect::new(0.0, 0.0, 400.0, 4000.0),
            Vec2::ZERO,
            Vec2::new(1000.0, 600.0),
        );
        assert_eq!(centre, Vec2::new(200.0, 300.0 - LOWER_MARGIN.y));
    }
}
