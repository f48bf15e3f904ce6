//! The course of a game: goals, score and lives, and one level after another.

mod arcade;
mod goals;
mod populate;
mod recording;
mod rotation;
mod team;

use bevy::prelude::*;
use tugpond_shared::status::Mode;
use tugpond_shared::units::Ticks;

pub(super) use self::goals::Banked;
pub(super) use self::recording::Recording;
pub(super) use self::rotation::{Loaded, Rotation, load, next_level, restart};
pub(super) use self::team::{Points, Scored, Team};
use super::schedule::{GameSystems, Step};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        arcade::plugin,
        goals::plugin,
        populate::plugin,
        recording::plugin,
        team::plugin,
    ));
    app.add_systems(
        Step,
        (team::judge, rotation::go_on)
            .chain()
            .in_set(GameSystems::Flow),
    );
}

/// What the mode and the level ask of the rules.
#[derive(Resource, Clone, Copy, Debug)]
pub(super) struct Rules {
    pub(super) mode: Mode,
    /// For each frog.
    pub(super) timer: Option<Ticks>,
    /// The length of the rope between partners, in world units.
    pub(super) tether: Option<f32>,
}
