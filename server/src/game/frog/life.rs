//! What kills a frog, and how it comes back.

use bevy::prelude::*;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::state::{Condition, Fate, PlayerId};
use tugpond_shared::status::{Countdown, Phase};
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{Direction, Tick, Ticks, Tile};
use tugpond_shared::water::Splash;

use super::Frog;
use crate::game::Assists;
use crate::game::flow::{Rules, Team};
use crate::game::world::{Around, Now, Outbox, Position};

const MOURNING: Ticks = Ticks::from_seconds(1.0);
/// The HUD's timer moves in steps this long, so that most snapshots need not mention it.
const TIMER_STEP: u32 = Ticks::from_seconds(0.25).0;

/// Where frogs appear. Players take them in turn.
#[derive(Resource, Default)]
pub(in crate::game) struct Starts(pub(in crate::game) Vec<Tile>);

#[derive(Component, Default)]
pub(in crate::game) struct Life {
    /// When it comes back, while it is out of play.
    returns_at: Tick,
    /// Its player has lost the connection, so it stays out of play.
    is_absent: bool,
    /// Where it comes back next, if not at a start.
    pub(in crate::game) comeback: Option<Tile>,
    /// How long this frog has been in play.
    age: Ticks,
    /// The highest row that this frog has stood on.
    pub(in crate::game) best_row: i32,
}

#[derive(EntityEvent)]
pub(in crate::game) struct Died {
    pub(in crate::game) entity: Entity,
}

impl Starts {
    pub(in crate::game) fn for_player(&self, player: PlayerId) -> Tile {
        self.0
            .get(usize::from(player.0) % self.0.len().max(1))
            .copied()
            .unwrap_or_default()
    }
}

impl Life {
    /// Takes the frog out of play without costing a life.
    pub(in crate::game) fn retire(&mut self, frog: &mut Frog, until: Tick) {
        frog.enter(Condition::Away);
        self.returns_at = until;
    }

    /// A frog whose player comes back goes on from where it stood, if that is safe.
    pub(in crate::game) fn set_absent(
        &mut self,
        frog: &mut Frog,
        is_absent: bool,
        safe_place: Option<Tile>,
    ) {
        if is_absent && frog.is_in_play() {
            frog.enter(Condition::Away);
            self.comeback = safe_place;
        }
        self.is_absent = is_absent;
    }

    pub(in crate::game) fn countdown(&self, rules: &Rules, assists: &Assists) -> Option<Countdown> {
        let total = rules.timer.filter(|_| !assists.no_timer)?;
        Some(Countdown {
            left: Ticks(
                total
                    .0
                    .saturating_sub(self.age.0)
                    .next_multiple_of(TIMER_STEP),
            ),
            total,
        })
    }
}

pub(super) fn kill(entity: Entity, fate: Fate) -> impl Command {
    move |world: &mut World| {
        let returns_at = **world.resource::<Now>() + MOURNING;
        let Ok(mut victim) = world.get_entity_mut(entity) else {
            return;
        };
        let Ok((mut frog, mut life, &Position(at))) =
            victim.get_components_mut::<(&mut Frog, &mut Life, &Position)>()
        else {
            return;
        };
        if !frog.is_in_play() {
            return;
        }
        frog.enter(Condition::Dead(fate));
        life.returns_at = returns_at;
        let player = frog.player;
        let mut outbox = world.resource_mut::<Outbox>();
        outbox.effect(EffectKind::Died(fate), at, player);
        if fate == Fate::Drowned {
            outbox.splashes.push(Splash::plunge(at));
        }
        world.trigger(Died { entity });
    }
}

pub(super) fn meet_hazards(
    mut commands: Commands,
    around: Around,
    frogs: Query<(Entity, &Frog, &Position)>,
) {
    for (entity, frog, &Position(at)) in frogs.iter().filter(|(_, frog, _)| frog.is_in_play()) {
        if let Some(fate) = around.hazard(at, &frog.gait, |_| true) {
            commands.queue(kill(entity, fate));
        }
    }
}

pub(super) fn run_timers(
    mut commands: Commands,
    rules: Res<Rules>,
    assists: Res<Assists>,
    team: Res<Team>,
    mut frogs: Query<(Entity, &Frog, &mut Life)>,
) {
    for (entity, frog, mut life) in &mut frogs {
        if frog.is_in_play()
            && team.phase == Phase::Playing
            && life.countdown(&rules, &assists).is_some()
        {
            life.age.0 += 1;
            if rules.timer.is_some_and(|limit| life.age >= limit) {
                commands.queue(kill(entity, Fate::OutOfTime));
            }
        }
    }
}

pub(super) fn respawn(
    now: Res<Now>,
    starts: Res<Starts>,
    team: Res<Team>,
    mut outbox: ResMut<Outbox>,
    mut frogs: Query<(&mut Frog, &mut Life, &mut Position)>,
) {
    for (mut frog, mut life, mut position) in &mut frogs {
        if frog.is_in_play()
            || life.is_absent
            || **now < life.returns_at
            || team.phase != Phase::Playing
        {
            continue;
        }
        let start = life.comeback.unwrap_or(starts.for_player(frog.player));
        *life = Life {
            best_row: start.y,
            ..default()
        };
        position.0 = start.centre();
        frog.enter(Condition::Afoot);
        frog.gait.facing = Direction::Up;
        outbox.effect(EffectKind::Spawned, position.0, frog.player);
    }
}
