//! What the water is like from place to place.

use crate::units::Tile;

/// How one cell springs back to rest and how it loses speed, both for each tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Medium {
    pub stiffness: f32,
    pub viscosity: f32,
}

/// The map, as the water sees it.
pub trait Basin: Sync {
    /// `None` where it is dry or outside the map. A medium that fails [`Medium::check`] is
    /// simulated as [`Medium::POND`].
    fn medium(&self, tile: Tile) -> Option<Medium>;
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum UnstableMedium {
    #[error(
        "water stiffness {0} is not at least {MIN_STIFFNESS}, so it would never return to rest"
    )]
    TooSoft(f32),
    #[error(
        "water viscosity {0} is not at most 1, so it would reverse the motion that it should slow"
    )]
    TooViscous(f32),
    #[error(
        "water viscosity {} must be at least {MIN_DAMPING} above its stiffness {}, or waves ring on or grow",
        .0.viscosity, .0.stiffness
    )]
    Undamped(Medium),
}

const MIN_STIFFNESS: f32 = 0.0001;
/// Waves die away at half the difference between viscosity and stiffness.
const MIN_DAMPING: f32 = 0.001;

impl Medium {
    pub const POND: Medium = Medium {
        stiffness: 0.002,
        viscosity: 0.012,
    };

    /// Refuses constants with which waves would not die away.
    pub fn check(self) -> Result<(), UnstableMedium> {
        // Decimal constants that differ by just the margin may round to a hair less.
        let least_viscosity = self.stiffness + MIN_DAMPING * 0.999;
        if self.stiffness.is_nan() || self.stiffness < MIN_STIFFNESS {
            Err(UnstableMedium::TooSoft(self.stiffness))
        } else if self.viscosity.is_nan() || self.viscosity > 1.0 {
            Err(UnstableMedium::TooViscous(self.viscosity))
        } else if self.viscosity < least_viscosity {
            Err(UnstableMedium::Undamped(self))
        } else {
            Ok(())
        }
    }
}
