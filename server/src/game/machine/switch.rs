//! Plates, pull rings and bell buoys.

use bevy::prelude::*;
use tugpond_shared::component::{Mass, Position, Replicated};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::machine::{Gauge, Switch};
use tugpond_shared::state::{PropId, ThingId, ThingState};
use tugpond_shared::units::{TILE, Ticks};

use crate::game::rope::TiedRope;
use crate::game::world::{Dormant, Outbox, SpatialQuery, WaterSurface};

/// World units from a plate's centre within which a thing weighs on it. A towed load need not be
/// dead centre, and a frog on the next tile does not count.
const PLATE_REACH: f32 = 0.75 * TILE;
/// The share of a change in pull that a ring feels in one tick, so that a jerk does not switch it.
const RING_RESPONSE: f32 = 0.15;
/// The most newtons for which one tongue counts. A hop can stretch it far harder than reeling does,
/// and a ring that is set for two frogs must need two.
const TONGUE_WORTH: f32 = 110.0;
/// No switch goes off sooner, so a load that trembles round its threshold does not make it chatter.
const LEAST_HOLD: Ticks = Ticks::from_seconds(0.2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::game) enum Sense {
    /// Kilograms on it.
    Weight,
    /// Newtons with which ropes pull it, in any direction.
    Pull,
    /// The height of the waves round it.
    Wave,
}

#[derive(Component)]
pub(in crate::game) struct Sensor {
    sense: Sense,
    /// The load that switches it on, in the unit of its sense.
    threshold: f32,
    /// How long it stays on once the load has gone.
    hold: Ticks,
    load: f32,
    time_left: Ticks,
}

impl Sensor {
    /// One that is on in `state` keeps the time that its gauge shows.
    pub(in crate::game) fn new(
        sense: Sense,
        threshold: f32,
        hold_seconds: f32,
        state: &ThingState,
    ) -> Sensor {
        let hold = Ticks::from_seconds(hold_seconds).max(LEAST_HOLD);
        let share_left = (state.switch().filter(|switch| switch.is_on))
            .map_or(0.0, |switch| switch.gauge.fraction());
        Sensor {
            sense,
            threshold,
            hold,
            load: 0.0,
            time_left: Ticks((hold.0 as f32 * share_left) as u32),
        }
    }

    fn is_loaded(&self) -> bool {
        self.load >= self.threshold
    }

    fn feel(&mut self, load: f32, switch: &mut Switch) {
        self.load = load;
        self.time_left = match self.is_loaded() {
            true => self.hold,
            false => Ticks(self.time_left.0.saturating_sub(1)),
        };
        switch.is_on = self.time_left > Ticks(0);
        switch.gauge = Gauge::new(match switch.is_on {
            true => self.time_left.0 as f32 / self.hold.0 as f32,
            false => load / self.threshold,
        });
    }
}

pub(super) fn sense(
    around: SpatialQuery,
    water: Res<WaterSurface>,
    ropes: Query<&TiedRope>,
    mut outbox: ResMut<Outbox>,
    mut switches: Query<(&mut Sensor, &mut Replicated, &Position, &ThingId), Without<Dormant>>,
) {
    for (mut sensor, mut replicated, &Position(at), id) in &mut switches {
        let load = match sensor.sense {
            Sense::Weight => weight_at(at, &around),
            Sense::Pull => sensor
                .load
                .lerp(pull_on(PropId::Thing(*id), &ropes), RING_RESPONSE),
            Sense::Wave => water.roughness(at),
        };
        let mut state = replicated.0;
        let Some(switch) = state.switch_mut() else {
            continue;
        };
        let (was_on, was_loaded) = (switch.is_on, sensor.is_loaded());
        sensor.feel(load, switch);
        if switch.is_on != was_on {
            let Switch { link, is_on, .. } = *switch;
            outbox.effect(EffectKind::Switched { link, is_on }, at, None);
        }
        if sensor.sense == Sense::Wave && sensor.is_loaded() && !was_loaded {
            outbox.effect(EffectKind::BellRang, at, None);
        }
        replicated.set_if_neq(Replicated(state));
    }
}

fn weight_at(plate: Vec2, around: &SpatialQuery) -> f32 {
    (around.bodies_near(plate, PLATE_REACH))
        .filter_map(|body| body.get::<Mass>())
        .map(|mass| mass.kilograms)
        .sum()
}

fn pull_on(ring: PropId, ropes: &Query<&TiedRope>) -> f32 {
    let pull = |tied: &TiedRope| {
        let (_, force, _) = tied.pulls().find(|(end, ..)| *end == ring)?;
        let most = if tied.is_tongue {
            TONGUE_WORTH
        } else {
            f32::MAX
        };
        Some(force.length().min(most))
    };
    ropes.iter().filter_map(pull).sum()
}
