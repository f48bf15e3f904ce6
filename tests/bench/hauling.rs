//! Haulers in the open world: how long its goal takes them, and what a crowd of them costs.

use std::time::Duration;

use tugpond_server::bots::{CountryCache, Hauler, Timesheet};
use tugpond_shared::link::Conditions;
use tugpond_shared::session::Session;
use tugpond_shared::wilds::Seed;
use tugpond_tests::trials::pace::{PaceTrial, minutes};

use crate::report::Report;
use crate::subject::scene::Scene;
use crate::version::Version;
use crate::wilds::{Outcome, Player, Setup, Trial};

const SEED: Seed = Seed(1);
const CREWS: [u64; 3] = [1, 4, 64];
const MAX_MINUTES: u32 = 600;

const CROWD: usize = 256;
/// It tries no more, since a trial this long takes minutes.
const LARGER_CROWD: usize = 512;
/// For the crowd to have found ore.
const SETTLING_SECONDS: u32 = 30;
const MEASURED_SECONDS: u32 = 90;

impl Player for Hauler {
    fn update(&mut self, dt: Duration) {
        self.update(dt);
    }

    fn session(&self) -> &Session {
        self.session()
    }
}

pub(crate) fn pace(report: &mut Report) {
    for haulers in CREWS {
        let mut trial = PaceTrial::new(SEED, haulers, Conditions::PERFECT);
        trial.play(MAX_MINUTES);
        println!("{haulers} {}", trial.pace);
        let time = trial.pace.lode.map_or(f64::INFINITY, minutes);
        report.figure(format!("first_lode_with_{haulers}_minutes"), time);
    }
}

pub(crate) fn crowd(report: &mut Report) {
    let (crowd, metal_per_s) = measure(CROWD);
    report.figure("haul_live_ropes", crowd.live_ropes);
    report.figure("haul_tick_ms", crowd.tick_mean_ms);
    report.figure("haul_tick_p99_ms", crowd.tick_p99_ms);
    report.figure("haul_down_bytes_per_s", crowd.down_bytes_per_s);
    report.figure("haul_metal_per_s", metal_per_s);
    let held = match crowd.holds() {
        false => 0,
        true if measure(LARGER_CROWD).0.holds() => LARGER_CROWD,
        true => CROWD,
    };
    report.figure("haul_players_held", held as f64);
}

/// Also gives the metal that they all bank in a second.
fn measure(players: usize) -> (Outcome, f64) {
    let cache = CountryCache::default();
    let setup = Setup::new(Version::Today, Scene::Spread, players);
    let mut trial = Trial::start(setup, |dial, number| {
        Hauler::new(dial, number as u64, &cache)
    });
    let banked = |trial: &Trial<Hauler>| trial.players.iter().map(Hauler::banked).sum::<u64>();
    trial.play(SETTLING_SECONDS);
    trial.take_outcome();
    let before = banked(&trial);
    trial.play(MEASURED_SECONDS);
    let outcome = trial.take_outcome();
    let timesheet: Timesheet = trial.players.iter().map(Hauler::timesheet).sum();
    println!("{players} haulers: {outcome}\n  {timesheet}");
    (
        outcome,
        (banked(&trial) - before) as f64 / f64::from(MEASURED_SECONDS),
    )
}
