//! What one client drew in each frame of a run, and what the server had in each tick.

use std::collections::BTreeMap;

use bevy::math::{IRect, IVec2, Vec2, Vec3};
use tugpond_shared::component::Snack;
use tugpond_shared::input::Input;
use tugpond_shared::scene::GameScene;
use tugpond_shared::state::{FrogState, PropId, ThingState};
use tugpond_shared::traffic::Moment;
use tugpond_shared::units::Tick;
use tugpond_shared::water::{CELL, Splash, Water};

use crate::stepper::{ClientId, Stepper};

/// Cells each way from a stomp within which its ring begins.
const RING_CELLS: i32 = 16;
/// A ring that has not shown after so many frames was never made.
const RING_PATIENCE: u32 = 60;

pub(super) struct Frame {
    /// What was pressed just before it.
    pub input: Input,
    pub now: Moment,
    pub position: Vec2,
    pub frog: FrogState,
    /// What is highlighted, unless it would be eaten.
    pub target: Option<PropId>,
    pub tongue: Option<Vec<Vec3>>,
}

#[derive(Default)]
pub(super) struct Film {
    pub frames: Vec<Frame>,
    pub truths: BTreeMap<Tick, (Vec2, FrogState)>,
    /// For each stomp beside water, how many frames went by without its ring.
    pub ring_delays: Vec<u32>,
    awaited: Option<AwaitedRing>,
    water: Water,
}

struct AwaitedRing {
    cells: IRect,
    /// The velocities that the stomp gives to calm water.
    shape: Vec<f32>,
    frames: u32,
}

impl Film {
    pub(super) fn record(&mut self, stepper: &Stepper, client: ClientId, input: Input) {
        let (scene, seat) = (stepper[client].scene(), stepper[client].first_seat());
        let (game, player) = (stepper.game(), stepper.player(client));
        let (Some(frog), Some(ThingState::Frog(truth))) =
            (scene.frog(seat), game.thing(player.frog).map(|it| it.state))
        else {
            return;
        };
        self.truths.insert(game.tick(), (player.position, truth));
        let is_own =
            |start: Vec3| frog.tongue.is_some() && start.truncate().distance(seat.position) < 1.0;
        let tongue = (scene.ropes.iter()).find(|rope| rope.is_tongue && is_own(rope.points[0]));
        self.frames.push(Frame {
            input,
            now: scene.now,
            position: seat.position,
            frog,
            target: (seat.target.filter(|target| !target.has::<Snack>()))
                .map(|target| target.handle),
            tongue: tongue.map(|rope| rope.points.clone()),
        });
        if input.stomp && frog.is_standing() && self.awaited.is_none() {
            self.awaited = AwaitedRing::at(seat.position, scene);
        }
        self.look_for_ring(scene);
        self.water = scene.water.clone();
    }

    fn look_for_ring(&mut self, scene: &GameScene) {
        let Some(mut ring) = self.awaited.take() else {
            return;
        };
        let [before, after] =
            [&self.water, &scene.water].map(|water| velocities(water, ring.cells));
        let changes = after
            .iter()
            .zip(before)
            .map(|(after, before)| after - before);
        let likeness: f32 = changes
            .zip(&ring.shape)
            .map(|(change, shape)| change * shape)
            .sum();
        if likeness > ring.shape.iter().map(|shape| shape * shape).sum::<f32>() / 2.0 {
            self.ring_delays.push(ring.frames);
        } else if ring.frames < RING_PATIENCE {
            ring.frames += 1;
            self.awaited = Some(ring);
        }
    }
}

impl AwaitedRing {
    /// `None` if a stomp there does not reach the water.
    fn at(place: Vec2, scene: &GameScene) -> Option<AwaitedRing> {
        let cells =
            IRect::from_center_half_size((place / CELL).as_ivec2(), IVec2::splat(RING_CELLS));
        let mut calm = Water::default();
        calm.splash(Splash::stomp(place), &scene.map);
        let shape = velocities(&calm, cells);
        (shape.iter().any(|velocity| *velocity != 0.0)).then_some(AwaitedRing {
            cells,
            shape,
            frames: 0,
        })
    }
}

fn velocities(water: &Water, cells: IRect) -> Vec<f32> {
    let mut values = vec![[0.0; 2]; cells.size().element_product() as usize];
    water.read(cells, &mut values);
    values.iter().map(|[_, velocity]| *velocity).collect()
}
