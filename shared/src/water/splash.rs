//! What sets the water moving.

use bevy::math::{IRect, IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::bed::DammedBasin;
use super::chunk::Key;
use super::{CELL, Surface, tile_of};
use crate::units::{Direction, Point, Tile};

/// A round push on the surface, at the precision of the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Splash {
    pub at: Point,
    /// In cells. More than 30 counts as 30.
    pub radius: u8,
    /// Hundredths of downward velocity at the centre.
    pub strength: i16,
}

const MAX_RADIUS: u8 = 30;
/// Cells that the rim of a splash can travel before the first survey sees it.
const HEAD_START: i32 = 10;
/// How far out, in world units, a splash on the bank comes down in the water beside it.
const OFFSHORE: f32 = 2.5 * CELL;

impl Splash {
    pub fn stomp(at: Vec2) -> Splash {
        Splash::new(at, 8, 200)
    }

    /// A hop, or a rope that touches the water.
    pub fn ripple(at: Vec2) -> Splash {
        Splash::new(at, 4, 60)
    }

    /// A frog or a box that falls in.
    pub fn plunge(at: Vec2) -> Splash {
        Splash::new(at, 6, 170)
    }

    /// The water that a sluice lets go.
    pub fn surge(at: Vec2) -> Splash {
        Splash::new(at, 12, 300)
    }

    pub(crate) fn is_stomp(self) -> bool {
        self.is_like(Splash::stomp(Vec2::ZERO))
    }

    /// Whether the two differ only in their places.
    pub(crate) fn is_like(self, other: Splash) -> bool {
        (self.radius, self.strength) == (other.radius, other.strength)
    }

    fn new(at: Vec2, radius: u8, strength: i16) -> Splash {
        let at = Point::nearest(at);
        Splash {
            at,
            radius,
            strength,
        }
    }
}

impl Surface {
    pub(super) fn splash(&mut self, splash: Splash, fresh_until: u64, ground: &DammedBasin) {
        let (at, radius) = (
            splash.at.vector(),
            f32::from(splash.radius.clamp(1, MAX_RADIUS)),
        );
        let velocity = f32::from(splash.strength) / -100.0;
        let tile = Tile::containing(at);
        if ground.medium(tile).is_some() {
            return self.press(at / CELL, radius, velocity, fresh_until, ground);
        }
        // A blow on the bank is passed on to the water that it overlaps.
        for beside in Direction::ALL.map(|direction| tile.neighbour(direction)) {
            let (shore, offshore) = (beside.rect(), beside.rect().inflate(-OFFSHORE));
            let gap = at.distance(at.clamp(shore.min, shore.max));
            if gap < radius * CELL && ground.medium(beside).is_some() {
                let centre = at.clamp(offshore.min, offshore.max);
                self.press(centre / CELL, radius, velocity, fresh_until, ground);
            }
        }
    }

    /// Adds a smooth bump of velocity. `centre` and `radius` are in cells.
    fn press(
        &mut self,
        centre: Vec2,
        radius: f32,
        velocity: f32,
        fresh_until: u64,
        ground: &DammedBasin,
    ) {
        let middle = centre.floor().as_ivec2();
        let cells = IRect::from_corners(middle, middle + 1).inflate(radius as i32);
        let open = open_tiles(tile_of(middle), cells, ground);
        for key in Key::covering(cells.inflate(HEAD_START)) {
            let Some(chunk) = self.wake(key, fresh_until, ground) else {
                continue;
            };
            let (corner, part) = (key.cells().min, key.cells().intersect(cells));
            for y in part.min.y..part.max.y {
                for x in part.min.x..part.max.x {
                    let cell = IVec2::new(x, y);
                    let out = (cell.as_vec2() + 0.5).distance_squared(centre) / (radius * radius);
                    let local = (cell - corner).as_usizevec2();
                    if out < 1.0
                        && chunk.own.bed.is_wet(local.x, local.y)
                        && open.contains(&tile_of(cell))
                    {
                        chunk.add_velocity(local.x, local.y, velocity * (1.0 - out) * (1.0 - out));
                    }
                }
            }
        }
    }
}

/// The tiles under `cells` that water joins to `origin` by a path that never turns back.
fn open_tiles(origin: Tile, cells: IRect, ground: &DammedBasin) -> Vec<Tile> {
    let (low, high) = (tile_of(cells.min), tile_of(cells.max - 1));
    let outwards = |low, from, high| (from..=high).chain((low..from).rev());
    let mut open = Vec::new();
    for y in outwards(low.y, origin.y, high.y) {
        for x in outwards(low.x, origin.x, high.x) {
            let tile = Tile::new(x, y);
            let joined = tile == origin
                || open.contains(&Tile::new(x + (origin.x - x).signum(), y))
                || open.contains(&Tile::new(x, y + (origin.y - y).signum()));
            if joined && ground.medium(tile).is_some() {
                open.push(tile);
            }
        }
    }
    open
}
