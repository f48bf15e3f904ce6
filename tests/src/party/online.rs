//! One round between bots that are real clients, each on a simulated link of its own.

use tugpond_server::bots::Bot;
use tugpond_shared::level::NamedLevel;
use tugpond_shared::link::Conditions;
use tugpond_shared::party::Strength;
use tugpond_shared::state::PlayerId;
use tugpond_shared::units::TICK_DURATION;

use super::round::{Outcome, Referee, choose_sides, setup};
use crate::stepper::Stepper;

/// There is a bot for each of `links`. In a game with sides, they are Sun and Moon in turn.
pub fn play_online(
    arena: &NamedLevel,
    strength: Strength,
    links: &[Conditions],
    seed: u64,
) -> Outcome {
    let mut stepper = Stepper::playing(setup(arena, seed));
    let mut random = fastrand::Rng::with_seed(seed);
    let mut bots: Vec<Bot> = Vec::new();
    let step = |stepper: &mut Stepper, bots: &mut [Bot]| {
        stepper.step();
        bots.iter_mut().for_each(|bot| bot.update(TICK_DURATION));
    };
    // One at a time, so that their numbers are in the order of their links.
    for link in links {
        bots.push(Bot::new(stepper.dial(*link), random.u64(..)).with_strength(strength));
        while stepper
            .game()
            .party()
            .is_some_and(|party| party.members.len() < bots.len())
        {
            step(&mut stepper, &mut bots);
        }
    }
    let players = Vec::from_iter((0..links.len() as u16).map(PlayerId));
    choose_sides(stepper.server.game_mut(), &players);

    let mut referee = Referee::default();
    loop {
        if let Some(outcome) = referee.look(stepper.game(), arena, &players) {
            return outcome;
        }
        step(&mut stepper, &mut bots);
    }
}
