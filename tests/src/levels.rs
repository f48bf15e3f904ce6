//! Levels at the limits of the format.

use bevy::math::UVec2;
use tugpond_shared::level::{Grid, Level, Object, Place, Settings};
use tugpond_shared::map::{Amount, Ground};
use tugpond_shared::units::Tile;

/// The most tiles, layers and objects that a level may have, a quarter of them lanes.
pub fn largest() -> Level {
    meadow(Grid::MAX_SIDE, Level::MAX_OBJECTS)
}

/// A square of grass with a start, a bay, a pad, and lanes and posts to make up `objects`.
pub fn meadow(side: u32, objects: usize) -> Level {
    let amount = Amount::new(3);
    let ground = Ground {
        grass: amount,
        reeds: amount,
        duckweed: amount,
        depth: amount,
        ..Ground::default()
    };
    let tile = |index: i32| Tile::new(index % side as i32, index / side as i32);
    let object = |index: i32| match index {
        0 => Object::Start { at: tile(index) },
        1 => Object::Bay { at: tile(index) },
        2 => Object::Pad {
            at: Place(2.0, 2.0),
            degrees: 0.0,
        },
        _ if index % 4 == 0 => Object::Lane {
            row: tile(index / 4).x,
            from: None,
            to: None,
            speed: 1.0,
            pattern: "cc......".repeat(32),
        },
        _ => Object::Post { at: tile(index) },
    };
    Level {
        settings: Settings {
            bays: 1,
            ..Settings::default()
        },
        grid: Grid::from_fn(UVec2::splat(side), |_| ground),
        objects: (0..objects as i32).map(object).collect(),
        solution: None,
    }
}
