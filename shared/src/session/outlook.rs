//! The world as a client expects it to be at some tick: lanes on schedule, all else as last seen.

use bevy::math::Rect;

use super::landscape::Landscape;
use super::replica::Replica;
use crate::hop::Footfall;
use crate::input::Input;
use crate::map::Map;
use crate::state::{Condition, Fate, FrogState, Handle, State, Thing};
use crate::status::Mode;
use crate::surroundings::{Prop, Surroundings};
use crate::units::{Point, Tick, Ticks};

/// Surroundings without other frogs and ropes, which no hop depends on.
#[derive(Clone, Copy)]
pub struct Outlook<'a> {
    pub tick: Tick,
    pub mode: Mode,
    pub(super) landscape: &'a Landscape,
    pub(super) replica: &'a Replica,
}

impl<'a> Outlook<'a> {
    pub fn later(self, span: Ticks) -> Outlook<'a> {
        Outlook {
            tick: self.tick + span,
            ..self
        }
    }

    fn is_in_its_lane(&self, prop: &Prop) -> bool {
        !matches!(prop.handle, Handle::Lane(item) if self.replica.is_taken(item))
    }
}

impl Surroundings for Outlook<'_> {
    fn map(&self) -> &Map {
        &self.landscape.map
    }

    fn prop(&self, handle: Handle) -> Option<Prop> {
        match handle {
            Handle::Thing(id) => self.replica.scenery().get(&id).copied(),
            Handle::Lane(item) => (self.landscape.traffic.item(item, self.tick))
                .filter(|prop| self.is_in_its_lane(prop)),
        }
    }

    fn props_near(&self, area: Rect) -> impl Iterator<Item = Prop> {
        let reach = area.inflate(State::MAX_REACH);
        let things = self.replica.scenery().values().copied();
        (self.landscape.traffic.items_in(area, self.tick))
            .filter(|prop| self.is_in_its_lane(prop))
            .chain(things.filter(move |prop| reach.contains(prop.position)))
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
            State::Frog(state) => Some(Frog {
                position: thing.position,
                state,
            }),
            _ => None,
        }
    }

    pub fn is_afoot(&self) -> bool {
        self.state.condition == Condition::Afoot
    }

    /// Does what the server will do with `input` in the outlook's tick, as far as that can be
    /// known. A frog that is off its feet stays as it is: only the server knows where it goes.
    pub fn step(&mut self, input: Input, outlook: &Outlook) -> Option<Footfall> {
        if !self.is_afoot() {
            return None;
        }
        let footfall = self.state.gait.step(&mut self.position, input, outlook);
        self.state.gait.braced |= self.stomps(input, outlook.mode);
        if outlook.is_under_wheels(self.position.vector()) {
            self.state.condition = Condition::Dead(Fate::RunOver);
        } else if footfall == Some(Footfall::FellIn) {
            self.state.condition = match outlook.mode {
                Mode::Arcade => Condition::Dead(Fate::Drowned),
                Mode::Campaign | Mode::Wilds => Condition::Swimming { breath: u8::MAX },
            };
        }
        footfall
    }

    pub(super) fn stomps(&self, input: Input, mode: Mode) -> bool {
        input.stomp && mode != Mode::Arcade && self.is_afoot() && self.state.gait.hop.is_none()
    }
}
