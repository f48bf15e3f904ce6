//! Hands each part of the program to its mode, and moves on when a level is over.

use bevy::prelude::*;
use tugpond_shared::level;
use tugpond_shared::status::Phase;
use tugpond_shared::units::Ticks;

use super::mode::{arcade, campaign, together, wilds};
use super::schedule::{GameSystems, Step};
use super::setup::Program;
use super::world::{Now, Round};

/// How long a banner is up before play goes on by itself.
const INTERMISSION: Ticks = Ticks::from_seconds(4.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Step, go_on.in_set(GameSystems::Rotate));
}

#[derive(Resource, Clone, Copy)]
pub(super) struct RotationSettings {
    pub(super) seed: u64,
    /// Whether play goes on by itself after a level is complete or the game is over.
    pub(super) is_unattended: bool,
}

#[derive(Resource)]
enum Rotation {
    /// `levels` is never empty.
    Levels {
        levels: Vec<level::NamedLevel>,
        index: usize,
    },
    /// `round` counts from 1.
    Arcade { round: u32 },
    /// It is loaded once: it neither restarts nor gives way to a next level.
    Wilds,
}

pub(super) fn play(world: &mut World, program: Program) {
    let rotation = match program {
        Program::Levels { levels, .. } if levels.is_empty() => Rotation::Levels {
            levels: level::campaign(),
            index: 0,
        },
        Program::Levels { levels, first } => Rotation::Levels {
            index: first % levels.len(),
            levels,
        },
        Program::Arcade => Rotation::Arcade { round: 1 },
        Program::Wilds(saved) => {
            wilds::load(world, &saved);
            Rotation::Wilds
        }
    };
    world.insert_resource(rotation);
    load(world);
}

pub(super) fn next_level(world: &mut World) {
    match &mut *world.resource_mut() {
        Rotation::Levels { levels, index } => *index = (*index + 1) % levels.len(),
        Rotation::Arcade { round } => *round = round.saturating_add(1),
        Rotation::Wilds => {}
    }
    load(world);
}

/// The same level again, or the Arcade from its first round.
pub(super) fn restart(world: &mut World) {
    if let Rotation::Arcade { round } = &mut *world.resource_mut() {
        *round = 1;
    }
    load(world);
}

fn load(world: &mut World) {
    let seed = world.resource::<RotationSettings>().seed;
    let seed_of = |round: u32| seed.wrapping_add(round.into());
    match *world.resource() {
        Rotation::Levels { ref levels, index } => {
            let (named, place) = (
                levels[index].clone(),
                u32::try_from(index + 1).unwrap_or(u32::MAX),
            );
            let load = match named.level.coop() {
                Some(_) => together::load,
                None => campaign::load,
            };
            load(world, &named, place, seed_of(place));
        }
        Rotation::Arcade { round } => arcade::load(world, round, seed_of(round)),
        Rotation::Wilds => {}
    }
}

fn go_on(
    mut commands: Commands,
    now: Res<Now>,
    round: Res<Round>,
    rotation: Res<Rotation>,
    settings: Res<RotationSettings>,
) {
    let is_endless = matches!(*rotation, Rotation::Arcade { .. });
    match round.phase {
        _ if now.since(round.ended_at) < INTERMISSION => {}
        Phase::Complete if settings.is_unattended || is_endless => commands.queue(next_level),
        Phase::GameOver if settings.is_unattended => commands.queue(restart),
        Phase::Playing | Phase::Complete | Phase::GameOver | Phase::Waiting => {}
    }
}
