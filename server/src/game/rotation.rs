//! Hands each part of the program to its mode, and moves on when a level is over.

use bevy::prelude::*;
use tugpond_shared::level;
use tugpond_shared::status::Phase;
use tugpond_shared::units::Ticks;

use super::mode::{arcade, campaign, party, together, wilds};
use super::schedule::{GameSystems, Step};
use super::setup::{PartyPlan, Program};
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
    /// It loads its own arenas.
    Party,
}

/// The levels that take the place of the rotation's when the present one is over. Never empty.
#[derive(Resource)]
struct Replacement(Vec<level::NamedLevel>);

pub(super) fn replace(world: &mut World, levels: Vec<level::NamedLevel>) {
    if !levels.is_empty() {
        world.insert_resource(Replacement(levels));
    }
}

pub(super) fn play(world: &mut World, program: Program) {
    party::stop(world);
    world.remove_resource::<Replacement>();
    let rotation = match as_party_if_arenas(program) {
        Program::Party(plan) => {
            let settings = *world.resource::<RotationSettings>();
            party::start(world, plan, settings.seed, settings.is_unattended);
            Rotation::Party
        }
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

/// Arenas and other levels are never played in turn: the first level decides which are kept.
fn as_party_if_arenas(program: Program) -> Program {
    let Program::Levels { mut levels, first } = program else {
        return program;
    };
    let is_arena = |named: &level::NamedLevel| named.level.arena().is_some();
    let first = first % levels.len().max(1);
    if let Some(arenas) = PartyPlan::arenas_from(&levels, first) {
        return Program::Party(PartyPlan {
            is_shuffled: false,
            ..PartyPlan::new(arenas)
        });
    }
    let first = levels[..first].iter().filter(|it| !is_arena(it)).count();
    levels.retain(|named| !is_arena(named));
    Program::Levels { levels, first }
}

pub(super) fn next_level(world: &mut World) {
    if let Some(Replacement(new)) = world.remove_resource()
        && let Rotation::Levels { levels, index } = &mut *world.resource_mut()
    {
        let present = new.iter().position(|level| level.id == levels[*index].id);
        (*index, *levels) = (present.unwrap_or(new.len() - 1), new);
    }
    match &mut *world.resource_mut() {
        Rotation::Levels { levels, index } => *index = (*index + 1) % levels.len(),
        Rotation::Arcade { round } => *round = round.saturating_add(1),
        Rotation::Wilds => {}
        Rotation::Party => party::skip_round(world),
    }
    load(world);
}

/// The same level again, or the Arcade from its first round.
pub(super) fn restart(world: &mut World) {
    match &mut *world.resource_mut() {
        Rotation::Arcade { round } => *round = 1,
        Rotation::Party => party::restart(world),
        Rotation::Levels { .. } | Rotation::Wilds => {}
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
        Rotation::Wilds | Rotation::Party => {}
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
