//! One drawer for each kind of state.

mod animals;
mod animation;
mod arena;
mod barriers;
mod cargo;
mod contestant;
mod floats;
mod frog;
mod gauge;
pub(super) mod ghost;
mod places;
mod ripple;
mod rope;
mod signpost;
mod signs;
mod span;
mod switches;
mod target;
mod vehicle;
mod works;

use std::cell::LazyCell;

use bevy::prelude::*;
use tugpond_shared::scene::GameScene;
use tugpond_shared::state::ThingState;
use tugpond_shared::surroundings::Prop;
use tugpond_shared::units::{TILE, Tile};

pub(super) use self::animation::FrogAnimations;
pub(super) use self::signs::DIGITS;
use self::span::{Fixtures, Span};
use super::camera::SeatSet;
use super::canvas::Canvas;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(animation::plugin);
}

pub(super) fn draw(canvas: &mut Canvas, scene: &GameScene, frogs: &FrogAnimations) {
    // Wakes and shadows reach past a thing's own shape.
    let in_lanes = scene
        .traffic
        .items_in(canvas.area.inflate(1.5 * TILE), scene.now);
    let mut props: Vec<Prop> = scene
        .props
        .iter()
        .copied()
        .filter(|prop| canvas.sees(prop.position, ThingState::MAX_REACH + TILE))
        .chain(in_lanes)
        .collect();
    props.sort_by_key(|prop| (stacking(prop, scene, canvas.view.seats), prop.handle));
    let fixtures = LazyCell::new(|| Fixtures::of(scene));
    for prop in &props {
        let span = || fixtures.span(Tile::containing(prop.position), prop.state);
        draw_prop(canvas, scene, frogs, prop, span);
    }
    for rope in &scene.ropes {
        rope::draw(canvas, rope);
    }
    target::draw(canvas, scene, frogs);
    signpost::draw(canvas, scene);
}

/// The order within a layer.
fn stacking(prop: &Prop, scene: &GameScene, own_seats: SeatSet) -> u8 {
    match prop.state {
        ThingState::HomePond
        | ThingState::Seam(_)
        | ThingState::Rock
        | ThingState::Pile
        | ThingState::Deposit { .. }
        | ThingState::MotherLode
        | ThingState::Plate(_)
        | ThingState::Gate(_)
        | ThingState::Lily(_)
        | ThingState::Net { .. }
        | ThingState::TeamPond(_)
        | ThingState::SteppingStone => 0,
        ThingState::Bridge | ThingState::Nugget { .. } => 2,
        ThingState::Bay { .. } | ThingState::Checkpoint { .. } => 3,
        ThingState::Frog(_) => match scene.seats.iter().find(|seat| seat.frog == prop.handle) {
            Some(seat) if own_seats.contains(seat.seat) => 5,
            Some(_) => 4,
            None => 1,
        },
        ThingState::Rope(_)
        | ThingState::Vehicle { .. }
        | ThingState::Log { .. }
        | ThingState::Turtles { .. }
        | ThingState::Crocodile { .. }
        | ThingState::Snake { .. }
        | ThingState::Fly
        | ThingState::Ball
        | ThingState::Pad { .. }
        | ThingState::Raft { .. }
        | ThingState::Post
        | ThingState::StoneBox
        | ThingState::LaneGap(_)
        | ThingState::PullRing(_)
        | ThingState::Bell(_)
        | ThingState::Drawbridge(_)
        | ThingState::Wheel(_)
        | ThingState::Ropeway(_)
        | ThingState::Pulley { .. }
        | ThingState::Bucket { .. }
        | ThingState::Sluice(_) => 1,
    }
}

fn draw_prop(
    canvas: &mut Canvas,
    scene: &GameScene,
    frogs: &FrogAnimations,
    prop: &Prop,
    span: impl Fn() -> Span,
) {
    match prop.state {
        ThingState::Frog(state) => frog::draw(canvas, scene, prop, state, frogs),
        ThingState::Vehicle { kind, .. } => vehicle::draw(canvas, prop, kind),
        ThingState::Log { tiles, .. } => floats::draw_log(canvas, scene, prop, tiles),
        ThingState::Pad { load, .. } => floats::draw_pad(canvas, scene, prop, load),
        ThingState::Raft { load, .. } => floats::draw_raft(canvas, scene, prop, load),
        ThingState::Turtles { count, dive, .. } => {
            animals::draw_turtles(canvas, scene, prop, count, dive)
        }
        ThingState::Crocodile { jaws_open, .. } => {
            animals::draw_crocodile(canvas, scene, prop, jaws_open)
        }
        ThingState::Snake { .. } => animals::draw_snake(canvas, scene, prop),
        ThingState::Fly => animals::draw_fly(canvas, prop),
        ThingState::StoneBox => cargo::draw_box(canvas, prop),
        ThingState::Nugget { density, afloat } => {
            cargo::draw_nugget(canvas, scene, prop, density, afloat)
        }
        ThingState::Deposit { density } => cargo::draw_deposit(canvas, prop, density),
        ThingState::Post => places::draw_post(canvas, scene, prop),
        ThingState::Pile => places::draw_pile(canvas, scene, prop),
        ThingState::SteppingStone => places::draw_stepping_stone(canvas, prop),
        ThingState::MotherLode => cargo::draw_mother_lode(canvas, prop),
        ThingState::Bridge => places::draw_bridge(canvas, prop),
        ThingState::Bay { filled_by } => {
            places::draw_bay(canvas, prop, filled_by.map(|player| frogs.outfit(player)))
        }
        ThingState::HomePond => places::draw_home_pond(canvas, scene, prop),
        ThingState::Checkpoint { reached } => places::draw_checkpoint(canvas, prop, reached),
        ThingState::Plate(switch) => switches::draw_plate(canvas, prop, switch),
        ThingState::PullRing(switch) => switches::draw_pull_ring(canvas, scene, prop, switch),
        ThingState::Bell(switch) => switches::draw_bell(canvas, scene, prop, switch),
        ThingState::Gate(gate) => barriers::draw_gate(canvas, prop.position, gate, span()),
        ThingState::Drawbridge(bridge) => {
            barriers::draw_drawbridge(canvas, prop.position, bridge, span())
        }
        ThingState::Sluice(sluice) => barriers::draw_sluice(canvas, prop.position, sluice, span()),
        ThingState::Lily(lily) => arena::draw_lily(canvas, scene, prop, lily),
        ThingState::Ball => arena::draw_ball(canvas, scene, prop),
        ThingState::Net { side, tiles, .. } => arena::draw_net(canvas, prop, side, tiles),
        ThingState::TeamPond(side) => arena::draw_team_pond(canvas, prop, side),
        ThingState::Seam(seam) => cargo::draw_seam(canvas, prop, seam),
        ThingState::Wheel(wheel) => works::draw_wheel(canvas, prop, wheel),
        ThingState::Ropeway(ropeway) => works::draw_head(canvas, prop, ropeway),
        ThingState::Pulley { is_running } => works::draw_pulley(canvas, prop, is_running),
        ThingState::Bucket { density, height } => works::draw_bucket(canvas, prop, density, height),
        // Ropes come from `GameScene::ropes`, and a seam draws its whole islet.
        ThingState::Rope(_) | ThingState::Rock | ThingState::LaneGap(_) => {}
    }
}
