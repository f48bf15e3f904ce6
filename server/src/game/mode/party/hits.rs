//! What frogs can do to each other in every game. A frog that a rival has just hit is out the
//! moment that it touches water, and is back soon after.

use bevy::prelude::*;
use tugpond_shared::component::{Position, Solid};
use tugpond_shared::effect::{Effect, EffectKind};
use tugpond_shared::hop::Hop;
use tugpond_shared::map::Terrain;
use tugpond_shared::state::{Condition, Fate, PlayerId, PropId, ThingId};
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{Point, TILE, Tick, Ticks, Tile};

use super::RoundSystems;
use super::state::PartyState;
use crate::game::frog::{Frog, Life, Roster, Tongue, kill};
use crate::game::level::Unloaded;
use crate::game::schedule::Step;
use crate::game::world::{Now, Outbox, SpatialQuery};

/// For this long after a hit, water is the end of a frog, and it cannot be thrown again.
const STAGGER: Ticks = Ticks::from_seconds(0.75);
/// Whatever befalls a frog this soon after a hit is the rival's doing.
const BLAME_TIME: Ticks = Ticks::from_seconds(2.0);
const TIME_OUT: Ticks = Ticks::from_seconds(2.0);
const SAFE_TIME: Ticks = Ticks::from_seconds(1.5);
/// A tongue slips off a rival after this long, or two braced frogs could pin each other for ever.
const LONGEST_HOLD: Ticks = Ticks::from_seconds(2.5);

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Frog, Bout>();
    app.add_observer(throw)
        .add_observer(flatten)
        .add_observer(forget_hits);
    app.add_systems(Step, notice_yanks.in_set(RoundSystems::Hits));
    app.add_systems(
        Step,
        (dunk, count_out).chain().in_set(RoundSystems::KnockOuts),
    );
}

/// One frog's part in the fighting.
#[derive(Component, Default)]
struct Bout {
    /// The last rival to hit it, and when.
    hit: Option<(PlayerId, Tick)>,
    /// For how long its tongue has been on a rival.
    holding: Ticks,
}

/// Knocks a frog along by so many tiles, and makes it let go. It does nothing to one that is safe,
/// staggered or not on its feet.
#[derive(Event)]
pub(super) struct Throw {
    pub(super) victim: PlayerId,
    pub(super) by: PlayerId,
    pub(super) direction: Vec2,
    pub(super) tiles: u8,
}

/// Knocks a frog out where it stands.
#[derive(Event)]
pub(super) struct Flatten {
    pub(super) victim: Entity,
    pub(super) by: PlayerId,
}

#[derive(Event)]
pub(super) struct KnockedOut {
    pub(super) victim: PlayerId,
    /// `None` for an accident.
    pub(super) by: Option<PlayerId>,
    pub(super) at: Vec2,
}

impl Bout {
    fn hit_within(&self, time: Ticks, now: Tick) -> Option<PlayerId> {
        let (by, when) = self.hit?;
        (now.since(when) <= time).then_some(by)
    }
}

fn is_safe(party: &PartyState, player: PlayerId, now: Tick) -> bool {
    (party.status.member(player)).is_none_or(|member| now < member.safe_until)
}

fn forget_hits(_: On<Unloaded>, mut bouts: Query<&mut Bout>) {
    bouts
        .iter_mut()
        .for_each(|mut bout| *bout = Bout::default());
}

/// Of two rivals joined by a tongue, one that keeps its feet has hit one that does not.
fn notice_yanks(
    mut commands: Commands,
    now: Res<Now>,
    party: Res<PartyState>,
    mut outbox: ResMut<Outbox>,
    mut tongues: Query<(Entity, &Frog, &mut Tongue, &Position)>,
    frogs: Query<(Entity, &Frog, &ThingId, &Position)>,
    mut bouts: Query<&mut Bout>,
) {
    let mut yanks = Vec::new();
    for (entity, frog, mut tongue, own_position) in &mut tongues {
        let rival = (frogs.iter())
            .find(|(_, _, id, _)| frog.tongue == Some(PropId::Thing(**id)))
            .filter(|(_, other, ..)| party.status.are_rivals(frog.player, other.player));
        let Ok(mut bout) = bouts.get_mut(entity) else {
            continue;
        };
        bout.holding = Ticks(rival.map_or(0, |_| bout.holding.0 + 1));
        let Some((victim, other, _, position)) = rival else {
            continue;
        };
        if bout.holding > LONGEST_HOLD || is_safe(&party, other.player, **now) {
            tongue.let_go(&mut commands);
            outbox.effect(EffectKind::RopeCut, position.0, None);
        } else if frog.condition == Condition::Afoot
            && other.is_in_play()
            && other.condition != Condition::Afoot
        {
            yanks.push((bout.holding, frog.player, victim, position.0));
        } else if frog.condition == Condition::Skidding
            && other.gait.braced
            && !is_safe(&party, frog.player, **now)
        {
            yanks.push((bout.holding, other.player, entity, own_position.0));
        }
    }
    // Of several, the one that has held on longest gets the credit.
    yanks.sort_by_key(|(holding, ..)| *holding);
    for (_, by, victim, at) in yanks {
        if let Ok(mut bout) = bouts.get_mut(victim) {
            if bout.hit_within(STAGGER, **now).is_none() {
                outbox.effect(EffectKind::Hit, at, by);
            }
            bout.hit = Some((by, **now));
        }
    }
}

