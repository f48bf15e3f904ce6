//! A level, as the game and the editor use it.

mod object;

use std::sync::Arc;

use bevy::math::UVec2;
use bevy::reflect::Reflect;

pub use self::object::{Object, Place};
use crate::map::{Ground, GroundSource, Map};
use crate::traffic::{Lane, LaneClock, Traffic};
use crate::units::{TILE, Tile};
use crate::water::Medium;

#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub settings: Settings,
    pub grid: Grid,
    pub objects: Vec<Object>,
    /// A recorded one-player run. It is text here, so a stale one never stops a level from loading.
    pub solution: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
pub struct Settings {
    pub name: String,
    /// Tiles along the shorter side of a view.
    pub zoom: u8,
    /// Seconds for each frog; 0 for no limit.
    pub timer: u16,
    /// How many bays must be filled.
    pub bays: u16,
    /// How many nuggets must be brought home.
    pub nuggets: u16,
    /// Tiles of rope between players 1 and 2, 3 and 4 and so on; 0 for none.
    pub tether: f32,
    /// The speed of rivers, in tiles a second.
    pub current: f32,
    pub water_stiffness: f32,
    pub water_viscosity: f32,
}

/// The tiles of a level, row by row from the bottom.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    size: UVec2,
    tiles: Vec<Ground>,
}

impl GroundSource for Grid {
    fn ground(&self, tile: Tile) -> Ground {
        self.tiles[(tile.y * self.size.x as i32 + tile.x) as usize]
    }
}

impl Level {
    pub fn map(&self) -> Map {
        let Settings {
            water_stiffness: stiffness,
            water_viscosity: viscosity,
            current,
            ..
        } = self.settings;
        Map::new(
            self.grid.size,
            Arc::new(self.grid.clone()),
            Medium {
                stiffness,
                viscosity,
            },
            current * TILE,
        )
    }

    pub fn traffic(&self, clock: LaneClock) -> Traffic {
        let lanes = self.objects.iter().filter_map(|object| {
            let Object::Lane {
                row,
                from,
                to,
                speed,
                pattern,
            } = object
            else {
                return None;
            };
            let columns = from.unwrap_or(0)..to.map_or(self.grid.size.x as i32, |last| last + 1);
            Some(Lane {
                row: *row,
                columns,
                speed: *speed,
                pattern: pattern.parse().ok()?,
            })
        });
        Traffic::new(lanes.collect(), clock)
    }
}
