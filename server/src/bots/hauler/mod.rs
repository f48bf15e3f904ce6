//! Bots that play the Wilds as it is meant to be played.
//!
//! Each is a client of its own, and knows only what a client is told. `jobs` chooses what to do
//! next; `walking`, `tongue`, `towing` and `building` are the skills that jobs are made of.

mod building;
mod country;
mod crossing;
mod jobs;
mod paths;
mod pilot;
mod timesheet;
mod tongue;
mod towing;
mod view;
mod walking;

use std::rc::Rc;
use std::time::Duration;

use tugpond_shared::effect::{Effect, EffectKind};
use tugpond_shared::link::Dial;
use tugpond_shared::message::{Announcement, LoadedNewLevel, Stage};
use tugpond_shared::party::Strength;
use tugpond_shared::session::{Session, SessionEvent};
use tugpond_shared::wilds::{Atlas, Journal};

use self::country::Country;
pub use self::country::CountryCache;
use self::pilot::Script;
pub use self::timesheet::{Activity, Timesheet};
use self::view::View;
use super::{Bot, Habit};

/// A bot that prospects, digs, tows, helps and builds. In any other mode it plays as a [`Bot`].
pub struct Hauler {
    bot: Bot,
    cache: CountryCache,
    shift: Shift,
    timesheet: Timesheet,
    banked: u64,
}

enum Shift {
    /// The game is not in the Wilds.
    Off,
    /// The map arrives before the frog does.
    Arriving(Rc<Country>, Box<(Atlas, Journal)>),
    Working(Script),
}

impl Hauler {
    pub fn new(dial: Dial, seed: u64, cache: &CountryCache) -> Hauler {
        let mut bot = Bot::sharing(dial, seed, Habit::Roams, &cache.landscapes);
        bot.session.keep_events();
        Hauler {
            bot,
            cache: cache.clone(),
            shift: Shift::Off,
            timesheet: Timesheet::default(),
            banked: 0,
        }
    }

    /// How well it plays in a party.
    pub fn with_strength(mut self, strength: Strength) -> Hauler {
        self.bot = self.bot.with_strength(strength);
        self
    }

    pub fn update(&mut self, dt: Duration) {
        let events = match self.shift {
            Shift::Off => self.bot.play(dt),
            Shift::Arriving(..) | Shift::Working(_) => self.work(dt),
        };
        events.into_iter().for_each(|event| self.hear(event));
    }

    pub fn timesheet(&self) -> Timesheet {
        self.timesheet
    }

    /// The metal that it was first to have hold of as it reached a pond.
    pub fn banked(&self) -> u64 {
        self.banked
    }

    pub fn is_seated(&self) -> bool {
        self.bot.is_seated()
    }

    pub fn session(&self) -> &Session {
        self.bot.session()
    }

    pub fn session_mut(&mut self) -> &mut Session {
        self.bot.session_mut()
    }

    fn work(&mut self, dt: Duration) -> Vec<SessionEvent> {
        let (shift, session, seed) = (&mut self.shift, &mut self.bot.session, self.bot.seed);
        session.update_piloted(dt, |turn| {
            if let Shift::Arriving(country, briefing) = shift {
                let mut view = View::new(country.clone(), turn);
                (view.atlas, view.journal) = std::mem::take(&mut **briefing);
                *shift = Shift::Working(Script::new(view, seed, jobs::work));
            }
            match shift {
                Shift::Working(script) => Some(script.play(turn)),
                Shift::Off | Shift::Arriving(..) => None,
            }
        });
        if let Shift::Working(script) = shift {
            self.timesheet.add(script.activity(), dt);
            (script.take_requests().into_iter()).for_each(|request| session.request(request));
        }
        session.take_events()
    }

    fn hear(&mut self, event: SessionEvent) {
        match (event, &mut self.shift) {
            (SessionEvent::Announced(Announcement::LoadedNewLevel(loaded)), _) => {
                self.load(&loaded)
            }
            (SessionEvent::Announced(Announcement::Wilds(news)), shift) => match shift {
                Shift::Off => {}
                Shift::Arriving(_, briefing) => {
                    let (atlas, journal) = &mut **briefing;
                    atlas.apply(&news);
                    journal.apply(&news);
                }
                Shift::Working(script) => script.view_mut().learn(&news),
            },
            (SessionEvent::Announced(Announcement::Notice(notice)), _) => {
                tracing::debug!("was told: {notice}");
            }
            (SessionEvent::Happened(effect), Shift::Working(script)) => {
                let mut view = script.view_mut();
                if let Effect {
                    kind: EffectKind::Banked(density),
                    by,
                    ..
                } = effect
                    && by == Some(view.frog.state.player)
                {
                    self.banked += u64::from(density.0);
                }
                view.hear(effect);
            }
            _ => {}
        }
    }

    fn load(&mut self, loaded: &LoadedNewLevel) {
        self.shift = match loaded.stage {
            Stage::Wilds { seed } => {
                Shift::Arriving(self.cache.get(seed, loaded.clock), Box::default())
            }
            Stage::Level { .. } => Shift::Off,
        };
    }
}
