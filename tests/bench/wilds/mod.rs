//! How many players one core holds in the open world.
//!
//! Real bots play over loopback UDP against a server in a process of its own, with autosave
//! on. The two take turns on a manual clock, so the bots never compete with the server for a core.
//! A tick costs the CPU time of all the server's threads together, as it would on one core.

mod host;
mod trial;

use tugpond_server::bots::Habit;

pub(crate) use self::host::serve_if_asked;
use self::trial::{Outcome, Trial};
use crate::report::Report;

const TICK_BUDGET_MS: f64 = 1000.0 / 60.0;
const CROWD: usize = 256;
const FEW: usize = 26;
const LARGER_CROWDS: [usize; 5] = [320, 384, 512, 768, 1024];
const MEASURED_SECONDS: u32 = 30;
const ROAMING_MINUTES: u32 = 10;

/// Several crowds take turns, a second at a time, so that a busy machine slows all of them alike.
fn measure<const N: usize>(crowds: [usize; N], habit: Habit) -> [Outcome; N] {
    let mut trials = crowds.map(|players| (players, Trial::start(players, habit)));
    for _ in 0..MEASURED_SECONDS {
        trials.iter_mut().for_each(|(_, trial)| trial.play(1));
    }
    trials.map(|(players, mut trial)| {
        let outcome = trial.take_outcome();
        println!("{players} that {habit:?}: {outcome}");
        outcome
    })
}

fn holds(outcome: &Outcome) -> bool {
    outcome.dropped == 0 && outcome.tick_p99_ms <= TICK_BUDGET_MS
}

pub(crate) fn scale(report: &mut Report) {
    let empty = Trial::start(0, Habit::Roams);
    report.figure("wilds_new_world_s", empty.ready_seconds);
    report.figure("wilds_empty_memory_mb", empty.ready_memory_mb);
    drop(empty);

    let [few, crowd] = measure([FEW, CROWD], Habit::Roams);
    let growth = (crowd.tick_mean_ms / CROWD as f64) / (few.tick_mean_ms / FEW as f64);
    report.figure("player_cost_growth", growth);
    report.figure("wilds_tick_p99_ms", crowd.tick_p99_ms);
    report.figure("wilds_down_bytes_per_s", crowd.down_bytes_per_s);
    report.figure("wilds_memory_mb", crowd.memory_mb);
    report.figure("wilds_awake_water_cells", crowd.awake_cells);
    report.figure("wilds_live_ropes", crowd.live_ropes);

    let known = [(FEW, holds(&few)), (CROWD, holds(&crowd))];
    let larger = (LARGER_CROWDS.into_iter())
        .map(|players| (players, holds(&measure([players], Habit::Roams)[0])));
    let held = known
        .into_iter()
        .chain(larger)
        .take_while(|(_, is_held)| *is_held)
        .last();
    report.figure(
        "players_held",
        held.map_or(0, |(players, _)| players) as f64,
    );
}

pub(crate) fn one_screen(report: &mut Report) {
    let [huddle] = measure([CROWD], Habit::Stays);
    report.figure("one_screen_tick_p99_ms", huddle.tick_p99_ms);
    report.figure("one_screen_down_bytes_per_s", huddle.down_bytes_per_s);
    report.figure("one_screen_snapshots_per_s", huddle.snapshots_per_s);
    report.figure("one_screen_dropped", huddle.dropped as f64);
}

pub(crate) fn roam(report: &mut Report) {
    let mut trial = Trial::start(CROWD, Habit::Roams);
    for minute in 1..=ROAMING_MINUTES {
        trial.play(60);
        let outcome = trial.take_outcome();
        println!("minute {minute}: {outcome}");
        if [1, ROAMING_MINUTES / 2, ROAMING_MINUTES].contains(&minute) {
            report.figure(format!("roam_minute_{minute}_memory_mb"), outcome.memory_mb);
        }
    }
}
