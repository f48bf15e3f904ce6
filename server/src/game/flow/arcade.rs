//! What only the Arcade has: a faster pace each round, and a fly that visits the bays.

use bevy::prelude::*;
use tugpond_shared::state::ThingState;
use tugpond_shared::status::Mode;
use tugpond_shared::units::Ticks;

use super::Rules;
use crate::game::schedule::{GameSystems, Step};
use crate::game::world::{Around, Dice, Look, Position};

const PERCENT_FASTER_EACH_ROUND: u32 = 12;
const FLY_CYCLE: Ticks = Ticks::from_seconds(9.0);
/// How far into its cycle the fly arrives. It leaves at the end.
const FLY_ARRIVES: Ticks = Ticks::from_seconds(4.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Step,
        send_flies
            .run_if(|rules: Res<Rules>| rules.mode == Mode::Arcade)
            .in_set(GameSystems::Mode),
    );
}

pub(super) fn pace_percent(round: u32) -> u16 {
    let extra = round
        .saturating_sub(1)
        .saturating_mul(PERCENT_FASTER_EACH_ROUND);
    u16::try_from(extra.saturating_add(100)).unwrap_or(u16::MAX)
}

fn send_flies(
    mut commands: Commands,
    around: Around,
    mut dice: ResMut<Dice>,
    things: Query<(Entity, &Look, &Position)>,
) {
    let moment = Ticks(around.now.since(around.land.traffic.clock().epoch).0 % FLY_CYCLE.0);
    let those = |state| things.iter().filter(move |(_, look, _)| look.0 == state);
    if moment == Ticks(0) {
        those(ThingState::Fly).for_each(|(fly, ..)| commands.entity(fly).despawn());
    } else if moment == FLY_ARRIVES {
        let bays: Vec<Position> = those(ThingState::Bay { filled_by: None })
            .map(|(.., position)| *position)
            .collect();
        if !bays.is_empty() {
            // Drawn as 32 bits, since a `usize` would differ between machines.
            commands.spawn((
                bays[dice.u32(..bays.len() as u32) as usize],
                Look(ThingState::Fly),
            ));
        }
    }
}
