//! Warnings: what a level may do, but its maker surely did not mean.

use super::{
    Grid, HINT_BUTTONS, Level, Object, Problem, Subject, arena_checks, reachability, spelling,
};
use crate::machine::Link;
use crate::map::Terrain;
use crate::units::Tile;

impl Level {
    /// In the order of the objects. Unlike [`Level::problems`], they do not keep it from being played.
    pub fn warnings(&self) -> Vec<Problem> {
        let mut found = match self.arena() {
            Some(arena) => arena_checks::warnings(self, arena),
            None => reachability::unreachable_goals(self),
        };
        for (index, object) in self.objects.iter().enumerate() {
            let causes = [
                of_lane(object, &self.grid),
                of_ground(object, &self.grid),
                of_text(object),
                self.of_link(object),
                self.of_spawn(object),
            ];
            found.extend(causes.into_iter().flatten().map(|cause| (index, cause)));
        }
        found.sort_by_key(|(index, _)| *index);
        let warnings = found.into_iter().map(|(index, cause)| Problem {
            subject: Subject::Object(index),
            cause,
        });
        warnings.collect()
    }

    fn of_link(&self, object: &Object) -> Option<String> {
        let (_, link) = object.machine()?;
        let has = |part: fn(&Object) -> Option<(Tile, Link)>| {
            (self.objects.iter().filter_map(part)).any(|(_, other)| other == link)
        };
        let (colour, noun) = (format!("{link:?}").to_lowercase(), object.kind().noun());
        if !has(Object::barrier) {
            Some(format!(
                "the {colour} {noun} moves nothing: there is no {colour} gate, drawbridge or sluice"
            ))
        } else if !has(Object::switch) {
            Some(format!(
                "nothing moves the {colour} {noun}: there is no {colour} plate, pull ring or bell"
            ))
        } else {
            None
        }
    }

    fn of_spawn(&self, object: &Object) -> Option<String> {
        let (Object::Start { at } | Object::Checkpoint { at }) = object else {
            return None;
        };
        let mut lanes = (self.objects.iter()).filter_map(|lane| lane.course(self.grid.size()));
        (lanes.any(|course| course.crosses(*at) && course.has_vehicles())).then(|| {
            format!(
                "the {} at [{}, {}] is in a lane of traffic",
                object.kind().noun(),
                at.x,
                at.y
            )
        })
    }
}

fn of_lane(object: &Object, grid: &Grid) -> Option<String> {
    let course = object.course(grid.size())?;
    if course.pattern.chars().all(|symbol| symbol == '.') {
        return Some("this lane's pattern is all gaps, so nothing travels in it".into());
    }
    // Lanes often begin and end under a wall.
    let (mut roads, mut waters, mut lawns) = (0, 0, 0);
    for ground in course.tiles().filter_map(|tile| grid.get(tile)) {
        match ground.terrain {
            Terrain::Road => roads += 1,
            Terrain::Water | Terrain::River(_) => waters += 1,
            Terrain::Grass => lawns += 1,
            Terrain::Wall => {}
        }
    }
    let (what, ground, wanted) = if roads + waters + lawns == 0 {
        return Some("this lane lies wholly inside walls".into());
    } else if course.has_vehicles() && roads < lawns + waters {
        (
            "vehicles",
            if lawns >= waters { "grass" } else { "water" },
            "a road",
        )
    } else if course.has_swimmers() && waters < lawns + roads {
        (
            "logs or animals",
            if lawns >= roads { "grass" } else { "a road" },
            "water",
        )
    } else {
        return None;
    };
    Some(format!(
        "this lane's {what} run on {ground}, not on {wanted}; places count from [0, 0] at the bottom left"
    ))
}

fn of_ground(object: &Object, grid: &Grid) -> Option<String> {
    let (at, needs_water) = match *object {
        Object::Plate { at, .. } => (at, false),
        Object::Bell { at, .. } | Object::Drawbridge { at, .. } | Object::Sluice { at, .. } => {
            (at, true)
        }
        Object::Crocodile { at, .. } => (Tile::containing(at.position()), true),
        _ => return None,
    };
    let terrain = grid.get(at)?.terrain;
    let (is, belongs) = if needs_water {
        ("on land", "water")
    } else {
        ("in the water", "land")
    };
    (terrain.is_wet() != needs_water && terrain != Terrain::Wall).then(|| {
        format!(
            "the {} at [{}, {}] is {is}, but it works only on {belongs}",
            object.kind().noun(),
            at.x,
            at.y
        )
    })
}

fn of_text(object: &Object) -> Option<String> {
    let (Object::Hint { text, .. } | Object::Clue { text, .. }) = object else {
        return None;
    };
    if text.trim().is_empty() {
        return Some(format!("this {} has no text", object.kind().noun()));
    }
    let mut names = (text.split('{').skip(1)).filter_map(|rest| Some(rest.split_once('}')?.0));
    let name = names.find(|name| !HINT_BUTTONS.contains(name))?;
    Some(spelling::unknown(
        name,
        "a button, so players would see it in its braces",
        &HINT_BUTTONS,
    ))
}
