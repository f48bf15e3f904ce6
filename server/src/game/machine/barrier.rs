//! Gates, drawbridges and sluices.

use std::collections::BTreeMap;

use bevy::prelude::*;
use tugpond_shared::component::{Dam, Position, Replicated, Solid};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::level::Opens;
use tugpond_shared::machine::{Barrier, Gauge, Link, Switch};
use tugpond_shared::map::Terrain;
use tugpond_shared::state::ThingState;
use tugpond_shared::units::{TILE, Ticks, Tile};
use tugpond_shared::water::Splash;

use super::Sensor;
use crate::game::world::{Dormant, Landscape, Outbox, SpatialQuery};

/// World units from its centre within which a body keeps a solid barrier from shutting.
const DOORWAY: f32 = 0.7 * TILE;

#[derive(Component, Clone, Copy)]
pub(in crate::game) struct Actuator {
    pub(in crate::game) opens: Opens,
    /// Once it has moved, it stays.
    pub(in crate::game) latch: bool,
}

/// A barrier with this heeds only the switches within so many world units.
#[derive(Component, Clone, Copy)]
pub(in crate::game) struct LinkRange(pub(in crate::game) f32);

impl Actuator {
    /// How near `switches` are to moving it from where it starts. At 1 they do.
    fn demand(self, switches: &[Switch]) -> f32 {
        let progress = |switch: &Switch| {
            if switch.is_on {
                1.0
            } else {
                switch.gauge.fraction()
            }
        };
        let each = switches.iter().map(progress);
        match self.opens {
            Opens::All => each.sum::<f32>() / switches.len().max(1) as f32,
            Opens::Any | Opens::None => each.fold(0.0, f32::max),
        }
    }

    fn wants_open(self, barrier: Barrier, demand: f32) -> bool {
        let starts_open = self.opens == Opens::None;
        let is_latched = self.latch && barrier.is_open != starts_open;
        starts_open != (is_latched || demand >= 1.0)
    }
}

pub(super) fn drive(
    around: SpatialQuery,
    mut outbox: ResMut<Outbox>,
    switches: Query<(&Replicated, &Position), (With<Sensor>, Without<Actuator>, Without<Dormant>)>,
    mut barriers: Query<
        (&Actuator, &mut Replicated, &Position, Option<&LinkRange>),
        Without<Dormant>,
    >,
) {
    let mut links = BTreeMap::<Link, Vec<(Switch, Vec2)>>::new();
    for (switch, at) in (switches.iter()).filter_map(|(state, at)| Some((state.switch()?, at.0))) {
        links.entry(switch.link).or_default().push((switch, at));
    }
    let mut heeded = Vec::new();
    for (actuator, mut replicated, &Position(at), range) in &mut barriers {
        let mut state = replicated.after(Ticks(1));
        if replicated.has::<Dam>() && !state.has::<Dam>() {
            outbox.splashes.push(Splash::surge(outflow(at, &around)));
        }
        let would_crush =
            || is_solid_when_shut(replicated.0) && around.bodies_near(at, DOORWAY).next().is_some();
        let Some(barrier) = state.barrier_mut() else {
            continue;
        };
        heeded.clear();
        heeded.extend(
            (links.get(&barrier.link).into_iter().flatten())
                .filter(|(_, place)| range.is_none_or(|range| place.distance(at) <= range.0))
                .map(|(switch, _)| *switch),
        );
        let demand = actuator.demand(&heeded);
        barrier.gauge = Gauge::new(demand);
        let is_opening = actuator.wants_open(*barrier, demand);
        if is_opening != barrier.is_open && !barrier.is_moving() && (is_opening || !would_crush()) {
            barrier.start_moving();
            outbox.effect(EffectKind::BarrierMoved { is_opening }, at, None);
        }
        replicated.set_if_neq(Replicated(state));
    }
}

fn is_solid_when_shut(mut state: ThingState) -> bool {
    if let Some(barrier) = state.barrier_mut() {
        barrier.is_open = false;
    }
    state.has::<Solid>()
}

/// Where the water that a sluice at `at` has held back comes out.
fn outflow(at: Vec2, around: &SpatialQuery) -> Vec2 {
    match around.landscape.map.terrain_at(at) {
        Terrain::River(downstream) => at + downstream.vector() * TILE,
        Terrain::Water | Terrain::Grass | Terrain::Road | Terrain::Wall => at,
    }
}

pub(super) fn still_rivers(
    mut landscape: ResMut<Landscape>,
    shut: Query<&Position, (With<Actuator>, With<Dam>)>,
) {
    let sluices = shut.iter().map(|position| Tile::containing(position.0));
    landscape.map.still_rivers_below(sluices.collect());
}
