//! Timing that a busy machine disturbs little.

use cpu_time::ThreadTime;

/// The seconds for which `work` keeps this thread on a processor.
pub(crate) fn cpu_seconds(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    start.elapsed().as_secs_f64()
}

/// Runs the trials in turn, so that all of them meet the same conditions, and gives the median of
/// what each returned.
pub(crate) fn medians<const N: usize>(
    rounds: usize,
    mut trials: [&mut dyn FnMut() -> f64; N],
) -> [f64; N] {
    let mut results = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (trial, results) in trials.iter_mut().zip(&mut results) {
            results.push(trial());
        }
    }
    results.map(|mut results| {
        results.sort_by(f64::total_cmp);
        results[rounds / 2]
    })
}
