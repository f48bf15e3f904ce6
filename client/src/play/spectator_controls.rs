//! A spectator's buttons: the directions roam, and stomp or swap goes on to the next player.

use bevy::prelude::*;
use tugpond_shared::message::Seat;
use tugpond_shared::units::{Direction, TILE};

use crate::base::action::Action;
use crate::base::current_scene::CurrentScene;
use crate::base::schedule::ClientSystems;
use crate::base::spectator::Spectator;
use crate::platform::input::Controls;

/// World units a second: about twice as fast as a frog hops.
const ROAMING_SPEED: f32 = 14.0 * TILE;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        steer
            .after(ClientSystems::Session)
            .before(ClientSystems::Camera),
    );
}

fn steer(
    time: Res<Time<Real>>,
    current: CurrentScene,
    controls: Res<Controls>,
    mut spectator: If<ResMut<Spectator>>,
) {
    let Some(scene) = current.scene() else {
        return;
    };
    spectator.keep_up(scene);
    let seats = Seat::ALL.map(|seat| controls.seat(seat));
    let heading: Vec2 = (Direction::ALL.into_iter())
        .filter(|way| seats.iter().any(|seat| seat.pressed(Action::hop(*way))))
        .map(Direction::vector)
        .sum();
    let wants_next = (seats.iter())
        .any(|seat| seat.just_pressed(Action::Stomp) || seat.just_pressed(Action::Swap));
    if wants_next {
        spectator.follow_next(scene);
    } else if let Some(heading) = heading.try_normalize() {
        let centre = spectator.centre() + heading * ROAMING_SPEED * time.delta_secs();
        spectator.roam_to(centre);
    }
}
