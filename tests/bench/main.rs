//! Every benchmark. Arguments choose the sections whose names contain them.
//! The output ends with one `name: value` line for each figure.

mod editor;
mod hauling;
mod network;
mod party;
mod piles;
mod replays;
mod report;
mod rope;
mod subject;
mod timing;
mod verbs;
mod version;
mod water;
mod wilds;

use std::process::ExitCode;

use report::Report;

/// As in the dedicated server.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const SECTIONS: &[(&str, fn(&mut Report))] = &[
    ("water", water::run),
    ("rope", rope::run),
    ("piles", piles::run),
    ("network", network::run),
    ("verbs", verbs::run),
    ("party", party::run),
    ("replays", replays::run),
    ("editor", editor::run),
    ("wilds-scale", wilds::scale),
    ("wilds-one-screen", wilds::one_screen),
    ("wilds-lake", wilds::lake),
    ("wilds-threads", wilds::threads),
    ("wilds-longest-tick", wilds::longest_tick),
    ("wilds-held", wilds::players_held),
    ("wilds-roam", wilds::roam),
    ("wilds-haul", hauling::crowd),
    ("wilds-pace", hauling::pace),
];

fn main() -> ExitCode {
    if subject::work_if_asked() {
        return ExitCode::SUCCESS;
    }
    // Cargo adds `--bench`.
    let filters: Vec<String> = (std::env::args().skip(1))
        .filter(|argument| argument != "--bench")
        .collect();
    let names: Vec<&str> = SECTIONS.iter().map(|&(name, _)| name).collect();
    if let Some(unknown) =
        (filters.iter()).find(|&filter| !names.iter().any(|name| name.contains(filter)))
    {
        eprintln!(
            "no section is named like {unknown:?}; there are: {}",
            names.join(", ")
        );
        return ExitCode::FAILURE;
    }

    let mut report = Report::default();
    for (name, run) in SECTIONS {
        if filters.is_empty() || filters.iter().any(|filter| name.contains(filter)) {
            println!("== {name}");
            run(&mut report);
        }
    }
    print!("\n{report}");
    ExitCode::SUCCESS
}
