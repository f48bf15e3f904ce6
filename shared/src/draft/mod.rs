//! A level while it is being edited. Every edit can be undone, and takes time in proportion to what it changes.

mod brush;
mod flip;
mod geometry;
mod history;
mod objects;
mod preview;
mod ropes;
mod starts;
mod terrain;

use std::collections::BTreeMap;
use std::mem;

use bevy::math::{IVec2, UVec2};
use bevy::reflect::enums::Enum;

pub use self::brush::{SoftBrush, SoftStroke};
pub use self::flip::Flip;
pub use self::geometry::{Grip, Snap};
pub use self::history::Revision;
use self::history::{Change, History, Part};
pub use self::objects::LevelIsFull;
pub use self::terrain::{TerrainSelection, TileRect};
use crate::level::{Arena, Comment, Comments, Coop, Grid, Kind, Level, Object, Problem, Settings};
use crate::map::Ground;
use crate::units::Tile;

/// Identifies an object across edits. Ids sort in the order of the level's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(u32);

#[derive(Clone, Debug, PartialEq)]
struct Placed {
    object: Object,
    comment: Comment,
}

pub struct Draft {
    settings: Settings,
    /// The unplaced object of a level of Together or of an arena.
    mode_settings: Option<Object>,
    grid: Grid,
    objects: BTreeMap<ObjectId, Placed>,
    solution: Option<String>,
    /// The file's comments, except those that `objects` holds.
    comments: Comments,
    /// How many objects there are of each kind.
    counts: Vec<usize>,
    next_id: u32,
    history: History,
    /// The parts that have changed since the preview was last updated.
    dirty: Vec<Part>,
    /// The objects that are the preview's lanes, in order.
    shown_lanes: Vec<ObjectId>,
}

impl Draft {
    pub fn new(mut level: Level, mut comments: Comments) -> Draft {
        let mode_settings = level.mode_settings().cloned();
        level.set_mode_settings(None);
        let mut object_comments = mem::take(&mut comments.objects).into_iter();
        let mut draft = Draft {
            settings: level.settings,
            mode_settings,
            grid: level.grid,
            objects: BTreeMap::new(),
            solution: level.solution,
            comments,
            counts: vec![0; Kind::variants().count()],
            next_id: 0,
            history: History::default(),
            dirty: vec![Part::Grid],
            shown_lanes: Vec::new(),
        };
        for object in level.objects {
            let (id, comment) = (draft.fresh_id(), object_comments.next().unwrap_or_default());
            draft.swap(&mut Change::Object(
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
        level.set_mode_settings(self.mode_settings.clone());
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
        let objects = self.objects().map(|(_, object)| object);
        Problem::find(
            &self.settings,
            &self.grid,
            objects.chain(&self.mode_settings),
        )
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// `Some` exactly for a level of Together.
    pub fn coop(&self) -> Option<&Coop> {
        self.mode_settings.as_ref()?.coop()
    }

    /// `Some` exactly for an arena.
    pub fn arena(&self) -> Option<&Arena> {
        self.mode_settings.as_ref()?.arena()
    }

    /// Whether a level of its format, or an arena of its game, may have `kind`.
    pub fn allows(&self, kind: Kind) -> bool {
        match self.arena() {
            Some(arena) => kind.is_in_arena(arena.game),
            None => kind.is_in_format(self.format()),
        }
    }

    /// As [`Level::format`].
    pub fn format(&self) -> u8 {
        if self.mode_settings.is_some() { 2 } else { 1 }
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

    /// Makes it a level of Together, or with `None` of format 1. A change of format also resets
    /// the timer and the goal for bays, which only format 1 has.
    pub fn set_coop(&mut self, coop: Option<Coop>) {
        self.set_mode_settings(coop.map(|settings| Object::Coop { settings }));
    }

    /// As [`Draft::set_coop`], for an arena, which has no tether either.
    pub fn set_arena(&mut self, arena: Option<Arena>) {
        if arena.is_some() && self.arena().is_none() {
            self.set_settings(Settings {
                tether: 0.0,
                ..self.settings.clone()
            });
        }
        self.set_mode_settings(arena.map(|settings| Object::Arena { settings }));
    }

    fn set_mode_settings(&mut self, new: Option<Object>) {
        if new.is_some() != self.mode_settings.is_some() {
            let is_goal = |object: &Object| new.is_none() && matches!(object, Object::Bay { .. });
            let bays = self.objects().filter(|(_, object)| is_goal(object)).count() as u16;
            self.set_settings(Settings {
                timer: 0,
                bays,
                ..self.settings.clone()
            });
        }
        self.edit(Change::ModeSettings(new));
    }

    pub fn set_solution(&mut self, solution: Option<String>) {
        self.edit(Change::Solution(solution));
    }

    /// Adds or removes columns on the right and rows at the top. New tiles continue the edge.
    pub fn resize(&mut self, size: UVec2) {
        self.set_extent(TileRect::new(IVec2::ZERO, size));
    }

    fn set_ground(&mut self, tile: Tile, ground: Ground) {
        self.edit(Change::Ground(tile, ground));
    }

    /// Makes one step of the history from the edits since the last call.
    pub fn end_step(&mut self) {
        let changes = self.history.take_open();
        if !changes.iter().all(|change| self.is_no_op(change)) {
            self.history.push(changes);
        }
    }

    /// Takes back the edits since the last step ended, leaving no trace in the history.
    pub fn cancel_step(&mut self) {
        for mut change in self.history.take_open().into_iter().rev() {
            self.swap(&mut change);
        }
    }

    pub fn undo(&mut self) {
        self.end_step();
        if let Some(mut step) = self.history.done.pop() {
            step.changes
                .iter_mut()
                .rev()
                .for_each(|change| self.swap(change));
            self.history.undone.push(step);
        }
    }

    pub fn redo(&mut self) {
        self.end_step();
        if let Some(mut step) = self.history.undone.pop() {
            step.changes.iter_mut().for_each(|change| self.swap(change));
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
        if !self.is_no_op(&change) {
            self.swap(&mut change);
            self.history.record(change);
        }
    }

    fn is_no_op(&self, change: &Change) -> bool {
        match change {
            Change::Ground(tile, ground) => self.grid.get(*tile).is_none_or(|held| held == *ground),
            Change::Object(id, placed) => self.objects.get(id) == placed.as_deref(),
            Change::Settings(settings) => self.settings == **settings,
            Change::ModeSettings(settings) => self.mode_settings == *settings,
            Change::Grid(grid) => self.grid == **grid,
            Change::Solution(solution) => self.solution == *solution,
        }
    }

    /// Applies `change` and leaves the old value in it, so that applying it again undoes it.
    fn swap(&mut self, change: &mut Change) {
        self.dirty.push(change.part());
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
                    self.dirty.push(Part::Grid);
                }
                mem::swap(&mut self.settings, settings);
            }
            Change::ModeSettings(settings) => {
                let theme = |settings: &Option<Object>| settings.as_ref().map(Object::theme);
                if theme(&self.mode_settings) != theme(settings) {
                    self.dirty.push(Part::Grid);
                }
                mem::swap(&mut self.mode_settings, settings);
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
