//! The goal: a chain of ponds and a quota of metal open the mother lode, its nuggets win it, and
//! then a farther one is revealed.

use bevy::prelude::*;
use tugpond_shared::message::Announcement;
use tugpond_shared::state::{Density, ThingState};
use tugpond_shared::status::Progress;
use tugpond_shared::units::{Angle, Point, Tile};
use tugpond_shared::wilds::{
    LODE_NUGGETS, Land, Lode, News, Quota, START, Standing, pace, tiles_between,
};

use super::digging::{LODE_DENSITY, Ore, ore};
use super::treasury::Treasury;
use super::{Wilds, notify, seams};
use crate::game::frog::Life;
use crate::game::goal::Banked;
use crate::game::team::Points;
use crate::game::world::{Now, Outbox};
use crate::save_format::{Lasting, SavedWorld};

/// Every client hears of each change in the quota, so they are gathered for this long.
const REVIEW_INTERVAL_TICKS: u64 = 32;
/// Clear of the ticks on which regions, the water and the explorers are surveyed.
const REVIEW_PHASE: u64 = 9;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(count_nugget);
}

#[derive(Resource)]
pub(super) struct Quest {
    quota: Quota,
    /// Nuggets of the present lode that have been banked.
    banked: u16,
    /// The same for all lodes.
    pub(super) ever_banked: u16,
}

#[derive(Component)]
pub(super) struct MotherLode;

pub(super) fn mother_lode(tile: Tile) -> impl Bundle {
    (ore(tile.centre(), ThingState::MotherLode), MotherLode)
}

impl Quest {
    /// Takes up the quest where `saved` left it, at the lode that is returned with it.
    pub(super) fn resume(saved: &SavedWorld, land: &Land) -> (Quest, Lode) {
        let recorded = saved.objects.iter().find_map(|&(at, what)| match what {
            Lasting::Lode {
                number,
                quota,
                banked,
            } => Some((
                Lode::new(number, Tile::containing(at.vector())),
                quota,
                banked,
            )),
            _ => None,
        });
        let (lode, quota, banked) = recorded.unwrap_or_else(|| first_release_quest(saved, land));
        let quest = Quest {
            quota: rescaled(quota, quota.crew, lode.number),
            banked,
            ever_banked: saved.lode_banked,
        };
        (quest, lode)
    }

    pub(super) fn to_saved(&self, lode: Lode) -> (Point, Lasting) {
        let record = Lasting::Lode {
            number: lode.number,
            quota: self.quota,
            banked: self.banked,
        };
        (Point::nearest(lode.tile.centre()), record)
    }

    pub(super) fn quota(&self) -> Quota {
        self.quota
    }

    fn nuggets(&self) -> Progress {
        Progress {
            done: self.banked,
            needed: pace::lode_nuggets(self.quota.crew),
        }
    }
}

/// Such a world has no quota. All that it has banked counts, a lode that has given a nugget stays
/// open, and one that was won gives way to the second.
fn first_release_quest(saved: &SavedWorld, land: &Land) -> (Lode, Quota, u16) {
    let number = u16::from(saved.lode_banked >= LODE_NUGGETS);
    let needed = pace::quota(1, number);
    let hauled = saved.ledger.banked.saturating_add(saved.ledger.spent);
    let (done, banked) = match saved.lode_banked {
        0 => (hauled.min(needed.into()) as u32, 0),
        LODE_NUGGETS.. => (0, 0),
        banked => (needed, banked),
    };
    (Lode::of(land, number), Quota::new(done, needed, 1), banked)
}

/// The quota for another `crew`, with the same share of it done. So nobody sets the team back by
/// joining, and nobody is left with a crowd's work.
fn rescaled(quota: Quota, crew: u16, lodes_won: u16) -> Quota {
    let needed = pace::quota(crew, lodes_won);
    let share = f64::from(quota.done) / f64::from(quota.needed.max(1));
    let most = needed - u32::from(!quota.is_met());
    let done = ((share * f64::from(needed)).round() as u32).min(most);
    Quota::new(done, needed, crew)
}

impl Wilds {
    pub(super) fn is_lode_open(&self) -> bool {
        self.atlas.standing.chain.is_met() && self.journal.quota.is_met()
    }
}

