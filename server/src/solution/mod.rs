//! Recorded solutions: proof, played through the real rules, that a level can be finished.

mod check;
mod recording;
mod replay;

use tugpond_shared::level::Level;
use tugpond_shared::status::TeamStatus;
use tugpond_shared::units::Ticks;

pub use self::check::{check, check_as_json};
pub use self::recording::record;
pub use self::replay::{Replay, game_of};
use crate::game::Game;
use crate::script::NoRun;
pub use crate::script::{Run, Script, ScriptError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solved {
    pub time: Ticks,
    /// [`Game::state_hash`] at the moment of completion.
    pub state_hash: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsolved {
    #[error("the level has no solution")]
    Missing,
    #[error("the solution cannot be read: {0}")]
    Unreadable(#[from] ScriptError),
    #[error("the solution runs out of lives after {:.1} s", .0.seconds())]
    OutOfLives(Ticks),
    #[error("the solution ends after {:.1} s with {}", .0.seconds(), unmet_goals(.1, "bays filled"))]
    Unfinished(Ticks, TeamStatus),
    #[error(
        "only a run of at most {} minutes, by one frog or in a co-op level up to {}, can be a solution",
        Script::LONGEST_MINUTES,
        Run::MAX_FROGS
    )]
    NotRecorded,
    #[error("the run has more presses than a level has room for")]
    TooBig,
    /// As `Unfinished`, in a level whose goal is to get every frog home.
    #[error("the solution ends after {:.1} s with {}", .0.seconds(), unmet_goals(.1, "frogs home"))]
    NotHome(Ticks, TeamStatus),
    #[error("a run that went back to a checkpoint cannot be a solution")]
    Rewound,
    #[error(
        "the solution is too long to check: it lasts {:.1} s, and with {objects} moving objects the limit is {:.1} s (objects times seconds may come to {})",
        duration.seconds(),
        longest.seconds(),
        replay::MAX_OBJECT_SECONDS
    )]
    TooMuchWork {
        objects: u32,
        duration: Ticks,
        longest: Ticks,
    },
}

/// Plays the solution that `level` carries, with as many frogs as it has tracks.
pub fn replay(level: &Level) -> Result<Solved, Unsolved> {
    Replay::new(level)?.finish()
}

/// How many frogs play the solution that `level` carries, if it has one that can be read.
pub fn frogs(level: &Level) -> Option<usize> {
    stored_run(level).ok().map(|run| run.tracks().len())
}

/// The run that `game` has just seen, as text for [`Level::solution`], if it does solve `level`.
pub fn of_run(game: &Game, level: &Level) -> Result<String, Unsolved> {
    let run = game.recording().map_err(|why| match why {
        NoRun::NotRecorded => Unsolved::NotRecorded,
        NoRun::Rewound => Unsolved::Rewound,
    })?;
    let text = run.to_string();
    if text.len() > level.max_solution_bytes() {
        return Err(Unsolved::TooBig);
    }
    Replay::of(level, run.clone())?.finish().map(|_| text)
}

/// Plays `script` as the only player, with no assists.
pub fn play(level: &Level, script: &Script) -> Result<Solved, Unsolved> {
    Replay::of(level, script.clone().into())?.finish()
}

fn stored_run(level: &Level) -> Result<Run, Unsolved> {
    let text = level.solution.as_deref().ok_or(Unsolved::Missing)?;
    Ok(text.parse()?)
}

fn unmet_goals(team: &TeamStatus, bays: &str) -> String {
    let goals = [(team.bays, bays), (team.nuggets, "nuggets home")];
    let unmet = goals.into_iter().filter(|(goal, _)| !goal.is_met());
    let phrases = unmet.map(|(goal, what)| format!("{} of {} {what}", goal.done, goal.needed));
    phrases.collect::<Vec<_>>().join(" and ")
}
