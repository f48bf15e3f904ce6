//! The world as a client expects it to be at some tick: lanes on schedule, all else as last seen.

use std::sync::Arc;

use bevy::math::Rect;

use super::landscape::Landscape;
use super::replica::Replica;
use super::shove::Shoves;
use crate::hop::Footfall;
use crate::input::Input;
use crate::map::Map;
use crate::move_rules::MoveRules;
use crate::state::{Condition, FrogState, PropId, Thing, ThingState};
use crate::status::Mode;
use crate::surroundings::{Prop, Surroundings};
use crate::traffic::Traffic;
use crate::units::{Point, Tick, Ticks};

/// What a client's expectations rest on.
pub(super) struct Knowledge {
    pub mode: Mode,
    pub landscape: Arc<Landscape>,
    pub replica: Replica,
    pub shoves: Shoves,
    /// The tick of the newest snapshot.
    pub newest: Option<Tick>,
}

impl Knowledge {
    /// `prop`, from the newest snapshot, as pushes and moving barriers will have left it by `tick`.
    pub(super) fn expected(&self, prop: Prop, tick: Tick) -> Prop {
        // Within a tick, frogs hop before barriers move.
        let state = (prop.state).after((tick - Ticks(1)).since(self.newest.unwrap_or(tick)));
        self.shoves.settled(Prop { state, ..prop }, tick)
    }

    pub(super) fn lane_items_in(&self, area: Rect, tick: Tick) -> impl Iterator<Item = Prop> {
        (self.landscape.traffic.items_in(area, tick)).filter(
            |prop| !matches!(prop.handle, PropId::Lane(item) if self.replica.is_taken(item)),
        )
    }

    pub(super) fn predict(&self, tick: Tick) -> PredictedWorld<'_> {
        PredictedWorld {
            tick,
            mode: self.mode,
            knowledge: self,
        }
    }
}

/// Surroundings without other frogs and ropes, which no hop depends on.
#[derive(Clone, Copy)]
pub struct PredictedWorld<'a> {
    pub tick: Tick,
    pub mode: Mode,
    knowledge: &'a Knowledge,
}

impl<'a> PredictedWorld<'a> {
    pub fn later(self, span: Ticks) -> PredictedWorld<'a> {
        PredictedWorld {
            tick: self.tick + span,
            ..self
        }
    }

    pub fn traffic(&self) -> &'a Traffic {
        &self.knowledge.landscape.traffic
    }

    /// The tick of the newest snapshot, and every thing as it was then, frogs and ropes included.
    pub fn last_seen(&self) -> (Tick, Vec<Prop>) {
        let things = self.knowledge.replica.newest().map(|(id, thing)| Prop {
            handle: PropId::Thing(id),
            position: thing.position.vector(),
            state: thing.state,
        });
        (self.knowledge.newest.unwrap_or(self.tick), things.collect())
    }
}

impl Surroundings for PredictedWorld<'_> {
    fn map(&self) -> &Map {
        &self.knowledge.landscape.map
    }

    fn move_rules(&self) -> MoveRules {
        self.mode.move_rules()
    }

    fn prop(&self, handle: PropId) -> Option<Prop> {
        let Knowledge {
            landscape, replica, ..
        } = self.knowledge;
        match handle {
            PropId::Thing(id) => Some(
                self.knowledge
                    .expected(*replica.scenery().get(&id)?, self.tick),
            ),
            PropId::Lane(item) => {
                (landscape.traffic.item(item, self.tick)).filter(|_| !replica.is_taken(item))
            }
        }
    }

    fn props_near(&self, area: Rect) -> impl Iterator<Item = Prop> {
        let reach = area.inflate(ThingState::MAX_REACH);
        let things = (self.knowledge.replica.scenery().values())
            .filter(move |prop| reach.contains(prop.position))
            .map(|prop| self.knowledge.expected(*prop, self.tick));
        (self.knowledge.lane_items_in(area, self.tick)).chain(things)
    }
}

/// A frog at one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frog {
    pub position: Point,
    pub state: FrogState,
}

impl Frog {
    pub(super) fn of(thing: &Thing) -> Option<Frog> {
        match thing.state {
            ThingState::Frog(state) => Some(Frog {
                position: thing.position,
                state,
            }),
            _ => None,
        }
    }

    pub fn is_afoot(&self) -> bool {
        self.state.condition == Condition::Afoot
    }

    /// Does what the server will do with `input` in the world's tick, as far as that can be
    /// known. A frog that is off its feet stays as it is: only the server knows where it goes.
    pub fn step(&mut self, input: Input, world: &PredictedWorld) -> Option<Footfall> {
        if !self.is_afoot() {
            return None;
        }
        let is_roped = self.state.tongue.is_some();
        let step = (self.state).step_afoot(&mut self.position, input, is_roped, world);
        // Where a free creature will be is only a guess, and no death is shown on a guess.
        let hazard = world.hazard(self.position.vector(), &self.state.gait, |creature| {
            matches!(creature.handle, PropId::Lane(_))
        });
        if let Some(fate) = step.fate.or(hazard) {
            self.state.condition = world.move_rules().knocked_out(fate);
        }
        step.footfall
    }

    pub(super) fn stomps(&self, input: Input, mode: Mode) -> bool {
        self.state.stomps(input, mode.move_rules())
    }
}
