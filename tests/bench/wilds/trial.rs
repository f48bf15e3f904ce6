//! A crowd of bots, and the server that they play on.

use std::time::Duration;
use std::{fmt, mem};

use tugpond_server::bots::{Bot, Habit};
use tugpond_shared::link::Dial;
use tugpond_shared::session::{LandscapeCache, Session, SessionState};
use tugpond_shared::units::{TICK_DURATION, TICKS_PER_SECOND};

use crate::subject::Task;
use crate::subject::host::{Hosting, Ready, Ticked};
use crate::subject::scene::Scene;
use crate::version::{Subject, Version};

const TICK_BUDGET_MS: f64 = 1000.0 / 60.0;
const ARRIVALS_PER_TICK: usize = 4;
/// For the last bots to be seated, and the water round them to wake.
const WARM_UP_SECONDS: u32 = 6;

/// One of a crowd.
pub(crate) trait Player {
    fn update(&mut self, dt: Duration);
    fn session(&self) -> &Session;
}

impl Player for Bot {
    fn update(&mut self, dt: Duration) {
        self.update(dt);
    }

    fn session(&self) -> &Session {
        self.session()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Setup {
    pub(crate) version: Version,
    pub(crate) scene: Scene,
    pub(crate) players: usize,
    pub(crate) threads: usize,
    /// By the real clock.
    pub(crate) autosave: Duration,
}

impl Setup {
    pub(crate) fn new(version: Version, scene: Scene, players: usize) -> Setup {
        Setup {
            version,
            scene,
            players,
            threads: 1,
            autosave: Duration::from_secs(30),
        }
    }

    /// Makes the default bots. They stay in a scene that is about one place.
    pub(super) fn bots(self) -> impl FnMut(Dial, usize) -> Bot {
        let habit = match self.scene {
            Scene::Spread => Habit::Roams,
            Scene::Start | Scene::Lake => Habit::Stays,
        };
        let landscapes = LandscapeCache::default();
        move |dial, number| Bot::sharing(dial, number as u64, habit, &landscapes)
    }
}

pub(crate) struct Trial<P> {
    server: Subject,
    pub(super) ready: Ready,
    pub(crate) players: Vec<P>,
    ticks: usize,
    /// The ticks since the last outcome, who lacked a seat in any, and the totals before them.
    log: Vec<Ticked>,
    is_dropped: Vec<bool>,
    totals_before: [u64; 3],
    _dir: tempfile::TempDir,
}

pub(crate) struct Outcome {
    /// Players that were without a seat at any measured tick.
    pub(crate) dropped: usize,
    /// These two are processor time, and the next two the time that passed.
    pub(crate) tick_mean_ms: f64,
    pub(crate) tick_p99_ms: f64,
    pub(crate) wall_mean_ms: f64,
    pub(crate) wall_longest_ms: f64,
    /// The mean for one player, with IP and UDP headers.
    pub(crate) down_bytes_per_s: f64,
    pub(crate) snapshots_per_s: f64,
    /// The most in any second.
    pub(crate) memory_mb: f64,
    pub(crate) awake_cells: f64,
    pub(crate) live_ropes: f64,
    hops_per_s: f64,
}

impl<P: Player> Trial<P> {
    /// A server that has not run a tick yet.
    pub(super) fn empty(setup: Setup) -> Trial<P> {
        let dir = tempfile::tempdir().unwrap();
        let hosting = Hosting {
            dir: dir.path().to_owned(),
            scene: setup.scene,
            players: setup.players,
            autosave: setup.autosave,
        };
        let mut server = setup.version.start(&Task::Serve(hosting), setup.threads);
        Trial {
            ready: server.hear(),
            server,
            players: Vec::new(),
            ticks: 0,
            log: Vec::new(),
            is_dropped: Vec::new(),
            totals_before: [0; 3],
            _dir: dir,
        }
    }

    /// Lets the crowd arrive and settle. `player` makes each from its number.
    pub(crate) fn start(setup: Setup, mut player: impl FnMut(Dial, usize) -> P) -> Trial<P> {
        let mut trial = Trial::empty(setup);
        for number in 0..setup.players {
            trial.add(&mut player);
            if number.is_multiple_of(ARRIVALS_PER_TICK) {
                trial.tick();
            }
        }
        trial.play(WARM_UP_SECONDS);
        trial.take_outcome();
        trial
    }

    pub(super) fn add(&mut self, player: impl FnOnce(Dial, usize) -> P) {
        let dial = Dial::host(self.ready.address.to_string());
        self.players.push(player(dial, self.players.len()));
    }

    pub(crate) fn play(&mut self, seconds: u32) {
        self.is_dropped.resize(self.players.len(), false);
        for _ in 0..seconds * TICKS_PER_SECOND {
            for (player, is_dropped) in self.players.iter().zip(&mut self.is_dropped) {
                let session = player.session();
                *is_dropped |= !session.is_seated() || *session.state() != SessionState::Playing;
            }
            let ticked = self.tick();
            self.log.push(ticked);
        }
    }

    /// Of all that has been played since the last one.
    pub(crate) fn take_outcome(&mut self) -> Outcome {
        let (mut ticks, after) = (mem::take(&mut self.log), self.totals());
        let before = mem::replace(&mut self.totals_before, after);
        ticks.sort_by(|a, b| a.cpu_ms.total_cmp(&b.cpu_ms));
        let mean = |of: fn(&Ticked) -> f64| ticks.iter().map(of).sum::<f64>() / ticks.len() as f64;
        let most = |of: fn(&Ticked) -> f64| ticks.iter().map(of).fold(0.0, f64::max);
        let seconds = (self.players.len() * ticks.len()) as f64 / f64::from(TICKS_PER_SECOND);
        let [down_bytes_per_s, snapshots_per_s, hops_per_s] =
            std::array::from_fn(|kind| after[kind].saturating_sub(before[kind]) as f64 / seconds);
        Outcome {
            dropped: self.is_dropped.drain(..).filter(|it| *it).count(),
            tick_mean_ms: mean(|tick| tick.cpu_ms),
            tick_p99_ms: ticks[ticks.len() * 99 / 100].cpu_ms,
            wall_mean_ms: mean(|tick| tick.wall_ms),
            wall_longest_ms: most(|tick| tick.wall_ms),
            down_bytes_per_s,
            snapshots_per_s,
            hops_per_s,
            memory_mb: most(|tick| tick.memory_mb.unwrap_or_default()),
            awake_cells: mean(|tick| tick.awake_cells as f64),
            live_ropes: mean(|tick| tick.live_ropes as f64),
        }
    }

    /// A player sends on every other tick, so half of them are woken in each.
    fn tick(&mut self) -> Ticked {
        self.ticks += 1;
        (self.players.iter_mut().skip(self.ticks % 2).step_by(2))
            .for_each(|player| player.update(2 * TICK_DURATION));
        self.server.prompt();
        self.server.hear()
    }

    /// Bytes received, snapshots and hops.
    fn totals(&self) -> [u64; 3] {
        let stats = self.players.iter().map(|player| player.session().stats());
        stats.fold([0; 3], |[bytes, snapshots, hops], stats| {
            [
                bytes + stats.link.received.bytes,
                snapshots + stats.snapshots,
                hops + stats.hops,
            ]
        })
    }
}

impl Outcome {
    /// Whether one core would keep up with this crowd.
    pub(crate) fn holds(&self) -> bool {
        self.dropped == 0 && self.tick_p99_ms <= TICK_BUDGET_MS
    }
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
