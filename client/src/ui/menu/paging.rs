//! Lists that are too long for one sheet.

use bevy::prelude::*;

use super::{Element, Menus, Sheet, Widget};

const ROWS_PER_PAGE: usize = 7;

impl Sheet {
    /// A row for each item, with a widget for turning pages if they do not all fit.
    pub(crate) fn list(self, world: &World, items: impl IntoIterator<Item = Widget>) -> Sheet {
        self.paged_grid(world, 1, ROWS_PER_PAGE, items)
    }

    pub(crate) fn paged_grid(
        self,
        world: &World,
        columns: usize,
        rows: usize,
        items: impl IntoIterator<Item = Widget>,
    ) -> Sheet {
        let items: Vec<Widget> = items.into_iter().collect();
        let per_page = columns * rows;
        let pages = items.len().div_ceil(per_page).max(1);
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
        self.with_all((pages > 1).then_some(turn)).grid(
            columns,
            items.into_iter().skip(page * per_page).take(per_page),
        )
    }
}
