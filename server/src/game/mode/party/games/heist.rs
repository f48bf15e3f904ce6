//! Heist: two sides tug nuggets to their own ponds. There are never enough to go round.

use bevy::prelude::*;
use tugpond_shared::component::{Position, Replicated};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::level::Object;
use tugpond_shared::party::{PartyGame, Ring, Side, nugget_worth};
use tugpond_shared::state::{PropId, ThingId, ThingState};
use tugpond_shared::units::{Tick, Ticks};

use crate::game::body::Nugget;
use crate::game::frog::Frog;
use crate::game::level::Placed;
use crate::game::mode::party::hits::{Flatten, Throw};
use crate::game::mode::party::rings::Rings;
use crate::game::mode::party::score::Award;
use crate::game::mode::party::{PartyState, RoundPrepared, add_game_systems};
use crate::game::world::{GameRng, Now, Outbox};

const RESTOCK_TIME: Ticks = Ticks::from_seconds(1.5);
const BUMP_TILES: u8 = 2;
/// Equal pulls would hold a nugget for ever, so a tug of war is settled after this long.
const TUG_TIME: Ticks = Ticks::from_seconds(2.0);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Restock>();
    app.add_observer(lay_out_nuggets);
    add_game_systems(app, PartyGame::Heist, (bump, settle_tugs, bank, restock));
}

/// When the next nugget appears, while one is missing.
#[derive(Resource, Default)]
struct Restock(Option<Tick>);

/// Both sides have had their tongues on this nugget since then, when it lay there.
#[derive(Component)]
struct Tug {
    since: Tick,
    from: Vec2,
}

/// One more than a side has frogs, so that some nugget is always worth fighting for.
fn stock(party: &PartyState) -> usize {
    party.status.members.len() / 2 + 1
}

/// The level's nuggets that are not among `out`, in a random order.
fn spare_nuggets(party: &PartyState, out: &[&Object], random: &mut GameRng) -> Vec<Placed> {
    let objects = party.arena().level.objects.iter();
    let spare = objects.filter(|it| matches!(it, Object::Nugget { .. }) && !out.contains(it));
    let mut spare = Vec::from_iter(spare.cloned().map(Placed));
    random.shuffle(&mut spare);
    spare
}

fn spawn(commands: &mut Commands, nugget: &Placed) -> Option<Vec2> {
    let (position, state) = nugget.0.appearance()?;
    nugget.spawn(commands, position, state);
    Some(position)
}

fn lay_out_nuggets(
    prepared: On<RoundPrepared>,
    mut commands: Commands,
    party: Res<PartyState>,
    mut random: ResMut<GameRng>,
    mut restock: ResMut<Restock>,
    nuggets: Query<Entity, With<Nugget>>,
) {
    if prepared.0 != PartyGame::Heist {
        return;
    }
    restock.0 = None;
    for nugget in &nuggets {
        commands.entity(nugget).despawn();
    }
    for nugget in spare_nuggets(&party, &[], &mut random)
        .iter()
        .take(stock(&party))
    {
        spawn(&mut commands, nugget);
    }
}

fn bump(
    mut commands: Commands,
    now: Res<Now>,
    party: Res<PartyState>,
    rings: Res<Rings>,
    frogs: Query<(&Frog, &Position)>,
) {
    for ring in rings.iter().filter(|ring| ring.began == **now) {
        for (frog, position) in &frogs {
            let away = position.0 - ring.centre;
            if away.length() <= Ring::CLOSE && party.status.are_rivals(ring.by, frog.player) {
                commands.trigger(Throw {
                    victim: frog.player,
                    by: ring.by,
                    direction: away.normalize_or(-frog.gait.facing.vector()),
                    tiles: BUMP_TILES,
                });
            }
        }
    }
}

/// The side that has lost ground is pulled flat, unless it lets go in time.
fn settle_tugs(
    mut commands: Commands,
    now: Res<Now>,
    party: Res<PartyState>,
    nuggets: Query<(Entity, &Position, &ThingId, Option<&Tug>), With<Nugget>>,
    frogs: Query<(Entity, &Frog, &Position)>,
) {
    for (nugget, &Position(at), id, tug) in &nuggets {
        let mut sides = Side::ALL.map(|side| {
            Vec::from_iter(frogs.iter().filter(|(_, frog, _)| {
                frog.tongue == Some(PropId::Thing(*id))
                    && (party.status.member(frog.player)).is_some_and(|it| it.side == Some(side))
            }))
        });
        match (tug, sides.iter().any(Vec::is_empty)) {
            (None, true) => {}
            (None, false) => {
                _ = commands.entity(nugget).try_insert(Tug {
                    since: **now,
                    from: at,
                })
            }
            (Some(_), true) => _ = commands.entity(nugget).try_remove::<Tug>(),
            (Some(tug), false) => {
                let [sun, moon] = (sides.each_ref())
                    .map(|side| side.iter().map(|(.., it)| it.0).sum::<Vec2>() / side.len() as f32);
                let suns_gain = (at - tug.from).dot(sun - moon);
                if now.since(tug.since) >= TUG_TIME && suns_gain != 0.0 {
                    sides.rotate_left(usize::from(suns_gain < 0.0));
                    let [winners, losers] = sides;
                    for (victim, ..) in losers {
                        commands.trigger(Flatten {
                            victim,
                            by: winners[0].1.player,
                        });
                    }
                }
            }
        }
    }
}

fn bank(
    mut commands: Commands,
    party: Res<PartyState>,
    mut outbox: ResMut<Outbox>,
    nuggets: Query<(Entity, &Nugget, &Position, &ThingId)>,
    things: Query<(&Replicated, &Position), With<Placed>>,
    frogs: Query<&Frog>,
) {
    for (entity, nugget, &Position(at), id) in &nuggets {
        let pond = things.iter().find_map(|(state, centre)| match state.0 {
            ThingState::TeamPond(side) if state.shape(centre.0).distance(at) < 0.0 => Some(side),
            _ => None,
        });
        if pond.is_none() {
            continue;
        }
        let haulers = (frogs
            .iter()
            .filter(|frog| frog.tongue == Some(PropId::Thing(*id))))
        .filter_map(|frog| party.status.member(frog.player))
        .filter(|member| member.side == pond);
        let scorers = Vec::from_iter(haulers.map(|member| member.player));
        outbox.effect(
            EffectKind::Banked(nugget.density),
            at,
            scorers.first().copied(),
        );
        commands.entity(entity).try_despawn();
        commands.trigger(Award {
            scorers,
            side: pond,
            points: nugget_worth(nugget.density).cast_signed(),
            at,
        });
    }
}

fn restock(
    mut commands: Commands,
    now: Res<Now>,
    party: Res<PartyState>,
    mut restock: ResMut<Restock>,
    mut random: ResMut<GameRng>,
    mut outbox: ResMut<Outbox>,
    nuggets: Query<&Placed, With<Nugget>>,
) {
    if nuggets.count() >= stock(&party) || **now < *restock.0.get_or_insert(**now + RESTOCK_TIME) {
        return;
    }
    restock.0 = None;
    let out = Vec::from_iter(nuggets.iter().map(|placed| &placed.0));
    let spare = spare_nuggets(&party, &out, &mut random);
    if let Some(at) = spare.first().and_then(|it| spawn(&mut commands, it)) {
        outbox.effect(EffectKind::Spawned, at, None);
    }
}
