//! The dashes between the lanes of a road.

use bevy::math::{BVec2, Vec2};
use tugpond_shared::map::Terrain;
use tugpond_shared::scene::GameScene;
use tugpond_shared::units::{Direction, TILE, Tile};

use super::scenery::TOO_FAR_FOR_DETAIL;
use crate::base::current_scene::{arena, coop};
use crate::draw::canvas::{Canvas, Layer};
use crate::draw::stamp::Stamp;

pub(super) fn draw(canvas: &mut Canvas, scene: &GameScene) {
    if canvas.view.units_per_pixel >= TOO_FAR_FOR_DETAIL {
        return;
    }
    let may_have_columns = coop(scene).is_some() || arena(scene).is_some();
    let is_road = |tile| scene.map.ground(tile).terrain == Terrain::Road;
    let area = canvas.area.inflate(TILE).intersect(scene.map.bounds());
    for tile in Tile::covering(area).filter(|tile| is_road(*tile)) {
        for (side, along) in [(Direction::Up, Vec2::X), (Direction::Right, Vec2::Y)] {
            let neighbour = tile.neighbour(side);
            let traffic = if may_have_columns {
                scene.traffic.axes_at(tile) | scene.traffic.axes_at(neighbour)
            } else {
                BVec2::new(true, false)
            };
            // A junction, where traffic runs both ways, is left bare.
            if is_road(neighbour) && traffic == along.cmpgt(Vec2::ZERO) {
                let dash = Stamp::new("dash", tile.centre() + side.vector() * TILE / 2.0);
                canvas.stamp(Layer::Decals, dash.heading(along).faded(0.7));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use tugpond_shared::draft::Draft;
    use tugpond_shared::level::{Level, Theme};

    use super::*;
    use crate::draw::tests::{atlas, view_of};
    use crate::draw::theme::ThemeStyle;

    #[test]
    fn dashes_follow_the_lanes_and_leave_a_junction_bare() {
        let text = r#"version = 2
name = "Crossroads"
map = """
.--.
----
----
.--.
"""
objects = [
  { kind = "start", at = [0, 0] },
  { kind = "home_pond", at = [3, 3] },
  { kind = "lane", row = 1, speed = 1, pattern = "cc...." },
  { kind = "column_lane", column = 1, speed = 1, pattern = "cc...." },
]
"#;
        let scene = Draft::new(Level::parse(text).unwrap(), Default::default()).preview();
        let atlas = atlas();
        let mut canvas = Canvas::new(
            &atlas,
            ThemeStyle::of(Theme::Meadow),
            view_of(Tile::new(1, 1)),
            0.0,
        );
        draw(&mut canvas, &scene);
        let middles: Vec<_> = (canvas.quads(Layer::Decals).iter())
            .map(|[a, _, c, _]| Vec2::from(a.position).midpoint(c.position.into()) / TILE)
            .collect();
        let between_columns = middles.iter().filter(|middle| middle.x == 2.0);
        assert_eq!(
            between_columns.map(|middle| middle.y).collect::<Vec<_>>(),
            [0.5, 2.5, 3.5]
        );
        assert!(middles.contains(&Vec2::new(0.5, 2.0)) && !middles.contains(&Vec2::new(1.5, 2.0)));
    }
}
