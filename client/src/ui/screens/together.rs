//! The map of the three worlds of Together, on which every level is open from the start.

use bevy::prelude::*;
use tugpond_shared::level::NamedLevel;

use super::{PlayerCount, levels, start, wardrobe};
use crate::base::medals::TimeMedal;
use crate::base::plan::Plan;
use crate::base::progress::{Progress, minutes, stopwatch};
use crate::play::{BuiltInLevels, MapPlace, WORLDS};
use crate::ui::menu::{Element, Menus, PageStyle, Sheet, back_button, button, link};

/// Where the stops of each world are drawn in `world_map.svg`, and where there is room for its name.
const STOPS: [[[u16; 2]; 6]; WORLDS.len()] = [
    [
        [38, 222],
        [90, 206],
        [132, 170],
        [84, 140],
        [72, 96],
        [128, 78],
    ],
    [
        [196, 66],
        [250, 84],
        [206, 124],
        [258, 148],
        [216, 192],
        [274, 214],
    ],
    [
        [346, 220],
        [406, 208],
        [360, 166],
        [416, 136],
        [364, 98],
        [424, 64],
    ],
];
const NAMES_AT: [[u16; 2]; WORLDS.len()] = [[80, 256], [240, 256], [400, 256]];

pub(super) fn page(world: &World) -> Sheet {
    let (built_in, progress) = (
        world.resource::<BuiltInLevels>(),
        world.resource::<Progress>(),
    );
    let next = built_in
        .together
        .iter()
        .find(|named| !progress.has_finished(&named.id));
    let stops = built_in.together.iter().filter_map(|named| {
        let (place, at) = stop_of(named)?;
        let medals = progress.medals(&named.id, &named.level.coop()?);
        let id = named.id.clone();
        let stop = Element::MapStop {
            at,
            number: place.number,
            medals,
        };
        Some(
            stop.on_confirm(move |world| start(world, Plan::Level(id.clone())))
                .focused_first(next.is_some_and(|next| next.id == named.id)),
        )
    });
    let names = WORLDS.iter().zip(NAMES_AT).map(|(&(_, name), at)| {
        Element::MapLabel {
            at: point(at),
            name,
        }
        .into()
    });
    let focused = match world.resource::<Menus>().focused() {
        Some(&Element::MapStop { at, .. }) => built_in
            .together
            .iter()
            .find(|named| stop_of(named).is_some_and(|stop| stop.1 == at)),
        _ => None,
    };
    let (heading, detail) = focused.and_then(|named| describe(named, progress)).unwrap_or_else(|| {
        let advice = match world.resource::<PlayerCount>().players {
            1 => "Alone, you play two frogs and swap between them. A friend can drop in at any time.",
            _ => "Every frog has to get home. More friends can drop in at any time.",
        };
        (format!("Medals won: {}", built_in.medal_count(progress)), advice.into())
    });
    Sheet::new(PageStyle::Wide, "Together")
        .row(stops.chain(names))
        .with(Element::Text(heading))
        .with(Element::Small(detail))
        .row([
            link("Names and hats", wardrobe::page),
            button("My levels", levels::open_for_playing),
            back_button(),
        ])
}

fn point(at: [u16; 2]) -> Vec2 {
    Vec2::from(at.map(f32::from))
}

fn stop_of(named: &NamedLevel) -> Option<(MapPlace, Vec2)> {
    let place = MapPlace::of(&named.id)?;
    Some((
        place,
        point(*STOPS[place.world].get(place.number.checked_sub(1)?)?),
    ))
}

fn describe(named: &NamedLevel, progress: &Progress) -> Option<(String, String)> {
    let coop = named.level.coop()?;
    let best = progress
        .best_time(&named.id)
        .map(|best| format!("Your best {} · ", stopwatch(best)));
    Some((
        format!(
            "{}: {}",
            MapPlace::of(&named.id)?.name(),
            named.level.settings.name
        ),
        format!(
            "{}Gold in {} · Silver in {}",
            best.unwrap_or_default(),
            minutes(TimeMedal::Gold.limit(&coop)?),
            minutes(TimeMedal::Silver.limit(&coop)?)
        ),
    ))
}
