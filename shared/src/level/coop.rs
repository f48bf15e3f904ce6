//! The settings that format 2 adds. Field doc comments are the editor's tooltips.

use bevy::reflect::Reflect;

use super::property::{self, Number, Words};
use super::{Level, Object};

/// The settings of a level that is played by the rules of Together.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[non_exhaustive]
pub struct Coop {
    #[reflect(@Words::new(40, ""))]
    pub author: String,
    /// Its look and its tune.
    pub theme: Theme,
    /// How many frogs it takes to finish.
    #[reflect(@Number::new(1.0, 4.0, 2.0, ""))]
    pub frogs: u8,
    /// The time for a gold medal. Silver is half as much again.
    #[reflect(@Number::new(1.0, 3600.0, 120.0, "s"))]
    pub par: u16,
}

impl Default for Coop {
    fn default() -> Coop {
        property::with_defaults()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect)]
#[non_exhaustive]
pub enum Theme {
    #[default]
    Meadow,
    Millpond,
    Marsh,
    Harbour,
}

impl Theme {
    pub const ALL: [Theme; 4] = [Self::Meadow, Self::Millpond, Self::Marsh, Self::Harbour];
}

impl Level {
    /// `Some` exactly for a level of Together.
    pub fn coop(&self) -> Option<Coop> {
        self.mode_settings()?.coop().cloned()
    }

    /// Makes it a level of Together, or with `None` of format 1.
    pub fn set_coop(&mut self, coop: Option<Coop>) {
        self.set_mode_settings(coop.map(|settings| Object::Coop { settings }));
    }
}

impl Object {
    pub(crate) fn coop(&self) -> Option<&Coop> {
        match self {
            Self::Coop { settings } => Some(settings),
            _ => None,
        }
    }
}
