//! The tongue, on one button: tap to stick, hold to reel in, tap to let go.

use bevy::prelude::*;
use tugpond_shared::aim::{best_target, sticking_point};
use tugpond_shared::component::{Position, Snack};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::rope::RopeSpec;
use tugpond_shared::state::{Condition, FrogState, PlayerId, PropId, ThingId, ThingState};
use tugpond_shared::surroundings::{Prop, Surroundings};
use tugpond_shared::units::{Angle, TICK_SECONDS, TILE, Ticks};

use super::{Controls, Frog};
use crate::game::rope::{Tie, TiedRope};
use crate::game::setup::Party;
use crate::game::world::{Outbox, SpatialQuery};

/// A press shorter than this is a tap.
const TAP: Ticks = Ticks::from_seconds(0.22);
/// World units a second.
const REEL_SPEED: f32 = 5.0 * TILE;
/// The newtons at which reeling stalls.
const REEL_STRENGTH: f32 = 110.0;
/// Enough to hop away from something that was stuck at arm's length, in world units.
const SHORTEST_SHOT: f32 = 1.5 * TILE;

#[derive(Component, Default)]
pub(in crate::game) struct Tongue {
    rope: Option<Entity>,
    /// How long the button has been down.
    held: Ticks,
    /// Whether this press is the one that shot the tongue, which does not also let go.
    just_shot: bool,
}

/// A tongue or a hop has reached something to eat.
#[derive(Event)]
pub(in crate::game) struct SnackCaught {
    pub(in crate::game) frog: Entity,
    pub(in crate::game) snack: Entity,
}

impl Tongue {
    pub(in crate::game) fn is_reeling(&self) -> bool {
        self.rope.is_some() && self.held > TAP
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
        let spot = sticking_point(target, from);
        let tie = Tie::To {
            handle: target.handle,
            offset: spot - target.position,
        };
        self.tie(commands, own, from, (tie, spot));
    }

    /// `far` is the other end, and where that is now.
    fn tie(&mut self, commands: &mut Commands, own: ThingId, from: Vec2, far: (Tie, Vec2)) {
        self.let_go(commands);
        let ends = [(Tie::centre_of(PropId::Thing(own)), from), far];
        let mut tied = TiedRope::new(ends, from.distance(far.1).max(SHORTEST_SHOT));
        tied.is_tongue = true;
        self.rope = Some(commands.spawn(tied).id());
    }
}

pub(super) fn flick(
    mut commands: Commands,
    around: SpatialQuery,
    mut outbox: ResMut<Outbox>,
    mut frogs: Query<(
        Entity,
        &mut Tongue,
        &Frog,
        &Controls,
        &ThingId,
        &Position,
        &Party,
    )>,
    parties: Query<(&PlayerId, &Party)>,
    ropes: Query<&TiedRope>,
) {
    for (entity, mut tongue, frog, controls, id, position, party) in &mut frogs {
        let was_held = tongue.held;
        tongue.held.0 = if controls.tongue {
            was_held.0.saturating_add(1)
        } else {
            0
        };
        if !controls.tongue {
            let was_tap = (Ticks(1)..=TAP).contains(&was_held);
            if !std::mem::take(&mut tongue.just_shot) && was_tap && tongue.rope.is_some() {
                tongue.let_go(&mut commands);
                outbox.effect(EffectKind::TongueLetGo, position.0, frog.player);
            }
            continue;
        }
        if was_held > Ticks(0) || tongue.rope.is_some() || !frog.is_in_play() {
            continue;
        }
        tongue.just_shot = true;
        let is_neighbour = |other: &FrogState| {
            parties
                .iter()
                .any(|member| member == (&other.player, party))
        };
        let Some(target) = best_target(position.0, frog, controls.aim, &around, is_neighbour)
        else {
            let aim = controls.aim.unwrap_or(Angle::of(frog.gait.facing.vector()));
            outbox.effect(EffectKind::TongueMissed(aim), position.0, frog.player);
            continue;
        };
        outbox.effect(EffectKind::TongueStuck, target.position, frog.player);
        let (handle, thing) = (target.handle, around.entity(target.handle));
        if let Some(snack) = thing.filter(|_| target.has::<Snack>()) {
            // The tongue is seen to flick out and back.
            let flick = EffectKind::TongueMissed(Angle::of(target.position - position.0));
            outbox.effect(flick, position.0, frog.player);
            commands.trigger(SnackCaught {
                frog: entity,
                snack,
            });
        } else if let Some(other) = thing.and_then(|thing| ropes.get(thing).ok()) {
            let mark = other.rope.mark_near(target.position);
            let spot = other
                .rope
                .at_mark(mark)
                .map_or(target.position, |point| point.position);
            tongue.tie(
                &mut commands,
                *id,
                position.0,
                (Tie::OnRope { handle, mark }, spot),
            );
        } else {
            tongue.stick(&mut commands, *id, position.0, &target);
        }
    }
}

pub(super) fn reel(tongues: Query<&Tongue>, mut ropes: Query<&mut TiedRope>) {
    for tongue in tongues.iter().filter(|tongue| tongue.is_reeling()) {
        if let Some(mut tied) = tongue.rope.and_then(|rope| ropes.get_mut(rope).ok()) {
            // It takes in no more than its strength can stretch, so a winch pulls steadily.
            let RopeSpec {
                stiffness, segment, ..
            } = RopeSpec::TONGUE;
            let strain = REEL_STRENGTH / (stiffness * segment);
            let give = (tied.rope.length() * strain - tied.rope.stretch()) / (1.0 + strain);
            tied.rope.reel_in(give.min(REEL_SPEED * TICK_SECONDS));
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
