//! Plays each level file by its plan in every variant, and stores one run as its solution.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use tugpond_server::game::Game;
use tugpond_server::solution;
use tugpond_shared::level::{self, Level};
use tugpond_shared::units::{Tick, Ticks};
use tugpond_tests::autopilot::{Event, Plan, Tracer, Variant, picture};

#[derive(Parser)]
struct Flags {
    /// Level files. The plan of ID.toml is ID.plan: beside it, or under the nearest tests/plans.
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Use this plan.
    #[arg(long, value_name = "FILE")]
    plan: Option<PathBuf>,
    /// Play only these variants: record, instant, slow, solo, three, four, unhelped, unhelped2...
    #[arg(long, value_name = "VARIANTS", value_delimiter = ',')]
    only: Vec<String>,
    /// Go on to a level's other variants after one has failed.
    #[arg(long, short)]
    keep_going: bool,
    /// Print effects, and the state after each step.
    #[arg(long)]
    trace: bool,
    /// Trace, and print the state at this interval too.
    #[arg(long, value_name = "TICKS", value_parser = clap::value_parser!(u32).range(1..))]
    every: Option<u32>,
    /// Trace, from this second on.
    #[arg(long, value_name = "SECONDS")]
    from: Option<f32>,
    /// Trace, up to this second.
    #[arg(long, value_name = "SECONDS")]
    to: Option<f32>,
    /// Leave the level files as they are.
    #[arg(long)]
    dry_run: bool,
}

/// How many lines of the trace are shown when a run fails untraced.
const TAIL: usize = 8;

fn main() -> ExitCode {
    let flags = Flags::parse();
    let mut status = ExitCode::SUCCESS;
    for file in &flags.files {
        let outcome = play_all(file, &flags).inspect_err(|cause| {
            eprintln!("{}: {cause}", file.display());
        });
        if !outcome.unwrap_or(false) {
            status = ExitCode::FAILURE;
        }
    }
    status
}

/// True if every variant went as it should.
fn play_all(file: &Path, flags: &Flags) -> Result<bool, Box<dyn Error>> {
    let id = file.file_stem().unwrap_or_default().to_string_lossy();
    let text = level::read_text(file)?;
    let mut level = Level::parse(&text)?;
    let plan = match &flags.plan {
        Some(plan) => Plan::read(plan)?,
        None => Plan::read(&find_plan(file, &id)?)?,
    };
    let mut variants = Variant::all(&level, &plan);
    variants.retain(|variant| flags.wants(*variant));
    if variants.is_empty() {
        return Err("its plan has no such variant".into());
    }

    let mut all_good = true;
    for variant in variants {
        let mut log = Log::new(flags);
        let (autopilot, verdict) = variant.play(&level, &plan, |event, game| log.add(event, game));
        match verdict {
            Ok(verdict) => println!("{id} {variant:9} ok: {verdict}"),
            Err(verdict) => {
                println!("{id} {variant:9} FAILED: {verdict}");
                log.show_end(autopilot.game());
                all_good = false;
                if flags.keep_going {
                    continue;
                }
                break;
            }
        }
        // Format 1 plays as it was released, and its stored solutions are the proof of that.
        let is_settled = || level.coop().is_none() && solution::replay(&level).is_ok();
        if variant == Variant::Record && !flags.dry_run && !is_settled() {
            level.solution = Some(solution::of_run(autopilot.game(), &level)?);
            let (_, comments) = Level::parse_draft(&text)?;
            fs::write(file, level.to_toml_with(&comments))?;
        }
    }
    Ok(all_good)
}

fn find_plan(level_file: &Path, id: &str) -> Result<PathBuf, Box<dyn Error>> {
    let beside = Some(level_file.with_extension("plan")).filter(|plan| plan.is_file());
    let level_file = fs::canonicalize(level_file)?;
    let mut folders = level_file.ancestors();
    let found = beside.or_else(|| folders.find_map(|folder| Plan::find(id, &folder.join("tests"))));
    Ok(found.ok_or_else(|| format!("there is no {id}.plan beside it or under tests/plans"))?)
}

impl Flags {
    fn wants(&self, variant: Variant) -> bool {
        let name = variant.to_string();
        self.only.is_empty() || self.only.iter().any(|only| name.starts_with(only))
    }

    fn traces(&self) -> bool {
        self.trace || self.every.is_some() || self.from.is_some() || self.to.is_some()
    }
}

/// Prints the part of a trace that was asked for, and keeps the rest in case the run fails.
struct Log<'a> {
    flags: &'a Flags,
    tracer: Tracer,
    unprinted: Vec<String>,
}

impl Log<'_> {
    fn new(flags: &Flags) -> Log<'_> {
        let mut tracer = Tracer::default();
        tracer.every = flags.every.map(Ticks);
        Log {
            flags,
            tracer,
            unprinted: Vec::new(),
        }
    }

    fn add(&mut self, event: Event, game: &Game) {
        let span = self.flags.from.unwrap_or(0.0)..=self.flags.to.unwrap_or(f32::INFINITY);
        let is_wanted = matches!(event, Event::Look)
            || (self.flags.traces() && span.contains(&game.tick().since(Tick(0)).seconds()));
        for line in self.tracer.lines(event, game) {
            if is_wanted {
                println!("{line}");
            } else {
                self.unprinted.push(line);
            }
        }
    }

    fn show_end(&mut self, game: &Game) {
        if !self.flags.traces() {
            let tail = &self.unprinted[self.unprinted.len().saturating_sub(TAIL)..];
            tail.iter().for_each(|line| println!("{line}"));
        }
        println!(
            "    now | {}\n{}",
            self.tracer.final_state(game),
            picture(game)
        );
    }
}
