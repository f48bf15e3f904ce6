//! What kills a frog, what that costs, and how it comes back.

use bevy::prelude::*;
use tugpond_shared::component::Position;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::state::{Condition, Fate, PlayerId};
use tugpond_shared::status::{Countdown, Phase};
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{Direction, Tick, Ticks, Tile};
use tugpond_shared::water::Splash;

use super::{Controls, Frog};
use crate::game::setup::Assists;
use crate::game::team::{InTeam, Members, Team, lives_each};
use crate::game::world::{Now, Outbox, Round, Rules, SpatialQuery};

const RESPAWN_DELAY: Ticks = Ticks::from_seconds(1.0);
/// The same for a player who has no lives left of their own.
const PENALTY_DELAY: Ticks = Ticks::from_seconds(5.0);
/// A frog is idle until its first press, and again this long after its last.
const IDLE_AFTER: Ticks = Ticks::from_seconds(20.0);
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
    /// When its player last pressed anything, since it appeared.
    last_press: Option<Tick>,
    /// Where it comes back next, if not at a start.
    pub(in crate::game) comeback: Option<Tile>,
    /// How long this frog has been in play.
    age: Ticks,
    /// The highest row that has scored. It outlasts a death, so no row pays twice on one crossing.
    pub(in crate::game) best_row: Option<i32>,
}

#[derive(EntityEvent)]
pub(super) struct Died {
    pub(super) entity: Entity,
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

    pub(in crate::game) fn returns_at(&self) -> Tick {
        self.returns_at
    }

    /// For a frog that is out of play.
    pub(in crate::game) fn stay_out_until(&mut self, tick: Tick) {
        self.returns_at = tick;
    }

    pub(in crate::game) fn is_absent(&self) -> bool {
        self.is_absent
    }

    /// A frog whose player comes back goes on from where it stood, if that is safe.
    pub(in crate::game) fn set_absent(
        &mut self,
        frog: &mut Frog,
        is_absent: bool,
        safe_place: Option<Tile>,
    ) {
        if is_absent && frog.condition.is_present() {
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

pub(in crate::game) fn kill(entity: Entity, fate: Fate) -> impl Command {
    move |world: &mut World| {
        let returns_at = **world.resource::<Now>() + RESPAWN_DELAY;
        let condition = world.resource::<Rules>().moves.knocked_out(fate);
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
        frog.enter(condition);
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

pub(super) fn note_presses(now: Res<Now>, mut frogs: Query<(&Controls, &mut Life)>) {
    for (controls, mut life) in &mut frogs {
        if controls.hop.is_some() || controls.stomp || controls.tongue {
            life.last_press = Some(**now);
        }
    }
}

/// A player spends only their own share of the lives, and among others an idle one spends none.
pub(super) fn spend_a_life(
    died: On<Died>,
    now: Res<Now>,
    round: Res<Round>,
    rules: Res<Rules>,
    assists: Res<Assists>,
    mut frogs: Query<(&mut Life, &PlayerId, &InTeam)>,
    mut teams: Query<(&mut Team, &Members)>,
    players: Query<&PlayerId>,
) {
    let Some(each) = lives_each(&rules, &assists).filter(|_| round.phase == Phase::Playing) else {
        return;
    };
    let Ok((mut life, &player, in_team)) = frogs.get_mut(died.entity) else {
        return;
    };
    let Ok((mut team, members)) = teams.get_mut(in_team.0) else {
        return;
    };
    let is_idle = (life.last_press).is_none_or(|pressed| now.since(pressed) > IDLE_AFTER);
    if is_idle && members.len() > 1 {
        return;
    }
    team.spend_life(player, players.iter_many(members.iter()).copied(), each);
    if team.lives_of(player, each) == 0 {
        life.returns_at = **now + PENALTY_DELAY;
    }
}

pub(super) fn meet_hazards(
    mut commands: Commands,
    around: SpatialQuery,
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
    round: Res<Round>,
    mut frogs: Query<(Entity, &Frog, &mut Life)>,
) {
    for (entity, frog, mut life) in &mut frogs {
        if frog.is_in_play()
            && round.phase == Phase::Playing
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
    round: Res<Round>,
    mut outbox: ResMut<Outbox>,
    mut frogs: Query<(&mut Frog, &mut Life, &mut Position)>,
) {
    for (mut frog, mut life, mut position) in &mut frogs {
        if !matches!(frog.condition, Condition::Dead(_) | Condition::Away)
            || life.is_absent
            || **now < life.returns_at
            || !matches!(round.phase, Phase::Playing | Phase::Waiting)
        {
            continue;
        }
        let start = life.comeback.unwrap_or(starts.for_player(frog.player));
        *life = Life {
            best_row: life.best_row.max(Some(start.y)),
            ..default()
        };
        position.0 = start.centre();
        frog.enter(Condition::Afoot);
        frog.gait.facing = Direction::Up;
        outbox.effect(EffectKind::Spawned, position.0, frog.player);
    }
}

/// Takes every frog out of play, to appear at its start on the next tick.
pub(in crate::game) fn send_to_starts(
    now: Res<Now>,
    starts: Res<Starts>,
    mut frogs: Query<(&mut Frog, &mut Life, &mut Position)>,
) {
    for (mut frog, mut life, mut position) in &mut frogs {
        life.retire(&mut frog, **now);
        (life.comeback, life.best_row) = (None, None);
        position.0 = starts.for_player(frog.player).centre();
    }
}
