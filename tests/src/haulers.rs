//! Haulers at work in a world, as real clients of a real server on a manual clock.

use std::sync::Arc;

use tugpond_server::bots::{CountryCache, Hauler, Timesheet};
use tugpond_server::game::{Game, GameSetup, Program};
use tugpond_server::save::SavedWorld;
use tugpond_shared::effect::{Effect, EffectKind};
use tugpond_shared::link::{Conditions, Dial};
use tugpond_shared::message::Announcement;
use tugpond_shared::units::{TICK_DURATION, Ticks};
use tugpond_shared::wilds::{Atlas, Journal};

use crate::stepper::Stepper;

pub struct Crew {
    pub stepper: Stepper,
    pub haulers: Vec<Hauler>,
    pub played: Ticks,
    /// What has happened, but for hops and landings.
    pub effects: Vec<Effect>,
}

impl Crew {
    pub fn new(world: SavedWorld, haulers: u64, conditions: Conditions) -> Crew {
        let stepper = Stepper::playing(GameSetup::new(Program::Wilds(Arc::new(world))));
        let cache = CountryCache::default();
        let hire = |seed| {
            let dial = stepper.dial(conditions);
            Hauler::new(Dial { seed, ..dial }, seed, &cache)
        };
        Crew {
            haulers: (0..haulers).map(hire).collect(),
            stepper,
            played: Ticks(0),
            effects: Vec::new(),
        }
    }

    pub fn game(&self) -> &Game {
        self.stepper.game()
    }

    /// A hauler sends on every other tick, so half of them are woken in each.
    pub fn step(&mut self) {
        self.stepper.step();
        self.played.0 += 1;
        let effects = self.stepper.game().effects().iter();
        (self.effects)
            .extend(effects.filter(|it| !matches!(it.kind, EffectKind::Hop | EffectKind::Land)));
        let woken = self.haulers.iter_mut().skip(self.played.0 as usize % 2);
        (woken.step_by(2)).for_each(|hauler| hauler.update(2 * TICK_DURATION));
    }

    /// Looks once a second. False if it is not done within `seconds`.
    pub fn work_until(&mut self, seconds: u32, mut is_done: impl FnMut(&Crew) -> bool) -> bool {
        (0..seconds).any(|_| {
            (0..Ticks::from_seconds(1.0).0).for_each(|_| self.step());
            is_done(self)
        })
    }

    /// What a player who joined now would be told.
    pub fn briefing(&self) -> (Atlas, Journal) {
        let (mut atlas, mut journal) = (Atlas::default(), Journal::default());
        for announcement in self.game().briefing() {
            if let Announcement::Wilds(news) = announcement {
                atlas.apply(&news);
                journal.apply(&news);
            }
        }
        (atlas, journal)
    }

    pub fn count(&self, is_it: impl Fn(EffectKind) -> bool) -> usize {
        self.effects.iter().filter(|it| is_it(it.kind)).count()
    }

    pub fn banked(&self) -> u64 {
        self.haulers.iter().map(Hauler::banked).sum()
    }

    pub fn timesheet(&self) -> Timesheet {
        self.haulers.iter().map(Hauler::timesheet).sum()
    }
}
