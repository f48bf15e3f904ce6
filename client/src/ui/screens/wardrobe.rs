//! Each player's name, colour and hat.

use bevy::prelude::*;
use tugpond_shared::message::Seat;
use tugpond_shared::outfit::{Colour, Hat};
use tugpond_shared::state::PlayerId;
use tugpond_shared::text::PlayerName;

use super::{cycle, scene};
use crate::base::cli::{Flags, parse_name};
use crate::base::medals::{is_unlocked, next_hat};
use crate::base::settings::Settings;
use crate::play::{BuiltInLevels, own_name};
use crate::ui::menu::{Element, PageStyle, Prompt, Sheet, Widget, back_button};

/// The index of the seat that the page is showing.
#[derive(Resource, Default)]
pub(super) struct Dressing(usize);

pub(super) fn page(world: &World) -> Sheet {
    let index = world.resource::<Dressing>().0;
    let (seat, settings) = (Seat::ALL[index], world.resource::<Settings>());
    let playing = scene(world).and_then(|scene| scene.seat(seat));
    let player = playing.map_or(PlayerId(index as _), |view| view.player);
    let medals = world
        .resource::<BuiltInLevels>()
        .medal_count(world.resource());
    let goal = match next_hat(medals) {
        Some((hat, price)) => format!(
            "Medals won in Together: {medals}. The {} takes {price}.",
            hat_name(hat).to_lowercase()
        ),
        None => format!("Medals won in Together: {medals}. Every hat is yours."),
    };
    let who =
        Element::Choice("Player".into(), (index + 1).to_string()).on_adjust(move |world, step| {
            world.resource_mut::<Dressing>().0 = cycle(index, step, Seat::ALL.len())
        });
    Sheet::new(PageStyle::Narrow, "Names and hats")
        .with(Element::Portrait(settings.outfit(seat, player)))
        .with(who)
        .with(name_entry(world, seat, "Name"))
        .with(colour_choice(settings, seat))
        .with(hat_choice(settings, seat, medals))
        .with(Element::Small(goal))
        .with(back_button())
}

pub(super) fn own_name_entry(world: &World) -> Widget {
    name_entry(world, Seat::ALL[0], "Your name")
}

pub(super) fn set_own_name(world: &mut World, name: PlayerName) {
    world.resource_mut::<Flags>().name = None;
    let mut settings = world.resource_mut::<Settings>();
    (settings.name, settings.name_is_chosen) = (name, true);
}

fn name_entry(world: &World, seat: Seat, title: &'static str) -> Widget {
    let name = world
        .resource::<Settings>()
        .seat_name(seat, &own_name(world));
    let rename = move |world: &mut World, text: &str| match (seat.index(), parse_name(text)) {
        (0, Ok(name)) => set_own_name(world, name),
        (0, Err(_)) => {}
        (_, name) => world.resource_mut::<Settings>().profile_mut(seat).name = name.ok(),
    };
    Element::Entry(title.into(), name.to_string()).on_confirm(move |world| {
        Prompt::new(title, PlayerName::MAX_CHARS, rename)
            .starting_with(name.as_str())
            .open(world);
    })
}

/// Passes over the colours that others on this couch have chosen.
fn colour_choice(settings: &Settings, seat: Seat) -> Widget {
    let own = settings.profile(seat).colour;
    let free = Colour::ALL
        .iter()
        .filter(|colour| own == Some(**colour) || !settings.is_colour_chosen(**colour));
    let choices: Vec<Option<Colour>> = [None].into_iter().chain(free.copied().map(Some)).collect();
    let name = own.map_or("Any".into(), |colour| format!("{colour:?}"));
    Element::Choice("Colour".into(), name).on_adjust(move |world, step| {
        world.resource_mut::<Settings>().profile_mut(seat).colour = beside(own, step, &choices);
    })
}

fn hat_choice(settings: &Settings, seat: Seat, medals: usize) -> Widget {
    let own = settings.profile(seat).hat;
    let choices: Vec<Hat> = Hat::ALL
        .iter()
        .copied()
        .filter(|hat| is_unlocked(*hat, medals))
        .collect();
    Element::Choice("Hat".into(), hat_name(own)).on_adjust(move |world, step| {
        world.resource_mut::<Settings>().profile_mut(seat).hat = beside(own, step, &choices);
    })
}

fn beside<T: Copy + PartialEq>(present: T, step: i32, choices: &[T]) -> T {
    let index = choices.iter().position(|choice| *choice == present);
    choices[cycle(index.unwrap_or(0), step, choices.len())]
}

pub(super) fn hat_name(hat: Hat) -> String {
    match hat {
        Hat::None | Hat::Lily | Hat::Beanie | Hat::Crown => format!("{hat:?}"),
        _ => format!("{hat:?} hat"),
    }
}
