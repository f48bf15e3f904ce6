//! How often prediction is wrong among ground, lanes and logs.

use tugpond_server::bots::Habit;
use tugpond_server::game::{GameSetup, Program};
use tugpond_shared::link::Conditions;

use super::endless;

#[derive(Debug)]
pub struct Hops {
    pub predicted: u64,
    /// Corrections of any cause, which includes deaths that the client could not foresee.
    pub missed: u64,
}

/// Four bots play Arcade.
pub fn measure(seconds: f32) -> Hops {
    let mut stepper = endless(GameSetup::new(Program::Arcade));
    let clients = [0, 1, 2, 3].map(|seed| {
        let client = stepper.join_remote(1, Conditions::BAD);
        stepper[client].autoplay(seed, Habit::Roams);
        client
    });
    stepper.run(seconds);
    let stats = clients.map(|client| stepper[client].session.stats());
    Hops {
        predicted: stats.iter().map(|stats| stats.hops).sum(),
        missed: stats.iter().map(|stats| stats.misses).sum(),
    }
}
