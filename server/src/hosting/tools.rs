//! The subcommands that talk to a server from outside.

use std::io::{self, Write};
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use serde::Serialize;
use serde_json::json;
use tugpond_server::bots::{self, BotsReport, BotsSetup};
use tugpond_server::solution;
use tugpond_shared::link::{Conditions, Dial, LanSearch, Password, query_status};
use tugpond_shared::party::Strength;

use super::print;

const STATUS_TIMEOUT: Duration = Duration::from_secs(2);
const DISCOVERY_TIME: Duration = Duration::from_millis(1500);

#[derive(clap::Args)]
pub(super) struct Status {
    #[arg(value_name = "HOST[:PORT]|INVITATION")]
    host: String,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

impl Status {
    pub(super) fn run(self) -> Result<()> {
        let status = query_status(&self.host, STATUS_TIMEOUT)?;
        let to_microseconds = |ms: f32| (f64::from(ms) * 1000.0).round() / 1000.0;
        let [median, p99] = [status.tick_ms.median, status.tick_ms.p99].map(to_microseconds);
        if self.json {
            print(json!({
                "name": status.name,
                "version": status.version,
                "mode": status.mode.name(),
                "level": status.level,
                "players": status.players,
                "max_players": status.max_players,
                "needs_password": status.needs_password,
                "tick": status.tick,
                "tick_ms": { "median": median, "p99": p99 },
            }));
        } else {
            print(format_args!(
                "name: {}\nversion: {}\nmode: {}\nlevel: {}\nplayers: {}\nmax_players: {}\n\
                 needs_password: {}\ntick: {}\ntick_ms: median {median}, p99 {p99}",
                status.name,
                status.version,
                status.mode.name(),
                status.level,
                status.players,
                status.max_players,
                status.needs_password,
                status.tick.0,
            ));
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub(super) struct Check {
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print one line of JSON for each file
    #[arg(long)]
    json: bool,
}

impl Check {
    /// True if every file is valid and no solution fails.
    pub(super) fn run(self) -> io::Result<bool> {
        if self.json {
            solution::check_as_json(&self.files, &mut io::stdout())
        } else {
            solution::check(&self.files, &mut io::stdout())
        }
    }
}

pub(super) fn discover() -> Result<()> {
    let mut search = LanSearch::start()?;
    let (start, mut searched) = (Instant::now(), Duration::ZERO);
    while searched < DISCOVERY_TIME {
        let step = start.elapsed() - searched;
        searched += step;
        search.update(step);
        thread::sleep(Duration::from_millis(1));
    }
    ensure!(
        !search.servers().is_empty(),
        "no server answered on the local network"
    );
    for server in search.servers() {
        let (status, ping) = (&server.status, server.ping.as_millis());
        print(format_args!(
            "{}  {}/{}  {ping} ms  {}",
            server.address, status.players, status.max_players, status.name
        ));
    }
    Ok(())
}

#[derive(clap::Args)]
pub(super) struct Bots {
    #[arg(value_name = "HOST[:PORT]|INVITATION")]
    host: String,
    /// How many bots join, each on a connection of its own
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..=2048))]
    count: u16,
    /// How long they stay
    #[arg(long, value_name = "S", default_value = "10", value_parser = seconds)]
    seconds: Duration,
    /// In the Wilds, work at the goal: prospect, dig, tow, raft, help and build
    #[arg(long)]
    haul: bool,
    /// How well they play a party: easy, medium or hard
    #[arg(long, default_value = "medium", value_parser = strength)]
    strength: Strength,
    /// Play through a bad link: 150 ms round trip, 30 ms jitter, 5% loss each way
    #[arg(long)]
    simulate_link: bool,
    /// A file whose one line is the server's password
    #[arg(long, value_name = "FILE")]
    password_file: Option<PathBuf>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct BotsOutput<'a> {
    #[serde(flatten)]
    report: &'a BotsReport,
    #[serde(skip_serializing_if = "Option::is_none")]
    banked: Option<u64>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.1..=1e8).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected a number of seconds, 0.1 or more")
}

fn strength(text: &str) -> Result<Strength, &'static str> {
    (Strength::ALL
        .into_iter()
        .find(|it| it.name().eq_ignore_ascii_case(text)))
    .ok_or("expected easy, medium or hard")
}

impl Bots {
    pub(super) fn run(self) -> Result<()> {
        let mut dial = Dial::host(&self.host);
        dial.password = self
            .password_file
            .as_deref()
            .map(Password::from_file)
            .transpose()?;
        if self.simulate_link {
            dial.conditions = Conditions::BAD;
        }
        let setup = BotsSetup {
            dial,
            count: self.count.into(),
            duration: self.seconds,
        };
        let (report, banked) = if self.haul {
            let (report, banked) = bots::run_haulers(setup, self.strength);
            (report, Some(banked))
        } else {
            (bots::run_with_strength(setup, self.strength), None)
        };
        if self.json {
            let report = &report;
            print(serde_json::to_string(&BotsOutput { report, banked })?);
        } else {
            print(format_args!(
                "connected: {}\ndropped: {}\nsnapshots_per_s: {:.1}",
                report.connected, report.dropped, report.snapshots_per_s
            ));
            if let Some(banked) = banked {
                print(format_args!("banked: {banked}"));
            }
        }
        if report.connected > 0
            && self.password_file.is_some()
            && query_status(&self.host, STATUS_TIMEOUT).is_ok_and(|status| !status.needs_password)
        {
            let _ = writeln!(io::stderr(), "warning: the server asked for no password.");
        }
        match (report.connected, report.failure) {
            (0, Some(failure)) => bail!("no bot got a seat. {failure}"),
            (0, None) => bail!("no bot got a seat. The server did not answer in time."),
            (_, Some(failure)) => drop(writeln!(io::stderr(), "Some bots gave up. {failure}")),
            (_, None) => {}
        }
        Ok(())
    }
}
