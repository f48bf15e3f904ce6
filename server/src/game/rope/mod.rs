//! Ropes in the world: pulling on things, pinched by gates, rippling the water and cut by wheels.

mod wear;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tugpond_shared::component::{BlocksRopes, Mass, Position, Replicated};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::physics::{Bodies, pull_ropes};
pub(super) use tugpond_shared::physics::{Tie, TiedRope};
use tugpond_shared::state::{PropId, ThingId, ThingState};

use super::body::Body;
use super::schedule::{GameSystems, Step};
use super::world::{Dormant, Outbox, SpatialQuery, publish};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(pinch);
    app.add_systems(Step, pull.in_set(GameSystems::Pull));
    app.add_systems(
        Step,
        (wear::cut_by_wheels, wear::ripple)
            .chain()
            .in_set(GameSystems::RopeWear),
    );
    app.add_systems(
        Step,
        (replicate, publish).chain().in_set(GameSystems::RopeStates),
    );
}

#[derive(SystemParam)]
struct AwakeBodies<'w, 's> {
    around: SpatialQuery<'w>,
    bodies: Query<'w, 's, (&'static mut Body, &'static Mass), Without<Dormant>>,
}

impl Bodies for AwakeBodies<'_, '_> {
    fn get(&self, handle: PropId) -> Option<(&Body, Mass)> {
        let (body, mass) = self.bodies.get(self.around.entity(handle)?).ok()?;
        Some((body, *mass))
    }

    fn get_mut(&mut self, handle: PropId) -> Option<&mut Body> {
        let (body, _) = self.bodies.get_mut(self.around.entity(handle)?).ok()?;
        Some(body.into_inner())
    }

    fn for_each(&mut self, mut visit: impl FnMut(&mut Body)) {
        (self.bodies.iter_mut()).for_each(|(mut body, _)| visit(&mut body));
    }
}

/// A rope is despawned when either end is gone.
fn pull(
    mut commands: Commands,
    around: SpatialQuery,
    mut ropes: Query<(Entity, Option<&ThingId>, &mut TiedRope)>,
    mut bodies: AwakeBodies,
) {
    let (entities, mut ropes): (Vec<_>, Vec<_>) = (ropes.iter_mut())
        .map(|(entity, id, tied)| (entity, (id.copied(), tied.into_inner())))
        .unzip();
    for untied in pull_ropes(&mut ropes, &around, &mut bodies) {
        commands.entity(entities[untied]).despawn();
    }
}

fn pinch(
    shut: On<Add, BlocksRopes>,
    gates: Query<&Position, Without<TiedRope>>,
    mut ropes: Query<&mut TiedRope>,
    mut outbox: ResMut<Outbox>,
) {
    let Ok(&Position(gate)) = gates.get(shut.entity) else {
        return;
    };
    for point in ropes.iter_mut().filter_map(|mut tied| tied.pinch(gate)) {
        outbox.effect(EffectKind::RopePinched, point, None);
    }
}

fn replicate(
    mut commands: Commands,
    mut ropes: Query<(Entity, &TiedRope, &mut Position, Option<&mut Replicated>)>,
) {
    for (entity, tied, mut position, replicated) in &mut ropes {
        let (origin, state) = tied.replicated();
        let state = Replicated(ThingState::Rope(state));
        position.set_if_neq(Position(origin));
        match replicated {
            Some(mut replicated) => _ = replicated.set_if_neq(state),
            None => _ = commands.entity(entity).insert(state),
        }
    }
}
