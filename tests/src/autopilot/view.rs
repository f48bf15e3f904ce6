//! All that an autopilot knows of the game: what a screen would show in one tick.

use bevy::math::{Rect, Vec2};
use tugpond_server::game::Game;
use tugpond_shared::aim::best_target;
use tugpond_shared::component::Sticky;
use tugpond_shared::map::Map;
use tugpond_shared::move_rules::MoveRules;
use tugpond_shared::scene::{DrawnRope, GameScene, SeatView};
use tugpond_shared::state::{FrogState, PlayerId, PropId, RopePoint, RopeState, ThingState};
use tugpond_shared::status::TeamStatus;
use tugpond_shared::surroundings::{Prop, Surroundings};
use tugpond_shared::traffic::Traffic;
use tugpond_shared::units::{Tick, Ticks};

pub(super) struct View {
    pub(super) tick: Tick,
    pub(super) map: Map,
    pub(super) traffic: Traffic,
    /// Everything but lane items.
    pub(super) things: Vec<Prop>,
    pub(super) team: TeamStatus,
    pub(super) rules: MoveRules,
    /// The seats of a real screen, which has chosen their targets already.
    seats: Vec<SeatView>,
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
            seats: Vec::new(),
        }
    }

    pub(super) fn of_scene(scene: &GameScene) -> View {
        let ropes = scene.ropes.iter().map(|rope| rope_as_seen(rope, scene));
        View {
            // A scene shows the way to the tick whose input was decided last.
            tick: scene.now.tick + Ticks(1),
            map: scene.map.clone(),
            traffic: scene.traffic.clone(),
            things: scene.props.iter().copied().chain(ropes).collect(),
            team: scene.team,
            rules: scene.mode.move_rules(),
            seats: scene.seats.clone(),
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
        if let Some(seat) = self.seats.iter().find(|seat| seat.player == player) {
            return seat.target;
        }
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

/// A picture does not say what a rope is tied to, but shows what lies at each end.
fn rope_as_seen(rope: &DrawnRope, scene: &GameScene) -> Prop {
    let (first, last) = (
        rope.points[0].truncate(),
        rope.points[rope.points.len() - 1].truncate(),
    );
    let tied_at = |end: Vec2| {
        let touching = (scene.props.iter())
            .filter(|prop| prop.has::<Sticky>() && prop.shape().distance(end) <= 0.0);
        let nearest = touching.min_by_key(|prop| prop.position.distance_squared(end) as u32);
        nearest.map(|prop| prop.handle)
    };
    let point = |index: usize| {
        let point = rope.points[index] - first.extend(0.0);
        RopePoint {
            x: point.x as i16,
            y: point.y as i16,
            height: point.z as u8,
        }
    };
    Prop {
        handle: PropId::Thing(rope.id),
        position: first,
        state: ThingState::Rope(RopeState {
            is_tongue: rope.is_tongue,
            ends: [first, last].map(tied_at),
            points: std::array::from_fn(point),
            tension: (rope.tension * f32::from(u8::MAX)).round() as u8,
        }),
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
