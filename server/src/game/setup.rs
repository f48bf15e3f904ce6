//! What a game is started with.

use std::sync::Arc;

use bevy::prelude::*;
use tugpond_shared::level::NamedLevel;
use tugpond_shared::party::{PartySettings, Strength};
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
    Party(PartyPlan),
}

/// How a party begins. Its players can change the rounds, the order and the bots in its lobby.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PartyPlan {
    /// What may be played. Other levels are left out, and none means the built-in arenas.
    pub arenas: Vec<NamedLevel>,
    pub rounds: u8,
    pub is_shuffled: bool,
    /// The bots that are in the lobby from the start.
    pub bots: Vec<Strength>,
    /// How many frogs bots make up a lone player's game to.
    pub fill: u8,
    /// That of the bots which fill in, even up the sides or take over a frog.
    pub strength: Strength,
    /// Whether the first round begins as soon as anyone has joined.
    pub skips_lobby: bool,
}

impl PartyPlan {
    pub fn new(arenas: Vec<NamedLevel>) -> PartyPlan {
        PartyPlan {
            arenas,
            rounds: PartySettings::DEFAULT_ROUNDS,
            is_shuffled: true,
            bots: Vec::new(),
            fill: 4,
            strength: Strength::Medium,
            skips_lobby: false,
        }
    }

    /// The arenas among `levels`, from the one at index `first` on, if that is one.
    pub fn arenas_from(levels: &[NamedLevel], first: usize) -> Option<Vec<NamedLevel>> {
        levels.get(first)?.level.arena()?;
        let in_turn = levels[first..].iter().chain(&levels[..first]);
        Some(
            in_turn
                .filter(|named| named.level.arena().is_some())
                .cloned()
                .collect(),
        )
    }

    /// One round in one arena, at once.
    pub fn trial(arena: NamedLevel, bots: Vec<Strength>) -> PartyPlan {
        PartyPlan {
            rounds: 1,
            bots,
            skips_lobby: true,
            ..PartyPlan::new(vec![arena])
        }
    }
}

/// Why a request was not granted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PartyRefusal {
    #[error("No party is on.")]
    NoParty,
    #[error("That can be done only in the lobby.")]
    NotInLobby,
    #[error("Only the party's leader can do that.")]
    NotLeader,
    #[error("That frog is not in the party.")]
    NoSuchMember,
    #[error("The party is full.")]
    Full,
    #[error("That side is full.")]
    SideFull,
    #[error(
        "A party needs 1 to {} rounds and at least one of its arenas.",
        PartySettings::MAX_ROUNDS
    )]
    BadSettings,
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
