//! What a player's screen shows, which is all that a bot is told.

use std::sync::Arc;

use tugpond_shared::effect::{Effect, EffectKind};
use tugpond_shared::map::Map;
use tugpond_shared::party::{PartyStatus, Ring};
use tugpond_shared::surroundings::Prop;
use tugpond_shared::traffic::Traffic;
use tugpond_shared::units::Tick;

/// An arena at one tick.
pub struct Perception<'a> {
    pub(crate) now: Tick,
    pub(crate) status: &'a PartyStatus,
    pub(crate) map: &'a Map,
    pub(crate) traffic: &'a Traffic,
    pub(crate) glimpse: Glimpse,
}

/// The part of it that cannot be foreseen. Across a link it is of an earlier tick.
#[derive(Clone)]
pub(crate) struct Glimpse {
    pub(super) tick: Tick,
    pub(super) things: Arc<[Prop]>,
    /// Those that no earlier glimpse had.
    pub(super) stomps: Vec<Ring>,
}

impl Glimpse {
    pub(crate) fn new(tick: Tick, things: Vec<Prop>, effects: &[Effect]) -> Glimpse {
        let stomps = (effects
            .iter()
            .filter(|effect| effect.kind == EffectKind::Stomp))
        .filter_map(|stomp| Some(Ring::new(stomp.by?, stomp.at.vector(), tick)));
        Glimpse {
            tick,
            things: things.into(),
            stomps: stomps.collect(),
        }
    }
}
