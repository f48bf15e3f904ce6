//! The lie of the land round a seam of rich ore.

use super::pace;
use super::reach::square;
use crate::state::{Density, Seam, SeamKind};
use crate::units::{Direction, Ticks, Tile};

/// Tiles from a seam to the edge of its islet.
pub(super) const ISLET_RADIUS: i32 = 1;
/// The most tiles from one pair of piles to the next, which is well within a tongue's reach.
const PILE_SPACING: i32 = 3;

impl SeamKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Island => "island seam",
            Self::Race => "river seam",
            Self::Lair => "crocodile seam",
            Self::Boulder => "boulder",
        }
    }

    /// How long one frog reels for a nugget.
    pub fn digging_time(self) -> Ticks {
        match self {
            Self::Island | Self::Race | Self::Lair => pace::SEAM_TIME,
            Self::Boulder => pace::BOULDER_TIME,
        }
    }

    /// How many nuggets a full seam holds.
    pub fn nuggets(self) -> u8 {
        match self {
            Self::Island | Self::Race | Self::Lair => pace::SEAM_NUGGETS,
            Self::Boulder => pace::BOULDER_NUGGETS,
        }
    }
}

/// In each method, `at` is the seam's own tile.
impl Seam {
    /// A full one.
    pub fn new(kind: SeamKind, worth: Density, landing: Direction, crossing: u8) -> Seam {
        Seam {
            kind,
            worth,
            left: kind.nuggets(),
            landing,
            crossing,
        }
    }

    /// The metal that is still in it.
    pub fn metal(self) -> u64 {
        u64::from(self.worth.0) * u64::from(self.left)
    }

    /// The grass from which the crossing starts, or beside a boulder.
    pub fn landing_tile(self, at: Tile) -> Tile {
        step(
            at,
            self.landing,
            ISLET_RADIUS + 1 + i32::from(self.crossing),
        )
    }

    /// The straight row of water between the landing and the islet, from the shore out.
    pub fn crossing_tiles(self, at: Tile) -> impl Iterator<Item = Tile> {
        let tile = move |out| step(at, self.landing, ISLET_RADIUS + out);
        (1..=i32::from(self.crossing)).rev().map(tile)
    }

    /// The rock that it stands on, if it is in the water.
    pub fn islet(self, at: Tile) -> impl Iterator<Item = Tile> {
        square(at, ISLET_RADIUS).filter(move |_| self.kind != SeamKind::Boulder)
    }

    /// The old posts along which a raft is reeled to an island and back. They stand in pairs, the
    /// last just behind the landing, so that one is always ahead of a frog that cannot aim.
    pub fn piles(self, at: Tile) -> impl Iterator<Item = Tile> {
        let (first, length) = (ISLET_RADIUS + 2, i32::from(self.crossing));
        let gaps = ((length + PILE_SPACING - 1) / PILE_SPACING).max(1);
        (0..=gaps)
            .filter(move |_| self.kind == SeamKind::Island)
            .map(move |pair| step(at, self.landing, first + pair * length / gaps))
            .flat_map(move |middle| sides(self.landing).map(|side| middle.neighbour(side)))
    }

    /// Where its crocodiles lie in wait, on each side of the crossing.
    pub fn lairs(self, at: Tile) -> impl Iterator<Item = Tile> {
        let abreast = step(at, self.landing, ISLET_RADIUS);
        (sides(self.landing).into_iter())
            .filter(move |_| self.kind == SeamKind::Lair)
            .map(move |side| step(abreast, side, ISLET_RADIUS + 2))
    }
}

pub(super) fn step(from: Tile, way: Direction, tiles: i32) -> Tile {
    let way = way.vector().as_ivec2() * tiles;
    Tile::new(from.x + way.x, from.y + way.y)
}

fn sides(way: Direction) -> [Direction; 2] {
    match way {
        Direction::Up | Direction::Down => [Direction::Left, Direction::Right],
        Direction::Left | Direction::Right => [Direction::Up, Direction::Down],
    }
}
