//! Tongue, reel and stomp on the bad link, each beside the same play with only hops predicted.

use std::time::Instant;

use tugpond_server::bots::Habit;
use tugpond_shared::level;
use tugpond_shared::link::{ClientLink, Conditions};
use tugpond_shared::session::SessionOptions;
use tugpond_shared::units::{TICK_DURATION, Ticks};
use tugpond_tests::autopilot::Connection;
use tugpond_tests::stepper::game_of;
use tugpond_tests::trials::verbs::{self, Verbs};
use tugpond_tests::trials::{BUSY_LEVEL, endless};

use crate::report::Report;

const SEEDS: u64 = 3;
const BASELINE: &str = "_hops_only";

pub(crate) fn run(report: &mut Report) {
    let levels = level::together();
    let local = verbs::measure(&levels, Connection::Local, 0..1);
    println!("local: {local:.1?}");
    for (connection, suffix) in [
        (Connection::BadLink, ""),
        (Connection::BadLinkHopsOnly, BASELINE),
    ] {
        let online = verbs::measure(&levels, connection, 0..SEEDS);
        println!("{connection:?}: {online:.1?}");
        let delay = |of: fn(&Verbs) -> verbs::Mean| of(&online).get() - of(&local).get();
        let runs = levels.len() as f64 * SEEDS as f64;
        for (name, value) in [
            ("tongue_delay_ms", delay(|it| it.tongue_delay_ms)),
            ("stomp_delay_ms", delay(|it| it.stomp_delay_ms)),
            ("reel_delay_ms", delay(|it| it.reel_delay_ms)),
            ("reel_error_tiles", online.reel_error_tiles()),
            ("wrong_targets", online.wrong_targets.get()),
            ("missed_targets", online.missed_targets.get()),
            ("mispredicted_hops_together", online.mispredicted_hops.get()),
            ("coop_runs_won", 1.0 - online.failures.len() as f64 / runs),
        ] {
            report.figure(format!("{name}{suffix}"), value);
        }
        let mut frames = four_seat_frames(connection);
        frames.sort_by(f64::total_cmp);
        report.figure(
            format!("four_seat_frame_ms{suffix}"),
            frames.iter().sum::<f64>() / frames.len() as f64,
        );
        report.figure(
            format!("four_seat_frame_p99_ms{suffix}"),
            frames[frames.len() * 99 / 100],
        );
    }
}

/// The milliseconds of each whole update of a session whose four bots play the busy level.
fn four_seat_frames(connection: Connection) -> Vec<f64> {
    let mut stepper = endless(game_of(BUSY_LEVEL));
    let link = ClientLink::dial(stepper.dial(Conditions::BAD));
    let id = stepper.add(link, SessionOptions::default(), 4);
    if connection == Connection::BadLinkHopsOnly {
        stepper[id].session.predict_only_hops();
    }
    stepper[id].autoplay(0, Habit::Stays);
    stepper.run(3.0);
    let frame = |_| {
        stepper.server.advance(TICK_DURATION);
        let start = Instant::now();
        stepper.step_clients();
        start.elapsed().as_secs_f64() * 1000.0
    };
    (0..Ticks::from_seconds(60.0).0).map(frame).collect()
}
