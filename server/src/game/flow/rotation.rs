//! Loads levels, and moves on to the next when one is over.

use std::sync::Arc;

use bevy::prelude::*;
use tugpond_shared::level::{self, NamedLevel};
use tugpond_shared::message::{Announcement, LoadedNewLevel, Stage};
use tugpond_shared::status::{Mode, Phase, Progress, Zoom};
use tugpond_shared::traffic::LaneClock;
use tugpond_shared::units::{TILE, Ticks};

use super::{Points, Recording, Rules, Team, arcade, populate};
use crate::game::frog::{Frog, Life, Starts};
use crate::game::rope::Line;
use crate::game::world::{Attention, Dice, Land, Look, Now, Outbox, Pond, Position};
use crate::game::{Program, refresh, run, wilds};
use crate::save::SavedWorld;

/// How long a banner is up before play goes on by itself.
const INTERMISSION: Ticks = Ticks::from_seconds(4.0);

#[derive(Resource)]
pub(in crate::game) struct Rotation {
    mode: Mode,
    /// The open world, until it is loaded.
    wilds: Option<Arc<SavedWorld>>,
    /// Empty only in the open world.
    levels: Vec<NamedLevel>,
    /// The place in `levels`, or in the Arcade the number of rounds won.
    index: usize,
    pub(in crate::game) seed: u64,
    pub(in crate::game) unattended: bool,
}

/// What is being played, as a client that joins now is told.
#[derive(Resource)]
pub(in crate::game) struct Loaded {
    pub(in crate::game) id: String,
    pub(in crate::game) message: LoadedNewLevel,
}

impl Rotation {
    pub(in crate::game) fn new(program: Program, seed: u64, unattended: bool) -> Rotation {
        let mut wilds = None;
        let (mode, levels, index) = match program {
            Program::Levels { levels, .. } if levels.is_empty() => {
                (Mode::Campaign, level::campaign(), 0)
            }
            Program::Levels { levels, first } => (Mode::Campaign, levels, first),
            Program::Arcade => (Mode::Arcade, vec![level::arcade()], 0),
            Program::Wilds(saved) => {
                wilds = Some(saved);
                (Mode::Wilds, Vec::new(), 0)
            }
        };
        Rotation {
            mode,
            wilds,
            index: index % levels.len().max(1),
            levels,
            seed,
            unattended,
        }
    }
}

impl Loaded {
    pub(in crate::game) fn change_zoom(&mut self, zoom: Zoom, outbox: &mut Outbox) {
        self.message.zoom = zoom;
        outbox.announce(Announcement::ChangeZoomLevel(zoom));
    }
}

pub(super) fn go_on(
    mut commands: Commands,
    now: Res<Now>,
    team: Res<Team>,
    rotation: Res<Rotation>,
) {
    match team.phase {
        _ if now.since(team.ended_at) < INTERMISSION => {}
        Phase::Complete if rotation.unattended || rotation.mode == Mode::Arcade => {
            commands.queue(next_level)
        }
        Phase::GameOver if rotation.unattended => commands.queue(restart),
        _ => {}
    }
}

pub(in crate::game) fn next_level(world: &mut World) {
    let mut rotation = world.resource_mut::<Rotation>();
    rotation.index += 1;
    if rotation.mode == Mode::Campaign {
        rotation.index %= rotation.levels.len();
    }
    load(world);
}

/// The same level again, or the Arcade from its first round.
pub(in crate::game) fn restart(world: &mut World) {
    let mut rotation = world.resource_mut::<Rotation>();
    if rotation.mode == Mode::Arcade {
        rotation.index = 0;
    }
    load(world);
}

/// The open world is loaded once: it neither restarts nor gives way to a next level.
pub(in crate::game) fn load(world: &mut World) {
    let mut rotation = world.resource_mut::<Rotation>();
    match rotation.wilds.take() {
        Some(saved) => load_wilds(world, &saved),
        None if rotation.mode == Mode::Wilds => {}
        None => load_level(world),
    }
}

