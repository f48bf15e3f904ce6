//! What is measured in a process of its own. This folder is compiled twice: into the benchmarks,
//! and by `.ci/compat subject` against the release. So it uses only the release's API.

pub(crate) mod host;
pub(crate) mod rope;
pub(crate) mod scene;

use serde::{Deserialize, Serialize};

/// The first argument. The second is a [`Task`] as JSON.
pub(crate) const FLAG: &str = "--subject";

#[derive(Serialize, Deserialize)]
pub(crate) enum Task {
    Serve(host::Hosting),
    Ropes,
}

/// True if this process was started with a task, and has done it.
pub(crate) fn work_if_asked() -> bool {
    match &std::env::args().collect::<Vec<_>>()[1..] {
        [flag, task] if flag == FLAG => match serde_json::from_str(task).unwrap() {
            Task::Serve(hosting) => host::serve(&hosting),
            Task::Ropes => answer(&rope::measure()),
        },
        _ => return false,
    }
    true
}

fn answer(message: &impl Serialize) {
    println!("{}", serde_json::to_string(message).unwrap());
}
