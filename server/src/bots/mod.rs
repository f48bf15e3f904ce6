//! Clients that play by themselves, for trying a server out and for loading it.

mod brain;
mod guest;
mod hauler;
mod party;
mod route;
mod swarm;

use std::time::Duration;

use tugpond_shared::link::{ClientLink, Dial};
use tugpond_shared::message::{Request, Seat};
use tugpond_shared::party::Strength;
use tugpond_shared::session::{LandscapeCache, Session, SessionEvent, SessionOptions};
use tugpond_shared::text::PlayerName;

pub use self::brain::Brain;
use self::guest::Guest;
pub use self::hauler::{Activity, CountryCache, Hauler, Timesheet};
pub(crate) use self::party::Glimpse;
pub use self::party::{PartyBrain, Perception};
pub use self::route::Habit;
pub use self::swarm::{BotsReport, BotsSetup, run, run_haulers, run_with_strength};

/// One player on a connection of its own. It predicts its frog, but keeps no picture or water.
pub struct Bot {
    session: Session,
    brain: Brain,
    guest: Guest,
    seed: u64,
}

impl Bot {
    pub fn new(dial: Dial, seed: u64) -> Bot {
        Bot::sharing(dial, seed, Habit::Roams, &LandscapeCache::default())
    }

    /// Bots that share `landscapes` keep one map between them.
    pub fn sharing(dial: Dial, seed: u64, habit: Habit, landscapes: &LandscapeCache) -> Bot {
        let options = SessionOptions {
            draws: false,
            predicts: true,
            landscapes: landscapes.clone(),
        };
        let mut session = Session::with_options(ClientLink::dial(dial), options);
        let name = PlayerName::new(&format!("Bot {}", seed % 10_000));
        session.request(Request::TakeSeat {
            seat: Seat::ALL[0],
            name,
        });
        Bot {
            session,
            brain: Brain::new(seed, habit),
            guest: Guest::new(Strength::default(), seed),
            seed,
        }
    }

    /// How well it plays in a party.
    pub fn with_strength(mut self, strength: Strength) -> Bot {
        self.guest = Guest::new(strength, self.seed);
        self
    }

    pub fn update(&mut self, dt: Duration) {
        match self.session.party().cloned() {
            Some(status) => drop(self.guest.update(&mut self.session, &status, dt)),
            None => (self.session).update_piloted(dt, |turn| Some(self.brain.play(turn))),
        }
    }

    /// As [`Self::update`], and gives what the session has reported meanwhile.
    fn play(&mut self, dt: Duration) -> Vec<SessionEvent> {
        match self.session.party().cloned() {
            Some(status) => self.guest.update(&mut self.session, &status, dt),
            None => {
                self.update(dt);
                self.session.take_events()
            }
        }
    }

    pub fn is_seated(&self) -> bool {
        self.session.is_seated()
    }

    pub fn leave(&mut self) {
        self.session.leave();
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }
}
