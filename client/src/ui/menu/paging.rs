//! Lists that are too long for one sheet.

use bevy::prelude::*;

use super::{Look, Menus, Sheet, Widget};

const ROWS_ON_A_LEAF: usize = 7;

impl Sheet {
    /// A row for each item, with a widget for turning the leaves if they do not all fit.
    pub(crate) fn list(self, world: &World, items: impl IntoIterator<Item = Widget>) -> Sheet {
        let items: Vec<Widget> = items.into_iter().collect();
        let leaves = items.len().div_ceil(ROWS_ON_A_LEAF).max(1);
        let leaf = world
            .resource::<Menus>()
            .stack
            .last()
            .map_or(0, |top| top.leaf.min(leaves - 1));
        let turn = Look::Choice("Page".into(), format!("{} of {leaves}", leaf + 1)).on_adjust(
            move |world, step| {
                if let Some(top) = world.resource_mut::<Menus>().stack.last_mut() {
                    top.leaf = (leaf + leaves).saturating_add_signed(step as isize) % leaves;
                }
            },
        );
        self.with_all((leaves > 1).then_some(turn)).with_all(
            items
                .into_iter()
                .skip(leaf * ROWS_ON_A_LEAF)
                .take(ROWS_ON_A_LEAF),
        )
    }
}
