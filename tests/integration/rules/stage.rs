//! A level of Together drawn in the test, and played by a plan whose waits and `expect`s are the
//! assertions. `docs/solutions.md` has the language.

use tugpond_shared::level::Level;
use tugpond_shared::state::PlayerId;
use tugpond_shared::units::Ticks;
use tugpond_tests::autopilot::{Autopilot, Plan, picture};

use super::trial::level_in_format;

const SLOW_REACTION: Ticks = Ticks::from_seconds(0.3);

pub(super) struct Stage {
    level: Level,
    frogs: usize,
}

impl Stage {
    /// One frog for each start, and a home pond out of reach so that no plan is cut short.
    pub(super) fn new(map: &str, objects: &str) -> Stage {
        Stage::with("", map, objects)
    }

    pub(super) fn with(settings: &str, map: &str, objects: &str) -> Stage {
        let rows: Vec<_> = map.split_whitespace().collect();
        let wall = "#".repeat(rows[0].len());
        Stage::winnable(
            &format!("nuggets = 0\n{settings}"),
            &format!(".{} {wall} {map}", &wall[1..]),
            &format!("{objects}; home_pond at = [0, {}]", rows.len() + 1),
        )
    }

    pub(super) fn winnable(settings: &str, map: &str, objects: &str) -> Stage {
        Stage {
            level: level_in_format(2, settings, map, objects).level,
            frogs: objects.matches("start ").count(),
        }
    }

    /// Every step must work, with instant reactions and with slow ones. Gives the slow run.
    #[track_caller]
    pub(super) fn play(&self, plan: &str) -> Autopilot {
        let plan: Plan = format!("all: patience 8s\n1:\n{plan}").parse().unwrap();
        self.play_reacting(&plan, Ticks(0));
        self.play_reacting(&plan, SLOW_REACTION)
    }

    #[track_caller]
    fn play_reacting(&self, plan: &Plan, reaction: Ticks) -> Autopilot {
        let mut autopilot = Autopilot::among(self.frogs, PlayerId(0), &self.level, reaction);
        if let Err(failure) = autopilot.follow(plan) {
            panic!(
                "{reaction:?} late, {failure}\n{}",
                picture(autopilot.game())
            );
        }
        autopilot
    }
}
