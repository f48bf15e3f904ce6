//! Tells whether a cue holds, from one frog's point of view.

use bevy::math::Vec2;
use tugpond_shared::hop::HOP_TICKS;
use tugpond_shared::map::Terrain;
use tugpond_shared::state::{Condition, FrogState, ThingState};
use tugpond_shared::surroundings::{Prop, Surroundings};
use tugpond_shared::units::{Direction, TICK_SECONDS, TILE, Tick, Ticks, Tile};

use super::Pilot;
use crate::autopilot::kind::Kind;
use crate::autopilot::plan::{Cue, Subject, Test};
use crate::autopilot::route::Course;
use crate::autopilot::view::rope_points;

/// World units a second below which a thing looks still.
const STILL: f32 = 0.15 * TILE;
/// The tension at which a rope looks taut, out of 255.
const TAUT: u8 = 30;
/// A thing is "the one at" a place that is this near to its outline, in world units.
const POINTING: f32 = 0.5 * TILE;

impl Pilot<'_> {
    /// `since` is when the wait for it began.
    pub(super) fn notices(&self, cue: &Cue, since: Tick) -> bool {
        let view = self.view();
        let states = view.things.iter().map(|prop| prop.state);
        match cue {
            Cue::Either(pair) => pair.iter().any(|cue| self.notices(cue, since)),
            Cue::Both(pair) => pair.iter().all(|cue| self.notices(cue, since)),
            Cue::Not(cue) => !self.notices(cue, since),
            Cue::Is(subject, test) => (view.everything())
                .any(|prop| self.fits(*subject, prop) && self.passes(*test, prop)),
            Cue::LinkOn(link) => {
                let switches = states
                    .filter_map(ThingState::switch)
                    .filter(|it| it.link == *link);
                switches.map(|it| it.is_on).min() == Some(true)
            }
            Cue::LinkOpen(link, is_open) => {
                let barriers = states.filter_map(ThingState::barrier);
                let linked = barriers.filter(|it| it.link == *link);
                linked.map(|it| it.is_open == *is_open).min() == Some(true)
            }
            Cue::Clear(area, time) => (0..time.0).all(|ahead| {
                let mut items = view.traffic.items_in(*area, view.tick + Ticks(ahead));
                items.next().is_none()
            }),
            Cue::Target(subject) => {
                (view.target(self.player)).is_some_and(|prop| self.fits(*subject, prop))
            }
            Cue::Footing(way) => self.has_footing(*way),
            Cue::Heard(signal) => self.crew.talk.borrow().has_heard(self.role, signal),
            Cue::After(time) => view.tick.since(since) >= *time,
            Cue::Banked(count) => view.team.nuggets.done >= *count,
        }
    }

    pub(super) fn fits(&self, subject: Subject, prop: Prop) -> bool {
        let is_frog = |role| matches!(prop.state, ThingState::Frog(frog) if Some(frog.player) == self.crew.player(role));
        match subject {
            Subject::Me => is_frog(self.role),
            Subject::Friend => is_frog(self.crew.friend_of(self.role)),
            Subject::Frog(role) => is_frog(role),
            Subject::Load => self.frog().tongue == Some(prop.handle),
            Subject::Kind(kind, place) => {
                Kind::of(prop.state) == Some(kind)
                    && place.is_none_or(|place| distance_to(prop, place) <= POINTING)
            }
        }
    }

    fn passes(&self, test: Test, prop: Prop) -> bool {
        let view = self.view();
        let frog =
            |has: fn(FrogState) -> bool| matches!(prop.state, ThingState::Frog(it) if has(it));
        let velocity = || {
            let before = self.earlier_view.borrow().prop(prop.handle)?;
            Some((prop.position - before.position) / TICK_SECONDS)
        };
        match test {
            Test::Near(place, radius) => prop.position.distance(place) <= radius,
            Test::NearTo(subject, radius) => view.everything().any(|other| {
                other.handle != prop.handle
                    && self.fits(subject, other)
                    && other.position.distance(prop.position) <= radius
            }),
            Test::Beyond(line, way) => (prop.position - line).dot(way.vector()) > 0.0,
            Test::Still => velocity().is_some_and(|it| it.length() < STILL),
            Test::Moving(way) => velocity().is_some_and(|it| it.dot(way.vector()) > STILL),
            Test::Swimming => frog(|it| matches!(it.condition, Condition::Swimming { .. })),
            Test::Skimming => frog(|it| it.condition == Condition::Skimming),
            Test::Dazed => frog(|it| matches!(it.condition, Condition::Dazed { .. })),
            Test::Standing => frog(is_standing),
            Test::Riding => frog(|it| it.gait.ride.is_some()),
            Test::Braced => frog(|it| it.gait.braced),
            Test::Holding => frog(|it| it.tongue.is_some()),
            Test::Taut => (view.ropes())
                .any(|(_, rope)| rope.ends.contains(&Some(prop.handle)) && rope.tension >= TAUT),
            Test::On => prop.state.switch().is_some_and(|switch| switch.is_on),
            Test::Open => prop.state.barrier().is_some_and(|barrier| barrier.is_open),
        }
    }

    /// Whether a hop that way would land on something, if only the lanes moved.
    pub(super) fn has_footing(&self, way: Direction) -> bool {
        let view = self.view();
        let course = Course::of(&view);
        let around = course.at(view.tick + Ticks(HOP_TICKS.into()));
        let ahead = self.position() + way.vector() * TILE;
        !self.is_blocked(way)
            && (around.is_dry(Tile::containing(ahead)) || around.carrier_under(ahead).is_some())
    }

    pub(super) fn is_blocked(&self, way: Direction) -> bool {
        let (view, tile) = (
            self.view(),
            Tile::containing(self.position()).neighbour(way),
        );
        view.map.ground(tile).terrain == Terrain::Wall
            || view.props_on(tile).any(|prop| prop.state.is_solid())
    }
}

pub(super) fn is_standing(frog: FrogState) -> bool {
    frog.condition == Condition::Afoot && frog.gait.hop.is_none()
}

fn distance_to(prop: Prop, place: Vec2) -> f32 {
    match prop.state {
        ThingState::Rope(rope) => rope_points(prop.position, rope)
            .map(|point| point.distance(place))
            .fold(f32::INFINITY, f32::min),
        _ => prop.shape().distance(place),
    }
}
