//! Notices that show for a while at the foot of the window, on any screen. While a seat has a menu
//! of its own down there, they show at the top.

use std::time::Duration;

use bevy::prelude::*;
use tugpond_shared::message::Announcement;

use super::{FOOT_OF_VIEW, Readout, over_the_window};
use crate::base::current_scene::Announced;
use crate::base::messages::Toast;
use crate::base::schedule::ClientSystems;
use crate::base::screen::Screen;
use crate::ui::widgets::{CREAM, SHADE, centred, pill, tinted};
use crate::ui::wilds::SeatMenu;

const MAX_SHOWN: usize = 3;
const MAX_CHARS: usize = 400;
const TIME_TO_NOTICE: Duration = Duration::from_secs(3);
const TIME_TO_READ_A_CHARACTER: Duration = Duration::from_millis(60);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(over_the_window::<Toasts>)
        .add_systems(Update, gather.in_set(ClientSystems::Ui))
        .add_systems(Update, clear_the_hud.in_set(ClientSystems::Ui));
}

/// Each with the time at which it goes.
#[derive(Component, Default)]
struct Toasts(Vec<(String, Duration)>);

fn gather(
    time: Res<Time<Real>>,
    mut own: MessageReader<Toast>,
    mut announced: MessageReader<Announced>,
    mut toasts: Single<&mut Toasts>,
) {
    let now = time.elapsed();
    let notices = announced.read().filter_map(|announced| match &announced.0 {
        Announcement::Notice(sentence) => Some(sentence.as_str()),
        _ => None,
    });
    let texts = own.read().map(|toast| toast.0.as_str());
    for text in texts.chain(notices) {
        let text: String = text.chars().take(MAX_CHARS).collect();
        let until = now + TIME_TO_NOTICE + TIME_TO_READ_A_CHARACTER * text.chars().count() as u32;
        toasts.0.retain(|(shown, _)| *shown != text);
        toasts.0.push((text, until));
        if toasts.0.len() > MAX_SHOWN {
            toasts.0.remove(0);
        }
    }
    if toasts.0.iter().any(|(_, until)| *until <= now) {
        toasts.0.retain(|(_, until)| *until > now);
    }
}

fn clear_the_hud(
    screen: Res<State<Screen>>,
    seat_menus: Query<(), With<SeatMenu>>,
    toasts: Single<(&mut Node, &mut UiTransform), With<Toasts>>,
) {
    let (justify, lift) = match screen.get() {
        Screen::Playing if !seat_menus.is_empty() => (JustifyContent::Start, 0.0),
        Screen::Playing => (JustifyContent::End, FOOT_OF_VIEW),
        _ => (JustifyContent::End, 0.0),
    };
    let (node, mut transform) = toasts.into_inner();
    (node.map_unchanged(|node| &mut node.justify_content)).set_if_neq(justify);
    transform.set_if_neq(UiTransform::from_translation(Val2::px(0.0, -lift)));
}

impl Readout for Toasts {
    const LAYER: i32 = 200;

    fn draw(&self, view: &mut ChildSpawnerCommands) {
        for (text, _) in &self.0 {
            view.spawn((
                Node {
                    max_width: px(600),
                    ..pill()
                },
                BackgroundColor(SHADE),
                children![(tinted(text.clone(), 16.0, CREAM), centred())],
            ));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notices_leave_the_foot_of_the_window_while_a_seat_has_a_menu_there() {
        let mut world = World::new();
        world.insert_resource(State::new(Screen::Playing));
        let toasts = world.spawn((Toasts::default(), Node::default())).id();
        let place = |world: &mut World| {
            world.run_system_cached(clear_the_hud).unwrap();
            world.get::<Node>(toasts).unwrap().justify_content
        };
        let menu = world.spawn(SeatMenu::Build).id();
        assert_eq!(place(&mut world), JustifyContent::Start);
        world.despawn(menu);
        assert_eq!(place(&mut world), JustifyContent::End);
    }
}
