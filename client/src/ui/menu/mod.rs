//! A stack of menu pages that keys, pads and the mouse can all work.
//!
//! A page is a function from the world to a [`Sheet`]:
//! `menu::open(world, |_: &World| Sheet::new(PageStyle::Narrow, "Hello").with(back_button()))`.

mod draw;
mod focus;
mod map;
mod paging;
mod prompt;
mod sheet;

use std::any::TypeId;
use std::sync::Arc;

use bevy::prelude::*;

pub(crate) use self::prompt::Prompt;
use self::sheet::Slot;
pub(crate) use self::sheet::{
    Element, PageStyle, Sheet, Widget, back_button, button, link, toggle,
};
use crate::base::schedule::ClientSystems;
use crate::platform::input::{InputSystems, MenuState};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Menus>()
        .add_systems(First, (begin_frame, publish_state).chain())
        .add_systems(
            Update,
            publish_state
                .after(InputSystems::Shortcuts)
                .before(InputSystems::Seating),
        )
        .add_systems(
            Update,
            (
                describe_top_page,
                draw::redraw,
                draw::show_focus,
                draw::sway,
            )
                .chain()
                .in_set(ClientSystems::Ui),
        )
        .add_plugins((focus::plugin, prompt::plugin));
}

pub(crate) trait Page: Fn(&World) -> Sheet + Send + Sync + 'static {}

impl<F: Fn(&World) -> Sheet + Send + Sync + 'static> Page for F {}

/// Only the top page is seen.
#[derive(Resource, Default)]
pub(crate) struct Menus {
    stack: Vec<OpenPage>,
    was_open: bool,
}

struct OpenPage {
    kind: TypeId,
    describe: Arc<dyn Page>,
    /// As it was last described, which is as the player sees it.
    sheet: Sheet,
    focus: Option<Slot>,
    /// Which part of a long list is showing.
    list_page: usize,
    /// The text field of a prompt.
    field: Option<Entity>,
}

impl Menus {
    pub(crate) fn open(&mut self, page: impl Page) {
        self.push(page, None);
    }

    fn open_with_field(&mut self, field: Entity, page: impl Page) {
        self.push(page, Some(field));
    }

    fn push<P: Page>(&mut self, page: P, field: Option<Entity>) {
        self.stack.push(OpenPage {
            kind: TypeId::of::<P>(),
            describe: Arc::new(page),
            sheet: Sheet::default(),
            focus: None,
            list_page: 0,
            field,
        });
    }

    pub(crate) fn close(&mut self) {
        self.stack.pop();
    }

    pub(crate) fn close_all(&mut self) {
        self.stack.clear();
    }

    /// The widget that has the focus on the top page, as it was last described.
    pub(crate) fn focused(&self) -> Option<&Element> {
        let top = self.stack.last()?;
        Some(&top.sheet.widget(top.focus?)?.element)
    }

    pub(crate) fn is_open(&self) -> bool {
        !self.stack.is_empty()
    }

    pub(crate) fn is_showing<P: Page>(&self, _page: P) -> bool {
        self.stack
            .last()
            .is_some_and(|top| top.kind == TypeId::of::<P>())
    }

    /// Whether this frame's presses belong to a menu, even to one that they have just closed.
    pub(crate) fn has_input(&self) -> bool {
        self.was_open || self.is_open()
    }

    pub(crate) fn is_typing(&self) -> bool {
        self.stack.last().is_some_and(|top| top.sheet.takes_keys)
    }
}

pub(crate) fn open(world: &mut World, page: impl Page) {
    world.resource_mut::<Menus>().open(page);
}

pub(crate) fn close(world: &mut World) {
    world.resource_mut::<Menus>().close();
}

pub(crate) fn close_all(world: &mut World) {
    world.resource_mut::<Menus>().close_all();
}

fn begin_frame(mut menus: ResMut<Menus>) {
    menus.was_open = menus.is_open();
}

fn publish_state(menus: Res<Menus>, mut state: ResMut<MenuState>) {
    *state = MenuState {
        is_open: menus.is_open(),
        has_input: menus.has_input(),
        is_typing: menus.is_typing(),
    };
}

fn describe_top_page(world: &mut World) {
    let Some(top) = world.resource::<Menus>().stack.last() else {
        return;
    };
    let sheet = (top.describe)(world);
    if let Some(top) = world.resource_mut::<Menus>().stack.last_mut() {
        top.focus = focus::settle(&sheet, top.focus);
        top.sheet = sheet;
    }
}
