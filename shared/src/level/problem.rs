//! What keeps a level that can be read and drawn from being played.

use std::collections::BTreeSet;

use bevy::math::Vec2;
use bevy::reflect::enums::Enum;

use super::{Grid, Kind, Level, Object, Properties, Settings, Value};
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

/// Where a problem can be mended.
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
        let mut problems = of_goals(settings, &objects);
        problems.extend(of_physics(settings));
        let mut counts = vec![0; Kind::all().count()];
        let mut occupied = BTreeSet::new();
        for (index, object) in objects.into_iter().enumerate() {
            let count = &mut counts[object.variant_index()];
            *count += 1;
            let cause = of_count(object.kind(), *count, index + 1)
                .or_else(|| of_footing(object, grid))
                .or_else(|| of_extent(object, grid))
                .or_else(|| of_crowding(object, &mut occupied));
            problems.extend(cause.map(|cause| Problem {
                subject: Subject::Object(index),
                cause,
            }));
        }
        problems
    }
}

fn of_goals(settings: &Settings, objects: &[&Object]) -> Vec<Problem> {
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
    if settings.bays == 0 && settings.nuggets == 0 {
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
        if usize::from(wanted) > placed {
            report(
                Subject::Setting(key),
                format!("the goal for {key} is {wanted}, but the level has {placed}"),
            );
        }
    }
    if settings.nuggets > 0 && count(|object| matches!(object, Object::HomePond { .. })) == 0 {
        report(
            Subject::Missing("home_pond"),
            "there is no home pond to bring the nuggets to".into(),
        );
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

fn of_footing(object: &Object, grid: &Grid) -> Option<String> {
    let needs_land = matches!(object, Object::Start { .. } | Object::Checkpoint { .. });
    let may_be_walled = matches!(
        object,
        Object::Hint { .. } | Object::Rope { .. } | Object::Fly { .. }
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
            Some(terrain) if terrain.is_wet() && needs_land => "in the water".to_owned(),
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

fn of_extent(object: &Object, grid: &Grid) -> Option<String> {
    match object {
        Object::Lane {
            row,
            from,
            to,
            pattern,
            ..
        } => {
            let (first, last) = (from.unwrap_or(0), to.unwrap_or(grid.size().x as i32 - 1));
            if [first, last]
                .iter()
                .any(|x| grid.get(Tile::new(*x, *row)).is_none())
            {
                Some(format!("the lane in row {row} runs {}", outside(grid)))
            } else if first > last {
                Some(format!(
                    "the lane's `from` ({first}) is right of its `to` ({last}); a negative speed runs it leftwards"
                ))
            } else {
                pattern
                    .parse::<Pattern>()
                    .err()
                    .map(|error| error.to_string())
            }
        }
        Object::Rope { from, to, slack } => {
            let span = Vec2::distance(from.position(), to.position()) / TILE;
            (span < MIN_ROPE_TILES || span + slack > MAX_ROPE_TILES).then(|| {
                format!("a rope's ends are at least {MIN_ROPE_TILES} tiles apart, and it is at most {MAX_ROPE_TILES} long with its slack")
            })
        }
        _ => None,
    }
}

fn of_crowding(object: &Object, occupied: &mut BTreeSet<Tile>) -> Option<String> {
    let (Object::Start { at } | Object::Bay { at } | Object::StoneBox { at } | Object::Post { at }) =
        object
    else {
        return None;
    };
    (!occupied.insert(*at)).then(|| {
        format!(
            "the {} at [{}, {}] shares its tile with a start, bay, box or post",
            object.kind().noun(),
            at.x,
            at.y
        )
    })
}

fn outside(grid: &Grid) -> String {
    let last = grid.size() - 1;
    format!(
        "outside the map, which is [0, 0] to [{}, {}]",
        last.x, last.y
    )
}
