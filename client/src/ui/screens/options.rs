//! The pages of settings.

use bevy::prelude::*;

use super::{cycle, keys, own_key, scene, wardrobe};
use crate::base::mode_traits::ModeTraits;
use crate::base::settings::{GhostChoice, Percent, Quality, Settings, TextSize};
use crate::ui::menu::{Element, PageStyle, Sheet, Widget, back_button, link, toggle};

const VOLUME_STEP: i32 = 10;
const FULLSCREEN: &str = if cfg!(target_os = "macos") {
    "Fullscreen (Ctrl+Cmd+F)"
} else {
    "Fullscreen (F11)"
};
const ABOUT_ASSISTS: &str = "For games on this machine. Levels still count as finished, \
    but no best time or high score is kept.";

pub(super) fn page(world: &World) -> Sheet {
    Sheet::new(PageStyle::Narrow, "Settings")
        .with(wardrobe::own_name_entry(world))
        .with(link("Names and hats", wardrobe::page))
        .with(link("Picture", picture_page))
        .with(link("Sound", sound_page))
        .with(link("Controls", keys::page))
        .with(link("Assists", assists_page))
        .with(link("Your key", own_key::page))
        .with(back_button())
}

/// An on-off widget for the setting that `field` picks.
pub(super) fn switch(world: &World, name: &str, field: fn(&mut Settings) -> &mut bool) -> Widget {
    let is_on = *field(&mut world.resource::<Settings>().clone());
    toggle(name, is_on, move |world, on| {
        *field(&mut world.resource_mut::<Settings>()) = on
    })
}

/// `None` unless a level is being played against the clock.
pub(super) fn ghost_choice(world: &World) -> Option<Widget> {
    const CHOICES: [(GhostChoice, &str); 3] = [
        (GhostChoice::Off, "Off"),
        (GhostChoice::BestRun, "Your best"),
        (GhostChoice::Solution, "Solution"),
    ];
    scene(world).filter(|scene| ModeTraits::of(scene.mode).has_levels())?;
    let index = world.resource::<Settings>().ghost as usize;
    let choice = Element::Choice("Ghost".into(), CHOICES[index].1.into());
    Some(choice.on_adjust(move |world, step| {
        world.resource_mut::<Settings>().ghost = CHOICES[cycle(index, step, CHOICES.len())].0;
    }))
}

fn picture_page(world: &World) -> Sheet {
    const QUALITIES: [Quality; 3] = [Quality::Auto, Quality::High, Quality::Low];
    let quality = world.resource::<Settings>().quality;
    let choice =
        Element::Choice("Quality".into(), format!("{quality:?}")).on_adjust(move |world, step| {
            let index = (quality as i32 + step).rem_euclid(QUALITIES.len() as i32);
            world.resource_mut::<Settings>().quality = QUALITIES[index as usize];
        });
    Sheet::new(PageStyle::Narrow, "Picture")
        .with(choice)
        .with(text_size_choice(world))
        .with(switch(world, "Retro colours", |settings| {
            &mut settings.retro
        }))
        .with(switch(world, FULLSCREEN, |settings| {
            &mut settings.fullscreen
        }))
        .with(switch(world, "Always split the screen", |settings| {
            &mut settings.always_split
        }))
        .with(switch(world, "Shake on hits and goals", |settings| {
            &mut settings.shake
        }))
        .with(switch(world, "Vsync", |settings| &mut settings.vsync))
        .with(back_button())
}

fn text_size_choice(world: &World) -> Widget {
    let size = world.resource::<Settings>().text_size;
    Element::Choice("Text size".into(), format!("{size:?}")).on_adjust(move |world, step| {
        let next = cycle(size as usize, step, TextSize::ALL.len());
        world.resource_mut::<Settings>().text_size = TextSize::ALL[next];
    })
}

fn sound_page(world: &World) -> Sheet {
    let volume = |name: &str, field: fn(&mut Settings) -> &mut Percent| {
        let level = *field(&mut world.resource::<Settings>().clone());
        Element::Meter(name.into(), level.fraction()).on_adjust(move |world, step| {
            *field(&mut world.resource_mut::<Settings>()) = level.plus(step * VOLUME_STEP)
        })
    };
    Sheet::new(PageStyle::Narrow, "Sound")
        .with(volume("Everything", |settings| {
            &mut settings.volumes.master
        }))
        .with(volume("Effects", |settings| &mut settings.volumes.effects))
        .with(volume("Music", |settings| &mut settings.volumes.music))
        .with(volume("Ambience", |settings| {
            &mut settings.volumes.ambience
        }))
        .with(back_button())
}

pub(super) fn assists_page(world: &World) -> Sheet {
    Sheet::new(PageStyle::Narrow, "Assists")
        .with(switch(world, "Unlimited lives", |settings| {
            &mut settings.assists.unlimited_lives
        }))
        .with(switch(world, "No timer", |settings| {
            &mut settings.assists.no_timer
        }))
        .with(switch(world, "Slow motion", |settings| {
            &mut settings.assists.slow_motion
        }))
        .with(Element::Small(ABOUT_ASSISTS.into()))
        .with(back_button())
}
