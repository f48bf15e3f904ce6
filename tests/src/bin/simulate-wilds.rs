//! Lets haulers work a new world, and prints how they get on.

use clap::Parser;
use tracing_subscriber::EnvFilter;
use tugpond_shared::link::Conditions;
use tugpond_shared::wilds::Seed;
use tugpond_tests::trials::pace::PaceTrial;

/// Plays the Wilds with haulers until they win the first lode, as fast as the processor allows.
#[derive(Parser)]
struct Cli {
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u64).range(1..=256))]
    haulers: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The most game time to play
    #[arg(long, default_value_t = 300)]
    minutes: u32,
    /// The minutes between reports
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    every: u32,
    /// Play through a bad link: 150 ms round trip, 30 ms jitter, 5% loss each way
    #[arg(long)]
    simulate_link: bool,
    /// Print each job and how it ended, and what is built
    #[arg(long)]
    jobs: bool,
}

fn main() {
    let cli = Cli::parse();
    if cli.jobs {
        let filter = EnvFilter::new("tugpond_server::bots=debug,tugpond_server::game=info");
        let log = tracing_subscriber::fmt().with_env_filter(filter);
        log.without_time()
            .with_target(false)
            .with_ansi(false)
            .init();
    }
    let conditions = match cli.simulate_link {
        true => Conditions::BAD,
        false => Conditions::PERFECT,
    };
    let mut trial = PaceTrial::new(Seed(cli.seed), cli.haulers, conditions);
    for played in (0..cli.minutes).step_by(cli.every as usize) {
        trial.play(cli.every.min(cli.minutes - played));
        println!("{}", trial.pace);
        if trial.pace.lode.is_some() {
            break;
        }
    }
}
