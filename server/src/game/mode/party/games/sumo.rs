//! Pad sumo: a point for each rival knocked out, on lilies that sink one by one.

use bevy::prelude::*;
use tugpond_shared::component::{Position, Replicated};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::level::Object;
use tugpond_shared::party::{PartyGame, PartyStage};
use tugpond_shared::state::{Condition, Lily, ThingState};
use tugpond_shared::units::{TILE, Ticks, Tile};
use tugpond_shared::water::Splash;

use crate::game::frog::{Frog, Life};
use crate::game::level::Placed;
use crate::game::mode::party::hits::KnockedOut;
use crate::game::mode::party::score::Award;
use crate::game::mode::party::wash::wash;
use crate::game::mode::party::{PartyState, RoundPrepared, add_game_systems};
use crate::game::world::{GameRng, Now, Outbox};

/// Lilies sink between these times from the start and before the end of a round.
const CALM_START: Ticks = Ticks::from_seconds(3.0);
const CALM_END: Ticks = Ticks::from_seconds(10.0);
const SUDDEN_DEATH_INTERVAL: Ticks = Ticks::from_seconds(0.75);
/// So many never sink, so that frogs have somewhere to come back to.
const LAST_LILIES: usize = 6;
/// A frog comes back as far from its rivals as it can, but no farther than this many world units counts.
const ELBOW_ROOM: f32 = 5.0 * TILE;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SinkingOrder>();
    app.add_observer(plan_sinking).add_observer(score_knock_out);
    add_game_systems(app, PartyGame::Sumo, (wash, sink_lilies, choose_comebacks));
}

#[derive(Resource, Default)]
struct SinkingOrder {
    lilies: Vec<Entity>,
    /// How many of them sink before time is up.
    in_time: usize,
    begun: usize,
}

fn plan_sinking(
    prepared: On<RoundPrepared>,
    mut random: ResMut<GameRng>,
    mut plan: ResMut<SinkingOrder>,
    things: Query<(Entity, &Placed)>,
) {
    if prepared.0 != PartyGame::Sumo {
        return;
    }
    let mut lilies = Vec::from_iter(things.iter().filter_map(|(entity, placed)| match placed.0 {
        Object::Lily { at, order } => Some((at, order, entity)),
        _ => None,
    }));
    lilies.sort_by_key(|(at, ..)| *at);
    random.shuffle(&mut lilies);
    lilies.sort_by_key(|(_, order, _)| (*order == 0, *order));
    lilies.truncate(lilies.len().saturating_sub(LAST_LILIES));
    *plan = SinkingOrder {
        in_time: lilies.iter().filter(|(_, order, _)| *order > 0).count(),
        lilies: lilies.into_iter().map(|(.., entity)| entity).collect(),
        begun: 0,
    };
}

fn sink_lilies(
    mut commands: Commands,
    now: Res<Now>,
    party: Res<PartyState>,
    mut plan: ResMut<SinkingOrder>,
    mut outbox: ResMut<Outbox>,
    mut things: Query<(&mut Replicated, &Position)>,
) {
    let elapsed = now.since(party.status.since).0 as usize;
    let due = match party.status.stage {
        PartyStage::SuddenDeath => plan.in_time + elapsed / SUDDEN_DEATH_INTERVAL.0 as usize,
        _ => {
            let span = (party
                .round_length()
                .0
                .saturating_sub(CALM_START.0 + CALM_END.0))
            .max(1);
            (elapsed.saturating_sub(CALM_START.0 as usize) * plan.in_time / span as usize)
                .min(plan.in_time)
        }
    };
    plan.begun = due.min(plan.lilies.len());
    for &entity in &plan.lilies[..plan.begun] {
        let Ok((mut state, &Position(at))) = things.get_mut(entity) else {
            continue;
        };
        let ThingState::Lily(mut lily) = state.0 else {
            continue;
        };
        if lily.is_under() {
            commands.entity(entity).despawn();
            outbox.effect(EffectKind::Swamped, at, None);
            outbox.splashes.push(Splash::ripple(at));
        }
        lily = lily.after(Ticks(1));
        lily.start_sinking();
        state.0 = ThingState::Lily(lily);
    }
}

/// A start may have sunk, so a frog comes back on a lily that has a while to go.
fn choose_comebacks(
    now: Res<Now>,
    plan: Res<SinkingOrder>,
    mut random: ResMut<GameRng>,
    mut frogs: Query<(&Frog, &mut Life, &Position)>,
    things: Query<(Entity, &Replicated, &Position)>,
) {
    let is_due = |frog: &Frog, life: &Life| {
        matches!(frog.condition, Condition::Dead(_)) && life.returns_at() <= **now + Ticks(1)
    };
    if !frogs.iter().any(|(frog, life, _)| is_due(frog, life)) {
        return;
    }
    let in_play = frogs.iter().filter(|(frog, ..)| frog.is_in_play());
    let mut taken = Vec::from_iter(in_play.map(|(.., position)| position.0));
    let next = Vec::from_iter(plan.lilies.iter().skip(plan.begun).take(LAST_LILIES));
    let mut firm = Vec::from_iter(
        (things.iter())
            .filter(|(lily, state, _)| {
                state.0 == ThingState::Lily(Lily::default()) && !next.contains(&lily)
            })
            .map(|(.., position)| Tile::containing(position.0)),
    );
    firm.sort_unstable();
    random.shuffle(&mut firm);
    for (_, mut life, _) in frogs
        .iter_mut()
        .filter(|(frog, life, _)| is_due(frog, life))
    {
        let room = |tile: &Tile| {
            (taken.iter().map(|frog| frog.distance(tile.centre()))).fold(ELBOW_ROOM, f32::min)
        };
        life.comeback = (firm.iter().copied()).max_by(|a, b| room(a).total_cmp(&room(b)));
        taken.extend(life.comeback.map(Tile::centre));
    }
}

fn score_knock_out(out: On<KnockedOut>, mut commands: Commands, party: Res<PartyState>) {
    let has_points = (party.status.member(out.victim)).is_some_and(|member| member.score > 0);
    let (scorer, points) = match out.by {
        _ if party.status.game != PartyGame::Sumo => return,
        Some(rival) => (rival, 1),
        None if has_points => (out.victim, -1),
        None => return,
    };
    commands.trigger(Award {
        scorers: vec![scorer],
        side: None,
        points,
        at: out.at,
    });
}
