//! What a game is started with.

use std::sync::Arc;

use bevy::prelude::*;
use tugpond_shared::level::NamedLevel;
use tugpond_shared::units::Tick;

use crate::save_format::SavedWorld;

/// What is played.
#[derive(Clone, Debug)]
pub enum Program {
    /// These levels in turn, round and round, from the one at index `first`.
    Levels {
        levels: Vec<NamedLevel>,
        first: usize,
    },
    Arcade,
    /// The open world, as it was saved.
    Wilds(Arc<SavedWorld>),
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Assists {
    pub unlimited_lives: bool,
    pub no_timer: bool,
}

#[derive(Clone, Debug)]
pub struct GameSetup {
    pub program: Program,
    pub seed: u64,
    pub assists: Assists,
    /// Whether play goes on by itself after a level is complete or the game is over.
    pub unattended: bool,
    pub first_tick: Tick,
}

impl GameSetup {
    pub fn new(program: Program) -> GameSetup {
        GameSetup {
            program,
            seed: 0,
            assists: Assists::default(),
            unattended: true,
            first_tick: Tick(0),
        }
    }
}

/// The players of one machine, who may always pull each other.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Party(pub u64);
