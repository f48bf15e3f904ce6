//! A view that glides after its frogs, looks a little ahead of them, and widens to hold them.

use bevy::math::DVec2;
use bevy::prelude::*;
use tugpond_shared::message::Seat;
use tugpond_shared::scene::{GameScene, SeatView};
use tugpond_shared::status::Zoom;
use tugpond_shared::units::TILE;

use super::View;
use crate::base::spectator::Spectator;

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

/// World units that a shared view keeps in sight round each frog.
const CLEARANCE: f32 = 3.0 * TILE;
/// A shared view spans at most this many times the level's zoom. The server sends little more.
pub(super) const MAX_WIDENING: f32 = 1.2;

#[derive(Default)]
pub(super) struct Follower(Option<Glide>);

struct Glide {
    /// In 64 bits, or the last of a glide would round away at the far side of the world.
    centre: DVec2,
    lead: Vec2,
    /// World units along the view's shorter side.
    span: f32,
}

impl Follower {
    /// `frogs` is not empty. `is_split` says that the view is only a part of the window.
    pub(super) fn follow(
        &mut self,
        scene: &GameScene,
        frogs: &[&SeatView],
        viewport: URect,
        is_split: bool,
        seconds: f32,
    ) -> View {
        let pixels = viewport.size().as_vec2();
        let mut span = span_of(scene.zoom) * widening_for(scene, frogs, pixels).min(MAX_WIDENING);
        let mut lead =
            frogs.iter().map(|frog| facing(scene, frog)).sum::<Vec2>() * LEAD / frogs.len() as f32;
        if let Some(before) = &self.0 {
            span = span.lerp(before.span, (-ZOOM_RATE * seconds).exp());
            lead = lead.lerp(before.lead, (-LEAD_RATE * seconds).exp());
        }
        let units_per_pixel = units_per_pixel(span, pixels);
        let size = pixels * units_per_pixel;
        let around = bounds_of(frogs);
        let mut goal = around.center() + lead * size.min_element();
        if frogs.len() > 1 {
            let needed = area_needed(scene, frogs);
            let room = (size / 2.0 - needed.half_size()).max(Vec2::ZERO);
            goal = goal.clamp(needed.center() - room, needed.center() + room);
        }
        if scene.level.is_some() {
            goal = keep_inside(scene.map.bounds(), goal, size);
        }
        if is_split {
            goal.y = goal
                .y
                .max(around.max.y - size.y / 2.0 + HUD_SHARE * size.min_element());
        }
        let centre = self.glide_towards(goal, seconds);
        self.0 = Some(Glide { centre, lead, span });
        View {
            seats: frogs.iter().map(|frog| frog.seat).collect(),
            viewport,
            centre: centre.as_vec2(),
            units_per_pixel,
        }
    }

    /// The view of somebody who has no frog. The first seat's camera carries its HUD.
    pub(super) fn watch(
        &mut self,
        scene: &GameScene,
        spectator: &mut Spectator,
        viewport: URect,
        seconds: f32,
    ) -> View {
        let (pixels, mut span) = (viewport.size().as_vec2(), span_of(scene.zoom));
        if let Some(before) = &self.0 {
            span = span.lerp(before.span, (-ZOOM_RATE * seconds).exp());
        }
        let units_per_pixel = units_per_pixel(span, pixels);
        let mut goal = spectator.centre();
        if scene.level.is_some() {
            goal = keep_inside(scene.map.bounds(), goal, pixels * units_per_pixel);
            spectator.stop_at(goal);
        }
        let (centre, lead) = (self.glide_towards(goal, seconds), Vec2::ZERO);
        self.0 = Some(Glide { centre, lead, span });
        View {
            seats: [Seat::ALL[0]].into_iter().collect(),
            viewport,
            centre: centre.as_vec2(),
            units_per_pixel,
        }
    }

    fn glide_towards(&self, goal: Vec2, seconds: f32) -> DVec2 {
        let goal = goal.as_dvec2();
        (self.0.as_ref())
            .filter(|before| before.centre.distance(goal) < CUT_DISTANCE.into())
            .map_or(goal, |before| {
                goal.lerp(before.centre, (-GLIDE_RATE * seconds).exp().into())
            })
    }
}

/// How many times the level's zoom a view of `pixels` must span to hold `frogs`: at least 1.
pub(super) fn widening_for(scene: &GameScene, frogs: &[&SeatView], pixels: Vec2) -> f32 {
    if frogs.len() < 2 {
        return 1.0;
    }
    let usual = pixels * units_per_pixel(span_of(scene.zoom), pixels);
    (area_needed(scene, frogs).size() / usual)
        .max_element()
        .max(1.0)
}

fn bounds_of(frogs: &[&SeatView]) -> Rect {
    frogs
        .iter()
        .fold(Rect::EMPTY, |all, frog| all.union_point(frog.position))
}

fn area_needed(scene: &GameScene, frogs: &[&SeatView]) -> Rect {
    bounds_of(frogs)
        .inflate(CLEARANCE)
        .intersect(with_margins(scene.map.bounds()))
}

fn with_margins(map: Rect) -> Rect {
    Rect::from_corners(map.min - LOWER_MARGIN, map.max + UPPER_MARGIN)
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
    let shown = with_margins(map);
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
