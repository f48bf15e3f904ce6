//! What a crowd costs in the open world, today and in the release.
//!
//! Real bots play over loopback UDP against a server in a process of its own, with autosave
//! on. The two take turns on a manual clock, so the bots never compete with the server for a core.
//! A tick costs the processor time of all the server's threads together, as it would on one core.

mod trial;

use std::thread;
use std::time::Duration;

use tugpond_server::bots::Bot;

pub(crate) use self::trial::{Outcome, Player, Setup, Trial};
use crate::report::Report;
use crate::subject::scene::Scene;
use crate::version::Version::{self, Release, Today};

const CROWD: usize = 256;
const FEW: usize = 26;
/// Largest first. No server seats more than the first.
const CROWDS: [usize; 11] = [1024, 896, 768, 640, 512, 448, 384, 320, 256, 192, 128];
const MEASURED_SECONDS: u32 = 30;
const ROAMING_MINUTES: u32 = 5;

/// Several crowds take turns, a second at a time, so that a busy machine slows all of them alike.
fn measure<const N: usize>(setups: [Setup; N]) -> [Outcome; N] {
    let mut trials = setups.map(|setup| (setup, Trial::start(setup, setup.bots())));
    for _ in 0..MEASURED_SECONDS {
        trials.iter_mut().for_each(|(_, trial)| trial.play(1));
    }
    trials.map(|(setup, mut trial)| told(setup, &mut trial))
}

fn told<P: Player>(Setup { version, scene, .. }: Setup, trial: &mut Trial<P>) -> Outcome {
    let (outcome, players) = (trial.take_outcome(), trial.players.len());
    println!("{version:?}, {scene:?}, {players}: {outcome}");
    outcome
}

fn compare(report: &mut Report, name: &str, both: [&Outcome; 2]) {
    let figures: [(&str, fn(&Outcome) -> f64); 4] = [
        ("tick_ms", |it| it.tick_mean_ms),
        ("tick_p99_ms", |it| it.tick_p99_ms),
        ("down_bytes_per_s", |it| it.down_bytes_per_s),
        ("memory_mb", |it| it.memory_mb),
    ];
    for (figure, of) in figures {
        report.comparison(&format!("{name}_{figure}"), both.map(of));
    }
    let [today, _] = both;
    report.figure(format!("{name}_awake_water_cells"), today.awake_cells);
    report.figure(format!("{name}_live_ropes"), today.live_ropes);
    report.figure(format!("{name}_snapshots_per_s"), today.snapshots_per_s);
    report.figure(format!("{name}_dropped"), today.dropped as f64);
}

pub(crate) fn scale(report: &mut Report) {
    let empty = Trial::<Bot>::empty(Setup::new(Today, Scene::Start, 0));
    report.figure("wilds_new_world_s", empty.ready.seconds);
    report.figure("wilds_empty_memory_mb", empty.ready.memory_mb);
    drop(empty);

    let crowds = [(Today, FEW), (Today, CROWD), (Release, CROWD)];
    let [few, today, release] =
        measure(crowds.map(|(version, players)| Setup::new(version, Scene::Spread, players)));
    let growth = (today.tick_mean_ms / CROWD as f64) / (few.tick_mean_ms / FEW as f64);
    report.figure("player_cost_growth", growth);
    compare(report, "wilds", [&today, &release]);
}

pub(crate) fn one_screen(report: &mut Report) {
    let both = measure(Version::BOTH.map(|version| Setup::new(version, Scene::Start, CROWD)));
    compare(report, "one_screen", both.each_ref());
}

pub(crate) fn lake(report: &mut Report) {
    let both = measure(Version::BOTH.map(|version| Setup::new(version, Scene::Lake, CROWD)));
    compare(report, "lake", both.each_ref());
}

/// The time that a tick takes from start to end, on one thread and on two.
pub(crate) fn threads(report: &mut Report) {
    for (name, scene) in [("wilds", Scene::Spread), ("lake", Scene::Lake)] {
        let setup = Setup::new(Today, scene, CROWD);
        let [one, two] = measure([1, 2].map(|threads| Setup { threads, ..setup }));
        report.figure(format!("{name}_wall_one_thread_ms"), one.wall_mean_ms);
        report.figure(format!("{name}_wall_two_threads_ms"), two.wall_mean_ms);
    }
}

/// From a server's very first tick, with a whole crowd dialling in that tick, and a save each second.
pub(crate) fn longest_tick(report: &mut Report) {
    let longest = |version, scene| {
        let setup = Setup {
            autosave: Duration::from_secs(1),
            ..Setup::new(version, scene, CROWD)
        };
        let (mut trial, mut bots) = (Trial::empty(setup), setup.bots());
        (0..CROWD).for_each(|_| trial.add(&mut bots));
        trial.play(15);
        assert!(trial.players.iter().all(Bot::is_seated));
        let longest = trial.take_outcome().wall_longest_ms;
        println!("{version:?}, {scene:?}: {longest:.1} ms");
        longest
    };
    let both = Version::BOTH
        .map(|version| longest(version, Scene::Spread).max(longest(version, Scene::Start)));
    report.comparison("longest_tick_ms", both);
}

/// The largest crowd roams for five minutes. Then bots leave until one core holds those that remain.
pub(crate) fn players_held(report: &mut Report) {
    let roam = |version| {
        let setup = Setup::new(version, Scene::Spread, CROWDS[0]);
        let mut trial = Trial::start(setup, setup.bots());
        trial.play(60 * ROAMING_MINUTES);
        (setup, trial)
    };
    // Nothing is timed yet, so the two may share the machine.
    let both = thread::scope(|scope| {
        let roaming = Version::BOTH.map(|version| scope.spawn(move || roam(version)));
        roaming.map(|thread| thread.join().unwrap())
    });
    let held = both.map(|(setup, mut trial)| {
        let is_held = |players: &usize| {
            (trial.players.drain(*players..)).for_each(|mut bot| bot.leave());
            trial.play(5);
            trial.take_outcome();
            trial.play(MEASURED_SECONDS / 2);
            told(setup, &mut trial).holds()
        };
        CROWDS.into_iter().find(is_held).unwrap_or(0) as f64
    });
    report.comparison("players_held", held);
}

/// Whether memory levels off.
pub(crate) fn roam(report: &mut Report) {
    let setup = Setup::new(Today, Scene::Spread, CROWD);
    let mut trial = Trial::start(setup, setup.bots());
    for minute in 1..=2 * ROAMING_MINUTES {
        trial.play(60);
        let outcome = told(setup, &mut trial);
        if [1, ROAMING_MINUTES, 2 * ROAMING_MINUTES].contains(&minute) {
            report.figure(format!("roam_minute_{minute}_memory_mb"), outcome.memory_mb);
        }
    }
}
