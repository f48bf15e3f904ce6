//! Lets bots play rounds in arenas, and prints how they went.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use clap::Parser;
use cpu_time::ThreadTime;
use serde_json::json;
use tugpond_server::game::Game;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::level::{self, NamedLevel};
use tugpond_shared::party::MAX_FROGS;
use tugpond_tests::party::{Contestant, Round};

/// Plays seeded rounds of Party between bots, and prints who won and what happened in an average round.
#[derive(Parser)]
struct Cli {
    /// Arenas, by name or file
    #[arg(required = true)]
    arenas: Vec<PathBuf>,
    /// Who plays: easy, medium, hard, stomp, brace or tongue. They are Sun and Moon in turn
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "medium,medium,medium,medium"
    )]
    frogs: Vec<Contestant>,
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..))]
    rounds: u64,
    /// That of the first round
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Write each arena's first round to this folder, as a line of JSON for each tick
    #[arg(long, value_name = "DIR")]
    trace: Option<PathBuf>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let cli = Cli::parse();
    if !(2..=MAX_FROGS).contains(&cli.frogs.len()) {
        return Err(format!("a round has 2 to {MAX_FROGS} frogs").into());
    }
    for name in &cli.arenas {
        let arena = level::load(name, None).map_err(|error| error.to_string())?;
        if arena.level.arena().is_none() {
            return Err(format!("{} is not an arena", arena.id).into());
        }
        simulate(&cli, &arena)?;
    }
    Ok(())
}

fn simulate(cli: &Cli, arena: &NamedLevel) -> Result<(), Box<dyn Error>> {
    let began = ThreadTime::now();
    let mut happenings = BTreeMap::<String, u32>::new();
    let (mut trace, mut overtimes) = (Vec::new(), Vec::new());
    let mut totals = vec![(0, 0); cli.frogs.len()];
    for index in 0..cli.rounds {
        let round = Round {
            arena,
            contestants: &cli.frogs,
            seed: cli.seed.wrapping_add(index),
        };
        let outcome = round.watch(|game| {
            for name in game
                .effects()
                .iter()
                .filter_map(|effect| name_of(effect.kind))
            {
                *happenings.entry(name).or_default() += 1;
            }
            if index == 0 && cli.trace.is_some() {
                trace.push(frame(game));
            }
        });
        overtimes
            .extend(Some(outcome.overtime.seconds().round()).filter(|_| outcome.overtime.0 > 0));
        for ((wins, points), placing) in totals.iter_mut().zip(outcome.placings) {
            (*wins, *points) = (
                *wins + u32::from(placing.has_won),
                *points + u32::from(placing.score),
            );
        }
    }

    let mean = |total: u32| f64::from(total) / cli.rounds as f64;
    println!(
        "{}: {} rounds in {:.1?}; seconds of sudden death: {overtimes:?}",
        arena.id,
        cli.rounds,
        began.elapsed()
    );
    let frogs = (cli.frogs.iter().zip(totals)).map(|(frog, (wins, points))| {
        format!("{} {wins} won, {:.1} points", frog.name(), mean(points))
    });
    println!("  {}", Vec::from_iter(frogs).join("; "));
    let happenings = (happenings.iter()).map(|(name, count)| format!("{name} {:.1}", mean(*count)));
    println!("  {}", Vec::from_iter(happenings).join(", "));

    if let Some(folder) = &cli.trace {
        let mut file = BufWriter::new(File::create(folder.join(format!("{}.jsonl", arena.id)))?);
        trace.iter().try_for_each(|line| writeln!(file, "{line}"))?;
        file.flush()?;
    }
    Ok(())
}

fn name_of(kind: EffectKind) -> Option<String> {
    match kind {
        EffectKind::Scored { points, .. } => {
            Some(if points > 0 { "Scored" } else { "LostPoint" }.into())
        }
        EffectKind::Hop
        | EffectKind::Stomp
        | EffectKind::TongueStuck
        | EffectKind::Hit
        | EffectKind::FellIn
        | EffectKind::RopeCut
        | EffectKind::Sank
        | EffectKind::Died(_) => Some(format!("{kind:?}")),
        _ => None,
    }
}

fn frame(game: &Game) -> String {
    let (now, area) = (game.tick(), game.map().bounds());
    let things = game
        .things_in(area)
        .map(|(_, thing)| (thing.position.vector(), thing.state));
    let lane_items = game
        .traffic()
        .items_in(area, now)
        .map(|item| (item.position, item.state));
    let things = Vec::from_iter(things.chain(lane_items));
    json!({ "tick": now, "party": game.party(), "things": things, "effects": game.effects() })
        .to_string()
}
