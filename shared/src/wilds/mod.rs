//! The open world. Both sides make its ground and lanes from the seed, so only the seed travels.
//! A save holds only the seed, so the ground made from a given seed must never change.

mod atlas;
mod building;
mod corridors;
mod dice;
mod job;
mod journal;
mod land;
mod lodes;
pub mod pace;
mod reach;
mod ropeway;
mod seam;
mod seam_sites;
mod sites;

use std::sync::Arc;

use bevy::math::UVec2;
use serde::{Deserialize, Serialize};

pub use self::atlas::{Atlas, Explored, News, Pond, Region, Standing};
pub use self::building::Building;
pub use self::job::Job;
pub use self::journal::{Call, Journal, Quota};
pub use self::land::Land;
pub use self::lodes::Lode;
pub use self::ropeway::{
    DRIVE_TILES, LOADING_TILES, MAST_HEIGHT, SPAN_TILES, TIPPING_TILES, plan_ropeway,
};
pub use self::seam_sites::survey_seams;
pub use self::sites::{DepositCount, DepositCountError, Sites};
use crate::map::Map;
use crate::state::PlayerId;
use crate::units::{TILE, Tile};
use crate::water::Medium;

/// Tiles along each side of the world.
pub const WORLD_TILES: i32 = 1500;
/// The first home pond.
pub const START: Tile = Tile::new(WORLD_TILES / 2, WORLD_TILES / 2);
/// Two ponds this many tiles apart, or fewer, are links of one chain.
pub const LINK_TILES: f32 = 70.0;
/// How many nuggets from the mother lode a small team must bank to win it.
pub const LODE_NUGGETS: u16 = 3;
/// A gate that was built opens for any plate within this many tiles.
pub const PLATE_TILES: f32 = 8.0;
/// Nothing can be built in a world that has this many lasting things, natural ones included.
pub const MAX_OBJECTS: usize = 40_000;
/// Tiles a second.
const CURRENT: f32 = 0.8;

/// Everything about a new world follows from this number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(pub u64);

/// What a player can ask for from the menus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    /// In front of the frog.
    Build(Building),
    /// To the home pond on this tile, without cargo.
    Travel(Tile),
    /// What was built in front of the frog, for its [`Building::refund`].
    TakeDown,
    /// Asks everyone for help.
    Call,
    /// To the side of this player, who has called, without cargo.
    Answer(PlayerId),
}

/// The map of `land`, whose chunks are made as they are first read.
pub fn map(land: Arc<Land>) -> Map {
    let size = UVec2::splat(WORLD_TILES as u32);
    Map::new(size, land, Medium::POND, CURRENT * TILE)
}

/// The straight line between two tiles, in tiles.
pub fn tiles_between(a: Tile, b: Tile) -> f32 {
    a.centre().distance(b.centre()) / TILE
}

pub fn is_in_world(tile: Tile) -> bool {
    (0..WORLD_TILES).contains(&tile.x) && (0..WORLD_TILES).contains(&tile.y)
}
