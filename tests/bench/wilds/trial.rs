//! The bots' side.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::{fmt, mem};

use serde::de::DeserializeOwned;
use tugpond_server::bots::{Bot, Habit};
use tugpond_shared::link::Dial;
use tugpond_shared::session::{LandscapeCache, SessionState};
use tugpond_shared::units::{TICK_DURATION, TICKS_PER_SECOND};

use super::host::{Ready, SERVE, Ticked};

const ARRIVALS_PER_TICK: usize = 4;
/// For the last bots to be seated, and the water round them to wake.
const WARM_UP_SECONDS: u32 = 6;

pub(super) struct Trial {
    server: Child,
    answers: BufReader<ChildStdout>,
    bots: Vec<Bot>,
    ticks: usize,
    /// The ticks since the last outcome, who lacked a seat in any, and the totals before them.
    log: Vec<Ticked>,
    is_dropped: Vec<bool>,
    totals_before: [u64; 3],
    pub(super) ready_seconds: f64,
    pub(super) ready_memory_mb: f64,
    _dir: tempfile::TempDir,
}

pub(super) struct Outcome {
    /// Bots that were without a seat at any measured tick.
    pub(super) dropped: usize,
    pub(super) tick_mean_ms: f64,
    pub(super) tick_p99_ms: f64,
    /// The mean for one bot, with IP and UDP headers.
    pub(super) down_bytes_per_s: f64,
    pub(super) snapshots_per_s: f64,
    /// The most in any second.
    pub(super) memory_mb: f64,
    pub(super) awake_cells: f64,
    pub(super) live_ropes: f64,
    hops_per_s: f64,
}

impl Trial {
    pub(super) fn start(players: usize, habit: Habit) -> Trial {
        let dir = tempfile::tempdir().unwrap();
        let spread = if habit == Habit::Roams { players } else { 0 };
        let mut server = Command::new(std::env::current_exe().unwrap())
            .args([
                SERVE.as_ref(),
                dir.path().as_os_str(),
                spread.to_string().as_ref(),
            ])
            .env("RAYON_NUM_THREADS", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut answers = BufReader::new(server.stdout.take().unwrap());
        let ready: Ready = hear(&mut answers);
        let mut trial = Trial {
            server,
            answers,
            bots: Vec::new(),
            ticks: 0,
            log: Vec::new(),
            is_dropped: vec![false; players],
            totals_before: [0; 3],
            ready_seconds: ready.seconds,
            ready_memory_mb: ready.memory_mb,
            _dir: dir,
        };
        let landscapes = LandscapeCache::default();
        for bot in 0..players {
            let dial = Dial::host(ready.address.to_string());
            trial
                .bots
                .push(Bot::sharing(dial, bot as u64, habit, &landscapes));
            if bot.is_multiple_of(ARRIVALS_PER_TICK) {
                trial.tick();
            }
        }
        trial.play(WARM_UP_SECONDS);
        trial.take_outcome();
        trial
    }

    pub(super) fn play(&mut self, seconds: u32) {
        for _ in 0..seconds * TICKS_PER_SECOND {
            for (bot, is_dropped) in self.bots.iter().zip(&mut self.is_dropped) {
                *is_dropped |= !bot.is_seated() || *bot.session().state() != SessionState::Playing;
            }
            let ticked = self.tick();
            self.log.push(ticked);
        }
    }

    /// Of all that has been played since the last one.
    pub(super) fn take_outcome(&mut self) -> Outcome {
        let (mut ticks, after) = (mem::take(&mut self.log), self.totals());
        let before = mem::replace(&mut self.totals_before, after);
        let is_dropped = mem::replace(&mut self.is_dropped, vec![false; self.bots.len()]);
        ticks.sort_by(|a, b| a.cpu_ms.total_cmp(&b.cpu_ms));
        let mean = |of: fn(&Ticked) -> f64| ticks.iter().map(of).sum::<f64>() / ticks.len() as f64;
        let bot_seconds = (self.bots.len() * ticks.len()) as f64 / f64::from(TICKS_PER_SECOND);
        let [down_bytes_per_s, snapshots_per_s, hops_per_s] =
            std::array::from_fn(|kind| (after[kind] - before[kind]) as f64 / bot_seconds);
        Outcome {
            dropped: is_dropped.iter().filter(|is_dropped| **is_dropped).count(),
            tick_mean_ms: mean(|tick| tick.cpu_ms),
            tick_p99_ms: ticks[ticks.len() * 99 / 100].cpu_ms,
            down_bytes_per_s,
            snapshots_per_s,
            hops_per_s,
            memory_mb: ticks
                .iter()
                .filter_map(|tick| tick.memory_mb)
                .fold(0.0, f64::max),
            awake_cells: mean(|tick| tick.awake_cells as f64),
            live_ropes: mean(|tick| tick.live_ropes as f64),
        }
    }

    /// A bot sends on every other tick, so half of them are woken in each.
    fn tick(&mut self) -> Ticked {
        self.ticks += 1;
        (self.bots.iter_mut().skip(self.ticks % 2).step_by(2))
            .for_each(|bot| bot.update(2 * TICK_DURATION));
        writeln!(self.server.stdin.as_mut().unwrap()).unwrap();
        hear(&mut self.answers)
    }

    /// Bytes received, snapshots and hops.
    fn totals(&self) -> [u64; 3] {
        let stats = self.bots.iter().map(|bot| bot.session().stats());
        stats.fold([0; 3], |[bytes, snapshots, hops], stats| {
            [
                bytes + stats.link.received.bytes,
                snapshots + stats.snapshots,
                hops + stats.hops,
            ]
        })
    }
}

impl Drop for Trial {
    fn drop(&mut self) {
        // Waiting closes its input, at which it ends.
        self.server.wait().ok();
    }
}

fn hear<T: DeserializeOwned>(answers: &mut impl BufRead) -> T {
    let mut line = String::new();
    answers.read_line(&mut line).unwrap();
    serde_json::from_str(&line).expect("the server answers until its input is closed")
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "tick {:.2} ms, 99% within {:.2}; {} dropped; {:.0} awake water cells, {:.1} live ropes; {:.1} MB; each bot {:.1} hops/s, {:.0} B/s down",
            self.tick_mean_ms,
            self.tick_p99_ms,
            self.dropped,
            self.awake_cells,
            self.live_ropes,
            self.memory_mb,
            self.hops_per_s,
            self.down_bytes_per_s,
        )
    }
}
