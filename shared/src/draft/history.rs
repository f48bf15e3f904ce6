//! The steps that can be undone and redone. Each holds only the parts that it changed.

use std::collections::HashSet;
use std::mem;

use super::{ObjectId, Placed};
use crate::level::{Grid, Object, Settings};
use crate::map::Ground;
use crate::units::Tile;

/// One state of a draft. Undoing back to a state gives its revision again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision(u64);

/// A part of a level, as it was or as it is to be.
pub(super) enum Change {
    Ground(Tile, Ground),
    Object(ObjectId, Option<Box<Placed>>),
    Settings(Box<Settings>),
    ModeSettings(Option<Object>),
    Grid(Box<Grid>),
    Solution(Option<String>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Part {
    Ground(Tile),
    Object(ObjectId),
    Settings,
    ModeSettings,
    Grid,
    Solution,
}

impl Change {
    pub(super) fn part(&self) -> Part {
        match self {
            Self::Ground(tile, _) => Part::Ground(*tile),
            Self::Object(id, _) => Part::Object(*id),
            Self::Settings(_) => Part::Settings,
            Self::ModeSettings(_) => Part::ModeSettings,
            Self::Grid(_) => Part::Grid,
            Self::Solution(_) => Part::Solution,
        }
    }
}

pub(super) struct Step {
    pub(super) changes: Vec<Change>,
    leads_to: Revision,
}

#[derive(Default)]
pub(super) struct History {
    pub(super) done: Vec<Step>,
    pub(super) undone: Vec<Step>,
    /// The step that is being made.
    open: Vec<Change>,
    open_parts: HashSet<Part>,
    edits: u64,
}

impl History {
    /// Keeps only the oldest state of each part, so a long drag costs no more than a short one.
    pub(super) fn record(&mut self, before: Change) {
        self.edits += 1;
        let part = before.part();
        // Tiles and the grid overlap, so each must be recorded again after the other.
        if part == Part::Grid && !matches!(self.open.last(), Some(Change::Grid(_))) {
            self.open_parts.clear();
        }
        if self.open_parts.insert(part) {
            self.open.push(before);
        }
    }

    /// The objects that the open step has changed, as they were before. Oldest first.
    pub(super) fn open_objects(
        &self,
    ) -> impl DoubleEndedIterator<Item = (ObjectId, Option<&Object>)> {
        self.open.iter().filter_map(|change| match change {
            Change::Object(id, placed) => Some((*id, placed.as_ref().map(|placed| &placed.object))),
            _ => None,
        })
    }

    pub(super) fn take_open(&mut self) -> Vec<Change> {
        self.open_parts = HashSet::new();
        mem::take(&mut self.open)
    }

    pub(super) fn push(&mut self, changes: Vec<Change>) {
        self.undone.clear();
        self.done.push(Step {
            changes,
            leads_to: Revision(self.edits),
        });
    }

    pub(super) fn revision(&self) -> Revision {
        if self.open.is_empty() {
            self.done
                .last()
                .map_or(Revision::default(), |step| step.leads_to)
        } else {
            Revision(self.edits)
        }
    }
}
