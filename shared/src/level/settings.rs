//! What holds for a level as a whole. The doc comments are the editor's tooltips.

use std::sync::Arc;

use bevy::reflect::Reflect;

use super::property::{self, Number, Words};
use super::{Grid, Level};
use crate::map::Map;
use crate::status::Zoom;
use crate::units::TILE;
use crate::water::Medium;

const GOAL: Number = Number::new(0.0, Level::MAX_OBJECTS as f32, 0.0, "");
const ZOOM: Number = Number::new(
    Zoom::NEAREST.tiles() as f32,
    Zoom::FARTHEST.tiles() as f32,
    15.0,
    "tiles",
);

#[derive(Clone, Debug, PartialEq, Reflect)]
pub struct Settings {
    #[reflect(@Words::new(40, "Untitled pond"))]
    pub name: String,
    /// Tiles along the shorter side of a view.
    #[reflect(@ZOOM)]
    pub zoom: u8,
    /// Seconds for each frog; 0 for no limit.
    #[reflect(@Number::new(0.0, 3600.0, 0.0, "s"))]
    pub timer: u16,
    /// How many bays must be filled.
    #[reflect(@GOAL)]
    pub bays: u16,
    /// How many nuggets must be brought home.
    #[reflect(@GOAL)]
    pub nuggets: u16,
    /// Tiles of rope between players 1 and 2, 3 and 4 and so on; 0 for none.
    #[reflect(@Number::new(0.0, 12.0, 0.0, "tiles"))]
    pub tether: f32,
    /// The speed of rivers.
    #[reflect(@Number::new(0.0, 6.0, 1.0, "tiles/s"))]
    pub current: f32,
    /// How hard the surface springs back to rest.
    #[reflect(@Number::new(0.0, 0.8, Medium::POND.stiffness, "per tick"))]
    pub water_stiffness: f32,
    /// How fast waves die away. It must be above the stiffness.
    #[reflect(@Number::new(0.0, 0.8, Medium::POND.viscosity, "per tick"))]
    pub water_viscosity: f32,
}

impl Default for Settings {
    fn default() -> Settings {
        property::with_defaults()
    }
}

impl Settings {
    /// `grid`, filled with this water.
    pub fn map_of(&self, grid: Grid) -> Map {
        Map::new(
            grid.size(),
            Arc::new(grid),
            self.medium(),
            self.current * TILE,
        )
    }

    pub(crate) fn has_water_of(&self, other: &Settings) -> bool {
        (self.medium(), self.current) == (other.medium(), other.current)
    }

    pub(super) fn medium(&self) -> Medium {
        Medium {
            stiffness: self.water_stiffness,
            viscosity: self.water_viscosity,
        }
    }
}