fn throw(
    throw: On<Throw>,
    mut commands: Commands,
    around: SpatialQuery,
    party: Res<PartyState>,
    roster: Res<Roster>,
    mut outbox: ResMut<Outbox>,
    mut frogs: Query<(&mut Frog, &mut Bout, &mut Tongue, &Position)>,
) {
    let (now, victim) = (**around.now, roster.frog(throw.victim));
    let Some((mut frog, mut bout, mut tongue, &Position(at))) =
        victim.and_then(|victim| frogs.get_mut(victim).ok())
    else {
        return;
    };
    if !frog.is_standing()
        || is_safe(&party, frog.player, now)
        || bout.hit_within(STAGGER, now).is_some()
    {
        return;
    }
    let is_open = |tile: &Tile| {
        around.map().ground(*tile).terrain != Terrain::Wall
            && around.first_on::<Solid>(*tile).is_none()
    };
    let landing = (1..=throw.tiles)
        .map(|tiles| Tile::containing(at + throw.direction * f32::from(tiles) * TILE))
        .take_while(is_open)
        .last();
    frog.enter(Condition::Afoot);
    frog.gait.hop = Some(Hop {
        elapsed: 0,
        stride: Point::nearest(landing.map_or(Vec2::ZERO, |tile| tile.centre() - at)),
    });
    tongue.let_go(&mut commands);
    bout.hit = Some((throw.by, now));
    outbox.effect(EffectKind::Hit, at, throw.by);
}

fn flatten(
    flatten: On<Flatten>,
    mut commands: Commands,
    now: Res<Now>,
    mut bouts: Query<&mut Bout>,
) {
    if let Ok(mut bout) = bouts.get_mut(flatten.victim) {
        bout.hit = Some((flatten.by, **now));
        commands.queue(kill(flatten.victim, Fate::Crashed));
    }
}

fn dunk(mut commands: Commands, now: Res<Now>, frogs: Query<(Entity, &Frog, &Bout)>) {
    for (entity, frog, bout) in &frogs {
        let is_wet = matches!(
            frog.condition,
            Condition::Swimming { .. } | Condition::Skimming
        );
        if is_wet && bout.hit_within(STAGGER, **now).is_some() {
            commands.queue(kill(entity, Fate::Drowned));
        }
    }
}

fn count_out(
    mut commands: Commands,
    now: Res<Now>,
    mut party: ResMut<PartyState>,
    mut outbox: ResMut<Outbox>,
    mut frogs: Query<(&PlayerId, &mut Life, &mut Bout)>,
) {
    let deaths = (outbox.effects.iter()).filter(|it| matches!(it.kind, EffectKind::Died(_)));
    for death in Vec::from_iter(deaths.copied()) {
        let Some((&victim, mut life, mut bout)) =
            frogs.iter_mut().find(|(id, ..)| Some(**id) == death.by)
        else {
            continue;
        };
        let by = std::mem::take(&mut *bout).hit_within(BLAME_TIME, **now);
        life.stay_out_until(**now + TIME_OUT);
        life.comeback = party.starts.get(&victim).copied();
        if let Some(member) = party.member_mut(victim) {
            member.safe_until = **now + TIME_OUT + SAFE_TIME;
        }
        let (kind, at) = (EffectKind::KnockedOut, death.at.vector());
        outbox.effects.insert(0, Effect { kind, by, ..death });
        commands.trigger(KnockedOut { victim, by, at });
    }
}
