//! Lists that are too long for one sheet.

use bevy::prelude::*;

use super::{Element, Menus, Sheet, Widget};

const ROWS_PER_PAGE: usize = 7;

impl Sheet {
    /// A row for each item, with a widget for turning pages if they do not all fit.
    pub(crate) fn list(self, world: &World, items: impl IntoIterator<Item = Widget>) -> Sheet {
        let items: Vec<Widget> = items.into_iter().collect();
        let pages = items.len().div_ceil(ROWS_PER_PAGE).max(1);
        let page = world
            .resource::<Menus>()
            .stack
            .last()
            .map_or(0, |top| top.list_page.min(pages - 1));
        let turn = Element::Choice("Page".into(), format!("{} of {pages}", page + 1)).on_adjust(
            move |world, step| {
                if let Some(top) = world.resource_mut::<Menus>().stack.last_mut() {
                    top.list_page = (page + pages).saturating_add_signed(step as isize) % pages;
                }
            },
        );
        self.with_all((pages > 1).then_some(turn)).with_all(
            items
                .into_iter()
                .skip(page * ROWS_PER_PAGE)
                .take(ROWS_PER_PAGE),
        )
    }
}
