//! What an arena needs for its game, and what would make a round in it unfair or cramped.

use super::arena::starts_by_side;
use super::{Arena, Grid, Level, Object, Problem, Settings, Subject};
use crate::map::Terrain;
use crate::party::{MAX_FROGS, MAX_PER_SIDE, PartyGame, Side};
use crate::units::Tile;

/// The kinds that a game cannot do without: at least one, and one for each side.
fn needs(game: PartyGame) -> (&'static str, Option<&'static str>) {
    match game {
        PartyGame::Sumo => ("lily", None),
        PartyGame::Heist => ("nugget", Some("team_pond")),
        PartyGame::Polo => ("ball", Some("goal")),
    }
}

pub(super) fn problems(
    arena: &Arena,
    settings: &Settings,
    grid: &Grid,
    objects: &[&Object],
) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut report = |subject, cause: String| problems.push(Problem { subject, cause });
    let (size, most, game) = (grid.size(), Arena::MAX_SIZE, arena.game.name());
    if size.cmpgt(most).any() {
        report(
            Subject::Setting("map"),
            format!(
                "an arena fits one screen, so it is at most {} x {} tiles, not {} x {}",
                most.x, most.y, size.x, size.y
            ),
        );
    }
    for (key, is_set) in [
        ("timer", settings.timer > 0),
        ("bays", settings.bays > 0),
        ("tether", settings.tether > 0.0),
    ] {
        if is_set {
            report(Subject::Setting(key), format!("an arena has no `{key}`"));
        }
    }
    let (piece, base) = needs(arena.game);
    if !objects.iter().any(|object| object.kind().key() == piece) {
        report(
            Subject::Missing(piece),
            format!("a {game} arena needs at least one {piece}"),
        );
    }
    let starts = starts_by_side(objects);
    let Some(base) = base else {
        if starts.len() < 2 {
            let cause = format!("a {game} arena needs at least two starts");
            report(Subject::Missing("start"), cause);
        }
        return problems;
    };
    let noun = base.replace('_', " ");
    let has_base = |side| (objects.iter()).any(|it| it.base().is_some_and(|(_, of)| of == side));
    for side in Side::ALL {
        let name = side.name().to_lowercase();
        if !has_base(side) {
            let cause = format!("a {game} arena needs a {noun} with `side = \"{name}\"`");
            report(Subject::Missing(base), cause);
        } else if has_base(side.other()) && starts.iter().all(|(_, of)| *of != Some(side)) {
            let cause = format!(
                "the {name} side has no start: a start belongs to the side whose {noun} is nearest"
            );
            report(Subject::Missing("start"), cause);
        }
    }
    problems
}

/// Says so if a piece of a game is on the wrong ground.
pub(super) fn of_ground(object: &Object, grid: &Grid) -> Option<String> {
    let (at, needs_water) = match *object {
        Object::Lily { at, .. } | Object::Goal { at, .. } => (at, true),
        Object::Ball { at } => (Tile::containing(at.position()), true),
        Object::TeamPond { at, .. } => (at, false),
        _ => return None,
    };
    let terrain = grid.get(at)?.terrain;
    (terrain.is_wet() != needs_water && terrain != Terrain::Wall).then(|| {
        let ground = if needs_water { "in water" } else { "on land" };
        let noun = object.kind().noun();
        format!("the {noun} at [{}, {}] must be {ground}", at.x, at.y)
    })
}

/// Each with its object's index in the level.
pub(super) fn warnings(level: &Level, arena: &Arena) -> Vec<(usize, String)> {
    let indices = (level.objects.iter().enumerate())
        .filter(|(_, object)| matches!(object, Object::Start { .. }))
        .map(|(index, _)| index);
    let starts = Vec::from_iter(indices.zip(level.starts_by_side()));
    let (groups, wanted) = match arena.game.has_sides() {
        true => (Side::ALL.map(Some).to_vec(), MAX_PER_SIDE),
        false => (vec![None], MAX_FROGS),
    };
    let mut found = Vec::from_iter(
        (starts
            .iter()
            .filter(|(_, (_, side))| !groups.contains(side)))
        .map(|(index, (at, _))| {
            let Tile { x, y } = at;
            let cause = format!(
                "no frog takes the start at [{x}, {y}]: it is as near to one side as to the other"
            );
            (*index, cause)
        }),
    );
    for group in groups {
        let own = Vec::from_iter(starts.iter().filter(|(_, (_, side))| *side == group));
        if let Some((last, _)) = own.last().filter(|_| own.len() < wanted) {
            let whose = group.map_or("the arena".into(), |side| {
                format!("the {} side", side.name().to_lowercase())
            });
            let cause = format!(
                "{whose} has only {} of {wanted} starts, so in a full party frogs share them",
                own.len()
            );
            found.push((*last, cause));
        }
    }
    found
}
