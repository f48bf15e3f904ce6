//! Deposits: a stomp hears the nearest, and a tongue that reels on one pulls a nugget loose.

use std::collections::BTreeMap;

use bevy::prelude::*;
use tugpond_shared::component::{Bollard, Position, Replicated};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::state::{Density, PropId, ThingId, ThingState};
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{Angle, TILE, Ticks, Tile};
use tugpond_shared::wilds::News;

use super::chain::nearest;
use super::treasury::Treasury;
use super::{Wilds, notify};
use crate::game::body::nugget;
use crate::game::frog::{Frog, Stomped, Tongue};
use crate::game::world::{Outbox, SpatialQuery};

/// No nugget but the mother lode's is as dense as this.
pub(super) const LODE_DENSITY: Density = Density(u8::MAX);
/// A deposit gives a third of what it has left, but no less than this while it has that much.
const SMALLEST_NUGGET: u8 = 30;
/// How long one frog reels to pull a nugget loose. Friends do it by the square of their number.
const PULL_TIME: Ticks = Ticks::from_seconds(0.35);
const WINCH_TIME: Ticks = Ticks::from_seconds(20.0);
/// How near a post must be to serve as a winch, in world units.
const WINCH_REACH: f32 = 2.0 * TILE;
/// The lode creaks once for this much work.
const CREAK_TIME: Ticks = Ticks::from_seconds(1.0);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(echo);
}

#[derive(Component)]
pub(super) struct Deposit {
    tile: Tile,
    density: Density,
    /// Towards the next nugget.
    work: Ticks,
}

/// The deposit that never runs out.
#[derive(Component)]
pub(super) struct Lode;

/// A new nugget, and the frogs whose tongues are to stick to it.
#[derive(Component)]
pub(super) struct Loosened(Vec<Entity>);

pub(super) fn deposit(position: Vec2, density: Density) -> impl Bundle {
    let tile = Tile::containing(position);
    (
        Position(position),
        Replicated(ThingState::Deposit { density }),
        Deposit {
            tile,
            density,
            work: Ticks(0),
        },
    )
}

pub(super) fn mother_lode(tile: Tile) -> impl Bundle {
    (
        Position(tile.centre()),
        Replicated(ThingState::MotherLode),
        Lode,
        Deposit {
            tile,
            density: LODE_DENSITY,
            work: Ticks(0),
        },
    )
}

impl Deposit {
    /// How far the lode's next nugget has come, in the steps in which it creaks.
    pub(super) fn winched_percent(&self) -> u8 {
        (self.work.0 / CREAK_TIME.0 * CREAK_TIME.0 * 100 / WINCH_TIME.0) as u8
    }

    /// Adds to the work on the lode, and gives a nugget if that is done.
    fn winch(&mut self, effort: u32, outbox: &mut Outbox) -> Option<Density> {
        if self.work.0 / CREAK_TIME.0 != (self.work.0 + effort) / CREAK_TIME.0 {
            outbox.effect(EffectKind::Dug, self.tile.centre(), None);
        }
        self.toil(effort, WINCH_TIME).then_some(LODE_DENSITY)
    }

    fn pull(&mut self, effort: u32) -> Option<Density> {
        let worth = (self.density.0 / 3)
            .max(SMALLEST_NUGGET)
            .min(self.density.0);
        self.toil(effort, PULL_TIME).then(|| {
            self.density.0 -= worth;
            Density(worth)
        })
    }

    fn toil(&mut self, effort: u32, needed: Ticks) -> bool {
        self.work.0 += effort;
        let is_done = self.work >= needed;
        if is_done {
            self.work = Ticks(0);
        }
        is_done
    }
}

fn echo(
    stomped: On<Stomped>,
    wilds: Option<Res<Wilds>>,
    deposits: Query<&Deposit, Without<Lode>>,
    frogs: Query<&Frog>,
    mut outbox: ResMut<Outbox>,
) {
    let (Some(wilds), Ok(frog)) = (wilds, frogs.get(stomped.frog)) else {
        return;
    };
    let open_lode = wilds.atlas.standing.chain.is_met().then_some(wilds.lode);
    let ores = deposits.iter().map(|deposit| deposit.tile).chain(open_lode);
    let way = nearest(ores, Tile::containing(stomped.at))
        .unwrap_or(wilds.lode)
        .centre()
        - stomped.at;
    let echo = EffectKind::Echo {
        towards: Angle::of(way),
        tiles: (way.length() / TILE).round() as u16,
    };
    outbox.effect(echo, stomped.at, frog.player);
}

