//! How far a late joiner's water is from the server's while four players stomp.

use std::collections::BTreeMap;

use bevy::math::{IRect, Rect, Vec2};
use tugpond_shared::input::Input;
use tugpond_shared::link::{ClientLink, Conditions, Dial};
use tugpond_shared::units::{TICKS_PER_SECOND, TILE, Ticks};
use tugpond_shared::water::{CELL, Water};

use super::{BUSY_LEVEL, endless};
use crate::stepper::game_of;

/// The default view in a 16:9 window, in world units.
const VIEW: Vec2 = Vec2::new(15.0 * TILE * 16.0 / 9.0, 15.0 * TILE);
const SETTLING: Ticks = Ticks::from_seconds(2.0);

/// The RMS difference in height at the same tick, over the server's RMS.
#[derive(Debug)]
pub struct WaterError {
    pub overall: f64,
    pub worst_tick: f64,
}

/// Measures for `seconds`, from two seconds after the join.
pub fn measure(conditions: Conditions, seed: u64, seconds: f32) -> WaterError {
    let mut stepper = endless(game_of(BUSY_LEVEL));
    for player in 0..4 {
        let client = stepper.join_remote(1, conditions);
        stepper[client].pilot = Box::new(move |turn| {
            let stomp = (turn.tick.0 + 13 * player).is_multiple_of(TICKS_PER_SECOND.into());
            Some(Input {
                stomp,
                ..Input::default()
            })
        });
    }
    stepper.run(5.0);
    let watcher = stepper.join(
        ClientLink::dial(Dial {
            seed: seed + 100,
            ..stepper.dial(conditions)
        }),
        1,
    );
    let view = Rect::from_center_size(stepper[watcher].first_seat().position, VIEW);
    let cells = Rect::from_corners(view.min / CELL, view.max / CELL).as_irect();

    let mut truths = BTreeMap::new();
    let (mut all_errors, mut all_waves, mut worst) = (0.0, 0.0, 0.0_f64);
    for step in 0..SETTLING.0 + Ticks::from_seconds(seconds).0 {
        stepper.step();
        truths.insert(
            stepper.game().tick(),
            heights(stepper.game().water(), cells),
        );
        let tick = stepper[watcher]
            .session
            .water_tick()
            .expect("the client has water");
        truths = truths.split_off(&tick);
        if step >= SETTLING.0 {
            let copy = heights(&stepper[watcher].scene().water, cells);
            let pairs = truths[&tick].iter().zip(copy);
            let errors: f64 = pairs.map(|(truth, copy)| (truth - copy).powi(2)).sum();
            let waves: f64 = truths[&tick].iter().map(|truth| truth * truth).sum();
            (all_errors, all_waves) = (all_errors + errors, all_waves + waves);
            worst = worst.max(errors / waves);
        }
    }
    WaterError {
        overall: (all_errors / all_waves).sqrt(),
        worst_tick: worst.sqrt(),
    }
}

fn heights(water: &Water, cells: IRect) -> Vec<f64> {
    let mut values = vec![[0.0; 2]; cells.size().element_product() as usize];
    water.read(cells, &mut values);
    values
        .iter()
        .map(|[height, _]| f64::from(*height))
        .collect()
}
