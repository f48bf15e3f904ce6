//! Levels of format 1: fill the bays and bring the nuggets home before the lives run out.

use bevy::prelude::*;
use tugpond_shared::level::{NamedLevel, Settings};
use tugpond_shared::status::Mode;

use crate::game::level::{self, Terms};
use crate::game::team::{Team, clear_points};
use crate::game::world::{Rules, Tying};

const LIVES_EACH: u16 = 4;

pub(in crate::game) fn load(world: &mut World, named: &NamedLevel, place: u32, seed: u64) {
    let settings = &named.level.settings;
    let terms = Terms {
        mode: Mode::Campaign,
        rules: crossing_rules(Mode::Campaign, settings),
        teams: vec![Team::needing(settings.bays, settings.nuggets)],
        round: place,
        seed,
        pace_percent: 100,
        // A format 1 level must stay readable by releases that know only one track.
        recorded_frogs: 1,
    };
    clear_points(world);
    level::load(world, named, terms);
}

/// The rules of a classic crossing, with the moves of `mode`.
pub(super) fn crossing_rules(mode: Mode, settings: &Settings) -> Rules {
    Rules {
        moves: mode.move_rules(),
        lives_each: Some(LIVES_EACH),
        timer: level::timer(settings),
        tether: level::tether(settings, Tying::Anywhere),
        is_crossing: true,
        sends_every_frog: false,
    }
}
