//! How the modes differ in what the client shows and offers. Other modules ask for a trait, so a
//! new mode has to answer each question here before it compiles.

use tugpond_shared::status::Mode;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ModeTraits {
    pub(crate) structure: Structure,
    pub(crate) setback: Setback,
    pub(crate) scoring: Scoring,
}

/// What a game of the mode consists of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Structure {
    /// Levels that each have their own results and records.
    Levels,
    /// Rounds that add up to one run, which ends among the high scores.
    Rounds,
    /// One saved world, in which each seat has its own maps and menus.
    OpenWorld,
    /// Short contests in arenas, with a lobby before them and a HUD of their own.
    Contests,
}

/// What a frog's accident costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setback {
    Life,
    /// The way from the last checkpoint, to which the team may also choose to go back.
    Checkpoint,
    Cargo,
    /// A moment out of play.
    Time,
}

/// What a player's score counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scoring {
    Points,
    Metal,
    /// No score is shown: the team is judged as one, when every frog is home.
    Medals,
}

impl ModeTraits {
    pub(crate) fn of(mode: Mode) -> ModeTraits {
        let (structure, setback, scoring) = match mode {
            Mode::Campaign => (Structure::Levels, Setback::Life, Scoring::Points),
            Mode::Arcade => (Structure::Rounds, Setback::Life, Scoring::Points),
            Mode::Wilds => (Structure::OpenWorld, Setback::Cargo, Scoring::Metal),
            Mode::Together => (Structure::Levels, Setback::Checkpoint, Scoring::Medals),
            Mode::Party => (Structure::Contests, Setback::Time, Scoring::Points),
        };
        ModeTraits {
            structure,
            setback,
            scoring,
        }
    }

    pub(crate) fn has_levels(self) -> bool {
        self.structure == Structure::Levels
    }

    pub(crate) fn has_rounds(self) -> bool {
        self.structure == Structure::Rounds
    }

    pub(crate) fn is_open_world(self) -> bool {
        self.structure == Structure::OpenWorld
    }

    pub(crate) fn has_contests(self) -> bool {
        self.structure == Structure::Contests
    }

    pub(crate) fn has_checkpoints(self) -> bool {
        self.setback == Setback::Checkpoint
    }
}
