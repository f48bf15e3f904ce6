//! Infers the orientation of a barrier from its neighbours, since its state has no heading. A row of
//! equal barriers is drawn as one.

use bevy::math::Vec2;
use bevy::platform::collections::HashMap;
use tugpond_shared::map::{Map, Terrain};
use tugpond_shared::scene::GameScene;
use tugpond_shared::state::ThingState;
use tugpond_shared::units::{Direction, TILE, Tile};

/// Tiles each way over which a row of barriers is followed.
const FARTHEST: u8 = 16;

/// The things that a barrier can end against, by tile.
pub(super) struct Fixtures<'a> {
    map: &'a Map,
    states: HashMap<Tile, ThingState>,
}

/// The row of barriers that a tile is part of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Span {
    /// The unit vector along it: right or up.
    pub(super) axis: Vec2,
    /// Backwards and forwards along the axis.
    pub(super) ends: [End; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct End {
    /// How many more tiles of the row lie this way.
    pub(super) tiles: u8,
    pub(super) support: Support,
}

/// What lies past the end of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Support {
    None = 0,
    Weak = 2,
    Firm = 3,
}

impl<'a> Fixtures<'a> {
    pub(super) fn of(scene: &'a GameScene) -> Fixtures<'a> {
        let fixed = scene.props.iter().filter(|prop| {
            prop.state.barrier().is_some()
                || matches!(prop.state, ThingState::Bridge | ThingState::Post)
        });
        Fixtures {
            map: &scene.map,
            states: fixed
                .map(|prop| (Tile::containing(prop.position), prop.state))
                .collect(),
        }
    }

    /// Picks the axis with the firmer ends, then the longer row, and then the horizontal one.
    pub(super) fn span(&self, tile: Tile, state: ThingState) -> Span {
        let along = |back, forth: Direction| Span {
            axis: forth.vector(),
            ends: [back, forth].map(|way| self.end(tile, way, state)),
        };
        let merit = |span: Span| {
            let [back, forth] = span.ends;
            (back.support as u8 + forth.support as u8, span.tiles())
        };
        let across = along(Direction::Left, Direction::Right);
        let upright = along(Direction::Down, Direction::Up);
        if merit(upright) > merit(across) {
            upright
        } else {
            across
        }
    }

    fn end(&self, from: Tile, way: Direction, state: ThingState) -> End {
        let (mut past, mut tiles) = (from.neighbour(way), 0);
        while tiles < FARTHEST && self.states.get(&past) == Some(&state) {
            (past, tiles) = (past.neighbour(way), tiles + 1);
        }
        let terrain = self.map.ground(past).terrain;
        let is_wet_here = self.map.ground(from).terrain.is_wet();
        let support = match (state, terrain) {
            (ThingState::Drawbridge(_), Terrain::Wall) => Support::None,
            (ThingState::Drawbridge(_), Terrain::Grass | Terrain::Road) => Support::Firm,
            (_, Terrain::Wall) => Support::Firm,
            _ if terrain.is_wet() != is_wet_here || self.states.contains_key(&past) => {
                Support::Weak
            }
            _ => Support::None,
        };
        End { tiles, support }
    }
}

impl Span {
    pub(super) fn tiles(self) -> u8 {
        self.ends[0].tiles + 1 + self.ends[1].tiles
    }

    /// The edge of the row at that end, in world units along the axis from the middle of this tile.
    pub(super) fn edge(self, end: usize) -> f32 {
        [-TILE, TILE][end] * (f32::from(self.ends[end].tiles) + 0.5)
    }

    /// The edges of the row that this tile touches.
    pub(super) fn own_edges(self) -> impl Iterator<Item = Vec2> {
        (0..2)
            .filter(move |end| self.ends[*end].tiles == 0)
            .map(move |end| self.axis * self.edge(end))
    }
}

#[cfg(test)]
mod tests {
    use tugpond_shared::machine::{Barrier, Link};
    use tugpond_shared::map::Ground;
    use tugpond_shared::state::{PropId, ThingId};
    use tugpond_shared::surroundings::Prop;

    use super::*;

    /// The axis and length of the span at the first `x` of a picture of `.` grass, `~` water and
    /// `#` wall. Each `x` is a barrier on `under`.
    fn span_in(picture: [&str; 4], kind: fn(Barrier) -> ThingState, under: Terrain) -> (Vec2, u8) {
        let mut scene = crate::draw::tests::world();
        let state = kind(Barrier::at_rest(Link::Red, false));
        for (y, row) in (0..4).rev().zip(picture) {
            for (x, letter) in (0..).zip(row.chars()) {
                let tile = Tile::new(x, y);
                let terrain = match letter {
                    '.' => Terrain::Grass,
                    '~' => Terrain::Water,
                    '#' => Terrain::Wall,
                    _ => under,
                };
                scene.map.set_ground(tile, Ground::plain(terrain));
                scene.props.extend((letter == 'x').then_some(Prop {
                    handle: PropId::Thing(ThingId(0)),
                    position: tile.centre(),
                    state,
                }));
            }
        }
        let span = Fixtures::of(&scene).span(Tile::containing(scene.props[0].position), state);
        (span.axis, span.tiles())
    }

    #[test]
    fn gates_and_sluices_lie_across_the_way_and_drawbridges_along_it() {
        use Terrain::{Grass, Water};
        use ThingState::{Drawbridge, Gate, Sluice};
        let in_a_wall = [".#..", ".x..", ".x..", ".#.."];
        assert_eq!(span_in(in_a_wall, Gate, Grass), (Vec2::Y, 2));
        let on_a_causeway = ["~.~~", "~x~~", "~.~~", "~.~~"];
        assert_eq!(span_in(on_a_causeway, Gate, Grass), (Vec2::X, 1));
        let in_a_channel = ["....", "~x~~", "~x~~", "####"];
        assert_eq!(span_in(in_a_channel, Sluice, Water), (Vec2::Y, 2));
        let two_abreast = ["....", "~xx~", "....", "...."];
        assert_eq!(span_in(two_abreast, Drawbridge, Water), (Vec2::Y, 1));
        let between_walls = ["#.##", "#x##", "#.##", "#.##"];
        assert_eq!(span_in(between_walls, Drawbridge, Water), (Vec2::Y, 1));
    }
}