fn count_nugget(banked: On<Banked>, wilds: Option<Res<Wilds>>, quest: Option<ResMut<Quest>>) {
    let (Some(wilds), Some(mut quest)) = (wilds, quest) else {
        return;
    };
    let Quota { done, needed, .. } = quest.quota;
    quest.quota.done = done.saturating_add(banked.density.0.into()).min(needed);
    // Spare nuggets from the last lode are only metal until the next is open.
    if banked.density == LODE_DENSITY && wilds.journal.quota.is_met() {
        quest.banked = quest.banked.saturating_add(1);
        quest.ever_banked = quest.ever_banked.saturating_add(1);
    }
}

/// The crew is those who are here and have ever banked, so that onlookers add no work.
pub(super) fn review_quota(
    now: Res<Now>,
    frogs: Query<(&Points, &Life)>,
    mut quest: ResMut<Quest>,
    mut wilds: ResMut<Wilds>,
    mut outbox: ResMut<Outbox>,
) {
    if now.0.0 % REVIEW_INTERVAL_TICKS != REVIEW_PHASE {
        return;
    }
    let haulers = (frogs.iter()).filter(|(points, life)| points.0.0 > 0 && !life.is_absent());
    let crew = u16::try_from(haulers.count()).unwrap_or(u16::MAX).max(1);
    if crew != quest.quota.crew {
        quest.quota = rescaled(quest.quota, crew, wilds.lode.number);
    }
    let (told, quota) = (wilds.journal.quota, quest.quota);
    if quota != told {
        wilds.learn(News::Quota(quota));
    }
    if quota.is_met() && !told.is_met() {
        notify(&mut outbox, None, what_is_left(&wilds));
    }
}

/// For the moment at which the chain or the quota is done.
fn what_is_left(wilds: &Wilds) -> &'static str {
    if wilds.is_lode_open() {
        "The mother lode is open. Now pull it loose!"
    } else if wilds.journal.quota.is_met() {
        "The quota is met. The mother lode opens when the chain of ponds reaches it."
    } else {
        "The chain of ponds has reached the mother lode. It opens when the quota of metal is banked."
    }
}

pub(super) fn reveal_next_lode(
    mut commands: Commands,
    won: Single<Entity, With<MotherLode>>,
    mut quest: ResMut<Quest>,
    mut wilds: ResMut<Wilds>,
    mut outbox: ResMut<Outbox>,
) {
    if !quest.nuggets().is_met() {
        return;
    }
    let lode = Lode::of(&wilds.land, wilds.lode.number.saturating_add(1));
    commands.entity(*won).despawn();
    commands.spawn(mother_lode(lode.tile));
    commands.run_system_cached(seams::refill_all);

    let crew = quest.quota.crew;
    quest.quota = Quota::new(0, pace::quota(crew, lode.number), crew);
    quest.banked = 0;
    let old = std::mem::replace(&mut wilds.lode, lode);
    // Clients of the first release have it on their maps as a deposit.
    wilds.learn(News::Deposits(vec![(old.tile, Density(0))]));
    wilds.learn(News::Lode(lode));
    wilds.learn(News::Quota(quest.quota));
    outbox.announce(Announcement::LodeWon);
    let words = format!(
        "The seams are full again, and a farther lode is revealed, {:.0} m {} of the start.",
        tiles_between(START, lode.tile),
        compass_point(lode.tile.centre() - START.centre()),
    );
    notify(&mut outbox, None, &words);
}

fn compass_point(way: Vec2) -> &'static str {
    const POINTS: [&str; 8] = [
        "east",
        "north-east",
        "north",
        "north-west",
        "west",
        "south-west",
        "south",
        "south-east",
    ];
    POINTS[usize::from(Angle::of(way).0.wrapping_add(16) / 32)]
}

pub(super) fn report_standing(
    treasury: Res<Treasury>,
    quest: Res<Quest>,
    lode: Single<&Ore, With<MotherLode>>,
    mut wilds: ResMut<Wilds>,
    mut outbox: ResMut<Outbox>,
) {
    let before = wilds.atlas.standing;
    let has_chain_changed = (wilds.untold.iter())
        .any(|news| matches!(news, News::Ponds(_) | News::PondRemoved(_) | News::Lode(_)));
    let standing = Standing {
        stock: treasury.ledger.banked,
        chain: if has_chain_changed {
            wilds.chain_progress()
        } else {
            before.chain
        },
        lode: quest.nuggets(),
        winched_percent: lode.winched_percent(),
    };
    if standing != before {
        wilds.learn(News::Standing(standing));
    }
    if standing.chain.is_met() && !before.chain.is_met() {
        notify(&mut outbox, None, what_is_left(&wilds));
    }
}
