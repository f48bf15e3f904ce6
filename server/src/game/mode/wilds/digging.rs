//! Ore: a stomp hears the nearest, and a tongue that reels on it pulls a nugget loose.

use std::collections::BTreeMap;

use bevy::prelude::*;
use tugpond_shared::component::{Bollard, Position, Replicated};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::state::{Density, PropId, Seam, SeamKind, ThingId, ThingState};
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{Angle, TILE, Ticks, Tile};
use tugpond_shared::wilds::{News, pace};

use super::chain::nearest;
use super::treasury::Treasury;
use super::{Wilds, notify};
use crate::game::body::nugget;
use crate::game::frog::{Frog, Stomped, Tongue};
use crate::game::world::{Fixture, Outbox, SpatialQuery};

/// No nugget but the mother lode's is as dense as this.
pub(super) const LODE_DENSITY: Density = Density(u8::MAX);
/// How near a post must be to serve as a winch, in world units.
const WINCH_REACH: f32 = 2.0 * TILE;
/// Ore creaks once for this much work.
const CREAK_TIME: Ticks = Ticks::from_seconds(1.0);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(echo);
}

/// A deposit, a seam or the mother lode. Its state says what it has to give.
#[derive(Component)]
pub(super) struct Ore {
    pub(super) tile: Tile,
    /// Towards the next nugget.
    work: Ticks,
}

/// Ore that an echo finds.
#[derive(Component)]
pub(super) struct Audible;

/// For how long a seam has been empty since the world was opened.
#[derive(Component, Default)]
pub(super) struct WorkedOut(pub(super) Ticks);

/// A new nugget, and the frogs whose tongues are to stick to it.
#[derive(Component)]
pub(super) struct Loosened(Vec<Entity>);

/// Marks a frog that has been told why the ore does not give, until it stops trying.
#[derive(Component)]
pub(super) struct Advised;

/// Most ore is never touched, so it is a [`Fixture`] until it is.
pub(super) fn ore(position: Vec2, state: ThingState) -> impl Bundle {
    let ore = Ore {
        tile: Tile::containing(position),
        work: Ticks(0),
    };
    (Position(position), Replicated(state), ore, Fixture)
}

impl Ore {
    /// How far the lode's next nugget has come, in the steps in which it creaks.
    pub(super) fn winched_percent(&self) -> u8 {
        (self.work.0 / CREAK_TIME.0 * CREAK_TIME.0 * 100 / pace::LODE_TIME.0) as u8
    }

    /// Adds to the work, and says whether a nugget has come loose.
    fn toil(&mut self, effort: u32, needed: Ticks, outbox: &mut Outbox) -> bool {
        let before = self.work.0;
        self.work.0 += effort;
        let is_done = self.work >= needed;
        if is_done || before / CREAK_TIME.0 != self.work.0 / CREAK_TIME.0 {
            outbox.effect(EffectKind::Dug, self.tile.centre(), None);
        }
        if is_done {
            self.work = Ticks(0);
        }
        is_done
    }
}

fn echo(
    stomped: On<Stomped>,
    wilds: Option<Res<Wilds>>,
    ores: Query<&Ore, With<Audible>>,
    frogs: Query<&Frog>,
    mut outbox: ResMut<Outbox>,
) {
    let (Some(wilds), Ok(frog)) = (wilds, frogs.get(stomped.frog)) else {
        return;
    };
    let open_lode = wilds.is_lode_open().then_some(wilds.lode.tile);
    let ores = ores.iter().map(|ore| ore.tile).chain(open_lode);
    let way = nearest(ores, Tile::containing(stomped.at))
        .unwrap_or(wilds.lode.tile)
        .centre()
        - stomped.at;
    let echo = EffectKind::Echo {
        towards: Angle::of(way),
        tiles: (way.length() / TILE).round() as u16,
    };
    outbox.effect(echo, stomped.at, frog.player);
}

