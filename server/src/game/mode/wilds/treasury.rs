//! One stock of metal for everyone, the ledger behind it, and the goal.

use bevy::prelude::*;
use tugpond_shared::message::Announcement;
use tugpond_shared::status::Progress;
use tugpond_shared::wilds::{LODE_NUGGETS, News, Standing};

use super::digging::{Deposit, LODE_DENSITY, Lode};
use super::{Wilds, notify};
use crate::game::body::{Nugget, NuggetSank};
use crate::game::goal::Banked;
use crate::game::world::Outbox;
use crate::save_format::Ledger;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(bank).add_observer(write_off);
}

#[derive(Resource)]
pub(super) struct Treasury {
    pub(super) ledger: Ledger,
    pub(super) lode_banked: u16,
}

impl Treasury {
    /// Moves up to `metal` from what was spent back to the stock, and says how much that was.
    pub(super) fn refund(&mut self, metal: u64) -> u64 {
        let metal = metal.min(self.ledger.spent);
        self.ledger.spent -= metal;
        self.ledger.banked += metal;
        metal
    }
}

fn bank(banked: On<Banked>, treasury: Option<ResMut<Treasury>>, mut outbox: ResMut<Outbox>) {
    let Some(mut treasury) = treasury else {
        return;
    };
    treasury.ledger.banked += u64::from(banked.density.0);
    if banked.density == LODE_DENSITY {
        treasury.lode_banked = treasury.lode_banked.saturating_add(1);
        if treasury.lode_banked == LODE_NUGGETS {
            outbox.announce(Announcement::LodeWon);
        }
    }
}

fn write_off(sank: On<NuggetSank>, treasury: Option<ResMut<Treasury>>, nuggets: Query<&Nugget>) {
    if let (Some(mut treasury), Ok(nugget)) = (treasury, nuggets.get(sank.entity)) {
        treasury.ledger.lost += u64::from(nugget.density.0);
    }
}

pub(super) fn report_standing(
    treasury: Res<Treasury>,
    lode: Single<&Deposit, With<Lode>>,
    mut wilds: ResMut<Wilds>,
    mut outbox: ResMut<Outbox>,
) {
    let before = wilds.atlas.standing;
    let ponds_changed = wilds
        .untold
        .iter()
        .any(|news| matches!(news, News::Ponds(_) | News::PondRemoved(_)));
    let standing = Standing {
        stock: treasury.ledger.banked,
        chain: if ponds_changed || treasury.is_added() {
            wilds.chain_progress()
        } else {
            before.chain
        },
        lode: Progress {
            done: treasury.lode_banked,
            needed: LODE_NUGGETS,
        },
        winched_percent: lode.winched_percent(),
    };
    if standing.chain.is_met() && !before.chain.is_met() {
        notify(
            &mut outbox,
            None,
            "The chain of ponds has reached the mother lode. Now pull it loose!",
        );
    }
    if standing != before {
        wilds.learn(News::Standing(standing));
    }
}
