//! Plays each level file by its plan, and stores the run in the file as its solution.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use tugpond_server::game::Game;
use tugpond_server::solution;
use tugpond_shared::level::{self, Level};
use tugpond_shared::state::ThingState;
use tugpond_shared::units::{TILE, Ticks};
use tugpond_tests::autopilot::{Autopilot, Plan};

#[derive(Parser)]
struct Flags {
    /// Level files. The plan of each is tests/plans/NAME.plan.
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Print where everything is after each step.
    #[arg(long)]
    trace: bool,
    /// Ticks between seeing and acting.
    #[arg(long, default_value_t = 8)]
    reaction: u32,
}

fn main() -> ExitCode {
    let flags = Flags::parse();
    let mut status = ExitCode::SUCCESS;
    for file in &flags.files {
        match record(file, &flags) {
            Ok(time) => println!("{}: recorded {:.1} s", file.display(), time.seconds()),
            Err(cause) => {
                eprintln!("{}: {cause}", file.display());
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}

fn record(file: &Path, flags: &Flags) -> Result<Ticks, Box<dyn Error>> {
    let plan = Plan::for_level(&file.file_stem().unwrap_or_default().to_string_lossy())?;
    let text = level::read_text(file)?;
    let mut level = Level::parse(&text)?;
    let (_, comments) = Level::parse_draft(&text)?;

    let mut pilot = Autopilot::alone(&level, Ticks(flags.reaction));
    let watch = |line, game: &Game| {
        if flags.trace {
            println!("line {line}, tick {}: {}", game.tick().0, whereabouts(game));
        }
    };
    let outcome = pilot.follow_watched(&plan, watch);
    outcome.map_err(|failure| format!("its plan fails: {failure:?}"))?;

    level.solution = Some(solution::of_run(pilot.game(), &level)?);
    fs::write(file, level.to_toml_with(&comments))?;
    Ok(solution::replay(&level)?.time)
}

/// The things that move, with their places in tiles.
fn whereabouts(game: &Game) -> String {
    let things = game.things_in(game.map().bounds());
    let places = things.filter_map(|(_, thing)| {
        let name = match thing.state {
            ThingState::Frog(frog) => format!("{:?}", frog.condition),
            ThingState::Crocodile { heading, .. } => format!("crocodile heading {}", heading.0),
            ThingState::Log { .. } => "log".into(),
            ThingState::Nugget { .. } => "nugget".into(),
            ThingState::Pad { .. } => "pad".into(),
            ThingState::Raft { .. } => "raft".into(),
            ThingState::Snake { .. } => "snake".into(),
            ThingState::StoneBox => "box".into(),
            _ => return None,
        };
        let place = thing.position.vector() / TILE - 0.5;
        Some(format!("{name} {:.1} {:.1}", place.x, place.y))
    });
    places.collect::<Vec<_>>().join(", ")
}
