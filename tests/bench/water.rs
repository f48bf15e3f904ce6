//! The shipped water against the plain form, at two sizes, and under a crowd.

use std::hint::black_box;

use bevy::math::{IRect, IVec2, Vec2};
use tugpond_shared::units::{TICKS_PER_SECOND, TILE};
use tugpond_shared::water::{Basin, Medium, Splash, Water};
use tugpond_tests::plain_water::PlainWater;
use tugpond_tests::ponds;

use crate::report::Report;
use crate::timing::{cpu_seconds, medians};

const POND: IVec2 = IVec2::new(160, 284);
/// A basin is made of whole tiles, so the shipped step has six more rows to do, and is not
/// credited for them.
const POND_TILES: IVec2 = IVec2::new(16, 29);
/// Ten times as many.
const LAKE_TILES: IVec2 = IVec2::new(58, 80);
const STEPS: usize = 64;
const ROUNDS: usize = 21;
/// Further than the two rules for shores can make a difference in `STEPS`.
const SHORE: usize = 40;

pub(crate) fn run(report: &mut Report) {
    let pond = ponds::open(POND_TILES.x, POND_TILES.y);
    let marsh = ponds::marsh(POND_TILES.x, POND_TILES.y, 1);
    let lake = ponds::open(LAKE_TILES.x, LAKE_TILES.y);
    let (mut plain, mut shipped) = (stormy_plain(), Water::default());
    let mut copy = stormy_plain();
    let source = stormy_plain();

    let [plain_time, pond_time, marsh_time, lake_time, copy_time] = medians(
        ROUNDS,
        [
            &mut || {
                plain = stormy_plain();
                step_seconds(|| black_box(&mut plain).step())
            },
            &mut || storm_seconds(&mut shipped, &pond, POND_TILES),
            &mut || storm_seconds(&mut Water::default(), &marsh, POND_TILES),
            &mut || storm_seconds(&mut Water::default(), &lake, LAKE_TILES),
            &mut || {
                step_seconds(|| {
                    black_box(&mut copy.heights).copy_from_slice(&source.heights);
                    black_box(&mut copy.velocities).copy_from_slice(&source.velocities);
                })
            },
        ],
    );

    let size_ratio =
        f64::from(LAKE_TILES.element_product()) / f64::from(POND_TILES.element_product());
    report.figure("water_speedup", plain_time / pond_time);
    report.figure("water_islands_speedup", plain_time / marsh_time);
    report.figure("water_scaling", lake_time / size_ratio / pond_time);
    report.figure("water_plain_step_us", plain_time * 1e6);
    report.figure("water_step_us", pond_time * 1e6);
    report.figure("water_islands_step_us", marsh_time * 1e6);
    report.figure("water_copy_us", copy_time * 1e6);
    report.figure(
        "water_height_difference",
        error_offshore(&shipped, &plain).into(),
    );
    crowd(report);
}

fn step_seconds(mut step: impl FnMut()) -> f64 {
    cpu_seconds(|| (0..STEPS).for_each(|_| step())) / STEPS as f64
}

/// The height and velocity of a cell in waves that cross everywhere.
fn storm(cell: usize, width: i32) -> [f32; 2] {
    let (x, y) = (
        (cell % width as usize) as f32,
        (cell / width as usize) as f32,
    );
    [
        (0.31 * x + 0.07 * y).sin() + (0.23 * y).cos(),
        0.1 * (0.4 * y - 0.13 * x).sin(),
    ]
}

fn stormy_plain() -> PlainWater {
    let mut plain = PlainWater::new(POND.x as usize, POND.y as usize, |_, _| Medium::POND);
    for cell in 0..plain.heights.len() {
        [plain.heights[cell], plain.velocities[cell]] = storm(cell, POND.x);
    }
    plain
}

/// Stirs up the whole basin and times its steps.
fn storm_seconds(water: &mut Water, basin: &impl Basin, tiles: IVec2) -> f64 {
    let size = tiles * 10;
    let values: Vec<_> = (0..size.element_product() as usize)
        .map(|cell| storm(cell, size.x))
        .collect();
    water.set_parallel(false);
    water.write(IRect::from_corners(IVec2::ZERO, size), &values, basin);
    let awake = water.awake_cells();
    let seconds = step_seconds(|| water.step(basin));
    assert_eq!(
        water.awake_cells(),
        awake,
        "the water must stay fully awake"
    );
    seconds
}

fn error_offshore(water: &Water, plain: &PlainWater) -> f32 {
    let cells = ponds::read(water, IRect::from_corners(IVec2::ZERO, POND));
    let (width, rows) = (POND.x as usize, POND.y as usize);
    let offshore =
        (SHORE..rows - SHORE).flat_map(|y| (SHORE..width - SHORE).map(move |x| y * width + x));
    let errors = offshore.map(|cell| (cells[cell][0] - plain.heights[cell]).abs());
    errors.max_by(f32::total_cmp).unwrap_or(0.0)
}

/// The worst that 256 players can do: each alone in open water, stomping every three seconds.
fn crowd(report: &mut Report) {
    const PLAYERS: u32 = 256;
    const PERIOD: u32 = 3 * TICKS_PER_SECOND;
    let (mut water, sea) = (Water::default(), ponds::sea());
    water.set_parallel(false);
    let mut period = || {
        for tick in 0..PERIOD {
            for player in (tick..PLAYERS).step_by(PERIOD as usize) {
                let place = Vec2::new((player % 16) as f32, (player / 16) as f32);
                water.splash(Splash::stomp((place * 91.0 + 0.5) * TILE), &sea);
            }
            water.step(&sea);
        }
    };
    period();
    period();
    let seconds = cpu_seconds(period) / f64::from(PERIOD);
    report.figure("water_crowd_step_ms", seconds * 1e3);
    report.figure("water_crowd_awake_cells", water.awake_cells() as f64);
}
