//! Validation: the problems that keep a level from being played, though it can be drawn and edited.

use std::collections::{BTreeMap, BTreeSet};

use bevy::math::Vec2;
use bevy::reflect::enums::Enum;

use super::lane::Course;
use super::{
    Arena, Grid, Kind, Level, Object, Properties, Settings, Value, arena_checks, format_of,
};
use crate::map::Terrain;
use crate::traffic::Pattern;
use crate::units::{TILE, Tile};
use crate::water::UnstableMedium;

const MIN_ROPE_TILES: f32 = 0.5;
const MAX_ROPE_TILES: f32 = 16.0;
const MIN_TETHER_TILES: f32 = 1.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub subject: Subject,
    pub cause: String,
}

/// The part of a level that a problem is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The setting of this name.
    Setting(&'static str),
    /// The object at this place in the list.
    Object(usize),
    /// The list of objects, which lacks one of this kind, by its name in files.
    Missing(&'static str),
}

impl Level {
    /// A level with none is safe to simulate.
    pub fn problems(&self) -> Vec<Problem> {
        Problem::find(&self.settings, &self.grid, &self.objects)
    }
}

impl Problem {
    /// The problems of a level with these parts. It reads only the tiles that objects stand on.
    pub fn find<'a>(
        settings: &Settings,
        grid: &Grid,
        objects: impl IntoIterator<Item = &'a Object>,
    ) -> Vec<Problem> {
        let objects: Vec<&Object> = objects.into_iter().collect();
        let format = format_of(objects.iter().copied());
        let arena = objects.iter().find_map(|object| object.arena());
        let mut problems = match arena {
            Some(arena) => arena_checks::problems(arena, settings, grid, &objects),
            None => of_goals(settings, &objects, format),
        };
        let lilies = BTreeSet::from_iter(objects.iter().filter_map(|object| lily_tile(object)));
        problems.extend(of_physics(settings));
        let (mut counts, mut total) = (vec![0; Kind::variants().count()], 0);
        let mut occupied = Occupied::default();
        for (index, object) in objects.into_iter().enumerate() {
            let kind = object.kind();
            if !kind.is_placed() {
                continue;
            }
            let count = &mut counts[object.variant_index()];
            (*count, total) = (*count + 1, total + 1);
            let causes = [
                of_format(kind, format, arena),
                of_count(kind, *count, total),
                of_footing(object, grid, &lilies)
                    .or_else(|| arena_checks::of_ground(object, grid))
                    .or_else(|| of_course(object, grid))
                    .or_else(|| of_length(object))
                    .or_else(|| occupied.claim(object)),
                of_pattern(object, grid),
            ];
            problems.extend(causes.into_iter().flatten().map(|cause| Problem {
                subject: Subject::Object(index),
                cause,
            }));
        }
        problems
    }
}

fn of_goals(settings: &Settings, objects: &[&Object], format: u8) -> Vec<Problem> {
    let count = |is: fn(&Object) -> bool| objects.iter().filter(|object| is(object)).count();
    let mut problems = Vec::new();
    let mut report = |subject, cause: String| problems.push(Problem { subject, cause });
    let bays = count(|object| matches!(object, Object::Bay { .. }));
    let nuggets = count(|object| matches!(object, Object::Nugget { .. }));
    if count(|object| matches!(object, Object::Start { .. })) == 0 {
        report(
            Subject::Missing("start"),
            "there is no start for the frogs".into(),
        );
    }
    if format == 2 {
        for (key, value) in [("timer", settings.timer), ("bays", settings.bays)] {
            if value > 0 {
                report(
                    Subject::Setting(key),
                    format!("a Together level (`version = 2`) has no `{key}`"),
                );
            }
        }
    } else if settings.bays == 0 && settings.nuggets == 0 {
        match (bays, nuggets) {
            (0, 0) => report(
                Subject::Missing("bay"),
                "there is no goal: add a bay, or a nugget and a home pond".into(),
            ),
            _ => report(
                Subject::Setting("bays"),
                "there is no goal: set bays or nuggets above 0".into(),
            ),
        }
    }
    for (key, wanted, placed) in [
        ("bays", settings.bays, bays),
        ("nuggets", settings.nuggets, nuggets),
    ] {
        if usize::from(wanted) > placed && (format == 1 || key != "bays") {
            report(
                Subject::Setting(key),
                format!("the goal for {key} is {wanted}, but the level has {placed}"),
            );
        }
    }
    if count(|object| matches!(object, Object::HomePond { .. })) == 0 {
        let missing = Subject::Missing("home_pond");
        if format == 2 {
            report(
                missing,
                "there is no home pond for the frogs to reach".into(),
            );
        } else if settings.nuggets > 0 {
            report(
                missing,
                "there is no home pond to bring the nuggets to".into(),
            );
        }
    }
    problems
}

fn of_physics(settings: &Settings) -> impl Iterator<Item = Problem> {
    let water = settings.medium().check().err().map(|reason| Problem {
        subject: Subject::Setting(match reason {
            UnstableMedium::TooSoft(_) => "water_stiffness",
            _ => "water_viscosity",
        }),
        cause: format!("the water is unstable: {reason}"),
    });
    let tether = (settings.tether > 0.0 && settings.tether < MIN_TETHER_TILES).then(|| Problem {
        subject: Subject::Setting("tether"),
        cause: format!("a tether is 0 for none, or at least {MIN_TETHER_TILES} tile long"),
    });
    water.into_iter().chain(tether)
}

