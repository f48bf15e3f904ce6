//! A level while it is being edited. Every edit can be undone, and costs what it touches.

mod brush;
mod geometry;
mod history;
mod objects;
mod preview;

use std::collections::BTreeMap;
use std::mem;

use bevy::math::{IVec2, UVec2};
use bevy::reflect::enums::Enum;

pub use self::brush::{SoftBrush, SoftStroke};
pub use self::geometry::{Grip, Snap};
pub use self::history::Revision;
use self::history::{Change, History, Part};
pub use self::objects::LevelIsFull;
use super::{Comment, Comments, Coop, Grid, Kind, Level, Object, Problem, Settings};
use crate::map::Ground;
use crate::units::Tile;

/// Names an object through any edits, and keeps its place in the level's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(u32);

#[derive(Clone, Debug, PartialEq)]
struct Placed {
    object: Object,
    comment: Comment,
}

pub struct Draft {
    settings: Settings,
    coop: Option<Coop>,
    grid: Grid,
    objects: BTreeMap<ObjectId, Placed>,
    solution: Option<String>,
    /// All but those of objects.
    comments: Comments,
    /// How many objects there are of each kind.
    counts: Vec<usize>,
    next_id: u32,
    history: History,
    /// What the preview has yet to catch up with.
    touched: Vec<Part>,
    /// The objects that are the preview's lanes, in order.
    shown_lanes: Vec<ObjectId>,
}

impl Draft {
    pub fn new(mut level: Level, mut comments: Comments) -> Draft {
        let coop = level.coop();
        level.set_coop(None);
        let mut remarks = mem::take(&mut comments.objects).into_iter();
        let mut draft = Draft {
            settings: level.settings,
            coop,
            grid: level.grid,
            objects: BTreeMap::new(),
            solution: level.solution,
            comments,
            counts: vec![0; Kind::variants().count()],
            next_id: 0,
            history: History::default(),
            touched: vec![Part::Grid],
            shown_lanes: Vec::new(),
        };
        for object in level.objects {
            let (id, comment) = (draft.fresh_id(), remarks.next().unwrap_or_default());
            draft.exchange(&mut Change::Object(
                id,
                Some(Box::new(Placed { object, comment })),
            ));
        }
        draft
    }

    pub fn level(&self) -> Level {
        let mut level = Level {
            settings: self.settings.clone(),
            grid: self.grid.clone(),
            objects: self.objects().map(|(_, object)| object.clone()).collect(),
            solution: self.solution.clone(),
        };
        level.set_coop(self.coop.clone());
        level
    }

    /// With the comments that it was opened with, less those of deleted objects.
    pub fn to_toml(&self) -> String {
        let mut comments = self.comments.clone();
        comments.objects = self
            .objects
            .values()
            .map(|placed| placed.comment.clone())
            .collect();
        self.level().to_toml_with(&comments)
    }

    /// Their subjects count objects in the order of [`Draft::objects`].
    pub fn problems(&self) -> Vec<Problem> {
        let coop = self.coop.clone().map(|settings| Object::Coop { settings });
        let objects = self.objects().map(|(_, object)| object);
        Problem::find(&self.settings, &self.grid, objects.chain(&coop))
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// `Some` exactly for a level of format 2.
    pub fn coop(&self) -> Option<&Coop> {
        self.coop.as_ref()
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn solution(&self) -> Option<&str> {
        self.solution.as_deref()
    }

    pub fn set_settings(&mut self, settings: Settings) {
        self.edit(Change::Settings(Box::new(settings)));
    }

    /// Makes it a level of format 2, or with `None` of format 1.
    pub fn set_coop(&mut self, coop: Option<Coop>) {
        self.edit(Change::Coop(coop));
    }

    pub fn set_solution(&mut self, solution: Option<String>) {
        self.edit(Change::Solution(solution));
    }

    /// Adds or removes columns on the right and rows at the top. New tiles continue the edge.
    pub fn resize(&mut self, size: UVec2) {
        let IVec2 { x: right, y: top } = self.grid.size().as_ivec2() - 1;
        let nearest = |tile: Tile| self.grid.get(Tile::new(tile.x.min(right), tile.y.min(top)));
        let grid = Grid::from_fn(size, |tile| nearest(tile).unwrap_or_default());
        self.edit(Change::Grid(Box::new(grid)));
    }

    fn set_ground(&mut self, tile: Tile, ground: Ground) {
        self.edit(Change::Ground(tile, ground));
    }

    /// Makes one step of the history from the edits since the last call.
    pub fn end_step(&mut self) {
        let changes = self.history.take_open();
        if !changes.iter().all(|change| self.holds(change)) {
            self.history.push(changes);
        }
    }

    /// Takes back the edits since the last step ended, leaving no trace in the history.
    pub fn cancel_step(&mut self) {
        for mut change in self.history.take_open().into_iter().rev() {
            self.exchange(&mut change);
        }
    }

    pub fn undo(&mut self) {
        self.end_step();
        if let Some(mut step) = self.history.done.pop() {
            step.changes
                .iter_mut()
                .rev()
                .for_each(|change| self.exchange(change));
            self.history.undone.push(step);
        }
    }

    pub fn redo(&mut self) {
        self.end_step();
        if let Some(mut step) = self.history.undone.pop() {
            step.changes
                .iter_mut()
                .for_each(|change| self.exchange(change));
            self.history.done.push(step);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.history.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.history.undone.is_empty()
    }

    pub fn revision(&self) -> Revision {
        self.history.revision()
    }

    fn edit(&mut self, mut change: Change) {
        if !self.holds(&change) {
            self.exchange(&mut change);
            self.history.record(change);
        }
    }

    /// Whether `change` would change nothing.
    fn holds(&self, change: &Change) -> bool {
        match change {
            Change::Ground(tile, ground) => self.grid.get(*tile).is_none_or(|held| held == *ground),
            Change::Object(id, placed) => self.objects.get(id) == placed.as_deref(),
            Change::Settings(settings) => self.settings == **settings,
            Change::Coop(coop) => self.coop == *coop,
            Change::Grid(grid) => self.grid == **grid,
            Change::Solution(solution) => self.solution == *solution,
        }
    }

    /// Swaps a part of the level with the one in `change`, which thus becomes its own undoing.
    fn exchange(&mut self, change: &mut Change) {
        self.touched.push(change.part());
        match change {
            Change::Ground(tile, ground) => {
                if let Some(held) = self.grid.get_mut(*tile) {
                    mem::swap(held, ground);
                }
            }
            Change::Object(id, placed) => {
                let old = self.objects.remove(id);
                if let Some(old) = &old {
                    self.counts[old.object.variant_index()] -= 1;
                }
                if let Some(new) = mem::replace(placed, old.map(Box::new)) {
                    self.counts[new.object.variant_index()] += 1;
                    self.objects.insert(*id, *new);
                }
            }
            Change::Settings(settings) => {
                if !self.settings.has_water_of(settings) {
                    self.touched.push(Part::Grid);
                }
                mem::swap(&mut self.settings, settings);
            }
            Change::Coop(coop) => {
                let theme = |coop: &Option<Coop>| coop.as_ref().map(|coop| coop.theme);
                if theme(&self.coop) != theme(coop) {
                    self.touched.push(Part::Grid);
                }
                mem::swap(&mut self.coop, coop);
            }
            Change::Grid(grid) => mem::swap(&mut self.grid, grid),
            Change::Solution(solution) => mem::swap(&mut self.solution, solution),
        }
    }

    fn fresh_id(&mut self) -> ObjectId {
        self.next_id += 1;
        ObjectId(self.next_id)
    }
}