fn load_wilds(world: &mut World, saved: &SavedWorld) {
    world.insert_resource(Recording::begin(Mode::Wilds));
    let (mode, seed) = (Mode::Wilds, saved.seed);
    let land = Arc::new(tugpond_shared::wilds::Land::new(seed));
    let (clock, lode) = (LaneClock::starting(**world.resource::<Now>()), land.lode());
    clear(world);
    world.insert_resource(Land {
        traffic: land.traffic(clock),
        map: tugpond_shared::wilds::map(land),
    });
    world.insert_resource(Dice(fastrand::Rng::with_seed(seed.0)));
    world.insert_resource(Rules {
        mode,
        timer: None,
        tether: None,
    });
    world.insert_resource(Attention::Regions(Vec::new()));
    reset_team(world, [Progress::default(); 2], false);
    run(world, wilds::restore, (saved, lode));
    send_frogs_to_starts(world);
    refresh(world);
    let message = LoadedNewLevel {
        mode,
        stage: Stage::Wilds { seed },
        clock,
        zoom: Zoom::default(),
        round: 1,
    };
    announce(world, mode.name().to_owned(), message);
}

fn load_level(world: &mut World) {
    let rotation = world.resource::<Rotation>();
    let NamedLevel { id, level } = rotation.levels[rotation.index % rotation.levels.len()].clone();
    let (mode, seed, round) = (
        rotation.mode,
        rotation.seed,
        u32::try_from(rotation.index + 1).unwrap_or(u32::MAX),
    );
    let settings = &level.settings;
    let mut clock = LaneClock::starting(**world.resource::<Now>());
    if mode == Mode::Arcade {
        clock.pace_percent = arcade::pace_percent(round);
    }

    clear(world);
    world.insert_resource(Recording::begin(mode));
    world.insert_resource(Land {
        map: level.map(),
        traffic: level.traffic(clock),
    });
    world.insert_resource(Dice(fastrand::Rng::with_seed(
        seed.wrapping_add(round.into()),
    )));
    world.insert_resource(Rules {
        mode,
        timer: (settings.timer > 0).then(|| Ticks::from_seconds(settings.timer.into())),
        tether: (settings.tether > 0.0).then_some(settings.tether * TILE),
    });
    let goals = [settings.bays, settings.nuggets].map(|needed| Progress { done: 0, needed });
    reset_team(world, goals, mode == Mode::Arcade && round > 1);

    run(world, populate::place_objects, &level);
    send_frogs_to_starts(world);
    refresh(world);
    run(world, populate::moor_ropes, &level);

    let message = LoadedNewLevel {
        mode,
        stage: Stage::Level {
            toml: level.to_toml(),
        },
        clock,
        zoom: Zoom::try_from(settings.zoom).unwrap_or_default(),
        round,
    };
    announce(world, id, message);
}

fn announce(world: &mut World, id: String, message: LoadedNewLevel) {
    world
        .resource_mut::<Outbox>()
        .announce(Announcement::LoadedNewLevel(message.clone()));
    world.insert_resource(Loaded { id, message });
}

fn clear(world: &mut World) {
    let mut things =
        world.query_filtered::<Entity, (Or<(With<Look>, With<Line>)>, Without<Frog>)>();
    for thing in things.iter(world).collect::<Vec<_>>() {
        world.despawn(thing);
    }
    world.remove_resource::<wilds::Wilds>();
    world.insert_resource(Pond::default());
    world.insert_resource(Attention::default());
    let mut outbox = world.resource_mut::<Outbox>();
    outbox.effects.clear();
    outbox.splashes.clear();
}

fn reset_team(world: &mut World, [bays, nuggets]: [Progress; 2], carries_over: bool) {
    let mut team = world.resource_mut::<Team>();
    let kept = if carries_over { *team } else { Team::default() };
    *team = Team {
        bays,
        nuggets,
        score: kept.score,
        deaths: kept.deaths,
        ..default()
    };
    if !carries_over {
        world
            .query::<&mut Points>()
            .iter_mut(world)
            .for_each(|mut points| *points = Points::default());
    }
}

fn send_frogs_to_starts(world: &mut World) {
    let now = **world.resource::<Now>();
    world.resource_scope(|world, starts: Mut<Starts>| {
        for (mut frog, mut life, mut position) in world
            .query::<(&mut Frog, &mut Life, &mut Position)>()
            .iter_mut(world)
        {
            life.retire(&mut frog, now);
            life.comeback = None;
            position.0 = starts.for_player(frog.player).centre();
        }
    });
}
