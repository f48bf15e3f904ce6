//! Plays a run through the real rules.

use tugpond_shared::level::{Level, NamedLevel, Object};
use tugpond_shared::state::PlayerId;
use tugpond_shared::status::{Mode, Phase};
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::{TICKS_PER_SECOND, Ticks};

use super::{Solved, Unsolved, stored_run};
use crate::game::{Game, GameSetup, Party, Program};
use crate::script::Run;

/// How long a level may take to finish by itself after the last press.
const GRACE: Ticks = Ticks::from_seconds(2.0);
/// The most that a level's moving objects times its solution's seconds may come to.
pub(super) const MAX_OBJECT_SECONDS: u32 = 60_000;

/// A replay that can be played a slice at a time, with no assists and all frogs in one party.
pub struct Replay {
    pub(super) game: Game,
    run: Run,
    pub(super) players: Vec<PlayerId>,
    elapsed: Ticks,
}

impl Replay {
    /// Of the solution that `level` carries.
    pub fn new(level: &Level) -> Result<Replay, Unsolved> {
        Replay::of(level, stored_run(level)?)
    }

    pub(super) fn of(level: &Level, run: Run) -> Result<Replay, Unsolved> {
        let objects = level.objects.iter().filter(|it| moves(it)).count() as u32;
        let longest = Ticks(MAX_OBJECT_SECONDS * TICKS_PER_SECOND / objects.max(1));
        if run.duration() > longest {
            return Err(Unsolved::TooMuchWork {
                objects,
                duration: run.duration(),
                longest,
            });
        }
        let mut game = game_of(level);
        let players = (run.tracks().iter())
            .map(|_| game.add_player(PlayerName::new("Solution"), Party(0)))
            .collect();
        Ok(Replay {
            game,
            run,
            players,
            elapsed: Ticks(0),
        })
    }

    /// Plays on for at most `time`, and gives the verdict if there is one by then.
    pub fn advance(&mut self, time: Ticks) -> Option<Result<Solved, Unsolved>> {
        (0..time.0).find_map(|_| self.step())
    }

    pub(super) fn finish(mut self) -> Result<Solved, Unsolved> {
        loop {
            if let Some(verdict) = self.step() {
                return verdict;
            }
        }
    }

    pub(super) fn step(&mut self) -> Option<Result<Solved, Unsolved>> {
        for (player, track) in self.players.iter().zip(self.run.tracks()) {
            if let Some(input) = track.inputs().get(self.elapsed.0 as usize) {
                self.game.set_input(*player, *input);
            }
        }
        self.game.step();
        self.elapsed.0 += 1;
        let (team, duration) = (self.game.team(), self.run.duration());
        match team.phase {
            Phase::Playing if self.elapsed.0 < duration.0 + GRACE.0 => None,
            Phase::Playing if self.game.mode() == Mode::Together => {
                Some(Err(Unsolved::NotHome(duration, team)))
            }
            Phase::Playing | Phase::Waiting => Some(Err(Unsolved::Unfinished(duration, team))),
            Phase::GameOver => Some(Err(Unsolved::OutOfLives(self.elapsed))),
            Phase::Complete => Some(Ok(Solved {
                time: self.elapsed,
                state_hash: self.game.state_hash(),
            })),
        }
    }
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

/// Whether it has to be simulated. The others cost next to nothing in a tick.
fn moves(object: &Object) -> bool {
    !matches!(
        object,
        Object::Start { .. }
            | Object::Hint { .. }
            | Object::Clue { .. }
            | Object::Coop { .. }
            | Object::Post { .. }
            | Object::Bay { .. }
            | Object::Checkpoint { .. }
    )
}
