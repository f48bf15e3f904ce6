//! One drawer for each kind of state.

mod animals;
mod badge;
mod cargo;
mod floats;
mod frog;
mod frogs;
mod places;
mod rope;
mod signpost;
mod target;
mod vehicle;

use bevy::prelude::*;
use tugpond_shared::scene::Scene;
use tugpond_shared::state::State;
use tugpond_shared::surroundings::Prop;
use tugpond_shared::units::TILE;

pub(super) use self::frogs::Frogs;
use super::canvas::Canvas;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(frogs::plugin);
}

pub(super) fn draw(canvas: &mut Canvas, scene: &Scene, frogs: &Frogs) {
    // Wakes and shadows reach past a thing's own shape.
    let in_lanes = scene
        .traffic
        .items_in(canvas.area.inflate(1.5 * TILE), scene.now);
    let mut props: Vec<Prop> = scene
        .props
        .iter()
        .copied()
        .filter(|prop| canvas.sees(prop.position, State::MAX_REACH + TILE))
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
fn stacking(prop: &Prop, scene: &Scene) -> u8 {
    match prop.state {
        State::HomePond | State::Deposit { .. } | State::MotherLode | State::SteppingStone => 0,
        State::Bridge | State::Nugget { .. } => 2,
        State::Bay { .. } | State::Checkpoint { .. } => 3,
        State::Frog(_) if scene.seats.iter().any(|seat| seat.frog == prop.handle) => 4,
        _ => 1,
    }
}

fn draw_prop(canvas: &mut Canvas, scene: &Scene, frogs: &Frogs, prop: &Prop) {
    match prop.state {
        State::Frog(state) => frog::draw(canvas, scene, prop, state, &frogs.bearing(state)),
        State::Vehicle { kind, .. } => vehicle::draw(canvas, prop, kind),
        State::Log { tiles, .. } => floats::draw_log(canvas, scene, prop, tiles),
        State::Pad { load, .. } => floats::draw_pad(canvas, scene, prop, load),
        State::Raft { load, .. } => floats::draw_raft(canvas, scene, prop, load),
        State::Turtles { count, dive, .. } => {
            animals::draw_turtles(canvas, scene, prop, count, dive)
        }
        State::Crocodile { jaws_open, .. } => {
            animals::draw_crocodile(canvas, scene, prop, jaws_open)
        }
        State::Snake { .. } => animals::draw_snake(canvas, prop),
        State::Fly => animals::draw_fly(canvas, prop),
        State::StoneBox => cargo::draw_box(canvas, prop),
        State::Nugget { density, afloat } => cargo::draw_nugget(canvas, prop, density, afloat),
        State::Deposit { density } => cargo::draw_deposit(canvas, prop, density),
        State::Post => places::draw_post(canvas, scene, prop),
        State::SteppingStone => places::draw_stepping_stone(canvas, prop),
        State::MotherLode => cargo::draw_mother_lode(canvas, prop),
        State::Bridge => places::draw_bridge(canvas, prop),
        State::Bay { filled_by } => places::draw_bay(canvas, prop, filled_by),
        State::HomePond => places::draw_home_pond(canvas, prop),
        State::Checkpoint { reached } => places::draw_checkpoint(canvas, prop, reached),
        // Ropes come from `Scene::ropes`.
        State::Rope(_) | State::LaneGap(_) => {}
    }
}
