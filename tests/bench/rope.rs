//! The rope's speed over the plain form, today and in the release.

use crate::report::Report;
use crate::subject::Task;
use crate::subject::rope::RopeTimes;
use crate::version::Version;

const ROUNDS: usize = 5;

pub(crate) fn run(report: &mut Report) {
    let measure = |version: Version| version.start(&Task::Ropes, 1).hear::<RopeTimes>();
    let speedup = |times: &RopeTimes| times.plain_tick_us / times.tick_us;
    let rounds = [(); ROUNDS].map(|()| Version::BOTH.map(measure));
    let [today, release] = [0, 1].map(|version| {
        let mut runs = rounds.map(|round| round[version]);
        runs.sort_by(|a, b| speedup(a).total_cmp(&speedup(b)));
        runs[ROUNDS / 2]
    });
    report.comparison("rope_speedup", [today, release].each_ref().map(speedup));
    report.comparison("rope_tick_us", [today.tick_us, release.tick_us]);
    report.figure("rope_plain_tick_us", today.plain_tick_us);
    report.figure("rope_error_m", today.error_m);
}
