//! All that an autopilot knows of the game: what a screen would show in one tick.

use bevy::math::{Rect, Vec2};
use tugpond_server::game::Game;
use tugpond_shared::aim::best_target;
use tugpond_shared::map::Map;
use tugpond_shared::move_rules::MoveRules;
use tugpond_shared::state::{FrogState, PlayerId, PropId, RopeState, ThingState};
use tugpond_shared::status::TeamStatus;
use tugpond_shared::surroundings::{Prop, Surroundings};
use tugpond_shared::traffic::Traffic;
use tugpond_shared::units::Tick;

/// It owns its data and names no server, so it can as well be filled from a client's scene.
pub(super) struct View {
    pub(super) tick: Tick,
    pub(super) map: Map,
    pub(super) traffic: Traffic,
    /// Everything but lane items.
    pub(super) things: Vec<Prop>,
    pub(super) team: TeamStatus,
    pub(super) rules: MoveRules,
}

impl View {
    pub(super) fn of(game: &Game) -> View {
        let things = game.things_in(game.map().bounds());
        let things = things.map(|(id, thing)| Prop {
            handle: PropId::Thing(id),
            position: thing.position.vector(),
            state: thing.state,
        });
        View {
            tick: game.tick(),
            map: game.map().clone(),
            traffic: game.traffic().clone(),
            things: things.collect(),
            team: game.team(),
            rules: game.mode().move_rules(),
        }
    }

    pub(super) fn everything(&self) -> impl Iterator<Item = Prop> {
        let in_lanes = self.traffic.items_in(self.map.bounds(), self.tick);
        self.things.iter().copied().chain(in_lanes)
    }

    pub(super) fn frog(&self, player: PlayerId) -> Option<(Prop, FrogState)> {
        self.things.iter().find_map(|prop| match prop.state {
            ThingState::Frog(frog) if frog.player == player => Some((*prop, frog)),
            _ => None,
        })
    }

    /// What the player's tongue would stick to.
    pub(super) fn target(&self, player: PlayerId) -> Option<Prop> {
        let (prop, frog) = self.frog(player)?;
        best_target(prop.position, &frog, None, self, |_| true)
    }

    /// What the player's tongue is stuck to.
    pub(super) fn held(&self, player: PlayerId) -> Option<Prop> {
        self.prop(self.frog(player)?.1.tongue?)
    }

    /// Each rope, with the position of its first end.
    pub(super) fn ropes(&self) -> impl Iterator<Item = (Vec2, RopeState)> {
        self.things.iter().filter_map(|prop| match prop.state {
            ThingState::Rope(rope) => Some((prop.position, rope)),
            _ => None,
        })
    }
}

/// The control points of a rope whose first end is at `origin`.
pub(super) fn rope_points(origin: Vec2, rope: RopeState) -> impl Iterator<Item = Vec2> + Clone {
    (rope.points.into_iter()).map(move |point| origin + Vec2::new(point.x.into(), point.y.into()))
}

impl Surroundings for View {
    fn map(&self) -> &Map {
        &self.map
    }

    fn move_rules(&self) -> MoveRules {
        self.rules
    }

    fn prop(&self, handle: PropId) -> Option<Prop> {
        match handle {
            PropId::Lane(item) => self.traffic.item(item, self.tick),
            PropId::Thing(_) => (self.things.iter().copied()).find(|prop| prop.handle == handle),
        }
    }

    fn props_near(&self, area: Rect) -> impl Iterator<Item = Prop> {
        (self.things.iter().copied()).chain(self.traffic.items_in(area, self.tick))
    }
}