/// How long one frog would take to pull a nugget from `ore`, or why frogs at these places cannot.
fn work_needed(
    ore: ThingState,
    crew: &[(Entity, Vec2)],
    wilds: &Wilds,
    around: &SpatialQuery,
) -> Result<Ticks, String> {
    let has_winch = |at| (around.within(WINCH_REACH, at)).any(|prop| prop.has::<Bollard>());
    let heavy = |time| match crew {
        [(_, at)] if !has_winch(*at) => Err(
            "Too heavy for one frog. Call a friend, or build a post beside you as a winch.".into(),
        ),
        _ => Ok(time),
    };
    let quota = wilds.journal.quota;
    match ore {
        ThingState::MotherLode if !wilds.atlas.standing.chain.is_met() => {
            Err("The mother lode will not budge until your chain of ponds reaches it.".into())
        }
        ThingState::MotherLode if !quota.is_met() => Err(format!(
            "The mother lode will not budge until the team has banked {} more metal.",
            quota.needed - quota.done
        )),
        ThingState::MotherLode => heavy(pace::LODE_TIME),
        ThingState::Seam(Seam { left: 0, .. }) => {
            Err("This seam is worked out. It will fill again in a while.".into())
        }
        ThingState::Seam(seam) if seam.kind == SeamKind::Boulder => heavy(seam.kind.digging_time()),
        ThingState::Seam(seam) => Ok(seam.kind.digging_time()),
        _ => Ok(pace::DEPOSIT_TIME),
    }
}

/// Takes the next nugget out of `ore`, and gives its worth.
fn take_nugget(
    mut ore: EntityCommands,
    at: Tile,
    state: &mut ThingState,
    wilds: &mut Wilds,
) -> Density {
    ore.remove::<Fixture>();
    match state {
        ThingState::Deposit { density } => {
            let worth = pace::plain_nugget(*density);
            density.0 -= worth.0;
            wilds.learn(News::Deposits(vec![(at, *density)]));
            if density.0 == 0 {
                ore.despawn();
            }
            worth
        }
        ThingState::Seam(seam) => {
            seam.left -= 1;
            wilds.learn(News::Seams(vec![(at, *seam)]));
            if seam.left == 0 {
                ore.remove::<Audible>().insert(WorkedOut::default());
            }
            seam.worth
        }
        _ => LODE_DENSITY,
    }
}

pub(super) fn dig(
    mut commands: Commands,
    around: SpatialQuery,
    mut wilds: ResMut<Wilds>,
    mut treasury: ResMut<Treasury>,
    mut outbox: ResMut<Outbox>,
    mut frogs: Query<(Entity, &mut Frog, &Tongue, &Position, Has<Advised>)>,
    mut ores: Query<(&mut Ore, &mut Replicated)>,
) {
    let mut crews = BTreeMap::<PropId, (Entity, Vec<(Entity, Vec2)>)>::new();
    for (entity, mut frog, tongue, position, is_advised) in &mut frogs {
        let held = frog
            .tongue
            .and_then(|handle| Some((handle, around.entity(handle)?)));
        match held.filter(|(_, held)| ores.contains(*held)) {
            Some((handle, ore)) => {
                // It digs its heels in, or reeling would only drag it to the ore.
                frog.gait.braced |= frog.is_standing();
                if tongue.is_reeling() {
                    let (_, crew) = crews.entry(handle).or_insert((ore, Vec::new()));
                    crew.push((entity, position.0));
                }
            }
            None if is_advised => _ = commands.entity(entity).remove::<Advised>(),
            None => {}
        }
    }
    for (entity, crew) in crews.into_values() {
        let Ok((mut ore, mut state)) = ores.get_mut(entity) else {
            continue;
        };
        let diggers = || crew.iter().map(|(frog, _)| *frog);
        let effort = (crew.len() as u32).pow(2);
        match work_needed(state.0, &crew, &wilds, &around) {
            Ok(needed) if ore.toil(effort, needed, &mut outbox) => {
                let worth =
                    take_nugget(commands.entity(entity), ore.tile, &mut state.0, &mut wilds);
                treasury.ledger.mined += u64::from(worth.0);
                let loosened = Loosened(diggers().collect());
                commands.spawn((nugget(ore.tile.centre(), worth), loosened));
            }
            Ok(_) => {}
            Err(reason) => {
                for (entity, frog, .., is_advised) in frogs.iter_many(diggers()) {
                    if !is_advised {
                        notify(&mut outbox, frog.player, &reason);
                        commands.entity(entity).insert(Advised);
                    }
                }
            }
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
