//! Basins to try the water in.

use bevy::math::IRect;
use tugpond_shared::units::Tile;
use tugpond_shared::water::{Basin, Medium, Water};

pub const REEDS: Medium = Medium {
    stiffness: 0.003,
    viscosity: 0.06,
};

/// A basin given by a function.
pub struct Pond<F>(pub F);

impl<F: Fn(Tile) -> Option<Medium> + Sync> Basin for Pond<F> {
    fn medium(&self, tile: Tile) -> Option<Medium> {
        self.0(tile)
    }
}

/// Open water without end.
pub fn sea() -> impl Basin {
    Pond(|_| Some(Medium::POND))
}

/// Open water from the origin, so many tiles each way.
pub fn open(width: i32, height: i32) -> impl Basin {
    Pond(move |tile: Tile| {
        ((0..width).contains(&tile.x) && (0..height).contains(&tile.y)).then_some(Medium::POND)
    })
}

/// Like [`open`], but a tenth of the tiles are islands and a fifth are reeds.
pub fn marsh(width: i32, height: i32, seed: u64) -> impl Basin {
    let mut random = fastrand::Rng::with_seed(seed);
    let kinds: Vec<u8> = (0..width * height).map(|_| random.u8(..10)).collect();
    let open = open(width, height);
    Pond(move |tile: Tile| {
        let water = open.medium(tile)?;
        match kinds[(tile.y * width + tile.x) as usize] {
            0 => None,
            1 | 2 => Some(REEDS),
            _ => Some(water),
        }
    })
}

/// The height and velocity of each of `cells`, row by row.
pub fn read(water: &Water, cells: IRect) -> Vec<[f32; 2]> {
    let mut values = vec![[0.0; 2]; cells.size().element_product() as usize];
    water.read(cells, &mut values);
    values
}
