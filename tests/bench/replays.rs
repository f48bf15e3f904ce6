//! How large a replay is, and how long it takes to seek in.

use std::time::{Duration, Instant};

use tugpond_shared::replay::Replay;
use tugpond_shared::session::{Perspective, Playback};
use tugpond_tests::trials::replays;

use crate::report::Report;

const MINUTES: u64 = 5;

pub(crate) fn run(report: &mut Report) {
    let bytes = replays::record(MINUTES as f32 * 60.0).bytes;
    report.figure(
        "replay_kb_per_minute",
        bytes.len() as f64 / 1000.0 / MINUTES as f64,
    );
    let replay = Replay::parse(bytes).expect("it is whole");
    let mut playback = Playback::new(replay, Perspective::AsPlayed).expect("it is whole");
    let mut random = fastrand::Rng::with_seed(1);
    let seeks = (0..100).map(|_| {
        let start = Instant::now();
        playback.seek(Duration::from_millis(random.u64(..MINUTES * 60_000)));
        start.elapsed().as_secs_f64() * 1000.0
    });
    report.figure("replay_longest_seek_ms", seeks.fold(0.0, f64::max));
}