fn of_format(kind: Kind, format: u8, arena: Option<&Arena>) -> Option<String> {
    if let Some(Arena { game, .. }) = arena {
        return (!kind.is_in_arena(*game))
            .then(|| format!("a {} arena has no {}", game.name(), kind.noun()));
    }
    (!kind.is_in_format(format)).then(|| match format {
        _ if kind.is_only_in_arenas() => format!(
            "only an arena (`version = 2` and a `game`) can have a {}",
            kind.noun()
        ),
        1 => format!(
            "only a Together level (`version = 2`) can have a {}",
            kind.noun()
        ),
        _ => format!(
            "a Together level (`version = 2`) has no {}: its frogs go to a home pond",
            kind.noun()
        ),
    })
}

fn of_count(kind: Kind, of_kind: usize, in_all: usize) -> Option<String> {
    if in_all > Level::MAX_OBJECTS {
        return Some(format!(
            "a level has at most {} objects",
            Level::MAX_OBJECTS
        ));
    }
    let limit = kind.limit().filter(|limit| of_kind > *limit)?;
    Some(format!(
        "this is one {} too many: the limit is {limit}",
        kind.noun()
    ))
}

fn lily_tile(object: &Object) -> Option<Tile> {
    match *object {
        Object::Lily { at, .. } => Some(at),
        _ => None,
    }
}

fn of_footing(object: &Object, grid: &Grid, lilies: &BTreeSet<Tile>) -> Option<String> {
    let needs_land = matches!(object, Object::Start { .. } | Object::Checkpoint { .. });
    let may_be_walled = matches!(
        object,
        Object::Hint { .. } | Object::Clue { .. } | Object::Rope { .. } | Object::Fly { .. }
    );
    object.properties().find_map(|(_, value)| {
        let tile = match value {
            Value::Tile(tile) => tile,
            Value::Place(place) => Tile::containing(place.position()),
            _ => return None,
        };
        let fault = match grid.get(tile).map(|ground| ground.terrain) {
            None => outside(grid),
            Some(Terrain::Wall) if !may_be_walled => "inside a wall".to_owned(),
            Some(terrain) if terrain.is_wet() && needs_land && !lilies.contains(&tile) => {
                "in the water".to_owned()
            }
            Some(_) => return None,
        };
        Some(format!(
            "the {} at [{}, {}] is {fault}",
            object.kind().noun(),
            tile.x,
            tile.y
        ))
    })
}

fn of_course(object: &Object, grid: &Grid) -> Option<String> {
    let Course { first, last, .. } = object.course(grid.size())?;
    let is_row = matches!(object, Object::Lane { .. });
    if grid.get(first).is_none() || grid.get(last).is_none() {
        let (line, number) = if is_row {
            ("row", first.y)
        } else {
            ("column", first.x)
        };
        return Some(format!(
            "the lane in {line} {number} runs {}",
            outside(grid)
        ));
    }
    let (from, to, beyond, backwards) = if is_row {
        (first.x, last.x, "right of", "leftwards")
    } else {
        (first.y, last.y, "above", "downwards")
    };
    (from > to).then(|| {
        format!("the lane's `from` ({from}) is {beyond} its `to` ({to}); a negative speed runs it {backwards}")
    })
}

fn of_pattern(object: &Object, grid: &Grid) -> Option<String> {
    let error = object
        .course(grid.size())?
        .pattern
        .parse::<Pattern>()
        .err()?;
    Some(error.to_string())
}

fn of_length(object: &Object) -> Option<String> {
    let Object::Rope { from, to, slack } = object else {
        return None;
    };
    let span = Vec2::distance(from.position(), to.position()) / TILE;
    (span < MIN_ROPE_TILES || span + slack > MAX_ROPE_TILES).then(|| {
        format!("a rope's ends are at least {MIN_ROPE_TILES} tiles apart, and it is at most {MAX_ROPE_TILES} long with its slack")
    })
}

/// What is on each tile. A frog or a box may stand on a plate or a lily, so there are two layers.
#[derive(Default)]
struct Occupied {
    solids: BTreeMap<Tile, Kind>,
    flats: BTreeMap<Tile, Kind>,
}

impl Occupied {
    /// Takes the object's tile, or says what has it already.
    fn claim(&mut self, object: &Object) -> Option<String> {
        let solid = match object {
            Object::Start { at }
            | Object::Bay { at }
            | Object::StoneBox { at }
            | Object::Post { at }
            | Object::PullRing { at, .. }
            | Object::Gate { at, .. }
            | Object::Sluice { at, .. } => Some(*at),
            _ => None,
        };
        let (kind, machine) = (object.kind(), object.machine().map(|(at, _)| at));
        let flat = machine.or(lily_tile(object));
        let clashes = [(solid, &mut self.solids), (flat, &mut self.flats)]
            .map(|(at, layer)| at.and_then(|at| Some((at, layer.insert(at, kind)?))));
        let (Tile { x, y }, other) = clashes.into_iter().flatten().next()?;
        Some(format!(
            "the {} at [{x}, {y}] shares its tile with a {}",
            kind.noun(),
            other.noun()
        ))
    }
}

fn outside(grid: &Grid) -> String {
    let last = grid.size() - 1;
    format!(
        "outside the map, which is [0, 0] to [{}, {}]",
        last.x, last.y
    )
}
