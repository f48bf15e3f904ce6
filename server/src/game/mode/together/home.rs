//! Counts the frogs that are home.

use std::collections::BTreeSet;

use bevy::prelude::*;
use tugpond_shared::component::Position;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::state::{Condition, PlayerId};
use tugpond_shared::status::Progress;

use crate::game::frog::{Frog, Life};
use crate::game::team::{Members, Team};
use crate::game::world::{Outbox, SpatialQuery};

/// A team with nobody in it has not won.
pub(super) const LEAST_FROGS: u16 = 1;

#[derive(Resource, Default)]
pub(super) struct AtHome(BTreeSet<PlayerId>);

/// A player who has lost the connection holds nobody up.
pub(super) fn count_frogs(
    around: SpatialQuery,
    mut at_home: ResMut<AtHome>,
    mut outbox: ResMut<Outbox>,
    mut teams: Query<(&mut Team, Option<&Members>)>,
    frogs: Query<(&Frog, &Life, &Position)>,
) {
    let before = std::mem::take(&mut at_home.0);
    for (mut team, members) in &mut teams {
        let mut progress = Progress::default();
        let members = members.into_iter().flat_map(Members::iter);
        for (frog, _, position) in frogs
            .iter_many(members)
            .filter(|(_, life, _)| !life.is_absent())
        {
            progress.needed += 1;
            if frog.condition == Condition::Afoot && around.is_home(position.0) {
                progress.done += 1;
                at_home.0.insert(frog.player);
                if !before.contains(&frog.player) {
                    outbox.effect(EffectKind::BayFilled, position.0, frog.player);
                }
            }
        }
        progress.needed = progress.needed.max(LEAST_FROGS);
        team.bays = progress;
    }
}
