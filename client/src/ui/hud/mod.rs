//! What is laid over the world during play.

mod banner;
mod chat_log;
mod checkpoint;
mod emotes;
mod hint;
mod idle_warning;
mod name_tags;
mod overlays;
mod player_panel;
mod replay_bar;
mod spectator_bar;
mod standstill;
mod stats;
mod toast;
mod vote_panel;

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use tugpond_shared::message::Seat;

use crate::base::schedule::ClientSystems;
use crate::draw::camera::SeatCamera;
use crate::ui::widgets::cover;

/// Logical pixels at the foot of a view that a player's panel and hint may fill.
const FOOT_OF_VIEW: f32 = 76.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        player_panel::plugin,
        hint::plugin,
        name_tags::plugin,
        emotes::plugin,
        banner::plugin,
        checkpoint::plugin,
        chat_log::plugin,
        toast::plugin,
        standstill::plugin,
        stats::plugin,
    ))
    .add_plugins((
        idle_warning::plugin,
        overlays::plugin,
        spectator_bar::plugin,
        vote_panel::plugin,
        replay_bar::plugin,
    ));
}

/// The facts behind one piece of the HUD. Its nodes are made again whenever they change.
pub(super) trait Readout: Component<Mutability = Mutable> + Default {
    /// Menus are at 100.
    const LAYER: i32;

    fn draw(&self, view: &mut ChildSpawnerCommands);
}

/// The first seat of the view that a readout is in. Other seats may share that view.
#[derive(Component, Clone, Copy)]
struct Owner(Seat);

/// Puts a `T` in each view.
fn in_each_view<T: Readout>(app: &mut App) {
    app.add_systems(
        Startup,
        |mut commands: Commands, cameras: Query<(Entity, &SeatCamera)>| {
            for (camera, seat) in &cameras {
                commands.spawn((root::<T>(), Owner(seat.0), UiTargetCamera(camera)));
            }
        },
    )
    .add_systems(Update, redraw::<T>.after(ClientSystems::Ui));
}

/// Puts one `T` over the whole window.
pub(super) fn over_the_window<T: Readout>(app: &mut App) {
    app.world_mut().spawn(root::<T>());
    app.add_systems(Update, redraw::<T>.after(ClientSystems::Ui));
}

fn root<T: Readout>() -> impl Bundle {
    (
        T::default(),
        cover(JustifyContent::Start),
        GlobalZIndex(T::LAYER),
        Pickable::IGNORE,
    )
}

fn redraw<T: Readout>(mut commands: Commands, changed: Query<(Entity, &T), Changed<T>>) {
    for (entity, readout) in &changed {
        commands
            .entity(entity)
            .despawn_children()
            .with_children(|view| readout.draw(view));
    }
}
