//! The classic crossing, endless: a faster pace each round, and a fly that visits the bays.

use bevy::prelude::*;
use tugpond_shared::component::{Position, Replicated};
use tugpond_shared::state::ThingState;
use tugpond_shared::status::Mode;
use tugpond_shared::units::Ticks;

use super::add_mode_systems;
use super::campaign::crossing_rules;
use crate::game::level::{self, Terms};
use crate::game::team::{Team, Teams, clear_points};
use crate::game::world::{GameRng, SpatialQuery};

const PERCENT_FASTER_EACH_ROUND: u32 = 12;
const FLY_CYCLE: Ticks = Ticks::from_seconds(9.0);
/// How far into its cycle the fly arrives. It leaves at the end.
const FLY_ARRIVES: Ticks = Ticks::from_seconds(4.0);

pub(super) fn plugin(app: &mut App) {
    add_mode_systems(app, Mode::Arcade, send_flies);
}

/// After the first round, scores and lives carry over.
pub(in crate::game) fn load(world: &mut World, round: u32, seed: u64) {
    let named = tugpond_shared::level::arcade();
    let settings = &named.level.settings;
    let teams = if round == 1 {
        clear_points(world);
        vec![Team::needing(settings.bays, settings.nuggets)]
    } else {
        let teams = world.resource::<Teams>().iter();
        (teams.filter_map(|team| world.get::<Team>(*team).cloned()))
            .map(Team::carried_over)
            .collect()
    };
    let terms = Terms {
        mode: Mode::Arcade,
        rules: crossing_rules(Mode::Arcade, settings),
        teams,
        round,
        seed,
        pace_percent: pace_percent(round),
        recorded_frogs: 0,
    };
    level::load(world, &named, terms);
}

fn pace_percent(round: u32) -> u16 {
    let extra = round
        .saturating_sub(1)
        .saturating_mul(PERCENT_FASTER_EACH_ROUND);
    u16::try_from(extra.saturating_add(100)).unwrap_or(u16::MAX)
}

fn send_flies(
    mut commands: Commands,
    around: SpatialQuery,
    mut rng: ResMut<GameRng>,
    things: Query<(Entity, &Replicated, &Position)>,
) {
    let moment = Ticks(around.now.since(around.landscape.traffic.clock().epoch).0 % FLY_CYCLE.0);
    let those = |kind| things.iter().filter(move |(_, state, _)| state.0 == kind);
    if moment == Ticks(0) {
        those(ThingState::Fly).for_each(|(fly, ..)| commands.entity(fly).despawn());
    } else if moment == FLY_ARRIVES {
        let bays: Vec<Position> = those(ThingState::Bay { filled_by: None })
            .map(|(.., position)| *position)
            .collect();
        if !bays.is_empty() {
            // Drawn as 32 bits, since a `usize` would differ between machines.
            commands.spawn((
                bays[rng.u32(..bays.len() as u32) as usize],
                Replicated(ThingState::Fly),
            ));
        }
    }
}
