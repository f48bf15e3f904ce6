//! When a bot hops, stomps and uses its tongue.

use tugpond_shared::input::Input;
use tugpond_shared::session::Turn;
use tugpond_shared::state::Condition;
use tugpond_shared::units::{Angle, Direction, Ticks};

use super::route::{self, Habit, Route};

const HOP_EVERY: Ticks = Ticks::from_seconds(1.0 / 3.0);
const STOMP_EVERY: Ticks = Ticks::from_seconds(3.0);
const TONGUE_EVERY: Ticks = Ticks::from_seconds(5.0);
/// How long after a shot the button is held, to reel in, and when it is tapped to let go.
const REEL_UNTIL: Ticks = Ticks::from_seconds(0.5);
const LET_GO_AT: Ticks = Ticks::from_seconds(1.2);
/// How often a sitting bot looks out for danger.
const GLANCE_EVERY: Ticks = Ticks(6);
/// A post in deep water keeps a frog afloat, but gives it no way out.
const HANG_ON_FOR: Ticks = Ticks::from_seconds(10.0);

/// Chooses one seat's inputs from what its screen would show.
pub struct Brain {
    random: fastrand::Rng,
    route: Route,
    /// Ticks played, counted from a random start so that bots are out of step.
    age: u32,
    /// The age at which the next hop is due. An early one puts it off, which keeps the average.
    next_hop: u32,
    wants_to_stomp: bool,
    in_water: Ticks,
}

impl Brain {
    pub fn new(seed: u64, habit: Habit) -> Brain {
        let mut random = fastrand::Rng::with_seed(seed);
        let age = random.u32(..STOMP_EVERY.0 * TONGUE_EVERY.0);
        Brain {
            route: Route::new(habit, &mut random),
            random,
            age,
            next_hop: age,
            wants_to_stomp: false,
            in_water: Ticks(0),
        }
    }

    pub fn play(&mut self, turn: &Turn) -> Input {
        self.age = self.age.wrapping_add(1);
        self.wants_to_stomp |= self.is_time_for(STOMP_EVERY);
        let frog = turn.frog.state;
        let is_sitting = turn.frog.is_afoot() && frog.gait.hop.is_none();
        let hop = is_sitting.then(|| self.hop(turn)).flatten();
        let since_shot = Ticks(self.age % TONGUE_EVERY.0);
        let is_swimming = matches!(frog.condition, Condition::Swimming { .. });
        self.in_water = Ticks(if is_swimming { self.in_water.0 + 1 } else { 0 });
        let hangs_on = is_swimming && self.in_water < HANG_ON_FOR;
        Input {
            hop,
            stomp: is_sitting && hop.is_none() && std::mem::take(&mut self.wants_to_stomp),
            tongue: hangs_on
                || since_shot < REEL_UNTIL
                || (since_shot == LET_GO_AT && frog.tongue.is_some()),
            aim: (since_shot == Ticks(0)).then(|| Angle(self.random.u8(..))),
        }
    }

    fn hop(&mut self, turn: &Turn) -> Option<Direction> {
        let is_due = self.age >= self.next_hop;
        let must_flee = || self.is_time_for(GLANCE_EVERY) && !route::is_safe(turn, None);
        if !is_due && !must_flee() {
            return None;
        }
        self.next_hop = self.next_hop.clamp(
            self.age.saturating_sub(HOP_EVERY.0),
            self.age.saturating_add(HOP_EVERY.0),
        );
        self.next_hop = self.next_hop.wrapping_add(HOP_EVERY.0);
        self.route.next_hop(turn, &mut self.random)
    }

    fn is_time_for(&self, period: Ticks) -> bool {
        self.age.is_multiple_of(period.0)
    }
}
