//! The rules as data. A mode fills them in when it loads, and nothing below the modes asks which
//! mode is on.

use bevy::prelude::*;
use tugpond_shared::move_rules::MoveRules;
use tugpond_shared::status::Phase;
use tugpond_shared::units::{Tick, Ticks};

/// It has no default, so a new mode must decide every rule.
#[derive(Resource, Clone, Copy, Debug)]
pub(in crate::game) struct Rules {
    pub(in crate::game) moves: MoveRules,
    /// Each player's share of the team's lives, or `None` for no limit.
    pub(in crate::game) lives_each: Option<u16>,
    /// For each frog.
    pub(in crate::game) timer: Option<Ticks>,
    pub(in crate::game) tether: Option<TetherRule>,
    /// Whether new rows score, bays fill, and one frog reaches a checkpoint for all.
    pub(in crate::game) is_crossing: bool,
    /// Whether every client is sent every frog, so that its HUD can point to those out of view.
    pub(in crate::game) sends_every_frog: bool,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::game) struct TetherRule {
    /// In world units.
    pub(in crate::game) length: f32,
    pub(in crate::game) tying: Tying,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::game) enum Tying {
    /// A pair is tied wherever the two are close and off the road. An odd frog goes free.
    Anywhere,
    /// A pair is tied only at the checkpoint, so a cut matters. An odd frog joins the last pair.
    AtCheckpoints,
}

/// Whether the level is still being played.
#[derive(Resource, Clone, Copy, Default)]
pub(in crate::game) struct Round {
    pub(in crate::game) phase: Phase,
    /// When it was won or lost, once it has been.
    pub(in crate::game) ended_at: Tick,
}

pub(in crate::game) fn is_playing(round: Res<Round>) -> bool {
    round.phase == Phase::Playing
}
