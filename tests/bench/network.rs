//! Online play on the bad link: 150 ms round trip, 30 ms jitter, 5% loss each way.

use tugpond_shared::link::Conditions;
use tugpond_tests::trials::{bytes, crossings, hops, water};

use crate::report::Report;

const LATE_JOINS: u64 = 8;

pub(crate) fn run(report: &mut Report) {
    let rates = bytes::measure(60.0);
    println!("one of four bots in a busy level, for a minute: {rates:.0?}");
    report.figure("down_bytes_per_s", rates.down);
    report.figure("up_bytes_per_s", rates.up);
    report.figure("plain_down_bytes_per_s", rates.plain_down);

    let errors: Vec<_> = (0..LATE_JOINS)
        .map(|seed| water::measure(Conditions::BAD, seed, 5.0))
        .collect();
    println!("water from 2 to 7 s after each late join: {errors:.3?}");
    let worst = |of: fn(&water::WaterError) -> f64| errors.iter().map(of).fold(0.0, f64::max);
    report.figure("water_error", worst(|error| error.overall));
    report.figure("water_error_worst_tick", worst(|error| error.worst_tick));

    let errors: Vec<_> = (0..LATE_JOINS)
        .map(|seed| water::in_the_wilds(seed, 20.0))
        .collect();
    println!("water beside a river of the Wilds: {errors:.3?}");
    report.figure(
        "wilds_water_error",
        errors.iter().map(|error| error.overall).fold(0.0, f64::max),
    );

    let hops = hops::measure(600.0);
    println!("four bots in Arcade, for ten minutes: {hops:?}");
    report.figure(
        "mispredicted_hops",
        hops.missed as f64 / hops.predicted as f64,
    );

    let [with, without] = [true, false].map(|predicts| crossings::measure(predicts, 1000));
    println!("narrow gaps with prediction: {with:?}\nand without: {without:?}");
    report.figure("unfair_deaths", with.unfair_deaths.into());
    report.figure(
        "unfair_deaths_without_prediction",
        without.unfair_deaths.into(),
    );
}
