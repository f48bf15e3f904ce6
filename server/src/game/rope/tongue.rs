//! The tongue, on one button: tap to stick, hold to reel in, tap to let go.

use bevy::prelude::*;
use tugpond_shared::aim::{best_target, sticking_point};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::rope::RopeSpec;
use tugpond_shared::state::{FrogState, PropId, ThingState};
use tugpond_shared::surroundings::{Prop, Surroundings};
use tugpond_shared::units::{Angle, TICK_SECONDS, TILE, Ticks};

use super::{Line, Tie};
use crate::game::Party;
use crate::game::creature::FlyCaught;
use crate::game::frog::{Controls, Frog, Roster};
use crate::game::world::{Around, Id, Outbox, Position};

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
    line: Option<Entity>,
    /// How long the button has been down.
    held: Ticks,
    /// Whether this press is the one that shot the tongue, which does not also let go.
    just_shot: bool,
}

impl Tongue {
    pub(in crate::game) fn is_reeling(&self) -> bool {
        self.line.is_some() && self.held > TAP
    }

    pub(in crate::game) fn let_go(&mut self, commands: &mut Commands) {
        if let Some(line) = self.line.take() {
            commands.entity(line).try_despawn();
        }
    }

    /// Joins the frog `own`, at `from`, to `target`.
    pub(in crate::game) fn stick(
        &mut self,
        commands: &mut Commands,
        own: Id,
        from: Vec2,
        target: &Prop,
    ) {
        self.let_go(commands);
        let spot = sticking_point(target, from);
        let ends = [
            (Tie::centre_of(PropId::Thing(*own)), from),
            (
                Tie::To {
                    handle: target.handle,
                    offset: spot - target.position,
                },
                spot,
            ),
        ];
        let line = Line {
            is_tongue: true,
            ..Line::new(ends, from.distance(spot).max(SHORTEST_SHOT))
        };
        self.line = Some(commands.spawn(line).id());
    }
}

pub(super) fn flick(
    mut commands: Commands,
    around: Around,
    roster: Res<Roster>,
    mut outbox: ResMut<Outbox>,
    mut frogs: Query<(
        Entity,
        &mut Tongue,
        &Frog,
        &Controls,
        &Id,
        &Position,
        &Party,
    )>,
    parties: Query<&Party>,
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
            if !std::mem::take(&mut tongue.just_shot) && was_tap && tongue.line.is_some() {
                tongue.let_go(&mut commands);
                outbox.effect(EffectKind::TongueLetGo, position.0, frog.player);
            }
            continue;
        }
        if was_held > Ticks(0) || tongue.line.is_some() || !frog.is_in_play() {
            continue;
        }
        tongue.just_shot = true;
        let is_neighbour = |other: &FrogState| {
            roster
                .frog(other.player)
                .and_then(|other| parties.get(other).ok())
                == Some(party)
        };
        let Some(target) = best_target(position.0, frog, controls.aim, &around, is_neighbour)
        else {
            let aim = controls.aim.unwrap_or(Angle::of(frog.gait.facing.vector()));
            outbox.effect(EffectKind::TongueMissed(aim), position.0, frog.player);
            continue;
        };
        outbox.effect(EffectKind::TongueStuck, target.position, frog.player);
        match (target.state, around.entity(target.handle)) {
            (ThingState::Fly, Some(fly)) => {
                outbox.effect(
                    EffectKind::TongueMissed(Angle::of(target.position - position.0)),
                    position.0,
                    frog.player,
                );
                commands.trigger(FlyCaught { frog: entity, fly });
            }
            _ => tongue.stick(&mut commands, *id, position.0, &target),
        }
    }
}

pub(super) fn reel(tongues: Query<&Tongue>, mut lines: Query<&mut Line>) {
    for tongue in tongues.iter().filter(|tongue| tongue.is_reeling()) {
        if let Some(mut line) = tongue.line.and_then(|line| lines.get_mut(line).ok()) {
            // It takes in no more than its strength can stretch, so a winch pulls steadily.
            let RopeSpec {
                stiffness, segment, ..
            } = RopeSpec::TONGUE;
            let strain = REEL_STRENGTH / (stiffness * segment);
            let give = (line.rope.length() * strain - line.rope.stretch()) / (1.0 + strain);
            line.rope.reel_in(give.min(REEL_SPEED * TICK_SECONDS));
        }
    }
}

pub(super) fn show(
    mut commands: Commands,
    mut frogs: Query<(&mut Tongue, &mut Frog)>,
    lines: Query<&Line>,
    others: Query<&Party>,
    roster: Res<Roster>,
    around: Around,
) {
    for (mut tongue, mut frog) in &mut frogs {
        let target = tongue
            .line
            .and_then(|line| lines.get(line).ok())
            .and_then(|line| line.ties[1].handle());
        let party = |player| roster.frog(player).and_then(|frog| others.get(frog).ok());
        // Somebody who stops allowing it slips out of a stranger's hold at once.
        let is_unwelcome = matches!(target.and_then(|target| around.prop(target)), Some(Prop { state: ThingState::Frog(other), .. }) if !other.pullable && party(other.player) != party(frog.player));
        frog.tongue = target.filter(|_| !is_unwelcome);
        if frog.tongue.is_none() {
            tongue.let_go(&mut commands);
        }
    }
}
