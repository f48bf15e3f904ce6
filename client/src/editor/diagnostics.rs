//! The level's errors and warnings, and whether its solution still works, kept up with the edits.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use tugpond_server::solution::{self, Replay, Unsolved};
use tugpond_shared::draft::{Draft, ObjectId, Revision};
use tugpond_shared::level::{Level, Problem, Subject};
use tugpond_shared::party::Side;
use tugpond_shared::units::{Ticks, Tile};

/// Validation looks at every object, so it is not done for each frame of a drag.
const REFRESH_SECONDS: f64 = 0.2;
/// How long the level must stay unchanged before its solution is replayed.
const REPLAY_DELAY_SECONDS: f64 = 0.5;
const REPLAY_TIME_PER_FRAME: Duration = Duration::from_millis(6);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Severity {
    /// The level cannot be played.
    Error,
    Warning,
}

pub(super) struct Diagnostic {
    pub(super) severity: Severity,
    pub(super) problem: Problem,
    pub(super) object: Option<ObjectId>,
}

#[derive(Default)]
pub(super) enum SolutionCheck {
    /// There is no solution, or the level has errors.
    #[default]
    Skipped,
    Waiting(Box<Level>),
    Replaying {
        replay: Box<Replay>,
        frogs: usize,
    },
    Works {
        time: Ticks,
        frogs: usize,
    },
    Broken(Unsolved),
}

impl SolutionCheck {
    pub(super) fn is_pending(&self) -> bool {
        matches!(self, Self::Waiting(_) | Self::Replaying { .. })
    }

    fn advance(&mut self) {
        match self {
            Self::Waiting(level) => {
                let frogs = solution::frogs(level).unwrap_or_default();
                *self = match Replay::new(level).map(Box::new) {
                    Ok(replay) => Self::Replaying { replay, frogs },
                    Err(why) => Self::Broken(why),
                };
            }
            Self::Replaying { replay, frogs } => {
                let (frogs, deadline) = (*frogs, Instant::now() + REPLAY_TIME_PER_FRAME);
                *self = loop {
                    match replay.advance(Ticks(1)) {
                        Some(Ok(solved)) => {
                            break Self::Works {
                                time: solved.time,
                                frogs,
                            };
                        }
                        Some(Err(why)) => break Self::Broken(why),
                        None if Instant::now() >= deadline => return,
                        None => {}
                    }
                };
            }
            Self::Skipped | Self::Works { .. } | Self::Broken(_) => {}
        }
    }
}

#[derive(Default)]
pub(super) struct Diagnostics {
    /// The errors or, as in `level::review`, the warnings of a level that has none.
    pub(super) list: Vec<Diagnostic>,
    pub(super) solution: SolutionCheck,
    /// The starts of an arena that belong to a side.
    pub(super) starts: Vec<(Tile, Side)>,
    by_object: BTreeMap<ObjectId, Severity>,
    /// What was last validated, and when.
    validated: Option<(Revision, f64)>,
}

impl Diagnostics {
    /// Does one frame's share of the work.
    pub(super) fn update(&mut self, draft: &Draft, now: f64) {
        match self.validated {
            Some((revision, then)) if revision == draft.revision() => {
                if now - then >= REPLAY_DELAY_SECONDS {
                    self.solution.advance();
                }
            }
            Some((_, then)) if now - then < REFRESH_SECONDS => {}
            _ => self.validate(draft, now),
        }
    }

    pub(super) fn severity_of(&self, id: ObjectId) -> Option<Severity> {
        self.by_object.get(&id).copied()
    }

    fn validate(&mut self, draft: &Draft, now: f64) {
        let level = draft.level();
        let (severity, problems) = match level.problems() {
            errors if errors.is_empty() => (Severity::Warning, level.warnings()),
            errors => (Severity::Error, errors),
        };
        let ids = Vec::from_iter(draft.objects().map(|(id, _)| id));
        self.list = Vec::from_iter(problems.into_iter().map(|problem| Diagnostic {
            severity,
            object: match problem.subject {
                Subject::Object(index) => ids.get(index).copied(),
                Subject::Setting(_) | Subject::Missing(_) => None,
            },
            problem,
        }));
        self.by_object = (self.list.iter())
            .filter_map(|diagnostic| Some((diagnostic.object?, severity)))
            .collect();
        let starts = level.starts_by_side().into_iter();
        self.starts = Vec::from_iter(starts.filter_map(|(at, side)| Some((at, side?))));
        let has_solution = level.solution.is_some() && level.arena().is_none();
        self.solution = if severity == Severity::Warning && has_solution {
            SolutionCheck::Waiting(Box::new(level))
        } else {
            SolutionCheck::Skipped
        };
        self.validated = Some((draft.revision(), now));
    }
}
