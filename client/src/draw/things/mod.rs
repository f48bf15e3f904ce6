//! One drawer for each kind of state.

mod animals;
mod badge;
mod cargo;
mod floats;
mod frog;
mod frogs;
mod places;
mod ripple;
mod rope;
mod signpost;
mod target;
mod vehicle;

use bevy::prelude::*;
use tugpond_shared::scene::GameScene;
use tugpond_shared::state::ThingState;
use tugpond_shared::surroundings::Prop;
use tugpond_shared::units::TILE;

pub(super) use self::frogs::Frogs;
use super::canvas::Canvas;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(frogs::plugin);
}

pub(super) fn draw(canvas: &mut Canvas, scene: &GameScene, frogs: &Frogs) {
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
    props.sort_by_key(|prop| (stacking(prop, scene), prop.handle));
    for prop in &props {
        draw_prop(canvas, scene, frogs, prop);
    }
    for rope in &scene.ropes {
        rope::draw(canvas, rope);
    }
    target::draw(canvas, scene, frogs);
    signpost::draw(canvas, scene);
}

/// The order within a layer.
fn stacking(prop: &Prop, scene: &GameScene) -> u8 {
    match prop.state {
        ThingState::HomePond
        | ThingState::Deposit { .. }
        | ThingState::MotherLode
        | ThingState::SteppingStone => 0,
        ThingState::Bridge | ThingState::Nugget { .. } => 2,
        ThingState::Bay { .. } | ThingState::Checkpoint { .. } => 3,
        ThingState::Frog(_) if scene.seats.iter().any(|seat| seat.frog == prop.handle) => 4,
        _ => 1,
    }
}

fn draw_prop(canvas: &mut Canvas, scene: &GameScene, frogs: &Frogs, prop: &Prop) {
    match prop.state {
        ThingState::Frog(state) => frog::draw(canvas, scene, prop, state, &frogs.bearing(state)),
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
        ThingState::Snake { .. } => animals::draw_snake(canvas, prop),
        ThingState::Fly => animals::draw_fly(canvas, prop),
        ThingState::StoneBox => cargo::draw_box(canvas, prop),
        ThingState::Nugget { density, afloat } => cargo::draw_nugget(canvas, prop, density, afloat),
        ThingState::Deposit { density } => cargo::draw_deposit(canvas, prop, density),
        ThingState::Post => places::draw_post(canvas, scene, prop),
        ThingState::SteppingStone => places::draw_stepping_stone(canvas, prop),
        ThingState::Plate(_)
        | ThingState::PullRing(_)
        | ThingState::Bell(_)
        | ThingState::Gate(_)
        | ThingState::Drawbridge(_)
        | ThingState::Sluice(_) => {}
        ThingState::MotherLode => cargo::draw_mother_lode(canvas, prop),
        ThingState::Bridge => places::draw_bridge(canvas, prop),
        ThingState::Bay { filled_by } => places::draw_bay(canvas, prop, filled_by),
        ThingState::HomePond => places::draw_home_pond(canvas, prop),
        ThingState::Checkpoint { reached } => places::draw_checkpoint(canvas, prop, reached),
        // Ropes come from `GameScene::ropes`.
        ThingState::Rope(_) | ThingState::LaneGap(_) => {}
    }
}
