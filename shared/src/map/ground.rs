//! What one tile is made of.

use crate::units::Direction;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Terrain {
    #[default]
    Grass,
    Road,
    Water,
    /// Water whose current runs this way.
    River(Direction),
    Wall,
}

impl Terrain {
    pub fn is_wet(self) -> bool {
        matches!(self, Self::Water | Self::River(_))
    }
}

/// How much of something a tile has: one digit of a level's layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Amount(u8);

impl Amount {
    pub const NONE: Amount = Amount(0);
    pub const FULL: Amount = Amount(9);

    /// Anything above 9 counts as 9.
    pub const fn new(digit: u8) -> Amount {
        if digit > Self::FULL.0 {
            Self::FULL
        } else {
            Amount(digit)
        }
    }

    pub const fn digit(self) -> u8 {
        self.0
    }

    pub fn fraction(self) -> f32 {
        f32::from(self.0) / f32::from(Self::FULL.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ground {
    pub terrain: Terrain,
    /// The density of grass blades, on grass.
    pub grass: Amount,
    /// Reeds raise the water's viscosity, so waves die in them.
    pub reeds: Amount,
    /// Duckweed raises the water's stiffness, so waves shiver in it.
    pub duckweed: Amount,
    /// How much higher than usual the water rests above its bed.
    pub depth: Amount,
}

impl Ground {
    /// From this density on, grass slows cargo and hides a frog from snakes.
    const TALL_GRASS: Amount = Amount::new(5);

    pub fn plain(terrain: Terrain) -> Ground {
        Ground {
            terrain,
            ..Ground::default()
        }
    }

    pub fn has_tall_grass(self) -> bool {
        self.terrain == Terrain::Grass && self.grass >= Self::TALL_GRASS
    }
}
