//! A level at one moment, in characters.

use std::collections::{BTreeMap, BTreeSet};

use tugpond_server::game::Game;
use tugpond_shared::map::Terrain;
use tugpond_shared::state::ThingState;
use tugpond_shared::units::{Direction, Tile};

use super::kind::Kind;
use super::view::{View, rope_points};

/// Two characters for each tile: a thing and then a mark, which is a frog's number, a `+` for a
/// switch that is on or a barrier that is open, or a `*` for a rope.
pub fn picture(game: &Game) -> String {
    let view = View::of(game);
    let (mut things, mut marks) = (BTreeMap::new(), BTreeMap::new());
    let mut legend = BTreeSet::new();
    for (origin, rope) in view.ropes() {
        let points = rope_points(origin, rope);
        let halfway = (points.clone().zip(points.clone().skip(1))).map(|(a, b)| a.midpoint(b));
        marks.extend(points.chain(halfway).map(|it| (Tile::containing(it), '*')));
    }
    let mut props: Vec<_> = view.everything().collect();
    // Small things are drawn over large ones, and frogs over all.
    props.sort_by_key(|prop| {
        let size = prop.shape().half_size.element_product() as i32;
        (matches!(prop.state, ThingState::Frog(_)), -size)
    });
    for prop in props {
        let (centre, shape) = (Tile::containing(prop.position), prop.shape());
        match (prop.state, Kind::of(prop.state)) {
            (ThingState::Rope(_), _) | (_, None) => {}
            (ThingState::Frog(frog), _) => {
                let number = char::from_digit(u32::from(frog.player.0) + 1, 10);
                marks.insert(centre, number.unwrap_or('@'));
            }
            (_, Some(Kind { name, glyph })) => {
                let covered = Tile::covering(shape.bounds());
                let tiles = covered.filter(|tile| shape.distance(tile.centre()) < 0.0);
                things.extend(tiles.chain([centre]).map(|tile| (tile, glyph)));
                legend.insert(format!("{glyph} {name}"));
                if prop.state.switch().is_some_and(|switch| switch.is_on)
                    || prop.state.barrier().is_some_and(|barrier| barrier.is_open)
                {
                    marks.insert(centre, '+');
                }
            }
        }
    }

    let size = view.map.size().as_ivec2();
    let mut text = String::new();
    for y in (0..size.y).rev() {
        text += &format!("{y:3} ");
        for tile in (0..size.x).map(|x| Tile::new(x, y)) {
            let ground = ground_glyph(view.map.terrain_at(tile.centre()));
            text.push(things.get(&tile).copied().unwrap_or(ground));
            text.push(marks.get(&tile).copied().unwrap_or(' '));
        }
        text.push('\n');
    }
    let columns: String = (0..size.x).step_by(2).map(|x| format!("{x:<4}")).collect();
    let legend = Vec::from_iter(legend).join(", ");
    format!("{text}    {columns}\n    {legend}; 1-4 frog, * rope, + on or open")
}

fn ground_glyph(terrain: Terrain) -> char {
    match terrain {
        Terrain::Grass => '.',
        Terrain::Road => '=',
        Terrain::Water => '~',
        Terrain::River(Direction::Up) => '^',
        Terrain::River(Direction::Down) => 'v',
        Terrain::River(Direction::Left) => '<',
        Terrain::River(Direction::Right) => '>',
        Terrain::Wall => '#',
    }
}
