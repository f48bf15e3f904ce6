//! Clients that play by themselves, for trying a server out and for loading it.

mod brain;
mod route;
mod swarm;

use std::time::Duration;

use tugpond_shared::link::{ClientLink, Dial};
use tugpond_shared::message::{Request, Seat};
use tugpond_shared::session::{LandscapeCache, Session, SessionOptions};
use tugpond_shared::text::PlayerName;

pub use self::brain::Brain;
pub use self::route::Habit;
pub use self::swarm::{BotsReport, BotsSetup, run};

/// One player on a connection of its own. It predicts its frog, but keeps no picture or water.
pub struct Bot {
    session: Session,
    brain: Brain,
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
        }
    }

    pub fn update(&mut self, dt: Duration) {
        self.session
            .update_piloted(dt, |turn| Some(self.brain.play(turn)));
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
