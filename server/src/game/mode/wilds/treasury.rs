//! One stock of metal for everyone, and the ledger behind it.

use bevy::prelude::*;

use crate::game::body::{Nugget, NuggetSank};
use crate::game::goal::Banked;
use crate::save_format::Ledger;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(bank).add_observer(write_off);
}

#[derive(Resource)]
pub(super) struct Treasury {
    pub(super) ledger: Ledger,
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

fn bank(banked: On<Banked>, treasury: Option<ResMut<Treasury>>) {
    if let Some(mut treasury) = treasury {
        treasury.ledger.banked += u64::from(banked.density.0);
    }
}

fn write_off(sank: On<NuggetSank>, treasury: Option<ResMut<Treasury>>, nuggets: Query<&Nugget>) {
    if let (Some(mut treasury), Ok(nugget)) = (treasury, nuggets.get(sank.entity)) {
        treasury.ledger.lost += u64::from(nugget.density.0);
    }
}
