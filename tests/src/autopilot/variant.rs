//! The runs that are derived from one plan, and what each must show.

use std::fmt;

use tugpond_server::game::Game;
use tugpond_shared::level::Level;
use tugpond_shared::units::{Tick, Ticks};

use super::mishap::Mishap;
use super::plan::{Cast, Plan};
use super::run::{Autopilot, Event};

pub(super) const USUAL_REACTION: Ticks = Ticks(8);
const SLOW_REACTION: Ticks = Ticks::from_seconds(0.3);
/// A crew gives up when no frog has finished a step for this long.
pub(super) const PATIENCE: Ticks = Ticks::from_seconds(25.0);
/// How long a level may take to end after the last step, as in a replay.
pub(super) const GRACE: Ticks = Ticks::from_seconds(2.0);
/// Long enough for a frog that was left in the water to drown.
const AFTERMATH: Ticks = Ticks::from_seconds(5.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    /// The run that is stored as the solution.
    Record,
    Instant,
    Slow,
    Solo,
    Three,
    Four,
    /// The plan's unhelped way with this index.
    Unhelped(usize),
}

impl Variant {
    /// All that the plan of `level` gives.
    pub fn all(level: &Level, plan: &Plan) -> Vec<Variant> {
        let mut variants = vec![Variant::Record, Variant::Instant, Variant::Slow];
        if is_coop(level) {
            variants.push(Variant::Solo);
            variants.extend(plan.has_third(Cast::Three).then_some(Variant::Three));
            variants.extend(plan.has_third(Cast::Four).then_some(Variant::Four));
        }
        variants.extend((0..plan.unhelped.len()).map(Variant::Unhelped));
        variants
    }

    /// Gives the finished run, and in words how it went as it should or how it did not.
    pub fn play(
        self,
        level: &Level,
        plan: &Plan,
        watch: impl FnMut(Event, &Game),
    ) -> (Autopilot, Result<String, String>) {
        let mut autopilot = self.autopilot(level);
        let verdict = match self {
            Variant::Unhelped(index) => {
                let unhelped = &plan.unhelped[index];
                must_fail(&mut autopilot, &unhelped.plan, unhelped.mishap, watch)
            }
            _ => must_win(&mut autopilot, plan, watch),
        };
        (autopilot, verdict)
    }

    fn autopilot(self, level: &Level) -> Autopilot {
        let pair = if is_coop(level) { 2 } else { 1 };
        let (cast, frogs, reaction) = match self {
            Variant::Record => (Cast::Duo, pair, USUAL_REACTION),
            Variant::Instant | Variant::Unhelped(_) => (Cast::Duo, pair, Ticks(0)),
            Variant::Slow => (Cast::Duo, pair, SLOW_REACTION),
            Variant::Solo => (Cast::Solo, 2, USUAL_REACTION),
            Variant::Three => (Cast::Three, 3, USUAL_REACTION),
            Variant::Four => (Cast::Four, 4, USUAL_REACTION),
        };
        let mut autopilot = Autopilot::new(level, cast, frogs, reaction);
        if is_coop(level) {
            autopilot.patience = PATIENCE;
        }
        autopilot
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Variant::Unhelped(index) => f.pad(&format!("unhelped{}", index + 1)),
            _ => f.pad(&format!("{self:?}").to_lowercase()),
        }
    }
}

fn is_coop(level: &Level) -> bool {
    level.coop().is_some()
}

fn must_win(
    autopilot: &mut Autopilot,
    plan: &Plan,
    watch: impl FnMut(Event, &Game),
) -> Result<String, String> {
    autopilot.aftermath = GRACE;
    let outcome = autopilot.follow_watched(plan, watch);
    let (time, team) = (seconds(autopilot), autopilot.game().team());
    match outcome {
        _ if autopilot.has_won() => Ok(format!("won in {time:.1} s")),
        Err(failure) => Err(format!("after {time:.1} s, {failure}")),
        Ok(()) => Err(format!(
            "the plan ends after {time:.1} s with {} of {} home and {} of {} nuggets",
            team.bays.done, team.bays.needed, team.nuggets.done, team.nuggets.needed
        )),
    }
}

fn must_fail(
    autopilot: &mut Autopilot,
    plan: &Plan,
    mishap: Mishap,
    watch: impl FnMut(Event, &Game),
) -> Result<String, String> {
    autopilot.aftermath = AFTERMATH;
    if let Mishap::Saw(effect) = mishap {
        autopilot.fatal_effect = Some(effect);
    }
    let outcome = autopilot.follow_watched(plan, watch);
    let (time, line) = (seconds(autopilot), plan.last_line());
    let expected = format!("it should end in {:?} on line {line}", mishap.to_string());
    match outcome {
        Err(failure) if (failure.mishap, failure.line) == (mishap, line) => {
            Ok(format!("fails as it should after {time:.1} s: {mishap}"))
        }
        Err(failure) => Err(format!("{expected}, but after {time:.1} s, {failure}")),
        Ok(()) => Err(format!("{expected}, but every step works")),
    }
}

fn seconds(autopilot: &Autopilot) -> f32 {
    autopilot.game().tick().since(Tick(0)).seconds()
}
