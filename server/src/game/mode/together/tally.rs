//! Counts what each player does, for the results.

use std::collections::BTreeMap;

use bevy::prelude::*;
use tugpond_shared::component::{Position, Snack};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::message::Announcement;
use tugpond_shared::state::PlayerId;
use tugpond_shared::status::{Progress, Summary, Tally};
use tugpond_shared::units::TILE;

use crate::game::body::Body;
use crate::game::frog::{Frog, Rescued};
use crate::game::team::Team;
use crate::game::world::{Outbox, SpatialQuery};

/// Newtons on a load below which it is drifting, and not being hauled.
const LEAST_HAUL: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(count_rescue).add_observer(forget_leaver);
}

#[derive(Resource)]
pub(super) struct Tallies {
    /// How many the level began with.
    flies: u16,
    players: BTreeMap<PlayerId, Counts>,
}

#[derive(Default)]
struct Counts {
    tally: Tally,
    /// In world units.
    hauled: f32,
    /// What was on the player's tongue in the last tick, and where.
    load: Option<(Entity, Vec2)>,
}

impl Tallies {
    pub(super) fn starting(world: &mut World) -> Tallies {
        let flies = world.query::<&Snack>().iter(world).count();
        Tallies {
            flies: u16::try_from(flies).unwrap_or(u16::MAX),
            players: BTreeMap::new(),
        }
    }

    fn of(&mut self, player: PlayerId) -> &mut Counts {
        self.players.entry(player).or_default()
    }
}

fn count_rescue(
    rescued: On<Rescued>,
    tallies: Option<ResMut<Tallies>>,
    players: Query<&PlayerId>,
    mut outbox: ResMut<Outbox>,
) {
    if let (Some(mut tallies), Ok(&player)) = (tallies, players.get(rescued.by)) {
        tallies.of(player).tally.rescues += 1;
        outbox.effect(EffectKind::Rescued, rescued.at, player);
    }
}

/// The next player to join gets the same number.
fn forget_leaver(
    left: On<Remove, PlayerId>,
    tallies: Option<ResMut<Tallies>>,
    players: Query<&PlayerId>,
) {
    if let (Some(mut tallies), Ok(player)) = (tallies, players.get(left.entity)) {
        tallies.players.remove(player);
    }
}

pub(super) fn count_falls(mut tallies: ResMut<Tallies>, outbox: Res<Outbox>) {
    let falls = outbox
        .effects
        .iter()
        .filter(|effect| effect.kind == EffectKind::FellIn);
    for player in falls.filter_map(|effect| effect.by) {
        tallies.of(player).tally.falls += 1;
    }
}

pub(super) fn measure_hauls(
    around: SpatialQuery,
    mut tallies: ResMut<Tallies>,
    frogs: Query<&Frog>,
    bodies: Query<(Entity, &Body, &Position)>,
) {
    for frog in &frogs {
        let load = (frog
            .tongue
            .and_then(|held| bodies.get(around.entity(held)?).ok()))
        .filter(|(_, body, _)| body.pull.length() > LEAST_HAUL)
        .map(|(entity, _, position)| (entity, position.0));
        let counts = tallies.of(frog.player);
        if let (Some((same, from)), Some((entity, to))) = (counts.load, load)
            && same == entity
        {
            counts.hauled += from.distance(to);
            counts.tally.hauled = (counts.hauled / TILE) as u32;
        }
        counts.load = load;
    }
}

/// It runs before the judge, so the summary comes just before the level is declared complete.
pub(super) fn summarise(
    tallies: Res<Tallies>,
    teams: Query<&Team>,
    flies: Query<&Snack>,
    mut outbox: ResMut<Outbox>,
) {
    if !teams.iter().any(Team::has_won) {
        return;
    }
    let left = u16::try_from(flies.count()).unwrap_or(u16::MAX);
    let mut summary = Summary::default();
    summary.flies = Progress {
        done: tallies.flies.saturating_sub(left),
        needed: tallies.flies,
    };
    summary.players = (tallies.players.iter())
        .map(|(player, counts)| (*player, counts.tally))
        .collect();
    outbox.announce(Announcement::Summary(summary));
}
