//! The tongue, on one button: tap to stick, hold to reel in, tap to let go.

use bevy::prelude::*;
use tugpond_shared::aim::best_target;
use tugpond_shared::component::Position;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::physics::{Flick, Shot, TongueButton};
use tugpond_shared::state::{Condition, FrogState, PlayerId, PropId, ThingId, ThingState};
use tugpond_shared::surroundings::{Prop, Surroundings};

use super::hindsight::{Hindsight, Trails};
use super::{Controls, Frog};
use crate::game::rope::TiedRope;
use crate::game::setup::Party;
use crate::game::world::{Outbox, SpatialQuery};

#[derive(Component, Default)]
pub(in crate::game) struct Tongue {
    rope: Option<Entity>,
    pub(super) button: TongueButton,
}

/// A tongue or a hop has reached something to eat.
#[derive(Event)]
pub(in crate::game) struct SnackCaught {
    pub(in crate::game) frog: Entity,
    pub(in crate::game) snack: Entity,
}

impl Tongue {
    pub(in crate::game) fn is_reeling(&self) -> bool {
        self.rope.is_some() && self.button.is_held()
    }

    pub(in crate::game) fn let_go(&mut self, commands: &mut Commands) {
        if let Some(rope) = self.rope.take() {
            commands.entity(rope).try_despawn();
        }
    }

    /// Joins the frog `own`, at `from`, to `target`.
    pub(in crate::game) fn stick(
        &mut self,
        commands: &mut Commands,
        own: ThingId,
        from: Vec2,
        target: &Prop,
    ) {
        self.let_go(commands);
        self.rope = Some(commands.spawn(TiedRope::tongue(own, from, target)).id());
    }
}

pub(super) fn flick(
    mut commands: Commands,
    around: SpatialQuery,
    trails: Res<Trails>,
    mut outbox: ResMut<Outbox>,
    mut frogs: Query<(
        Entity,
        &mut Tongue,
        &Frog,
        &Controls,
        &ThingId,
        &Position,
        &Party,
        &Hindsight,
    )>,
    parties: Query<(&PlayerId, &Party)>,
    ropes: Query<&TiedRope>,
) {
    for (entity, mut tongue, frog, controls, id, &Position(at), party, sight) in &mut frogs {
        let is_out = tongue.rope.is_some();
        match tongue.button.step(controls.tongue, is_out, frog) {
            None => continue,
            Some(Flick::LetGo) => {
                tongue.let_go(&mut commands);
                outbox.effect(EffectKind::TongueLetGo, at, frog.player);
                continue;
            }
            Some(Flick::Shoot) => {}
        }
        let is_neighbour = |other: &FrogState| {
            parties
                .iter()
                .any(|member| member == (&other.player, party))
        };
        let target = match sight.highlight {
            Some(highlight) => highlight.honour(at, frog, &around, is_neighbour, |target| {
                trails.of(target, sight.lag)
            }),
            None => best_target(at, frog, controls.aim, &around, is_neighbour),
        };
        let rope_of = |handle| ropes.get(around.entity(handle)?).ok();
        match Shot::at(target, (*id, at, frog), controls.aim, rope_of, &mut outbox) {
            Shot::Missed => {}
            Shot::Ate(snack) => {
                if let Some(snack) = around.entity(snack) {
                    commands.trigger(SnackCaught {
                        frog: entity,
                        snack,
                    });
                }
            }
            Shot::Stuck(tied) => tongue.rope = Some(commands.spawn(*tied).id()),
        }
    }
}

pub(super) fn reel(tongues: Query<&Tongue>, mut ropes: Query<&mut TiedRope>) {
    for tongue in tongues.iter().filter(|tongue| tongue.is_reeling()) {
        if let Some(mut tied) = tongue.rope.and_then(|rope| ropes.get_mut(rope).ok()) {
            tied.reel();
        }
    }
}

/// Tells each frog what its tongue holds, and lets go of what it may hold no longer.
pub(super) fn track_holds(
    mut commands: Commands,
    around: SpatialQuery,
    mut frogs: Query<(&mut Tongue, &mut Frog, &Party)>,
    ropes: Query<&TiedRope>,
    parties: Query<&Party>,
) {
    for (mut tongue, mut frog, party) in &mut frogs {
        let target = (tongue.rope).and_then(|rope| ropes.get(rope).ok()?.ends()[1]);
        // Somebody who stops allowing it slips out of a stranger's hold at once.
        let is_unwelcome = |target: PropId| {
            let state = around.prop(target).map(|held| held.state);
            matches!(state, Some(ThingState::Frog(other)) if !other.pullable)
                && around
                    .entity(target)
                    .and_then(|other| parties.get(other).ok())
                    != Some(party)
        };
        let is_dazed = matches!(frog.condition, Condition::Dazed { .. });
        frog.tongue = target.filter(|target| !is_dazed && !is_unwelcome(*target));
        if frog.tongue.is_none() {
            tongue.let_go(&mut commands);
        }
    }
}
