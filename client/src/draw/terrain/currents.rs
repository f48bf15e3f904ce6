//! Streaks that drift with a river, so that its direction and speed can be read at a glance.

use std::f32::consts::PI;

use tugpond_shared::map::Terrain;
use tugpond_shared::scene::GameScene;
use tugpond_shared::units::{TILE, Tile};

use crate::draw::canvas::{Canvas, Layer};
use crate::draw::scatter::Scatter;
use crate::draw::stamp::Stamp;

const LIFE_SECONDS: f32 = 1.5;
/// From this many world units to a pixel on, a streak is too thin to see.
const TOO_FAR: f32 = 3.5;

pub(super) fn draw(canvas: &mut Canvas, scene: &GameScene) {
    if canvas.view.units_per_pixel > TOO_FAR {
        return;
    }
    let area = canvas.area.inflate(TILE).intersect(scene.map.bounds());
    for tile in Tile::covering(area) {
        let Terrain::River(direction) = scene.map.ground(tile).terrain else {
            continue;
        };
        let lives = canvas.seconds / LIFE_SECONDS + Scatter::of(tile).between(0.0, 1.0);
        let mut scatter = Scatter::of((tile, lives as u32));
        let current = scene.map.current_at(tile.centre()).unwrap_or_default();
        let at = tile.centre()
            + scatter.offset(0.4 * TILE)
            + current * LIFE_SECONDS * (lives.fract() - 0.5);
        if scatter.chance(0.6) && scene.map.terrain_at(at).is_wet() {
            let streak = Stamp::new("current", at)
                .heading(direction.vector())
                .stretched(scatter.between(0.5, 1.0), scatter.pick([1.0, -1.0]));
            canvas.stamp(
                Layer::Surface,
                streak.faded(0.5 * (lives.fract() * PI).sin()),
            );
        }
    }
}
