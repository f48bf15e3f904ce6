//! Recorded solutions: proof, played through the real rules, that a level can be finished.

mod check;
mod script;

use tugpond_shared::level::{Level, NamedLevel};
use tugpond_shared::status::{Phase, TeamStatus};
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::Ticks;

pub use self::check::check;
pub use self::script::{Script, ScriptError};
use crate::game::{Game, GameSetup, Party, Program};

/// How long a level may take to finish by itself after the last press.
const GRACE: Ticks = Ticks::from_seconds(2.0);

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
    #[error("the solution ends after {:.1} s with {}", .0.seconds(), unmet_goals(.1))]
    Unfinished(Ticks, TeamStatus),
    #[error(
        "only a run by one player, of at most {} minutes, can be a solution",
        Script::LONGEST_MINUTES
    )]
    NotRecorded,
    #[error("the run takes more than the {} KiB that a level keeps for it", Level::MAX_SOLUTION_BYTES / 1024)]
    TooBig,
}

/// Plays the solution that `level` carries.
pub fn replay(level: &Level) -> Result<Solved, Unsolved> {
    let text = level.solution.as_deref().ok_or(Unsolved::Missing)?;
    play(level, &text.parse()?)
}

/// The run that `game` has just seen, as text for [`Level::solution`], if it does solve `level`.
pub fn of_run(game: &Game, level: &Level) -> Result<String, Unsolved> {
    let script = game.recording().ok_or(Unsolved::NotRecorded)?;
    let text = script.to_string();
    if text.len() > Level::MAX_SOLUTION_BYTES {
        return Err(Unsolved::TooBig);
    }
    play(level, script).map(|_| text)
}

/// Plays `script` as the only player, with no assists.
pub fn play(level: &Level, script: &Script) -> Result<Solved, Unsolved> {
    let mut game = game_of(level);
    let player = game.add_player(PlayerName::new("Solution"), Party(0));
    let length = Ticks(script.inputs().len() as u32);
    for tick in 0..length.0 + GRACE.0 {
        if let Some(input) = script.inputs().get(tick as usize) {
            game.set_input(player, *input);
        }
        game.step();
        let time = Ticks(tick + 1);
        match game.team().phase {
            Phase::Playing => {}
            Phase::Complete => {
                let state_hash = game.state_hash();
                return Ok(Solved { time, state_hash });
            }
            Phase::GameOver => return Err(Unsolved::OutOfLives(time)),
        }
    }
    Err(Unsolved::Unfinished(length, game.team()))
}

/// The game in which solutions are played: this level alone, with nobody in it yet.
pub fn game_of(level: &Level) -> Game {
    let levels = vec![NamedLevel {
        id: "solution".to_owned(),
        level: level.clone(),
    }];
    Game::new(GameSetup {
        unattended: false,
        ..GameSetup::new(Program::Levels { levels, first: 0 })
    })
}

fn unmet_goals(team: &TeamStatus) -> String {
    let goals = [(team.bays, "bays filled"), (team.nuggets, "nuggets home")];
    let unmet = goals.into_iter().filter(|(goal, _)| !goal.is_met());
    let phrases = unmet.map(|(goal, what)| format!("{} of {} {what}", goal.done, goal.needed));
    phrases.collect::<Vec<_>>().join(" and ")
}
