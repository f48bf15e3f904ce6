//! Runs many bots in real time on one thread, and reports how they fared.

use std::time::{Duration, Instant};

use serde::Serialize;
use tugpond_shared::link::Dial;
use tugpond_shared::party::Strength;
use tugpond_shared::session::{LandscapeCache, Session, SessionEnd, SessionState};
use tugpond_shared::units::TICK_DURATION;

use super::{Bot, CountryCache, Habit, Hauler};

/// Handshakes cost both sides some time, so a crowd arrives over a few seconds.
const ARRIVALS_PER_TICK: usize = 8;

pub struct BotsSetup {
    pub dial: Dial,
    pub count: usize,
    pub duration: Duration,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct BotsReport {
    /// Bots that got a seat.
    pub connected: usize,
    /// Those of them that no longer had it at the end.
    pub dropped: usize,
    /// The mean for one bot, from when it was seated.
    pub snapshots_per_s: f64,
    /// Why the first bot that gave up did so.
    #[serde(skip)]
    pub failure: Option<SessionEnd>,
}

trait Player {
    fn update(&mut self, dt: Duration);
    fn session(&self) -> &Session;
    fn session_mut(&mut self) -> &mut Session;
}

impl Player for Bot {
    fn update(&mut self, dt: Duration) {
        self.update(dt);
    }

    fn session(&self) -> &Session {
        self.session()
    }

    fn session_mut(&mut self) -> &mut Session {
        self.session_mut()
    }
}

impl Player for Hauler {
    fn update(&mut self, dt: Duration) {
        self.update(dt);
    }

    fn session(&self) -> &Session {
        self.session()
    }

    fn session_mut(&mut self) -> &mut Session {
        self.session_mut()
    }
}

struct Member<P> {
    bot: P,
    updated: Instant,
    /// When it was first seated, and how many snapshots it had had by then.
    seated: Option<(Instant, u64)>,
}

impl<P: Player> Member<P> {
    fn update(&mut self) {
        let now = Instant::now();
        self.bot
            .update(now - std::mem::replace(&mut self.updated, now));
        // Or they would count against every vote.
        self.bot.session_mut().abstain();
        if self.seated.is_none() && self.bot.session().is_seated() {
            self.seated = Some((now, self.bot.session().stats().snapshots));
        }
    }

    fn ending(&self) -> Option<&SessionEnd> {
        match self.bot.session().state() {
            SessionState::Ended(end) => Some(end),
            _ => None,
        }
    }

    fn snapshots_per_s(&self) -> Option<f64> {
        let (since, before) = self.seated?;
        let seconds = (self.updated - since).max(TICK_DURATION).as_secs_f64();
        Some((self.bot.session().stats().snapshots - before) as f64 / seconds)
    }
}

/// Plays for the setup's duration, or until every bot has been turned away.
pub fn run(setup: BotsSetup) -> BotsReport {
    run_with_strength(setup, Strength::default())
}

/// As [`run`], with bots that play a party at `strength`.
pub fn run_with_strength(setup: BotsSetup, strength: Strength) -> BotsReport {
    let landscapes = LandscapeCache::default();
    let members = play(setup, |dial, seed| {
        Bot::sharing(dial, seed, Habit::Roams, &landscapes).with_strength(strength)
    });
    dismiss(members)
}

/// As [`run_with_strength`], with bots that haul in the Wilds. Also gives the metal that they banked.
pub fn run_haulers(setup: BotsSetup, strength: Strength) -> (BotsReport, u64) {
    let cache = CountryCache::default();
    let members = play(setup, |dial, seed| {
        Hauler::new(dial, seed, &cache).with_strength(strength)
    });
    let banked = members.iter().map(|member| member.bot.banked()).sum();
    (dismiss(members), banked)
}

fn play<P: Player>(setup: BotsSetup, hire: impl Fn(Dial, u64) -> P) -> Vec<Member<P>> {
    let start = Instant::now();
    let mut members: Vec<Member<P>> = Vec::new();
    for round in 0_usize.. {
        let round_start = Instant::now();
        let arrivals = (members.len()..setup.count)
            .take(ARRIVALS_PER_TICK)
            .map(|index| {
                let seed = index as u64 + 1;
                let dial = Dial {
                    seed: setup.dial.seed.wrapping_add(seed),
                    ..setup.dial.clone()
                };
                Member {
                    bot: hire(dial, seed),
                    updated: Instant::now(),
                    seated: None,
                }
            });
        members.extend(arrivals);
        // A bot sends on every other tick, so it need not wake more often.
        members
            .iter_mut()
            .skip(round % 2)
            .step_by(2)
            .for_each(Member::update);
        let is_over =
            members.len() == setup.count && members.iter().all(|member| member.ending().is_some());
        if is_over || start.elapsed() >= setup.duration {
            break;
        }
        std::thread::sleep(TICK_DURATION.saturating_sub(round_start.elapsed()));
    }
    members
}

fn dismiss(mut members: Vec<Member<impl Player>>) -> BotsReport {
    let report = report(&members);
    members
        .iter_mut()
        .for_each(|member| member.bot.session_mut().leave());
    report
}

fn report(members: &[Member<impl Player>]) -> BotsReport {
    let seated = || members.iter().filter(|member| member.seated.is_some());
    let connected = seated().count();
    BotsReport {
        connected,
        dropped: seated()
            .filter(|member| *member.bot.session().state() != SessionState::Playing)
            .count(),
        snapshots_per_s: seated()
            .filter_map(Member::snapshots_per_s)
            .fold(0.0, |sum, rate| sum + rate)
            / connected.max(1) as f64,
        failure: members.iter().find_map(Member::ending).cloned(),
    }
}
