//! What a page of a menu says and does. A page describes itself afresh in every frame, and is
//! drawn again only when the description has changed.

use std::sync::Arc;

use bevy::prelude::*;
use tugpond_shared::outfit::Outfit;

use crate::base::medals::Medals;

pub(super) type Callback = Arc<dyn Fn(&mut World) + Send + Sync>;
/// Takes -1 for left and 1 for right.
type Adjustment = Arc<dyn Fn(&mut World, i32) + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct Sheet {
    pub(super) style: PageStyle,
    pub(super) title: String,
    pub(super) rows: Vec<Vec<Widget>>,
    /// What going back does, if not just closing the page.
    pub(super) on_back: Option<Callback>,
    pub(super) takes_keys: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum PageStyle {
    #[default]
    Narrow,
    Wide,
    /// The logo and bare buttons.
    Title,
    /// Low in the window, leaving the game in sight.
    Strip,
}

#[derive(Clone)]
pub(crate) struct Widget {
    pub(super) element: Element,
    pub(super) on_confirm: Option<Callback>,
    pub(super) on_adjust: Option<Adjustment>,
    pub(super) focused_first: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Element {
    Text(String),
    Small(String),
    /// A big number or name beside an icon.
    Figure(&'static str, String),
    Button(String),
    /// A name on the left and a value on the right.
    Entry(String, String),
    /// An entry whose value has arrows.
    Choice(String, String),
    Meter(String, f32),
    /// A prompt's text field, with the dots that stand for a secret.
    Field {
        field: Entity,
        mask: Option<String>,
    },
    /// A key of the on-screen keyboard.
    Key(char),
    /// A frog in its colour and hat.
    Portrait(Outfit),
    /// A level on the map of the worlds, which its whole row is laid out on.
    MapStop {
        /// In the units of the map's sprite, from its top left corner.
        at: Vec2,
        number: usize,
        medals: Medals,
    },
    /// A name written on the map.
    MapLabel {
        at: Vec2,
        name: &'static str,
    },
    Tile {
        picture: &'static str,
        badge: Option<&'static str>,
        name: String,
        note: String,
    },
}

impl Sheet {
    pub(crate) fn new(style: PageStyle, title: impl Into<String>) -> Sheet {
        Sheet {
            style,
            title: title.into(),
            ..default()
        }
    }

    pub(crate) fn with(self, widget: impl Into<Widget>) -> Sheet {
        self.row([widget.into()])
    }

    /// Each widget gets a row to itself.
    pub(crate) fn with_all(self, widgets: impl IntoIterator<Item = impl Into<Widget>>) -> Sheet {
        widgets.into_iter().fold(self, Sheet::with)
    }

    pub(crate) fn row(mut self, widgets: impl IntoIterator<Item = Widget>) -> Sheet {
        self.rows.push(widgets.into_iter().collect());
        self.rows.retain(|row| !row.is_empty());
        self
    }

    pub(crate) fn grid(self, columns: usize, widgets: impl IntoIterator<Item = Widget>) -> Sheet {
        let widgets: Vec<Widget> = widgets.into_iter().collect();
        widgets
            .chunks(columns)
            .fold(self, |sheet, row| sheet.row(row.to_vec()))
    }

    pub(crate) fn on_back(self, callback: impl Fn(&mut World) + Send + Sync + 'static) -> Sheet {
        Sheet {
            on_back: Some(Arc::new(callback)),
            ..self
        }
    }

    /// The page reads the keyboard itself, so letters, Space and Enter do not work the menu.
    pub(crate) fn taking_keys(self) -> Sheet {
        Sheet {
            takes_keys: true,
            ..self
        }
    }

    pub(super) fn looks_like(&self, other: &Sheet) -> bool {
        let looks = |sheet| Sheet::widgets(sheet).map(|(slot, widget)| (slot, &widget.element));
        self.style == other.style && self.title == other.title && looks(self).eq(looks(other))
    }

    pub(super) fn widgets(&self) -> impl Iterator<Item = (Slot, &Widget)> {
        self.rows.iter().enumerate().flat_map(|(row, widgets)| {
            widgets
                .iter()
                .enumerate()
                .map(move |(column, widget)| (Slot { row, column }, widget))
        })
    }

    pub(super) fn widget(&self, slot: Slot) -> Option<&Widget> {
        self.rows.get(slot.row)?.get(slot.column)
    }
}

/// Where a widget is on its sheet.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slot {
    pub(super) row: usize,
    pub(super) column: usize,
}

impl From<Element> for Widget {
    fn from(element: Element) -> Widget {
        Widget {
            element,
            on_confirm: None,
            on_adjust: None,
            focused_first: false,
        }
    }
}

impl Element {
    /// Where it is on the map, if it is on one.
    pub(super) fn map_position(&self) -> Option<Vec2> {
        match self {
            Self::MapStop { at, .. } | Self::MapLabel { at, .. } => Some(*at),
            _ => None,
        }
    }

    pub(crate) fn on_confirm(
        self,
        callback: impl Fn(&mut World) + Send + Sync + 'static,
    ) -> Widget {
        Widget {
            on_confirm: Some(Arc::new(callback)),
            ..self.into()
        }
    }

    /// Confirming it is a step to the right.
    pub(crate) fn on_adjust(
        self,
        adjust: impl Fn(&mut World, i32) + Send + Sync + 'static,
    ) -> Widget {
        Widget {
            on_adjust: Some(Arc::new(adjust)),
            ..self.into()
        }
    }
}

impl Widget {
    pub(crate) fn focused_first(self, focused_first: bool) -> Widget {
        Widget {
            focused_first,
            ..self
        }
    }

    pub(super) fn is_live(&self) -> bool {
        self.on_confirm.is_some() || self.on_adjust.is_some()
    }
}

pub(crate) fn button(
    name: impl Into<String>,
    callback: impl Fn(&mut World) + Send + Sync + 'static,
) -> Widget {
    Element::Button(name.into()).on_confirm(callback)
}

/// A button that opens another page.
pub(crate) fn link(name: &str, page: impl super::Page + Copy) -> Widget {
    button(name, move |world| super::open(world, page))
}

pub(crate) fn back_button() -> Widget {
    button("Back", super::close)
}

pub(crate) fn toggle(
    name: &str,
    on: bool,
    set: impl Fn(&mut World, bool) + Send + Sync + 'static,
) -> Widget {
    let value = if on { "On" } else { "Off" };
    Element::Choice(name.into(), value.into()).on_adjust(move |world, _| set(world, !on))
}
