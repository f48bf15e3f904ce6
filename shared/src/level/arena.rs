//! Arenas: the levels of Party. Field doc comments are the editor's tooltips.

use bevy::math::UVec2;
use bevy::reflect::Reflect;

use super::property::{self, Number, Words};
use super::{Level, Object, Theme};
use crate::party::{PartyGame, Side};
use crate::units::Tile;

/// The settings of a level that is played by the rules of one of Party's games.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[non_exhaustive]
pub struct Arena {
    /// The game that is played in it.
    pub game: PartyGame,
    #[reflect(@Words::new(40, ""))]
    pub author: String,
    /// Its look and its tune.
    pub theme: Theme,
    /// How long a round lasts, before any sudden death.
    #[reflect(@Number::new(45.0, 90.0, 60.0, "s"))]
    pub seconds: u16,
}

impl Arena {
    /// The most tiles across and up, since everyone sees all of it at once.
    pub const MAX_SIZE: UVec2 = UVec2::new(32, 18);
}

impl Default for Arena {
    fn default() -> Arena {
        property::with_defaults()
    }
}

impl Level {
    /// `Some` exactly for an arena.
    pub fn arena(&self) -> Option<&Arena> {
        self.mode_settings()?.arena()
    }

    /// Makes it an arena, or with `None` a level of format 1.
    pub fn set_arena(&mut self, arena: Option<Arena>) {
        self.set_mode_settings(arena.map(|settings| Object::Arena { settings }));
    }

    /// Each start, with the side whose pond or goal is nearest to it, if one is.
    pub fn starts_by_side(&self) -> Vec<(Tile, Option<Side>)> {
        starts_by_side(&Vec::from_iter(&self.objects))
    }
}

impl Object {
    pub(crate) fn arena(&self) -> Option<&Arena> {
        match self {
            Self::Arena { settings } => Some(settings),
            _ => None,
        }
    }

    /// Its tile and its side, if it is a team pond or a goal.
    pub fn base(&self) -> Option<(Tile, Side)> {
        match *self {
            Self::TeamPond { at, side } | Self::Goal { at, side, .. } => Some((at, side)),
            _ => None,
        }
    }
}

pub(super) fn starts_by_side(objects: &[&Object]) -> Vec<(Tile, Option<Side>)> {
    let side_of = |start: Tile| {
        let [sun, moon] = Side::ALL.map(|side| {
            (objects.iter().filter_map(|object| object.base()))
                .filter(|(_, owner)| *owner == side)
                .map(|(at, _)| at.centre().distance(start.centre()))
                .fold(f32::INFINITY, f32::min)
        });
        (sun != moon).then_some(if sun < moon { Side::Sun } else { Side::Moon })
    };
    let starts = objects.iter().filter_map(|object| match **object {
        Object::Start { at } => Some((at, side_of(at))),
        _ => None,
    });
    starts.collect()
}
