//! How long haulers take to win the first lode of a new world.

use std::fmt;

use tugpond_server::bots::Timesheet;
use tugpond_server::save::{Ledger, SavedWorld};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::link::Conditions;
use tugpond_shared::units::Ticks;
use tugpond_shared::wilds::{DepositCount, Quota, Seed};

use crate::haulers::Crew;

/// The goal is looked at this often, since a briefing is slow to make.
const REVIEW_SECONDS: u32 = 5;

pub struct PaceTrial {
    crew: Crew,
    pub pace: Pace,
}

/// Game time from the start to each step of the goal, and how the work has gone so far.
#[derive(Clone, Copy, Default)]
pub struct Pace {
    pub played: Ticks,
    pub chain: Option<Ticks>,
    pub quota: Option<Ticks>,
    pub lode: Option<Ticks>,
    pub timesheet: Timesheet,
    progress: Quota,
    ledger: Ledger,
    nuggets: usize,
    sunk: usize,
    deaths: usize,
    built: usize,
}

impl PaceTrial {
    pub fn new(seed: Seed, haulers: u64, conditions: Conditions) -> PaceTrial {
        let world = SavedWorld::generate(seed, DepositCount::default());
        PaceTrial {
            crew: Crew::new(world, haulers, conditions),
            pace: Pace::default(),
        }
    }

    /// Stops early once the lode is won.
    pub fn play(&mut self, minutes: u32) {
        for _ in 0..minutes * 60 / REVIEW_SECONDS {
            if self.pace.lode.is_some() {
                break;
            }
            self.crew.work_until(REVIEW_SECONDS, |_| false);
            self.review();
        }
        let world = self.crew.game().saved_world();
        self.pace.ledger = world.expect("the game is in the Wilds").ledger;
    }

    fn review(&mut self) {
        let (crew, pace) = (&mut self.crew, &mut self.pace);
        let (atlas, journal) = crew.briefing();
        let has_won = journal.lode.is_some_and(|lode| lode.number > 0);
        for (time, is_met) in [
            (&mut pace.chain, atlas.standing.chain.is_met()),
            (&mut pace.quota, journal.quota.is_met()),
            (&mut pace.lode, has_won),
        ] {
            *time = time.or((is_met || has_won).then_some(crew.played));
        }
        if !has_won {
            pace.progress = journal.quota;
        }
        (pace.played, pace.timesheet) = (crew.played, crew.timesheet());
        pace.nuggets += crew.count(|kind| matches!(kind, EffectKind::Banked(_)));
        pace.sunk += crew.count(|kind| kind == EffectKind::Sank);
        pace.deaths += crew.count(|kind| matches!(kind, EffectKind::Died(_)));
        pace.built += crew.count(|kind| kind == EffectKind::Built);
        crew.effects.clear();
    }
}

pub fn minutes(time: Ticks) -> f64 {
    f64::from(time.seconds()) / 60.0
}

impl fmt::Display for Pace {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "after {:.1} min", minutes(self.played))?;
        for (step, time) in [
            ("chain", self.chain),
            ("quota", self.quota),
            ("lode", self.lode),
        ] {
            if let Some(time) = time {
                write!(out, ", {step} at {:.1}", minutes(time))?;
            }
        }
        write!(
            out,
            ": {} of {} metal, {} spent; {} nuggets banked, {} sunk; {} things built; {} deaths\n  {}",
            self.progress.done,
            self.progress.needed,
            self.ledger.spent,
            self.nuggets,
            self.sunk,
            self.built,
            self.deaths,
            self.timesheet,
        )
    }
}
