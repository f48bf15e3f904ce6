//! `--measure-graphics`: times a single view against a four-way split in one run, and exits.

use std::fs;
use std::time::Duration;

use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::window::{PresentMode, PrimaryWindow};

use super::DrawSystems;
use super::draw_list::DrawList;
use super::particles::{Particle, Particles};
use super::scatter::Scatter;
use super::stamp::Stamp;
use crate::base::cli::Flags;
use crate::base::plan::{Plan, StartGame};
use crate::draw::camera::Views;
use crate::draw::material::MaterialLibrary;

/// The cases take turns, so that whatever else the machine does weighs on all of them alike.
const ROUNDS: usize = 3;
const CASES: [Case; 3] = [
    Case {
        name: "one view",
        views: 1,
        extra_sprites: 0,
    },
    Case {
        name: "four views",
        views: 4,
        extra_sprites: 0,
    },
    Case {
        name: "one view, crowded",
        views: 1,
        extra_sprites: 1400,
    },
];
/// Frames for the fade, the shader compiler and the camera to settle, and then frames to time.
const WARM_UP_FRAMES: usize = 12;
const TIMED_FRAMES: usize = 30;
/// The level's banner has gone by then.
const WARM_UP: Duration = Duration::from_secs(3);

pub(super) fn plugin(app: &mut App) {
    if app
        .world()
        .get_resource::<Flags>()
        .is_some_and(|flags| flags.measure_graphics)
    {
        app.init_resource::<Benchmark>()
            .add_systems(
                Update,
                (
                    crowd.before(DrawSystems::Paint).after(DrawSystems::Animate),
                    record.after(DrawSystems::Paint),
                ),
            )
            .add_systems(
                PostUpdate,
                |mut window: Single<&mut Window, With<PrimaryWindow>>| {
                    window.present_mode = PresentMode::AutoNoVsync
                },
            );
    }
}

struct Case {
    name: &'static str,
    views: usize,
    extra_sprites: usize,
}

#[derive(Resource, Default)]
struct Benchmark {
    turn: usize,
    frames: usize,
    elapsed: Duration,
    processor_time: Option<Duration>,
    samples: [Vec<Sample>; CASES.len()],
}

struct Sample {
    frame_time: Duration,
    processor_time: Option<Duration>,
    quads: usize,
    draw_calls: usize,
}

impl Benchmark {
    fn case(&self) -> usize {
        self.turn % CASES.len()
    }
}

fn crowd(benchmark: Res<Benchmark>, views: Res<Views>, mut particles: ResMut<Particles>) {
    let Some(view) = views.first() else {
        return;
    };
    for index in 0..CASES[benchmark.case()].extra_sprites {
        let mut scatter = Scatter::of(index);
        let at = view.centre + scatter.offset(1.0) * view.area().half_size();
        // It lasts for this frame only.
        particles.add(Particle::new(
            Stamp::new(scatter.pick(["fly_1", "flower_2", "post"]), at),
            f32::EPSILON,
        ));
    }
}

fn record(
    flags: Res<Flags>,
    time: Res<Time<Real>>,
    views: Res<Views>,
    list: Res<DrawList>,
    renderer: (Res<RenderAdapterInfo>, Res<MaterialLibrary>),
    mut benchmark: ResMut<Benchmark>,
    mut commands: Commands,
) {
    let case = benchmark.case();
    if benchmark.frames == 0 {
        let plan = flags.game().map_or(Plan::Arcade, |game| game.plan);
        commands.write_message(StartGame {
            plan,
            players: CASES[case].views,
        });
    }
    benchmark.frames += 1;
    benchmark.elapsed += time.delta();
    let (before, now) = (benchmark.processor_time, processor_time());
    benchmark.processor_time = now;
    if benchmark.frames <= WARM_UP_FRAMES || benchmark.elapsed < WARM_UP {
        return;
    }
    if views.iter().filter(|view| !view.seats.is_empty()).count() != CASES[case].views {
        eprintln!(
            "tugpond: nothing was measured, since the game did not start with {}",
            CASES[case].name
        );
        commands.write_message(AppExit::error());
        return;
    }
    benchmark.samples[case].push(Sample {
        frame_time: time.delta(),
        processor_time: now.zip(before).map(|(now, before)| now - before),
        quads: list.quads.len(),
        draw_calls: list.draw_calls(),
    });
    if benchmark.samples[case].len().is_multiple_of(TIMED_FRAMES) {
        (benchmark.turn, benchmark.frames, benchmark.elapsed) =
            (benchmark.turn + 1, 0, Duration::ZERO);
    }
    if benchmark.turn == ROUNDS * CASES.len() {
        println!("{}, {:?} quality", renderer.0.name, renderer.1.grade);
        report(&mut benchmark.samples);
        commands.write_message(AppExit::Success);
    }
}

fn report(samples: &mut [Vec<Sample>; CASES.len()]) {
    let milliseconds = |time: Duration| time.as_secs_f64() * 1000.0;
    println!(
        "{:<18} {:>9} {:>13} {:>6} {:>11}",
        "", "frame ms", "processor ms", "quads", "draw calls"
    );
    let medians = std::array::from_fn::<_, { CASES.len() }, _>(|case| {
        let samples = &mut samples[case];
        samples.sort_by_key(|sample| sample.frame_time);
        let Sample {
            frame_time,
            quads,
            draw_calls,
            ..
        } = samples[samples.len() / 2];
        let busy: Option<Duration> = samples.iter().map(|sample| sample.processor_time).sum();
        let busy = busy.map_or("-".to_owned(), |busy| {
            format!("{:.1}", milliseconds(busy) / samples.len() as f64)
        });
        println!(
            "{:<18} {:>9.1} {busy:>13} {quads:>6} {draw_calls:>11}",
            CASES[case].name,
            milliseconds(frame_time)
        );
        frame_time
    });
    println!(
        "four views over one: {:.2}",
        medians[1].div_duration_f64(medians[0])
    );
    if let Some(peak) = peak_memory_kilobytes() {
        println!("peak memory: {} MB", peak * 1024 / 1_000_000);
    }
}

/// Of all threads together. Only Linux tells.
fn processor_time() -> Option<Duration> {
    const CLOCK_TICK: Duration = Duration::from_millis(10);
    let stat = fs::read_to_string("/proc/self/stat").ok()?;
    let user_and_system = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
    Some(
        CLOCK_TICK
            * user_and_system
                .map(|ticks| ticks.parse::<u32>().ok())
                .sum::<Option<u32>>()?,
    )
}

/// Only Linux tells.
fn peak_memory_kilobytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    status
        .split_once("VmHWM:")?
        .1
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}