/// Marks a frog that has been told why the lode does not give, until it stops trying.
#[derive(Component)]
pub(super) struct Advised;

/// Why these frogs cannot move the lode, if they cannot.
fn lode_holds(
    wilds: &Wilds,
    around: &SpatialQuery,
    crew: &[(Entity, Vec2)],
) -> Option<&'static str> {
    let has_winch = |at| {
        around
            .within(WINCH_REACH, at)
            .any(|prop| prop.has::<Bollard>())
    };
    match crew {
        _ if !wilds.atlas.standing.chain.is_met() => {
            Some("The mother lode will not budge until your chain of ponds reaches it.")
        }
        [(_, at)] if !has_winch(*at) => Some(
            "Too heavy for one frog. Pull with a friend, or build a post beside you as a winch.",
        ),
        _ => None,
    }
}

pub(super) fn dig(
    mut commands: Commands,
    around: SpatialQuery,
    mut wilds: ResMut<Wilds>,
    mut treasury: ResMut<Treasury>,
    mut outbox: ResMut<Outbox>,
    mut frogs: Query<(Entity, &mut Frog, &Tongue, &Position, Has<Advised>)>,
    mut deposits: Query<(&mut Deposit, &mut Replicated, Has<Lode>)>,
) {
    let mut crews = BTreeMap::<PropId, (Entity, Vec<(Entity, Vec2)>)>::new();
    for (entity, mut frog, tongue, position, is_advised) in &mut frogs {
        let held = frog
            .tongue
            .and_then(|handle| Some((handle, around.entity(handle)?)));
        match held.filter(|(_, held)| deposits.contains(*held)) {
            Some((handle, deposit)) => {
                // It digs its heels in, or reeling would only drag it to the deposit.
                frog.gait.braced |= frog.is_standing();
                if tongue.is_reeling() {
                    crews
                        .entry(handle)
                        .or_insert((deposit, Vec::new()))
                        .1
                        .push((entity, position.0));
                }
            }
            None if is_advised => _ = commands.entity(entity).remove::<Advised>(),
            None => {}
        }
    }
    for (entity, crew) in crews.into_values() {
        let Ok((mut deposit, mut state, is_lode)) = deposits.get_mut(entity) else {
            continue;
        };
        if let Some(reason) = is_lode
            .then(|| lode_holds(&wilds, &around, &crew))
            .flatten()
        {
            for (entity, frog, ..) in frogs
                .iter_many(crew.iter().map(|(frog, _)| frog))
                .filter(|frog| !frog.4)
            {
                notify(&mut outbox, frog.player, reason);
                commands.entity(entity).insert(Advised);
            }
            continue;
        }
        let effort = (crew.len() as u32).pow(2);
        let Some(worth) = (if is_lode {
            deposit.winch(effort, &mut outbox)
        } else {
            deposit.pull(effort)
        }) else {
            continue;
        };
        treasury.ledger.mined += u64::from(worth.0);
        let diggers = Loosened(crew.iter().map(|(frog, _)| *frog).collect());
        commands.spawn((nugget(deposit.tile.centre(), worth), diggers));
        if !is_lode {
            outbox.effect(EffectKind::Dug, deposit.tile.centre(), None);
            wilds.learn(News::Deposits(vec![(deposit.tile, deposit.density)]));
            state.0 = ThingState::Deposit {
                density: deposit.density,
            };
        }
        if deposit.density.0 == 0 {
            commands.entity(entity).despawn();
        }
    }
}

/// Runs once the new nuggets have been published.
pub(super) fn hand_over(
    mut commands: Commands,
    around: SpatialQuery,
    nuggets: Query<(Entity, &ThingId, &Loosened)>,
    mut frogs: Query<(&mut Tongue, &ThingId, &Position)>,
) {
    for (entity, id, Loosened(diggers)) in &nuggets {
        commands.entity(entity).remove::<Loosened>();
        let nugget = around.prop(PropId::Thing(*id));
        for digger in diggers {
            if let (Some(nugget), Ok((mut tongue, own, position))) =
                (nugget, frogs.get_mut(*digger))
            {
                tongue.stick(&mut commands, *own, position.0, &nugget);
            }
        }
    }
}
