//! The button that takes the team back to its checkpoint. It has to be held, since a slip of one
//! finger would undo everyone's work.

use std::time::Duration;

use bevy::prelude::*;
use tugpond_shared::message::{Request, Seat};
use tugpond_shared::status::Phase;

use super::SendRequest;
use crate::base::action::Action;
use crate::base::current_scene::CurrentScene;
use crate::base::mode_traits::ModeTraits;
use crate::base::schedule::ClientSystems;
use crate::platform::input::Controls;

const HOLD: Duration = Duration::from_millis(700);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CheckpointHold>()
        .add_systems(Update, time_hold.in_set(ClientSystems::Ui));
}

/// Whose button is down, and for how long it has been. One press asks once.
#[derive(Resource, Default)]
pub(crate) struct CheckpointHold(Option<(Seat, Duration)>);

impl CheckpointHold {
    /// From 0 to 1, while a button is being held.
    pub(crate) fn progress(&self) -> Option<f32> {
        self.0.map(|(_, held)| held.div_duration_f32(HOLD))
    }
}

fn time_hold(
    time: Res<Time<Real>>,
    current: CurrentScene,
    controls: Res<Controls>,
    mut hold: ResMut<CheckpointHold>,
    mut requests: MessageWriter<SendRequest>,
) {
    let is_possible = current.scene().is_some_and(|scene| {
        ModeTraits::of(scene.mode).has_checkpoints()
            && scene.team.phase == Phase::Playing
            && !scene.seats.is_empty()
    });
    let continued = (hold.0)
        .filter(|(seat, _)| controls.seat(*seat).pressed(Action::Checkpoint))
        .map(|(seat, held)| (seat, held + time.delta()));
    let begun = Seat::ALL
        .into_iter()
        .find(|seat| controls.seat(*seat).just_pressed(Action::Checkpoint))
        .map(|seat| (seat, Duration::ZERO));
    hold.0 = continued.or(begun).filter(|_| is_possible);
    if let Some((seat, _)) = hold.0.take_if(|(_, held)| *held >= HOLD) {
        requests.write(SendRequest(Request::BackToCheckpoint { seat }));
    }
}
